version: 2
description: Java 8, 11 or 17 to 21
upgrade: { component: java, from: ">=8 <21", to: "21" }
extends: [java17]
diagnoses:
  - { code: new-warning, pattern: "warnings found and -Werror specified" }
