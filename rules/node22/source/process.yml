id: exit-boolean
language: [javascript, typescript, tsx]
since: 20
message: "`process.exit` throws on a boolean."
safety: safe
rule: { pattern: $EXIT($CODE) }
where:
  EXIT: { resolves: process.exit }
  CODE: { is: boolean }
fix: "$EXIT($CODE ? 1 : 0)"
examples:
  - before: process.exit(failures > 0);
    after: "process.exit(failures > 0 ? 1 : 0);"
  - before: |
      const finish = (failed) => process.exit(failed);
      finish(!passed);
    after: |
      const finish = (failed) => process.exit(failed ? 1 : 0);
      finish(!passed);
  - unchanged: process.exit(failures.length);
---
id: exit-code-boolean
language: [javascript, typescript, tsx]
since: 20
message: "`process.exitCode` throws on a boolean."
safety: safe
rule: { pattern: $TARGET = $CODE }
where:
  TARGET: { resolves: process.exitCode }
  CODE: { is: boolean }
fix: "$TARGET = $CODE ? 1 : 0"
examples:
  - before: process.exitCode = !passed;
    after: "process.exitCode = !passed ? 1 : 0;"
---
id: exit-integer
language: [javascript, typescript, tsx]
since: 20
message: "`process.exit` throws on what is no whole number."
safety: review
corner: What is no number gives 0, as it did, which may hide a failure. `undefined` now gives 0 too, and not `process.exitCode`.
rule: { pattern: $EXIT($CODE) }
where:
  EXIT: { resolves: process.exit }
  CODE: { may-be: [boolean, fraction, text, bigint, object, array], not: { is: boolean } }
fix: $EXIT(Number($CODE) | 0)
examples:
  - before: |
      const { exit } = require('node:process');
      exit(errors / 2);
    after: |
      const { exit } = require('node:process');
      exit(Number(errors / 2) | 0);
  - unchanged: process.exit('4');
---
id: exit-code-integer
language: [javascript, typescript, tsx]
since: 20
message: "`process.exitCode` throws on what is no whole number."
safety: review
corner: What is no number gives 0, as it did, which may hide a failure. Code that reads `process.exitCode` sees the number.
rule: { pattern: $TARGET = $CODE }
where:
  TARGET: { resolves: process.exitCode }
  CODE: { may-be: [boolean, fraction, text, bigint, object, array], not: { is: boolean } }
fix: $TARGET = Number($CODE) | 0
examples:
  - before: process.exitCode = failed && 2 || 'none';
    after: process.exitCode = Number(failed && 2 || 'none') | 0;
---
id: exit-unknown
language: [javascript, typescript, tsx]
since: 20
message: "`process.exit` throws on what is no whole number, and this may be anything, such as an error's `code`."
safety: review
corner: What is no number gives 0, as it did, which may hide a failure.
rule: { pattern: $EXIT($CODE) }
constraints:
  CODE: { not: { any: [{ kind: string }, { kind: spread_element }, { regex: '\.(status|exitCode)$' }] } }
where:
  EXIT: { resolves: process.exit }
  CODE:
    any: [{ not: { is: typed } }, { may-be: string }]
    not: { may-be: [boolean, fraction, text, bigint, object, array] }
fix: $EXIT(Number($CODE ?? {{globalThis.process}}.exitCode) | 0)
examples:
  - before: process.exit(error.code);
    after: process.exit(Number(error.code ?? process.exitCode) | 0);
  - unchanged: process.exit(result.status);
---
id: exit-code-unknown
language: [javascript, typescript, tsx]
since: 20
message: "`process.exitCode` throws on what is no whole number, and this may be anything, such as an error's `code`."
safety: review
corner: What is no number gives 0, as it did, which may hide a failure. Code that reads `process.exitCode` sees the number.
rule: { pattern: $TARGET = $CODE }
constraints:
  CODE: { not: { any: [{ kind: string }, { regex: '\.(status|exitCode)$' }] } }
where:
  TARGET: { resolves: process.exitCode }
  CODE:
    any: [{ not: { is: typed } }, { may-be: string }]
    not: { may-be: [boolean, fraction, text, bigint, object, array] }
fix: $TARGET = Number($CODE) | 0
examples:
  - before: process.exitCode = error.code;
    after: process.exitCode = Number(error.code) | 0;
---
id: exit-callback
language: [javascript, typescript, tsx]
since: 20
message: As a callback `process.exit` is given a signal's name, an error or a result, and throws on what is no whole number.
safety: review
corner: What is no number gives 0, as it did, which may hide a failure. The callback can no longer be removed by the name `process.exit`.
rule:
  any:
    - { pattern: $EXIT, any: [{ kind: member_expression }, { kind: identifier }] }
    - pattern: $EXIT.bind($_)
  inside:
    kind: arguments
    not: { regex: '^\(\s*.(exit|beforeExit|end|finish|disconnect).\s*,' }
    inside:
      kind: call_expression
      has:
        field: function
        # These pass nothing on, or do not call it.
        not: { regex: '\b(set(Timeout|Interval|Immediate)|nextTick|finally|off|removeListener|bind|call|apply)$|^(expect|assert|sinon|jest|vi|should|console|t)\b' }
where:
  EXIT: { resolves: process.exit }
fix: "(code) => $EXIT(Number(code ?? {{globalThis.process}}.exitCode) | 0)"
examples:
  - before: process.on('SIGINT', process.exit);
    after: process.on('SIGINT', (code) => process.exit(Number(code ?? process.exitCode) | 0));
  - before: main().catch(process.exit.bind(process));
    after: main().catch((code) => process.exit(Number(code ?? process.exitCode) | 0));
  - unchanged: setTimeout(process.exit, 100);
  - unchanged: child.on('exit', process.exit);
  - unchanged: expect(process.exit).toHaveBeenCalled();
---
id: process-assert
language: [javascript, typescript, tsx]
message: "`process.assert` is deprecated. Use `assert.ok`."
safety: review
corner: What it throws is an `AssertionError`, with another default message.
rule: { pattern: $ASSERT($$$ARGUMENTS) }
where:
  ASSERT: { resolves: process.assert }
fix: "{{node:assert#ok}}($$$ARGUMENTS)"
examples:
  - before: process.assert(ready, 'not ready');
    after: |
      const { ok } = require('node:assert');
      ok(ready, 'not ready');
---
id: process-config
language: [javascript, typescript, tsx]
since: 20
message: "`process.config` is frozen on Node 22, so this throws in strict mode and does nothing outside it; work on a `structuredClone` of it."
rule:
  any: [{ kind: member_expression }, { kind: subscript_expression }]
where:
  match:
    is: written
    resolves: [process.config, process.config.**]
examples:
  - leftover: process.config.variables.arch = 'arm';
  - leftover: process.config = {};
  - unchanged: log(process.config.variables);
