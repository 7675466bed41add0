id: punycode-require
language: [javascript, typescript, tsx]
message: Node's own `punycode` is deprecated. A slash after the name loads the package, on which the project depends.
safety: safe
rule:
  kind: string_fragment
  regex: ^(node:)?punycode$
  inside: { inside: { kind: arguments, inside: { kind: call_expression, has: { field: function, pattern: $REQUIRE } } } }
where:
  REQUIRE: { resolves: globalThis.require, depends-on: punycode }
fix: punycode/
examples:
  - before: const punycode = require('punycode');
    after: const punycode = require('punycode/');
    files: { package.json: '{ "dependencies": { "punycode": "^2.3.1" } }' }
---
id: punycode-import
language: [javascript, typescript, tsx]
message: Node's own `punycode` is deprecated. Its file's name loads the package, on which the project depends.
safety: safe
rule:
  kind: string_fragment
  regex: ^(node:)?punycode$
  inside:
    inside:
      kind: import_statement
      # The package is CommonJS, whose names Node cannot find.
      has: { kind: import_clause, regex: ^\w+$ }
where:
  match: { depends-on: punycode }
fix: punycode/punycode.js
examples:
  - before: import punycode from 'node:punycode';
    after: import punycode from 'punycode/punycode.js';
    files: { package.json: '{ "dependencies": { "punycode": "^2.3.1" } }' }
---
id: punycode
language: [javascript, typescript, tsx]
message: Node's own `punycode` warns on Node 22; depend on the package `punycode` and load `punycode/punycode.js`, or use `url.domainToASCII`.
rule:
  kind: string
  regex: ^.(node:)?punycode.$
  inside:
    any:
      - kind: import_statement
      - kind: export_statement
      - { kind: arguments, inside: { has: { field: function, regex: ^(require|import)$ } } }
examples:
  - leftover: const punycode = require('punycode');
  - unchanged: const names = ['punycode'];
---
id: wasi-version
language: [javascript, typescript, tsx]
since: 20
message: "`new WASI` needs a `version`. That of Node 18 was `preview1`."
safety: safe
rule:
  any: [{ pattern: new $WASI() }, { pattern: "new $WASI({ $$$OPTIONS })" }]
  not: { regex: \bversion\b }
where:
  WASI: { resolves: wasi.WASI }
quotes: file
fix: "new $WASI({ version: 'preview1', $$$OPTIONS })"
examples:
  - before: |
      import { WASI } from 'wasi';
      f(new WASI(), new WASI({ args }));
    after: |
      import { WASI } from 'wasi';
      f(new WASI({ version: 'preview1' }), new WASI({ version: 'preview1', args }));
---
id: wasi-options
language: [javascript, typescript, tsx]
since: 20
message: "`new WASI` throws without a `version`; add `version: 'preview1'` to its options."
rule: { pattern: new $WASI($OPTIONS) }
where:
  WASI: { resolves: wasi.WASI }
  OPTIONS: { not: { sets: version } }
examples:
  - leftover: new (require('wasi').WASI)(options);
  - unchanged: "new (require('wasi').WASI)({ version: 'preview1' });"
---
id: assert-fail-message
language: [javascript, typescript, tsx]
message: "`assert.fail` with several arguments is deprecated. Pass the message alone."
safety: review
corner: The error no longer has `actual`, `expected` and `operator`.
utils:
  inert: { not: { has: { kind: arguments, stopBy: end } } }
rule:
  any:
    - pattern: $FAIL($ACTUAL, $EXPECTED, $MESSAGE)
    - pattern: $FAIL($ACTUAL, $EXPECTED, $MESSAGE, $OPERATOR)
constraints:
  ACTUAL: { matches: inert }
  EXPECTED: { matches: inert }
where:
  FAIL: { resolves: [assert.fail, assert.strict.fail] }
  MESSAGE: { is: typed, may-be: string, not: { may-be: nullish } }
fix: $FAIL($MESSAGE)
examples:
  - before: require('assert').fail(a, b, 'they differ', '>');
    after: require('assert').fail('they differ');
---
id: assert-fail
language: [javascript, typescript, tsx]
message: "`assert.fail` with several arguments is deprecated; pass a message, or throw an `assert.AssertionError`."
rule: { pattern: "$FAIL($ACTUAL, $$$REST)", has: { field: arguments, has: { nthChild: 2 } } }
where:
  FAIL: { resolves: [assert.fail, assert.strict.fail] }
examples:
  - leftover: require('assert').fail(a, b);
  - unchanged: require('assert').fail('no');
---
id: deprecated-constructor
language: [javascript, typescript, tsx]
message: Constructing `$CLASS` warns on Node 22; use `mock.fn` of `node:test` for a call tracker, and `fs.stat` for stats.
rule:
  any: [{ pattern: new $CLASS($$$) }, { pattern: $CLASS($$$) }]
where:
  CLASS: { resolves: [assert.CallTracker, assert.strict.CallTracker, fs.Stats] }
examples:
  - leftover: new (require('assert').CallTracker)();
  - unchanged: a instanceof require('fs').Stats;
---
id: timers-enroll
language: [javascript, typescript, tsx]
message: "`$FUNCTION` is deprecated, and gone in Node 24; use `setTimeout`, `clearTimeout` and `timeout.refresh`."
rule: { pattern: $FUNCTION($$$) }
where:
  FUNCTION: { resolves: [timers.enroll, timers.unenroll, timers.active, timers._unrefActive] }
examples:
  - leftover: require('timers').enroll(item, 100);
---
id: zlib-bytes-read
language: [javascript, typescript, tsx]
message: "`bytesRead` of a zlib stream is deprecated. It is `bytesWritten`."
safety: safe
rule: { pattern: $STREAM.bytesRead }
where:
  STREAM: { made-by: [zlib.*] }
fix: $STREAM.bytesWritten
examples:
  - before: |
      const gzip = require('zlib').createGzip();
      log(gzip.bytesRead, socket.bytesRead);
    after: |
      const gzip = require('zlib').createGzip();
      log(gzip.bytesWritten, socket.bytesRead);
