id: python2-image
language: text
message: The image is that of Python <<to>>, since the code no longer runs on 2.
corner: The tag follows the newest <<to>>, on the newest Alpine or the default Debian.
since: "3.0"
files: ["**/*Dockerfile*", "**/Containerfile", "**/.gitlab-ci.yml", "**/.circleci/**", "**/.github/**"]
rule:
  regex: '(?P<START>(?:^[ \t]*(?i:FROM) +|\b(?:image|container): *["'']?)python:)2(?:\.7(?:\.\d+)?)?(?:(?P<ALPINE>-alpine)[\d.]*|(?P<SLIM>(?:-slim)?)(?:-jessie|-stretch|-buster)?)(?P<END>["''\s]|$)'
fix: ${START}<<to>>$ALPINE$SLIM$END
examples:
  - { path: Dockerfile, before: FROM python:2.7.18-slim-buster, after: FROM python:<<to>>-slim }
  - { path: Dockerfile, files: { .python-version: "3.9" }, unchanged: FROM example/python:2.7 }
---
id: python2-workflow
language: text
message: CI runs on Python <<to>>, since the code no longer runs on 2.
safety: safe
since: "3.0"
files: ["**/.github/**", "**/.travis.yml", "**/azure-pipelines.yml"]
rule: { regex: '^(?P<START>[ \t]*python(?:-version)?: *)["'']?2\.7["'']?(?P<END>[ \t]*\r?$)' }
fix: '${START}"<<to>>"$END'
examples:
  - { path: .travis.yml, before: "python: 2.7", after: 'python: "<<to>>"' }
