id: version-file
language: text
message: The project runs on Node 22.
safety: safe
files: ["**/.nvmrc", "**/.node-version"]
rule:
  regex: '^(?P<START>[ \t]*v?)(?:(?:1?\d|2[01])(?:\.(?:\d+|x)){0,2}|lts/(?i:argon|boron|carbon|dubnium|erbium|fermium|gallium|hydrogen|iron))(?P<END>[ \t]*(?:#.*)?)$'
fix: ${START}22$END
examples:
  - { path: .nvmrc, before: v18.20.5, after: v22 }
  - { path: .node-version, before: lts/hydrogen, after: "22" }
  - { path: .nvmrc, unchanged: "24" }
---
id: exact-version
language: text
message: The project runs on Node 22. These places need a whole version.
safety: review
corner: A checksum beside the version must change with it, and a later release of 22 may exist.
files: ["**/.tool-versions", "**/package.json", "**/.npmrc", "**/*Dockerfile*", "**/*.dockerfile", "**/Containerfile"]
rule:
  regex: '(?P<START>^node(?:js)?[ \t]+|"volta"\s*:\s*\{[^}]*"node"\s*:\s*"|^use-node-version *= *|^(?:ARG|ENV) +NODE_VERSION[= ]"?v?)(?:1?\d|2[01])\.\d+\.\d+(?P<END>["\s]|$)'
fix: ${START}22.22.3$END
examples:
  - { path: .tool-versions, before: nodejs 18.20.5, after: nodejs 22.22.3 }
  - { path: package.json, before: '{ "volta": { "node": "18.20.5" } }', after: '{ "volta": { "node": "22.22.3" } }' }
---
id: major-version
language: text
message: The project is built with Node 22.
safety: safe
files: ["**/*Dockerfile*", "**/*.dockerfile", "**/Containerfile", "**/*.sh", "**/netlify.toml", "**/{.,}mise.toml"]
rule:
  regex: '(?P<START>^[ \t]*(?:ARG +|ENV +|export +)?NODE_(?:VERSION|MAJOR) *[= ] *"?|nodesource\.com/(?:setup|node)_|\bnvm +(?:install|use) +|^node *= *")(?:1?\d|2[01])(?:\.\d+)?(?P<END>\.x|-(?:alpine|slim|bookworm|bullseye)(?:-slim)?(?:["\s]|$)|["\s]|$)'
fix: ${START}22$END
examples:
  - { path: Dockerfile, before: "ARG NODE_VERSION=18\nFROM node:${NODE_VERSION}-slim", after: "ARG NODE_VERSION=22\nFROM node:${NODE_VERSION}-slim" }
---
id: docker-image
language: text
message: The image is that of Node 22.
safety: review
corner: The tag follows the newest 22, on the newest Alpine or the default Debian, and the image has npm 10.
files: ["**/*Dockerfile*", "**/*.dockerfile", "**/Containerfile", "**/*.{yml,yaml}"]
rule:
  regex: '(?P<START>(?:^[ \t]*(?i:FROM) +(?:--platform=\S+ +)?|--from=|\b(?:image|container): *["'']?|^ARG +\w+="?)(?:[\w.-]+/library/|docker\.io/|public\.ecr\.aws/docker/library/)?node:)(?:(?:1?\d|2[01])(?:\.\d+){0,2}|gallium|hydrogen|iron)(?:(?P<ALPINE>-alpine)[\d.]*|(?P<DEBIAN>(?:-bookworm|-bullseye)?(?:-slim)?))(?P<END>["''\s]|$)'
fix: ${START}22$ALPINE$DEBIAN$END
examples:
  - { path: Dockerfile, before: "FROM node:18.17.1-alpine3.17 AS build\nFROM node:hydrogen-slim", after: "FROM node:22-alpine AS build\nFROM node:22-slim" }
  - { path: compose.yaml, before: "image: 'node:18'", after: "image: 'node:22'" }
  - { path: Dockerfile, unchanged: FROM example/my-node:18 }
---
id: docker-image-pinned
language: text
message: "`$IMAGE` has an old Node, and its digest, base system or publisher keeps it from simply becoming 22; choose the image."
files: ["**/*Dockerfile*", "**/*.dockerfile", "**/Containerfile", "**/*.{yml,yaml}"]
rule:
  regex: '(?:^[ \t]*(?i:FROM) +(?:--platform=\S+ +)?|\b(?:image|container): *["'']?)(?P<IMAGE>(?:[\w.-]+/)*(?:node(?:js)?:|nodejs-?)(?:(?:1?\d|2[01])|gallium|hydrogen|iron)\b[^\s"'']*)'
examples:
  - { path: Dockerfile, leftover: FROM node:18-buster }
  - { path: Dockerfile, leftover: FROM node:18@sha256:0123 }
  - { path: Dockerfile, unchanged: FROM node:22 }
---
id: cloud-runtime
language: text
message: The function or service runs on Node 22.
safety: review
corner: The next deployment changes its runtime. Lambda's runtimes before 18 held version 2 of the AWS SDK, and 22 does not.
files: ["**/*.{yml,yaml,tf}"]
rule:
  regex: '(?P<START>\b[Rr]untime *[:=] *["'']?nodejs)(?:1?\d|2[01])(?P<END>\.x|["''\s]|$)'
fix: ${START}22$END
examples:
  - { path: serverless.yml, before: "runtime: nodejs18.x", after: "runtime: nodejs22.x" }
  - { path: app.yaml, before: "runtime: nodejs18", after: "runtime: nodejs22" }
