id: buffer-size
language: [javascript, typescript, tsx]
message: The `Buffer` constructor is deprecated. Given a size, it is `Buffer.alloc`.
safety: safe
rule:
  any: [{ pattern: new $BUFFER($SIZE) }, { pattern: $BUFFER($SIZE) }]
where:
  BUFFER: { resolves: buffer.Buffer }
  SIZE: { is: number }
  match: { not: { probes: [buffer.Buffer.from, buffer.Buffer.alloc*] } }
fix: $BUFFER.alloc($SIZE)
examples:
  - before: |
      const { Buffer: Bytes } = require('node:buffer');
      f(new Bytes(2), Buffer(a.length * 2));
    after: |
      const { Buffer: Bytes } = require('node:buffer');
      f(Bytes.alloc(2), Buffer.alloc(a.length * 2));
  - before: "const make = (size: number) => new Buffer(size);"
    after: "const make = (size: number) => Buffer.alloc(size);"
    path: a.ts
  - unchanged: "{ class Buffer {} new Buffer(8); }"
  - unchanged: "Buffer.alloc ? Buffer.alloc(8) : new Buffer(8);"
---
id: buffer-contents
language: [javascript, typescript, tsx]
message: The `Buffer` constructor is deprecated. Given contents, it is `Buffer.from`.
safety: safe
rule:
  any: [{ pattern: new $BUFFER($DATA) }, { pattern: $BUFFER($DATA) }]
where:
  BUFFER: { resolves: buffer.Buffer }
  DATA: { is: typed, not: { may-be: number } }
  match: { not: { probes: [buffer.Buffer.from, buffer.Buffer.alloc*] } }
fix: $BUFFER.from($DATA)
examples:
  - before: f(new Buffer('3'), new Buffer([1, 2]), Buffer(user + ':' + password));
    after: f(Buffer.from('3'), Buffer.from([1, 2]), Buffer.from(user + ':' + password));
  - before: exports.f = (a) => { if (typeof a === 'string') a = new Buffer(a); };
    after: exports.f = (a) => { if (typeof a === 'string') a = Buffer.from(a); };
---
id: buffer-encoded
language: [javascript, typescript, tsx]
message: The `Buffer` constructor is deprecated. Given an encoding or an offset, it is `Buffer.from`.
safety: review
corner: A size with a second argument that is no string made a buffer of that size, and now throws.
rule:
  any:
    - pattern: new $BUFFER($DATA, $SECOND)
    - pattern: $BUFFER($DATA, $SECOND)
    - pattern: new $BUFFER($DATA, $SECOND, $THIRD)
    - pattern: $BUFFER($DATA, $SECOND, $THIRD)
constraints:
  DATA: { not: { kind: spread_element } }
where:
  BUFFER: { resolves: buffer.Buffer }
  DATA: { not: { is: number } }
  match: { not: { probes: [buffer.Buffer.from, buffer.Buffer.alloc*] } }
fix: $BUFFER.from($DATA, $SECOND, $THIRD)
examples:
  - before: f(new Buffer(text, 'base64'), new Buffer(memory, 1, 2));
    after: f(Buffer.from(text, 'base64'), Buffer.from(memory, 1, 2));
---
id: buffer-either
language: [javascript, typescript, tsx]
message: The `Buffer` constructor is deprecated. What may be a size or contents is told apart when it runs.
safety: safe
rule:
  any: [{ pattern: new $BUFFER($VALUE) }, { pattern: $BUFFER($VALUE) }]
constraints:
  VALUE: { not: { kind: spread_element } }
where:
  BUFFER: { resolves: buffer.Buffer }
  VALUE:
    not: { is: number }
    any: [{ may-be: number }, { not: { is: typed } }]
  match: { not: { probes: [buffer.Buffer.from, buffer.Buffer.alloc*] } }
fix: createBuffer($VALUE)
helper: |
  // What the Buffer constructor did: a number is a size, anything else is contents.
  function createBuffer(value: any) {
    return typeof value === 'number' ? {{node:buffer#Buffer}}.alloc(value) : {{node:buffer#Buffer}}.from(value);
  }
examples:
  - before: |
      "use strict"

      exports.wrap = (a, b) => [new Buffer(a), new Buffer(b.pop())]
    after: |
      "use strict"

      // What the Buffer constructor did: a number is a size, anything else is contents.
      function createBuffer(value) {
        return typeof value === "number" ? Buffer.alloc(value) : Buffer.from(value)
      }

      exports.wrap = (a, b) => [createBuffer(a), createBuffer(b.pop())]
---
id: buffer-constructor
language: [javascript, typescript, tsx]
message: The `Buffer` constructor is deprecated; call `Buffer.alloc` for a size and `Buffer.from` for contents.
rule:
  any:
    - pattern: new $BUFFER($$$)
    - pattern: $BUFFER($$$)
  has:
    field: arguments
    any: [{ has: { kind: spread_element, nthChild: 1 } }, { has: { kind: number, nthChild: 1 } }]
where:
  BUFFER: { resolves: buffer.Buffer }
  match: { not: { probes: [buffer.Buffer.from, buffer.Buffer.alloc*] } }
examples:
  - leftover: new Buffer(...values);
