id: engines
language: json
message: The package asks for Node <<to>>.
safety: review
corner: Installing on an older Node now warns or fails.
when: { is: application }
files: ["**/package.json"]
rule:
  kind: string_content
  pattern: $RANGE
  regex: '^[>=^~v ]*<<older>>(\D|$)'
  inside:
    inside:
      kind: pair
      field: value
      has: { field: key, regex: '^"node"$' }
      inside: { inside: { kind: pair, has: { field: key, regex: '^"engines"$' } } }
transform:
  # Of `^18 || ^20 || >=<<to>>` only the last is left.
  LAST: { replace: { source: $RANGE, replace: '^(?:(?:[=^~v ]*|>=? *<<older>>[\w.]* +<=? *)<<older>>(?:\.[\w*]+)* *\|\| *)+', by: "" } }
  CLOSED: { replace: { source: $LAST, replace: '^>=? *v?<<older>>[\w.]* +<(?:=? *v?<<older>>(?:\.[\w*]+)*| *<<to>>(?:\.0)*)$', by: <<to>>.x } }
  OPEN: { replace: { source: $CLOSED, replace: '^(>=?)( *)v?<<older>>(?:\.[\w*]+)*( |$)', by: ">=${2}<<to>>${3}" } }
  NEW: { replace: { source: $OPEN, replace: '^[=^~v ]*<<older>>(?:\.[\w*]+)*(?: +- +<<older>>(?:\.[\w*]+)*)?$', by: <<to>>.x } }
fix: $NEW
examples:
  - { path: package.json, before: '{ "engines": { "node": ">=18.12.0", "npm": ">=8" } }', after: '{ "engines": { "node": ">=<<to>>", "npm": ">=8" } }' }
  - { path: package.json, before: '{ "engines": { "node": "^16.14 || ^18" } }', after: '{ "engines": { "node": "<<to>>.x" } }' }
  - { path: package.json, before: '{ "engines": { "node": ">=18 <21" } }', after: '{ "engines": { "node": "<<to>>.x" } }' }
  - { path: package.json, before: '{ "engines": { "node": "^18.18 || ^20.9 || >=<<to>>.1" } }', after: '{ "engines": { "node": ">=<<to>>.1" } }' }
  - { path: package.json, unchanged: '{ "engines": { "node": ">=40" }, "browserslist": { "node": "18" } }' }
---
id: engines-range
language: json
message: This range of `engines` leaves Node <<to>> out or lets older ones in; write one such as `>=<<to>>`.
when: { is: application }
files: ["**/package.json"]
rule:
  kind: pair
  regex: '^"node"\s*:\s*"(?:[>=^~v ]*<<older>>\D|<=? *<<older>>\D|< *<<to>>(?:\.0)*")'
  inside: { inside: { kind: pair, has: { field: key, regex: '^"engines"$' } } }
examples:
  - { path: package.json, leftover: '{ "engines": { "node": "<19" } }' }
---
id: types-node
language: json
message: "`@types/node` follows the runtime."
safety: review
corner: The lock file must be brought up to date, which `migrate` does. The newest types for Node <<to>> need TypeScript 5.
when: { is: application }
files: ["**/package.json"]
rule:
  kind: string_content
  regex: '^[=^~v ]*<<older>>(\.[\w*]+)*$'
  inside:
    inside:
      kind: pair
      field: value
      has: { field: key, regex: '^"@types/node"$' }
      not: { inside: { inside: { has: { field: key, regex: peerDependencies } } } }
fix: ^<<to>>.0.0
examples:
  - { path: package.json, before: '{ "devDependencies": { "@types/node": "~18.11.9" } }', after: '{ "devDependencies": { "@types/node": "^<<to>>.0.0" } }' }
  - { path: package.json, unchanged: '{ "devDependencies": { "@types/node": "^40.0.0" } }' }
---
id: stale-lock-file
language: text
message: The lock file still has the old `@types/node`; run your package manager's `install`.
when: { is: application }
files: ["**/package-lock.json", "**/npm-shrinkwrap.json", "**/pnpm-lock.yaml"]
rule:
  regex: '(?:^    "": \{(?:\r?\n {6}.*)*?\r?\n {8}"@types/node": "|''@types/node'':\r?\n +specifier: )[=^~]*<<older>>\b'
examples:
  - path: pnpm-lock.yaml
    leftover: |
      devDependencies:
        '@types/node':
          specifier: ^18.11.9
---
id: test-folder
language: text
when: { is: application }
message: "`node --test` takes patterns, and no longer a folder. Every script under a folder named `test` was a test."
safety: safe
files: ["**/package.json"]
rule:
  regex: '(?P<COMMAND>\bnode(?: +--[\w-]+(?:=[^\s"]+)?)* +--test(?: +--[\w-]+(?:=[^\s"]+)?)* +)(?P<FOLDER>(?:[\w.][\w.-]*/)*test)/?(?P<END>"| +[&|;>])'
fix: '$COMMAND\"$FOLDER/**/*.{js,cjs,mjs}\"$END'
examples:
  - path: package.json
    before: '{ "scripts": { "test": "node --test dist/test/" } }'
    after: '{ "scripts": { "test": "node --test \"dist/test/**/*.{js,cjs,mjs}\"" } }'
---
id: test-folder-by-name
language: text
when: { is: application }
message: "`node --test` takes patterns, and no longer a folder. In a folder of another name than `test`, a test was known by its own."
safety: review
corner: Scripts in a folder named `test` further down were tests whatever their names, and need a pattern of their own.
files: ["**/package.json"]
phase: 1
needs: [test-folder]
rule:
  regex: '(?P<COMMAND>\bnode(?: +--[\w-]+(?:=[^\s"]+)?)* +--test(?: +--[\w-]+(?:=[^\s"]+)?)* +)(?P<FOLDER>(?:[\w.][\w.-]*/)*\w[\w-]*|\.)/?(?P<END>"| +[&|;>])'
fix: '$COMMAND\"$FOLDER/**/{test,test-*,*[._-]test}.{js,cjs,mjs}\"$END'
examples:
  - path: package.json
    before: '{ "scripts": { "test": "node --test src && eslint ." } }'
    after: '{ "scripts": { "test": "node --test \"src/**/{test,test-*,*[._-]test}.{js,cjs,mjs}\" && eslint ." } }'
  - { path: package.json, unchanged: '{ "scripts": { "test": "node --test src/a.test.js" } }' }
---
id: test-folder-argument
language: text
message: "`node --test` takes patterns, and no longer a folder; pass one such as \"test/**/*.js\", in quotes. Node 18 and 20 need the shell to expand it, without them."
files:
  ["**/package.json", "**/*.{yml,yaml,sh}", "**/Makefile", "**/*Dockerfile*"]
rule:
  regex: '\bnode [^\r\n"&|;]*--test [^\r\n"&|;]*?(?:[\w.]/(?:[ "]|$)|\b(?:tests?|spec)(?:"|$))'
examples:
  - { path: Makefile, leftover: "test:\n\tnode --test unit/ integration/\n" }
  - { path: Makefile, unchanged: "test:\n\tnode --test test/a.js\n" }
---
id: removed-flag
language: text
message: Node 22 does not start with `$FLAG`, and has nothing that does the same.
files: ["**/package.json", "**/*.{yml,yaml,sh}", "**/Makefile", "**/*Dockerfile*", "**/Procfile", "**/.npmrc", "**/.env*"]
rule:
  regex: (?P<FLAG>--(?:experimental-policy|policy-integrity|experimental-network-imports))\b
examples:
  - { path: package.json, leftover: '{ "scripts": { "start": "node --experimental-policy=policy.json ." } }' }
---
id: native-addon
language: text
message: This add-on is built against V8 itself, whose ABI is another in each Node; rebuild it, with a `nan` that knows Node <<to>>.
files: ["**/binding.gyp"]
rule:
  regex: require\(\\?['"]nan\\?['"]\)
examples:
  - { path: binding.gyp, leftover: "{ 'include_dirs': [\"<!(node -e \\\"require('nan')\\\")\"] }" }
