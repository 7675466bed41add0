id: workflow-matrix
language: yaml
message: A list of Node versions keeps only one of those before <<to>>, and none if it has <<to>>.
safety: review
corner: The older versions are no longer tested, and a required check that is named after one must be renamed.
when: { is: application }
files: ["**/.github/**", "**/.gitea/**", "**/.forgejo/**", "**/.travis.yml"]
utils:
  old: { regex: '^(- +)?["'']?v?<<older>>(\.(\d+|x)){0,2}["'']?\s*$' }
  new: { regex: '^(- +)?["'']?v?<<to>>(\.(\d+|x)){0,2}["'']?\s*$' }
rule:
  any:
    - { kind: flow_node, inside: { kind: flow_sequence } }
    - { kind: block_sequence_item }
  all:
    - matches: old
    - any:
        - precedes: { stopBy: end, any: [{ matches: old }, { matches: new }] }
        - follows: { stopBy: end, matches: new }
  inside:
    inside:
      inside:
        any: [{ kind: block_mapping_pair }, { kind: flow_pair }]
        has: { field: key, regex: '(?i)^node([-_]?(js|versions?))?$' }
fix: ""
examples:
  - path: .github/workflows/test.yml
    before: |
      matrix:
        node-version: [16.x, 18.x, <<to>>.x]
        node:
          - 18
          - 20
        shard: [1, 2]
    after: |
      matrix:
        node-version: [<<to>>.x]
        node:
          - 20
        shard: [1, 2]
---
id: workflow-version
language: yaml
message: The workflow runs on Node <<to>>.
safety: review
corner: The older version is no longer tested. Where each of several versions has a job of its own, those are leftovers.
when: { is: application }
files: ["**/.github/**", "**/.gitea/**", "**/.forgejo/**", "**/.travis.yml", "**/.gitlab-ci.yml", "**/.circleci/**", "**/action.y*ml"]
phase: 1
utils:
  version-key:
    any: [{ kind: block_mapping_pair }, { kind: flow_pair }]
    has: { field: key, regex: '(?i)^node([-_]?(js|versions?))?$' }
    not: { inside: { stopBy: end, kind: block_mapping_pair, has: { field: key, regex: ^exclude$ } } }
rule:
  kind: flow_node
  pattern: $VERSION
  regex: '^["'']?(v?<<older>>(\.(\d+|x)){0,2}|lts/(<<old-names>>))["'']?$'
  inside:
    any:
      - matches: version-key
      - { kind: flow_sequence, inside: { inside: { matches: version-key } } }
      - { kind: block_sequence_item, inside: { inside: { inside: { matches: version-key } } } }
transform:
  NEW: { replace: { source: $VERSION, replace: 'v?\d+(\.\d+)*|lts/\w+', by: "<<to>>" } }
fix: $NEW
examples:
  - path: .github/workflows/test.yml
    before: |
      matrix:
        node: ['18.x']
      with: { node-version: 18.20.5, timeout: 18 }
    after: |
      matrix:
        node: ['<<to>>.x']
      with: { node-version: <<to>>, timeout: 18 }
---
id: workflow-condition
language: text
message: This condition names a version of Node that the workflow no longer runs.
when: { is: application }
files: ["**/.github/**/*.{yml,yaml}"]
rule:
  regex: 'matrix\.node[\w-]* *[=!]= *["'']?<<older>>\b'
examples:
  - { path: .github/workflows/test.yml, leftover: "if: matrix.node-version == '18.x'" }
