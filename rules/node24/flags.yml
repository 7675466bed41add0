id: permission-flag
language: text
message: Node 24 does not start with `--experimental-permission`. It is `--permission`.
safety: review
corner: Node 20 knows only the old name.
files: ["**/package.json", "**/*.{yml,yaml,sh}", "**/Makefile", "**/*Dockerfile*", "**/Procfile", "**/.npmrc", "**/.env*"]
rule:
  regex: --experimental-permission\b
fix: --permission
examples:
  - { path: run.sh, before: node --experimental-permission app.js, after: node --permission app.js }
---
id: removed-flag-24
language: text
message: Node 24 does not start with `$FLAG`.
files: ["**/package.json", "**/*.{yml,yaml,sh}", "**/Makefile", "**/*Dockerfile*", "**/Procfile", "**/.npmrc", "**/.env*"]
rule:
  regex: (?P<FLAG>--(?:no-experimental-(?:fetch|global-webcrypto|global-customevent)|experimental-default-type|huge-max-old-generation-size|trace-atomics-wait|harmony-import-assertions))\b
examples:
  - { path: package.json, leftover: '{ "scripts": { "test": "node --no-experimental-fetch test.js" } }' }
