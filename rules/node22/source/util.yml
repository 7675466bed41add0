id: util-is-array
language: [javascript, typescript, tsx]
message: "`util.isArray` is deprecated. It is `Array.isArray`."
safety: safe
rule:
  any: [{ kind: member_expression }, { kind: subscript_expression }, { kind: identifier }]
where:
  match: { resolves: util.isArray, is: reference }
fix: "{{globalThis.Array}}.isArray"
examples:
  - before: |
      var fs = require('fs'), util = require('util');
      var isArray = util.isArray;
      isArray(a);
    after: |
      var fs = require('fs');
      var isArray = Array.isArray;
      isArray(a);
  - before: |
      import { format, isArray } from 'util';
      format(isArray(a));
    after: |
      import { format } from 'util';
      format(Array.isArray(a));
  - unchanged: try {} catch (util) { util.isArray(a); }
---
id: util-is-buffer
language: [javascript, typescript, tsx]
message: "`util.isBuffer` is deprecated. It is `Buffer.isBuffer`."
safety: safe
rule:
  any: [{ kind: member_expression }, { kind: subscript_expression }, { kind: identifier }]
where:
  match: { resolves: util.isBuffer, is: reference }
fix: "{{node:buffer#Buffer}}.isBuffer"
examples:
  - before: require('util').isBuffer(a);
    after: Buffer.isBuffer(a);
---
id: util-is-date
language: [javascript, typescript, tsx]
message: "`util.isDate` is deprecated. It is `util.types.isDate`, which also knows the dates of other realms."
safety: safe
rule:
  any: [{ kind: member_expression }, { kind: subscript_expression }, { kind: identifier }]
where:
  match: { resolves: util.isDate, is: reference }
fix: "{{node:util#types}}.isDate"
examples:
  - before: |
      const util = require('util');
      util.isDate(a);
    after: |
      const util = require('util');
      util.types.isDate(a);
  - before: |
      import { isDate } from 'util';
      isDate(a);
    after: |
      import { types } from 'util';
      types.isDate(a);
---
id: util-is-regexp
language: [javascript, typescript, tsx]
message: "`util.isRegExp` is deprecated. It is `util.types.isRegExp`."
safety: safe
rule:
  any: [{ kind: member_expression }, { kind: subscript_expression }, { kind: identifier }]
where:
  match: { resolves: util.isRegExp, is: reference }
fix: "{{node:util#types}}.isRegExp"
examples:
  - before: |
      const { format, isRegExp } = require('util');
      format(isRegExp(a));
    after: |
      const { format, types } = require('util');
      format(types.isRegExp(a));
---
id: util-is-error
language: [javascript, typescript, tsx]
message: "`util.isError` is deprecated. It took the errors of other realms, and whatever inherits from `Error`."
safety: safe
rule:
  any: [{ kind: member_expression }, { kind: subscript_expression }, { kind: identifier }]
where:
  match: { resolves: util.isError, is: reference }
fix: isErrorObject
helper: |
  // What util.isError did: it also knows the errors of other realms.
  function isErrorObject(value: unknown): value is Error {
    return value instanceof Error || Object.prototype.toString.call(value) === '[object Error]';
  }
examples:
  - before: |
      const util = require('util');

      log(util.isError(a), util.format(a));
    after: |
      const util = require('util');

      // What util.isError did: it also knows the errors of other realms.
      function isErrorObject(value) {
        return value instanceof Error || Object.prototype.toString.call(value) === '[object Error]';
      }

      log(isErrorObject(a), util.format(a));
---
id: util-extend
language: [javascript, typescript, tsx]
message: "`util._extend` is deprecated. It is `Object.assign`."
safety: review
corner: "`Object.assign` also copies symbols, the characters of a string and further sources, in the order of the keys and not backwards."
rule:
  any: [{ kind: member_expression }, { kind: subscript_expression }, { kind: identifier }]
where:
  match: { resolves: util._extend, is: reference }
fix: "{{globalThis.Object}}.assign"
examples:
  - before: var extend = require('util')._extend;
    after: var extend = Object.assign;
---
id: util-log
language: [javascript, typescript, tsx]
message: "`util.log` is deprecated. Use `console.log`."
safety: review
corner: The line no longer starts with the time.
rule:
  any: [{ kind: member_expression }, { kind: subscript_expression }, { kind: identifier }]
where:
  match: { resolves: util.log, is: reference }
fix: "{{globalThis.console}}.log"
examples:
  - before: require('node:util').log('started');
    after: console.log('started');
---
id: util-deprecated
language: [javascript, typescript, tsx]
message: This function of `util` warns on Node 22; replace it where it is used.
rule:
  any:
    - kind: member_expression
    - kind: subscript_expression
    - kind: shorthand_property_identifier
    - kind: identifier
      inside: { any: [{ kind: export_specifier }, { kind: call_expression }, { kind: arguments }] }
where:
  match:
    resolves:
      [util.isArray, util.isBoolean, util.isBuffer, util.isDate, util.isError, util.isFunction, util.isNull,
       util.isNullOrUndefined, util.isNumber, util.isObject, util.isPrimitive, util.isRegExp, util.isString,
       util.isSymbol, util.isUndefined, util.log, util._extend]
    not: { is: written }
examples:
  - leftover: |
      import { isString } from 'util';
      export { isString };
  - leftover: |
      const util = process.browser ? require('./shim') : require('util');
      util.isString(a);
---
id: util-deprecated-export
language: [javascript, typescript, tsx]
message: "`util.$NAME` warns on Node 22; export a function of your own in its place."
rule:
  kind: export_specifier
  has:
    field: name
    pattern: $NAME
    regex: ^(is(Array|Boolean|Buffer|Date|Error|Function|Null|NullOrUndefined|Number|Object|Primitive|RegExp|String|Symbol|Undefined)|log|_extend)$
  inside:
    kind: export_statement
    stopBy: end
    has: { field: source, regex: "^.(node:)?util.$" }
examples:
  - leftover: export { isString as isText } from 'node:util';
---
id: promisify-async
language: [javascript, typescript, tsx]
message: "`util.promisify` of a function that returns a promise warns on Node 22; call the function itself."
rule: { pattern: $PROMISIFY($FUNCTION) }
where:
  PROMISIFY: { resolves: util.promisify }
  FUNCTION: { any: [{ is: async }, { resolves: [fs/promises.*, dns/promises.*] }] }
examples:
  - leftover: |
      async function load(done) { done(); }
      require('util').promisify(load);
  - unchanged: require('util').promisify(require('fs').stat);
