id: travis-system
language: yaml
message: Travis CI has Python 3.10 and later only on a newer Ubuntu.
corner: Packages and services that the job installs come in that system's versions.
phase: 2
files: ["**/.travis.yml"]
rule:
  kind: block_mapping_pair
  regex: '^dist: *(precise|trusty|xenial)$'
  inside: { kind: block_mapping, regex: '\b3\.1\d\b' }
fix: "dist: focal"
examples:
  - { path: .travis.yml, before: "dist: xenial\npython: ['3.12']", after: "dist: focal\npython: ['3.12']" }
  - { path: .travis.yml, unchanged: "dist: xenial\npython: ['3.8']" }
---
id: travis-default-system
language: yaml
message: Travis CI's default Ubuntu has no Python from 3.10 on.
corner: Packages and services that the job installs come in that system's versions.
phase: 2
files: ["**/.travis.yml"]
rule:
  kind: block_mapping_pair
  regex: '^language: *python$'
  inside:
    kind: block_mapping
    regex: '\b3\.1\d\b'
    not: { has: { regex: '^dist:' } }
fix: |-
  language: python
  dist: focal
examples:
  - { path: .travis.yml, before: "language: python\npython: ['3.12']", after: "language: python\ndist: focal\npython: ['3.12']" }
