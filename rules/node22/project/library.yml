id: library-engines
language: json
message: The library also runs on Node <<to>>.
safety: safe
when: { is: library }
files: ["**/package.json"]
rule:
  kind: string_content
  pattern: $RANGE
  # Every part of the range ends before the new version.
  regex: '^(?:(?:[=^~v ]*<<older>>(?:\.[\w*]+)*(?: +- +<<older>>(?:\.[\w*]+)*)?|(?:>=? *v?\d[\w.]* +)?<(?:=? *v?<<older>>(?:\.[\w*]+)*| *<<to>>(?:\.0)*)) *(?:\|\| *|$))+$'
  inside:
    inside:
      kind: pair
      field: value
      has: { field: key, regex: '^"node"$' }
      inside: { inside: { kind: pair, has: { field: key, regex: '^"engines"$' } } }
fix: $RANGE || ^<<to>>
examples:
  - path: package.json
    before: '{ "name": "a", "files": [], "engines": { "node": "^18.18 || ^20.9" } }'
    after: '{ "name": "a", "files": [], "engines": { "node": "^18.18 || ^20.9 || ^<<to>>" } }'
  - path: package.json
    before: '{ "name": "a", "files": [], "engines": { "node": ">=18 <21" } }'
    after: '{ "name": "a", "files": [], "engines": { "node": ">=18 <21 || ^<<to>>" } }'
  - { path: package.json, unchanged: '{ "name": "a", "files": [], "engines": { "node": "^18 || >=20" } }' }
---
id: library-matrix
language: yaml
message: The library is also tested on Node <<to>>.
safety: safe
when: { is: library }
files: ["**/.github/**", "**/.gitea/**", "**/.forgejo/**", "**/.travis.yml"]
utils:
  old: { regex: '^(- +)?["'']?v?<<older>>(\.(\d+|x)){0,2}["'']?\s*(#.*\s*)?$' }
  new: { regex: '^(- +)?["'']?v?<<to>>\b' }
  last-old:
    matches: old
    not:
      any:
        - precedes: { stopBy: end, any: [{ matches: old }, { matches: new }] }
        - follows: { stopBy: end, matches: new }
    inside:
      inside:
        inside:
          any: [{ kind: block_mapping_pair }, { kind: flow_pair }]
          has: { field: key, regex: '(?i)^node([-_]?(js|versions?))?$' }
          not: { inside: { stopBy: end, kind: block_mapping_pair, has: { field: key, regex: ^exclude$ } } }
rule: { pattern: $LAST, kind: flow_node, inside: { kind: flow_sequence }, matches: last-old }
transform:
  NEW: { replace: { source: $LAST, replace: '\d+(\.\d+)*', by: "<<to>>" } }
fix: $LAST, $NEW
examples:
  - path: .github/workflows/test.yml
    files: { package.json: '{ "name": "a", "files": [] }' }
    before: "matrix: { node: ['18.x', '20.x', latest], shard: [1, 2] }"
    after: "matrix: { node: ['18.x', '20.x', '<<to>>.x', latest], shard: [1, 2] }"
---
id: library-matrix-lines
language: yaml
message: The library is also tested on Node <<to>>.
safety: safe
when: { is: library }
files: ["**/.github/**", "**/.gitea/**", "**/.forgejo/**", "**/.travis.yml"]
utils:
  old: { regex: '^(- +)?["'']?v?<<older>>(\.(\d+|x)){0,2}["'']?\s*(#.*\s*)?$' }
  new: { regex: '^(- +)?["'']?v?<<to>>\b' }
  last-old:
    matches: old
    not:
      any:
        - precedes: { stopBy: end, any: [{ matches: old }, { matches: new }] }
        - follows: { stopBy: end, matches: new }
    inside:
      inside:
        inside:
          any: [{ kind: block_mapping_pair }, { kind: flow_pair }]
          has: { field: key, regex: '(?i)^node([-_]?(js|versions?))?$' }
          not: { inside: { stopBy: end, kind: block_mapping_pair, has: { field: key, regex: ^exclude$ } } }
rule: { pattern: $LAST, kind: block_sequence_item, matches: last-old }
transform:
  NEW: { replace: { source: $LAST, replace: '\d+(?:\.\d+)*([^\s#]*)[\s\S]*', by: "<<to>>${1}" } }
fix: |-
  $LAST
  $NEW
examples:
  - path: .github/workflows/test.yml
    files: { package.json: '{ "name": "a", "files": [] }' }
    before: |
      matrix:
        node-version:
          - 18.17.0
          - 20.x
        os: [linux]
    after: |
      matrix:
        node-version:
          - 18.17.0
          - 20.x
          - <<to>>.x
        os: [linux]
---
id: library-untested
language: yaml
message: This workflow names versions of Node, and not <<to>>; add a job for it if it runs the library's tests.
severity: info
when: { is: library }
files: ["**/.github/workflows/**", "**/.gitlab-ci.yml", "**/.circleci/**"]
rule:
  any: [{ kind: block_mapping_pair }, { kind: flow_pair }]
  regex: '(?i)^node(?:[-_]?(?:js|versions?))?: *["''\[]*v?<<older>>\b'
  inside: { kind: stream, stopBy: end, regex: \btest\b, not: { regex: '\b<<to>>\b' } }
examples:
  - path: .github/workflows/test.yml
    files: { package.json: '{ "name": "a", "files": [] }' }
    leftover: "test: { with: { node-version: 18 } }"
---
id: library-test-folder
language: text
message: "`node --test` no longer takes a folder, and the old Node takes no pattern. Without either, both find the folder `test`."
safety: review
corner: Scripts elsewhere that are named like tests, or that lie in another folder `test`, now run too.
when: { is: library }
files: ["**/package.json"]
rule:
  regex: '(?P<COMMAND>\bnode(?: +--[\w-]+(?:=[^\s"]+)?)* +--test(?: +--[\w-]+(?:=[^\s"]+)?)*) +(?:\./)?test/?(?P<END>"| +[&|;>])'
fix: $COMMAND$END
examples:
  - path: package.json
    before: '{ "name": "a", "files": [], "scripts": { "test": "node --test test/" } }'
    after: '{ "name": "a", "files": [], "scripts": { "test": "node --test" } }'
---
id: library-import-attributes
language: text
message: "`with` after an import needs Node 18.20 or 20.10; make sure that `engines` asks for them, as `^18.20 || >=20.10` does."
severity: warning
since: 21
when: { is: library }
files: ["**/*.{js,mjs,ts,mts}"]
ignores: ["**/{test,tests,scripts}/**"]
rule:
  regex: '\bfrom *["''][^"'']+["''] *with *\{'
examples:
  - path: index.js
    files: { package.json: '{ "name": "a", "files": [] }' }
    leftover: "import data from './a.json' with { type: 'json' };"
