id: create-cipher
language: [javascript, typescript, tsx]
message: "`crypto.createCipher` is gone. `createCipheriv` takes the key and IV that it derived."
safety: review
corner: Stored data still decrypts, because the key still comes from unsalted MD5 and the IV never changes. Both are weak, so move new data to scrypt and a random IV.
rule:
  any:
    - pattern: $CREATE($ALGORITHM, $PASSWORD)
    - pattern: $CREATE($ALGORITHM, $PASSWORD, $OPTIONS)
    - pattern: new $CREATE($ALGORITHM, $PASSWORD)
    - pattern: new $CREATE($ALGORITHM, $PASSWORD, $OPTIONS)
where:
  CREATE: { resolves: [crypto.createCipher, crypto.Cipher] }
fix: "{{node:crypto#createCipheriv}}(...legacyCipherArguments($ALGORITHM, $PASSWORD), $OPTIONS)"
helper: |
  // The key and IV that createCipher derived. They are weak: unsalted MD5, and one IV for every message.
  function legacyCipherArguments<A extends string>(algorithm: A, password: any): [A, Buffer, Buffer] {
    const { keyLength, ivLength = 0 } = {{node:crypto#getCipherInfo}}(algorithm)!;
    let bytes = {{node:buffer#Buffer}}.alloc(0);
    while (bytes.length < keyLength + ivLength) {
      const block = {{node:crypto#createHash}}('md5').update(bytes.subarray(-16)).update(password).digest();
      bytes = {{node:buffer#Buffer}}.concat([bytes, block]);
    }
    return [algorithm, bytes.subarray(0, keyLength), bytes.subarray(keyLength, keyLength + ivLength)];
  }
examples:
  - before: |
      import { createCipher } from 'node:crypto';

      export const cipher = createCipher('aes-256-gcm', secret);
    after: |
      import { createCipheriv, createHash, getCipherInfo } from 'node:crypto';

      // The key and IV that createCipher derived. They are weak: unsalted MD5, and one IV for every message.
      function legacyCipherArguments(algorithm, password) {
        const { keyLength, ivLength = 0 } = getCipherInfo(algorithm);
        let bytes = Buffer.alloc(0);
        while (bytes.length < keyLength + ivLength) {
          const block = createHash('md5').update(bytes.subarray(-16)).update(password).digest();
          bytes = Buffer.concat([bytes, block]);
        }
        return [algorithm, bytes.subarray(0, keyLength), bytes.subarray(keyLength, keyLength + ivLength)];
      }

      export const cipher = createCipheriv(...legacyCipherArguments('aes-256-gcm', secret));
---
id: create-decipher
language: [javascript, typescript, tsx]
message: "`crypto.createDecipher` is gone. `createDecipheriv` takes the key and IV that it derived."
safety: review
corner: Stored data still decrypts, because the key still comes from unsalted MD5 and the IV never changes. Both are weak, so move new data to scrypt and a random IV.
rule:
  any:
    - pattern: $CREATE($ALGORITHM, $PASSWORD)
    - pattern: $CREATE($ALGORITHM, $PASSWORD, $OPTIONS)
    - pattern: new $CREATE($ALGORITHM, $PASSWORD)
    - pattern: new $CREATE($ALGORITHM, $PASSWORD, $OPTIONS)
where:
  CREATE: { resolves: [crypto.createDecipher, crypto.Decipher] }
fix: "{{node:crypto#createDecipheriv}}(...legacyCipherArguments($ALGORITHM, $PASSWORD), $OPTIONS)"
helper: |
  // The key and IV that createCipher derived. They are weak: unsalted MD5, and one IV for every message.
  function legacyCipherArguments<A extends string>(algorithm: A, password: any): [A, Buffer, Buffer] {
    const { keyLength, ivLength = 0 } = {{node:crypto#getCipherInfo}}(algorithm)!;
    let bytes = {{node:buffer#Buffer}}.alloc(0);
    while (bytes.length < keyLength + ivLength) {
      const block = {{node:crypto#createHash}}('md5').update(bytes.subarray(-16)).update(password).digest();
      bytes = {{node:buffer#Buffer}}.concat([bytes, block]);
    }
    return [algorithm, bytes.subarray(0, keyLength), bytes.subarray(keyLength, keyLength + ivLength)];
  }
examples:
  - before: |
      const crypto = require('crypto');

      // The key and IV that createCipher derived. They are weak: unsalted MD5, and one IV for every message.
      function legacyCipherArguments() {}

      crypto.createDecipher(name, secret, options);
    after: |
      const crypto = require('crypto');

      // The key and IV that createCipher derived. They are weak: unsalted MD5, and one IV for every message.
      function legacyCipherArguments() {}

      crypto.createDecipheriv(...legacyCipherArguments(name, secret), options);
  - leftover: require('crypto').createDecipher(name, legacyCipherArguments);
---
id: cipher-removed
language: [javascript, typescript, tsx]
message: "`createCipher` and `createDecipher` are gone; call the `iv` variant, with a key and IV from chained MD5 if stored data must still decrypt."
rule:
  any:
    - kind: member_expression
    - kind: subscript_expression
    - kind: identifier
    - kind: shorthand_property_identifier
where:
  match:
    resolves: [crypto.createCipher, crypto.createDecipher, crypto.Cipher, crypto.Decipher]
    is: reference
examples:
  - leftover: exports.seal = require('crypto').createCipher;
  - unchanged: require('crypto').createCipheriv(name, key, iv);
