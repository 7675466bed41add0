- before: |-
    import com.sun.org.apache.xerces.internal.impl.dv.util.Base64;

    class Example { String pack(byte[] data) { return Base64.encode(data); } }
  after: |-
    import java.util.Base64;

    class Example { String pack(byte[] data) { return Base64.getEncoder().encodeToString(data); } }
- before: |-
    import java.security.Security;

    class Example { int place = Security.addProvider(new com.sun.crypto.provider.SunJCE()); }
  after: |-
    import java.security.Security;

    class Example { int place = Security.addProvider(Security.getProvider("SunJCE")); }
- unchanged: |-
    import com.sun.crypto.provider.SunJCE;

    class Example { SunJCE provider = new SunJCE(); }
