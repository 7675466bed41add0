id: hash-constructor
language: [javascript, typescript, tsx]
message: Constructing `crypto.Hash` is deprecated. It is `createHash`.
safety: safe
rule:
  any: [{ pattern: new $HASH($$$ARGUMENTS) }, { pattern: $HASH($$$ARGUMENTS) }]
where:
  HASH: { resolves: crypto.Hash }
fix: "{{node:crypto#createHash}}($$$ARGUMENTS)"
examples:
  - before: |
      const crypto = require('crypto');
      new crypto.Hash('sha1') instanceof crypto.Hash;
    after: |
      const crypto = require('crypto');
      crypto.createHash('sha1') instanceof crypto.Hash;
---
id: hmac-constructor
language: [javascript, typescript, tsx]
message: Constructing `crypto.Hmac` is deprecated. It is `createHmac`.
safety: safe
rule:
  any: [{ pattern: new $HMAC($$$ARGUMENTS) }, { pattern: $HMAC($$$ARGUMENTS) }]
where:
  HMAC: { resolves: crypto.Hmac }
fix: "{{node:crypto#createHmac}}($$$ARGUMENTS)"
examples:
  - before: |
      const { Hmac } = require('crypto');
      Hmac('sha1', key);
    after: |
      const { createHmac } = require('crypto');
      createHmac('sha1', key);
---
id: rsa-pss-options
language: [javascript, typescript, tsx]
message: The RSA-PSS options `hash` and `mgf1Hash` are now `hashAlgorithm` and `mgf1HashAlgorithm`.
safety: safe
rule:
  kind: property_identifier
  regex: ^(hash|mgf1Hash)$
  pattern: $OPTION
  inside:
    kind: pair
    field: key
    inside:
      kind: object
      not: { regex: ashAlgorithm }
      inside:
        kind: arguments
        regex: rsa-pss
        inside: { kind: call_expression, has: { field: function, pattern: $GENERATE } }
where:
  GENERATE: { resolves: crypto.generateKeyPair* }
transform:
  RENAMED: { replace: { source: $OPTION, replace: $, by: Algorithm } }
fix: $RENAMED
examples:
  - before: "require('crypto').generateKeyPairSync('rsa-pss', { hash: a, mgf1Hash: a });"
    after: "require('crypto').generateKeyPairSync('rsa-pss', { hashAlgorithm: a, mgf1HashAlgorithm: a });"
---
id: crypto-default-encoding
language: [javascript, typescript, tsx]
since: 20
message: >-
  Node 22 ignores `crypto.DEFAULT_ENCODING`, so in every file of the process `digest()`, `pbkdf2`, `scrypt`, `sign()` and
  ciphers give Buffers where they gave strings; pass the encoding to each call, or add `.toString(encoding)`.
rule:
  any: [{ kind: member_expression }, { kind: subscript_expression }]
where:
  match: { resolves: crypto.DEFAULT_ENCODING }
examples:
  - leftover: require('crypto').DEFAULT_ENCODING = 'hex';
