version: 2
description: Java 8, 11, 17 or 21 to 25
upgrade: { component: java, from: ">=8 <25", to: "25" }
extends: [java21]
diagnoses:
  - { code: agent-not-loaded, pattern: "Dynamic agent loading is not enabled|Could not self-attach to current VM" }
  - { code: project-without-folder, pattern: "Configuring project ':(?<project>[\\w.:-]+)' without an existing directory" }
