version: 2
description: The mock package to the standard library's unittest.mock
upgrade: { component: unittest.mock, to: "3.3" }
afterwards: [{ no-use-of: mock }]
