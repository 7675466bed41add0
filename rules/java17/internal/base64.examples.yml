- before: |
    import java.security.MessageDigest;
    import sun.misc.BASE64Encoder;

    class Example {
        String hash(byte[] data) throws Exception {
            BASE64Encoder encoder = new BASE64Encoder();
            return encoder.encode(MessageDigest.getInstance("SHA-256").digest(data));
        }
    }
  after: |
    import java.security.MessageDigest;
    import java.util.Base64;

    class Example {
        String hash(byte[] data) throws Exception {
            Base64.Encoder encoder = Base64.getEncoder();
            return encoder.encodeToString(MessageDigest.getInstance("SHA-256").digest(data));
        }
    }
- before: class Example { String pack(byte[] data) { return new sun.misc.BASE64Encoder().encode(data); } }
  after: class Example { String pack(byte[] data) { return new LegacyBase64Encoder().encode(data); } }
- path: src/test/java/shop/web/CartTest.java
  files:
    src/main/java/shop/Keys.java: package shop; class Keys { sun.misc.BASE64Decoder decoder; }
    tools/src/main/java/cli/Dump.java: package cli; class Dump { sun.misc.BASE64Decoder decoder; }
  before: |-
    package shop.web;

    import sun.misc.BASE64Decoder;

    class CartTest { BASE64Decoder decoder; }
  after: |-
    package shop.web;

    import shop.LegacyBase64Decoder;

    class CartTest { LegacyBase64Decoder decoder; }
- leftover: class Example extends sun.misc.BASE64Encoder { protected int bytesPerLine() { return 48; } }
- unchanged: class BASE64Encoder { Object another = new BASE64Encoder(); }
