id: readonly-global
language: [javascript, typescript, tsx]
since: 21
message: "`navigator` and `crypto` are globals without a setter on Node 22, so an assignment throws or does nothing."
safety: safe
rule:
  any:
    - pattern: $GLOBAL.$NAME = $VALUE
    - pattern: $GLOBAL['$NAME'] = $VALUE
    - pattern: $GLOBAL["$NAME"] = $VALUE
  inside: { kind: expression_statement }
constraints:
  NAME: { regex: ^(navigator|crypto)$ }
where:
  GLOBAL: { resolves: globalThis }
quotes: file
fix: "Object.defineProperty($GLOBAL, '$NAME', { value: $VALUE, writable: true, enumerable: true, configurable: true })"
examples:
  - before: "global.navigator = { userAgent: \"test\" };"
    after: "Object.defineProperty(global, \"navigator\", { value: { userAgent: \"test\" }, writable: true, enumerable: true, configurable: true });"
  - before: globalThis['crypto'] = shim;
    after: "Object.defineProperty(globalThis, 'crypto', { value: shim, writable: true, enumerable: true, configurable: true });"
  - unchanged: function fake(global) { global.navigator = {}; }
---
id: readonly-global-key
language: [javascript, typescript, tsx]
since: 21
message: This key may be `navigator` or `crypto`, which are globals without a setter on Node 22.
safety: review
corner: In strict mode an assignment to another read-only global threw, and now does nothing.
rule: { pattern: "$GLOBAL[$KEY] = $VALUE" }
constraints:
  GLOBAL: { regex: '\b(global|globalThis)\b' }
  KEY: { not: { kind: string } }
where:
  GLOBAL: { resolves: globalThis }
  KEY: { may-equal: [navigator, crypto] }
fix: setGlobal($KEY, $VALUE)
helper: |
  /** Assigns to a global, even to one that Node 22 has no setter for. */
  function setGlobal(key: any, value: any) {
    if (key === 'navigator' || key === 'crypto') {
      Object.defineProperty(globalThis, key, { value, writable: true, enumerable: true, configurable: true });
    } else {
      Reflect.set(globalThis, key, value);
    }
    return value;
  }
examples:
  - before: |
      for (const key in window) global[key] = window[key];
    after: |
      /** Assigns to a global, even to one that Node 22 has no setter for. */
      function setGlobal(key, value) {
        if (key === 'navigator' || key === 'crypto') {
          Object.defineProperty(globalThis, key, { value, writable: true, enumerable: true, configurable: true });
        } else {
          Reflect.set(globalThis, key, value);
        }
        return value;
      }

      for (const key in window) setGlobal(key, window[key]);
  - unchanged: const key = Symbol.for('app'); global[key] = global[`app_${id}`] = 1;
---
id: readonly-global-name
language: [javascript, typescript, tsx]
since: 21
message: "`navigator` and `crypto` are globals without a setter on Node 22, so an assignment throws or does nothing."
safety: safe
rule:
  pattern: $NAME = $VALUE
  inside: { kind: expression_statement }
constraints:
  NAME: { kind: identifier, regex: ^(navigator|crypto)$ }
where:
  NAME: { is: global }
quotes: file
fix: "Object.defineProperty(globalThis, '$NAME', { value: $VALUE, writable: true, enumerable: true, configurable: true })"
examples:
  - before: crypto = require('crypto');
    after: "Object.defineProperty(globalThis, 'crypto', { value: require('crypto'), writable: true, enumerable: true, configurable: true });"
  - unchanged: let crypto; crypto = require('crypto');
---
id: readonly-global-write
language: [javascript, typescript, tsx]
since: 21
message: "`navigator` and `crypto` are globals without a setter on Node 22, so this throws or does nothing; use `Object.defineProperty`."
rule:
  any: [{ kind: member_expression }, { kind: subscript_expression }, { kind: identifier }]
  inside:
    field: left
    any: [{ kind: assignment_expression }, { kind: augmented_assignment_expression }]
where:
  match: { resolves: [globalThis.navigator, globalThis.crypto], is: global }
examples:
  - leftover: globalThis.navigator ??= shim;
  - leftover: const shim = global['crypto'] = {};
  - unchanged: let saved; saved = global.navigator;
---
id: readonly-global-assign
language: [javascript, typescript, tsx]
since: 21
message: "`Object.assign` throws on Node 22 when it sets the global `navigator` or `crypto`; use `Object.defineProperty`."
rule: { pattern: "Object.assign($GLOBAL, $VALUES)" }
where:
  GLOBAL: { resolves: globalThis }
  VALUES: { sets: [navigator, crypto] }
examples:
  - leftover: Object.assign(global, { window, navigator });
---
id: browser-detection
language: [javascript, typescript, tsx]
since: 21
message: Node 22 has a global `navigator`, so this no longer tells a browser from Node; test for `window` or `document`.
rule:
  any:
    - pattern: typeof $NAVIGATOR
    - pattern: $NAVIGATOR
      kind: member_expression
      any:
        - inside: { kind: unary_expression, regex: ^! }
        - inside: { kind: ternary_expression, field: condition }
        - inside: { kind: parenthesized_expression, inside: { kind: if_statement } }
  not:
    inside:
      kind: binary_expression
      regex: \b(window|document|product)\b
      stopBy: { not: { any: [{ kind: binary_expression }, { kind: parenthesized_expression }] } }
where:
  NAVIGATOR: { resolves: globalThis.navigator }
examples:
  - leftover: const isBrowser = typeof navigator !== 'undefined';
  - leftover: if (!globalThis.navigator) shim();
  - unchanged: const isBrowser = typeof navigator !== 'undefined' && typeof document !== 'undefined';
---
id: clone-url
language: [javascript, typescript, tsx]
message: "`structuredClone` throws on a URL."
safety: review
corner: Node 18 gave an empty object, and this gives a URL.
rule: { pattern: structuredClone($URL) }
where:
  URL: { made-by: [url.URL, url.pathToFileURL] }
fix: new {{node:url#URL}}($URL.href)
examples:
  - before: |
      const home = new URL(text);
      structuredClone(home);
    after: |
      const home = new URL(text);
      new URL(home.href);
