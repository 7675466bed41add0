- id: portwright
  name: portwright scan
  description: Fails if the rules of portwright.toml, or those named in args, match a staged file.
  entry: portwright scan
  # pip builds the wheel with Cargo.lock, which `language: rust` would ignore.
  language: python
  types: [text]
  require_serial: true
