- id: portwright
  name: portwright scan
  description: Fails if the rules of portwright.toml, or those named in args, match a staged file.
  entry: portwright scan
  language: rust
  types: [text]
  require_serial: true
