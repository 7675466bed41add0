version: 2
description: Python 2 or 3 to 3.14
upgrade: { component: python, from: ">=2.7 <3.14", to: "3.14" }
extends: [python3.13]
