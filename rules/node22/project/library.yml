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
