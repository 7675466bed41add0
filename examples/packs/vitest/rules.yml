id: vitest-names
language: javascript
message: Vitest has no globals, so each is imported.
corner: "`vi.mock` wants a factory that returns every export."
files: ["**/*.{test,spec}.*", "**/__tests__/**", "**/__mocks__/**", "**/test/**", "**/tests/**"]
operations:
  - replace:
      "{{globalThis.jest.setTimeout}}($MS)": "{{vitest#vi}}.setConfig({ testTimeout: $MS })"
  - removed:
      globalThis.jest.requireActual: Write `await vi.importActual(…)`.
  - move-name:
      globalThis.jest: vitest#vi
      globalThis.jest.Mock: vitest#Mock
      globalThis.describe: vitest#describe
      globalThis.it: vitest#it
      globalThis.test: vitest#test
      globalThis.expect: vitest#expect
      globalThis.beforeAll: vitest#beforeAll
      globalThis.beforeEach: vitest#beforeEach
      globalThis.afterAll: vitest#afterAll
      globalThis.afterEach: vitest#afterEach
      "@jest/globals#jest": vitest#vi
examples:
  - path: a.test.ts
    before: |
      jest.setTimeout(100);
      it('calls', () => {
        const spy: jest.Mock = jest.fn();
        expect(spy).not.toHaveBeenCalled();
      });
    after: |
      import { type Mock, expect, it, vi } from 'vitest';
      vi.setConfig({ testTimeout: 100 });
      it('calls', () => {
        const spy: Mock = vi.fn();
        expect(spy).not.toHaveBeenCalled();
      });
  - path: a.test.ts
    leftover: const real = jest.requireActual('./a');
---
id: vitest-module
message: Vitest exports what @jest/globals did.
safety: safe
phase: 1
operations: [{ move-module: { from: "@jest/globals", to: vitest } }]
examples:
  - before: import { test } from '@jest/globals';
    after: import { test } from 'vitest';
---
id: vitest-dependency
language: text
message: Vitest takes the place of Jest.
corner: Jest's settings, ts-jest and @types/jest stay until you remove them.
files: ["**/package.json"]
rule: { regex: '(\s*)"jest": "[^"]*"' }
fix: '$1"@vitest/coverage-v8": "^3.2.4",$1"vitest": "^3.2.4"'
examples:
  - path: package.json
    before: '{ "devDependencies": { "jest": "^29.7.0" } }'
    after: '{ "devDependencies": { "@vitest/coverage-v8": "^3.2.4", "vitest": "^3.2.4" } }'
---
id: vitest-script
language: text
message: The test script runs Vitest.
corner: Jest's flags are dropped.
files: ["**/package.json"]
rule: { regex: '("test": "(?:[^"]*&& )?(?:yarn |npx |cross-env |\w+=\S+ )*)jest\b(?:[^"&]*[^"& ])?' }
fix: ${1}vitest run
examples:
  - path: package.json
    before: '{ "scripts": { "test": "jest --coverage" } }'
    after: '{ "scripts": { "test": "vitest run" } }'
---
id: vitest-done
language: [typescript, tsx, javascript]
message: A test of Vitest takes no `done` callback, and returns a promise.
safety: safe
rule: { kind: arrow_function, pattern: $TEST, regex: '^\(?done\b', inside: { kind: arguments, follows: { regex: '^(it|test)\b' } } }
fix: "() => {{node:util#promisify}}($TEST)()"
examples:
  - before: |
      it('ends', (done) => done());
    after: |
      import { promisify } from 'node:util';
      it('ends', () => promisify((done) => done())());
