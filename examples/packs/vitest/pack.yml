version: 2
description: Jest's globals to imports from Vitest, in ES modules and TypeScript
upgrade: { component: vitest, to: 3.2.4 }
runtimes: { node: ">=20" }
afterwards: [{ no-use-of: "@jest/globals" }]
