id: datatype-print-base64
language: java
message: DatatypeConverter left the JDK with JAXB; java.util.Base64 writes the same text.
safety: safe
rule:
  any:
    - pattern: $CONVERTER.printBase64Binary($DATA)
    - pattern: printBase64Binary($DATA)
where:
  match: { resolves: javax.xml.bind.DatatypeConverter.printBase64Binary }
fix: "{{java.util.Base64}}.getEncoder().encodeToString($DATA)"
examples:
  - before: |
      import javax.xml.bind.DatatypeConverter;

      class Example { String text = DatatypeConverter.printBase64Binary(new byte[3]); }
    after: |
      import java.util.Base64;

      class Example { String text = Base64.getEncoder().encodeToString(new byte[3]); }
---
id: datatype-parse-base64
language: java
message: DatatypeConverter left the JDK with JAXB; the MIME decoder also skips white space and foreign characters.
safety: review
corner: Input without its padding is now read in full where its last bytes were dropped, and data after the padding throws.
rule:
  any:
    - pattern: $CONVERTER.parseBase64Binary($TEXT)
    - pattern: parseBase64Binary($TEXT)
where:
  match: { resolves: javax.xml.bind.DatatypeConverter.parseBase64Binary }
fix: "{{java.util.Base64}}.getMimeDecoder().decode($TEXT)"
examples:
  - before: |
      import static javax.xml.bind.DatatypeConverter.parseBase64Binary;

      class Example { byte[] data = parseBase64Binary("c2Fp bA=="); }
    after: |
      import java.util.Base64;

      class Example { byte[] data = Base64.getMimeDecoder().decode("c2Fp bA=="); }
---
id: datatype-print-lower-hex
language: java
message: DatatypeConverter left the JDK with JAXB; HexFormat writes small letters by itself.
safety: safe
rule:
  any:
    - pattern: $CALL.toLowerCase()
    - pattern: $CALL.toLowerCase(Locale.$LOCALE)
  has:
    field: object
    any:
      - pattern: $CONVERTER.printHexBinary($DATA)
      - pattern: printHexBinary($DATA)
where:
  CALL: { resolves: javax.xml.bind.DatatypeConverter.printHexBinary }
fix: "{{java.util.HexFormat}}.of().formatHex($DATA)"
examples:
  - before: |
      import javax.xml.bind.DatatypeConverter;

      class Example { String hex(byte[] data) { return DatatypeConverter.printHexBinary(data).toLowerCase(); } }
    after: |
      import java.util.HexFormat;

      class Example { String hex(byte[] data) { return HexFormat.of().formatHex(data); } }
---
id: datatype-print-hex
language: java
message: DatatypeConverter left the JDK with JAXB; HexFormat writes the same digits.
safety: safe
rule:
  any:
    - pattern: $CONVERTER.printHexBinary($DATA)
    - pattern: printHexBinary($DATA)
where:
  match: { resolves: javax.xml.bind.DatatypeConverter.printHexBinary }
fix: "{{java.util.HexFormat}}.of().withUpperCase().formatHex($DATA)"
examples:
  - before: |
      import javax.xml.bind.DatatypeConverter;

      class Example { String hex(byte[] data) { return DatatypeConverter.printHexBinary(data); } }
    after: |
      import java.util.HexFormat;

      class Example { String hex(byte[] data) { return HexFormat.of().withUpperCase().formatHex(data); } }
---
id: datatype-parse-hex
language: java
message: DatatypeConverter left the JDK with JAXB; HexFormat reads the same digits, and rejects the rest with IllegalArgumentException too.
safety: safe
rule:
  any:
    - pattern: $CONVERTER.parseHexBinary($TEXT)
    - pattern: parseHexBinary($TEXT)
where:
  match: { resolves: javax.xml.bind.DatatypeConverter.parseHexBinary }
fix: "{{java.util.HexFormat}}.of().parseHex($TEXT)"
examples:
  - before: |
      import javax.xml.bind.DatatypeConverter;

      class Example { byte[] data = DatatypeConverter.parseHexBinary("cafe"); }
    after: |
      import java.util.HexFormat;

      class Example { byte[] data = HexFormat.of().parseHex("cafe"); }
