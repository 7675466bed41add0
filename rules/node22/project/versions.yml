id: version-file
language: text
message: The project runs on Node <<to>>.
safety: safe
when: { is: application }
files: ["**/.nvmrc", "**/.node-version"]
rule:
  regex: '^(?P<START>[ \t]*v?)(?:<<older>>(?:\.(?:\d+|x)){0,2}|lts/(?i:<<old-names>>))(?P<END>[ \t]*(?:#.*)?)$'
fix: ${START}<<to>>$END
examples:
  - { path: .nvmrc, before: v18.20.5, after: v<<to>> }
  - { path: .node-version, before: lts/hydrogen, after: "<<to>>" }
  - { path: .nvmrc, unchanged: "40" }
---
id: exact-version
language: text
message: The project runs on Node <<to>>. These places need a whole version.
safety: review
corner: A checksum beside the version must change with it, and a later release of <<to>> may exist.
when: { is: application }
files: ["**/.tool-versions", "**/package.json", "**/.npmrc", "**/*Dockerfile*", "**/*.dockerfile", "**/Containerfile"]
rule:
  regex: '(?P<START>^node(?:js)?[ \t]+|"volta"\s*:\s*\{[^}]*"node"\s*:\s*"|^use-node-version *= *|^(?:ARG|ENV) +NODE_VERSION[= ]"?v?)<<older>>\.\d+\.\d+(?P<END>["\s]|$)'
fix: ${START}<<exact>>$END
examples:
  - { path: .tool-versions, before: nodejs 18.20.5, after: nodejs <<exact>> }
  - { path: package.json, before: '{ "volta": { "node": "18.20.5" } }', after: '{ "volta": { "node": "<<exact>>" } }' }
---
id: major-version
language: text
message: The project is built with Node <<to>>.
safety: safe
when: { is: application }
files: ["**/*Dockerfile*", "**/*.dockerfile", "**/Containerfile", "**/*.sh", "**/netlify.toml", "**/{.,}mise.toml"]
rule:
  regex: '(?P<START>^[ \t]*(?:ARG +|ENV +|export +)?NODE_(?:VERSION|MAJOR) *[= ] *"?|nodesource\.com/(?:setup|node)_|\bnvm +(?:install|use) +|^node *= *")<<older>>(?:\.\d+)?(?P<END>\.x|-(?:alpine|slim|bookworm|bullseye)(?:-slim)?(?:["\s]|$)|["\s]|$)'
fix: ${START}<<to>>$END
examples:
  - { path: Dockerfile, before: "ARG NODE_VERSION=18\nFROM node:${NODE_VERSION}-slim", after: "ARG NODE_VERSION=<<to>>\nFROM node:${NODE_VERSION}-slim" }
---
id: docker-image
language: text
message: The image is that of Node <<to>>.
safety: review
corner: The tag follows the newest <<to>>, on the newest Alpine or the default Debian, and the image has a later npm.
when: { is: application }
files: ["**/*Dockerfile*", "**/*.dockerfile", "**/Containerfile", "**/*.{yml,yaml}"]
rule:
  regex: '(?P<START>(?:^[ \t]*(?i:FROM) +(?:--platform=\S+ +)?|--from=|\b(?:image|container): *["'']?|^ARG +\w+="?)(?:[\w.-]+/library/|docker\.io/|public\.ecr\.aws/docker/library/)?node:)(?:<<older>>(?:\.\d+){0,2}|<<old-names>>)(?:(?P<ALPINE>-alpine)[\d.]*|(?P<DEBIAN>(?:-bookworm|-bullseye)?(?:-slim)?))(?P<END>["''\s]|$)'
fix: ${START}<<to>>$ALPINE$DEBIAN$END
examples:
  - { path: Dockerfile, before: "FROM node:18.17.1-alpine3.17 AS build\nFROM node:hydrogen-slim", after: "FROM node:<<to>>-alpine AS build\nFROM node:<<to>>-slim" }
  - { path: compose.yaml, before: "image: 'node:18'", after: "image: 'node:<<to>>'" }
  - { path: Dockerfile, unchanged: FROM example/my-node:18 }
---
id: docker-image-pinned
language: text
message: "`$IMAGE` has an old Node, and its digest, base system or publisher keeps it from simply becoming <<to>>; choose the image."
when: { is: application }
files: ["**/*Dockerfile*", "**/*.dockerfile", "**/Containerfile", "**/*.{yml,yaml}"]
rule:
  regex: '(?:^[ \t]*(?i:FROM) +(?:--platform=\S+ +)?|\b(?:image|container): *["'']?)(?P<IMAGE>(?:[\w.-]+/)*(?:node(?:js)?:|nodejs-?)(?:<<older>>|<<old-names>>)\b[^\s"'']*)'
examples:
  - { path: Dockerfile, leftover: FROM node:18-buster }
  - { path: Dockerfile, leftover: FROM node:18@sha256:0123 }
  - { path: Dockerfile, unchanged: FROM node:<<to>> }
---
id: cloud-runtime
language: text
message: The function or service runs on Node <<to>>.
safety: review
corner: The next deployment changes its runtime. Lambda's runtimes before 18 held version 2 of the AWS SDK, and <<to>> does not.
files: ["**/*.{yml,yaml,tf}"]
rule:
  regex: '(?P<START>\b[Rr]untime *[:=] *["'']?nodejs)<<older>>(?P<END>\.x|["''\s]|$)'
fix: ${START}<<to>>$END
examples:
  - { path: serverless.yml, before: "runtime: nodejs18.x", after: "runtime: nodejs<<to>>.x" }
  - { path: app.yaml, before: "runtime: nodejs18", after: "runtime: nodejs<<to>>" }
