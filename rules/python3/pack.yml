version: 2
description: Python 2 or 3 to 3.12
upgrade: { component: python, from: ">=2.7 <3.12", to: "3.12" }
