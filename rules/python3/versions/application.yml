id: version-file
language: text
message: The project runs on Python <<to>>.
safety: review
corner: asdf, and some hosts that read `runtime.txt`, need a whole version such as <<to>>.0.
when: { is: application }
files: ["**/.python-version", "**/runtime.txt", "**/.tool-versions", "**/{.,}mise.toml", "**/Pipfile", "**/environment.y*ml"]
rule:
  regex: '(?P<START>\A(?:python-)?|^python +|^python(?:_version)? *= *["'']|^ *- *python *==? *)<<older>>(?:\.[\d*]+)?(?P<END>["''\s]|$)'
fix: ${START}<<to>>$END
examples:
  - { path: .python-version, before: 3.8.18, after: "<<to>>" }
  - { path: Pipfile, before: 'python_version = "3.10"', after: 'python_version = "<<to>>"' }
  - { path: environment.yml, before: "  - python=3.9", after: "  - python=<<to>>" }
  - { path: .python-version, unchanged: "3.40" }
---
id: full-version
language: text
message: The project runs on Python <<to>>.
safety: review
corner: Any release of <<to>> will now do.
when: { is: application }
files: ["**/Pipfile"]
phase: 1
rule:
  regex: '(?:^python_version *=.*\r?\n)?^python_full_version *= *["'']<<older>>\.\d+["'']'
fix: python_version = "<<to>>"
examples:
  - { path: Pipfile, before: 'python_full_version = "3.9.1"', after: 'python_version = "<<to>>"' }
---
id: named-interpreter
language: text
message: The project's tools and services run on Python <<to>>.
safety: review
corner: The machine or the next deployment must have that Python.
when: { is: application }
files: ["**/{tox,mypy}.ini", "**/setup.cfg", "**/pyproject.toml", "**/*.{yml,yaml,tf}", "**/*Dockerfile*", "**/Containerfile"]
rule:
  regex: '(?P<START>^base_?python *= *python|^python_version *= *"?|\b[Rr]untime *[:=] *["'']?python|^(?:ARG|ENV) +PYTHON_VERSION[= ]"?)<<older>>(?:\.\d+)?(?P<END>-(?:slim|alpine)(?:["\s]|$)|["''\s]|$)'
fix: ${START}<<to>>$END
examples:
  - { path: tox.ini, before: basepython = python3.8, after: basepython = python<<to>> }
  - { path: serverless.yml, before: "runtime: python3.9", after: "runtime: python<<to>>" }
  - { path: Dockerfile, before: ARG PYTHON_VERSION=3.9.7, after: ARG PYTHON_VERSION=<<to>> }
---
id: docker-image
language: text
message: The image is that of Python <<to>>.
safety: review
corner: The tag follows the newest <<to>>, on the newest Alpine or the default Debian, and the image has no setuptools.
when: { is: application }
files: ["**/*Dockerfile*", "**/*.dockerfile", "**/Containerfile", "**/*.{yml,yaml}"]
rule:
  regex: '(?P<START>(?:^[ \t]*(?i:FROM) +(?:--platform=\S+ +)?|--from=|\b(?:image|container): *["'']?|^ARG +\w+="?)(?:[\w.-]+/library/|docker\.io/|public\.ecr\.aws/(?:docker/library|lambda)/|cimg/)?python:)<<older>>(?:\.\d+)?(?:(?P<ALPINE>-alpine)[\d.]*|(?P<DEBIAN>(?:-slim)?(?:-bookworm)?)(?:-jessie|-stretch|-buster|-bullseye)?)(?P<END>["''\s]|$)'
fix: ${START}<<to>>$ALPINE$DEBIAN$END
examples:
  - { path: Dockerfile, before: "FROM python:3.8.5-slim-buster AS build\nFROM python:3.10-alpine3.15", after: "FROM python:<<to>>-slim AS build\nFROM python:<<to>>-alpine" }
  - { path: Dockerfile, unchanged: FROM example/my-python:3.8 }
---
id: circleci-image
language: text
message: CircleCI's old images end at Python 3.10, and `cimg` has <<to>>.
safety: review
corner: The new image is built on Ubuntu, and not on Debian.
when: { is: application }
files: ["**/.circleci/**"]
rule: { regex: '\bcircleci/python:(?:<<older>>|2\.7)(?:\.\d+)?(?:-(?:jessie|stretch|buster|bullseye))?(?P<END>(?:-node|-browsers)?(?:["''\s]|$))' }
fix: cimg/python:<<to>>$END
examples:
  - { path: .circleci/config.yml, before: "image: circleci/python:3.6.1-stretch-node", after: "image: cimg/python:<<to>>-node" }
---
id: old-python-named
language: text
message: "`$NAMED` is an earlier Python, and cannot simply become <<to>>; choose what takes its place."
when: { is: application }
files: ["**/*Dockerfile*", "**/*.dockerfile", "**/Containerfile", "**/*.{yml,yaml,sh}", "**/Makefile", "**/Procfile"]
rule:
  regex: '^[^#\r\n]*?(?P<NAMED>\bpython:?<<older>>\b[^\s"'']*|matrix\.python[\w-]* *[=!]= *["'']?<<older>>\b|\bruntime: *python3\d\b)'
examples:
  - { path: Dockerfile, leftover: FROM python:3.8@sha256:0123 }
  - { path: Dockerfile, leftover: COPY --from=build /usr/local/lib/python3.8/site-packages /app }
  - { path: .github/workflows/test.yml, leftover: "if: matrix.python-version == '3.8'" }
  - { path: Dockerfile, unchanged: FROM python:<<to>> }
---
id: workflow-version
language: yaml
message: The workflow runs on Python <<to>>.
safety: review
corner: The older version is no longer tested. Where each of several versions has a job of its own, those are leftovers.
when: { is: application }
files: ["**/.github/**", "**/.gitea/**", "**/.forgejo/**", "**/.travis.yml", "**/.gitlab-ci.yml", "**/.circleci/**", "**/action.y*ml", "**/azure-pipelines.yml", "**/.readthedocs.y*ml"]
rule:
  kind: flow_node
  pattern: $VERSION
  regex: '^["'']?<<older>>(\.(\d+|x))?["'']?$'
  inside:
    any: [{ kind: block_mapping_pair }, { kind: flow_pair }]
    has: { field: key, regex: '(?i)^(python([-_.]?version)?)$' }
    not: { inside: { stopBy: end, kind: block_mapping_pair, has: { field: key, regex: ^exclude$ } } }
transform:
  NEW: { replace: { source: $VERSION, replace: '\d+(\.\d+)*', by: "<<to>>" } }
fix: $NEW
examples:
  - path: .github/workflows/test.yml
    before: "with: { python-version: '3.9.1', timeout: 3.9 }"
    after: "with: { python-version: '<<to>>', timeout: 3.9 }"
