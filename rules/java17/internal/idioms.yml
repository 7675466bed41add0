id: privileged-property
language: java
message: Java 17 does not export sun.security.action; System.getProperty reads the same value.
safety: review
corner: Under a security manager the callers now need the permission too.
rule:
  any:
    - pattern: $CONTROLLER.doPrivileged(new GetPropertyAction($$$NAME))
    - pattern: $CONTROLLER.doPrivileged(new sun.security.action.GetPropertyAction($$$NAME))
  has: { field: arguments, has: { has: { field: type, pattern: $ACTION } } }
where:
  ACTION: { resolves: sun.security.action.GetPropertyAction }
fix: "{{java.lang.System}}.getProperty($$$NAME)"
examples:
  - before: |
      import java.security.AccessController;
      import sun.security.action.GetPropertyAction;

      class Example { String newline = AccessController.doPrivileged(new GetPropertyAction("line.separator")); }
    after: |
      class Example { String newline = System.getProperty("line.separator"); }
---
id: read-whole-stream
language: java
message: sun.misc.IOUtils is gone; InputStream reads to its end by itself.
safety: review
corner: Later updates of Java 8 threw for these lengths, which earlier ones took to mean the whole stream.
rule:
  any:
    - pattern: $UTILS.readFully($STREAM, -1, $ALL)
    - pattern: $UTILS.readFully($STREAM, Integer.MAX_VALUE, $ALL)
constraints:
  ALL: { any: [{ kind: "true" }, { kind: "false" }] }
where:
  UTILS: { resolves: sun.misc.IOUtils }
fix: $STREAM.readAllBytes()
examples:
  - before: |
      import sun.misc.IOUtils;

      class Example { byte[] read() throws Exception { return IOUtils.readFully(System.in, -1, true); } }
    after: |
      class Example { byte[] read() throws Exception { return System.in.readAllBytes(); } }
