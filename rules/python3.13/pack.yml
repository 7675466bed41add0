version: 2
description: Python 2 or 3 to 3.13
upgrade: { component: python, from: ">=2.7 <3.13", to: "3.13" }
extends: [python3]
