id: removed-system-property
language: java
message: Since Java 9 the system property $NAME is null; the JDK's classes are in the file system `jrt:/`.
code: removed-property
rule:
  pattern: System.getProperty($NAME)
  has:
    field: arguments
    any:
      - has: { pattern: '"sun.boot.class.path"' }
      - has: { pattern: '"java.ext.dirs"' }
      - has: { pattern: '"java.endorsed.dirs"' }
  not:
    inside:
      kind: method_declaration
      stopBy: end
      has: { kind: binary_expression, stopBy: end, has: { kind: null_literal } }
examples:
  - leftover: 'class Example { String[] jars = System.getProperty("sun.boot.class.path").split(":"); }'
  - unchanged: 'class Example { boolean isOld() { return System.getProperty("sun.boot.class.path") != null; } }'
---
id: count-stack-frames
language: java
message: Since Java 14 Thread.countStackFrames throws UnsupportedOperationException; use getStackTrace().length.
code: unsupported-operation
rule: { pattern: $THREAD.countStackFrames() }
where:
  match: { resolves: java.lang.Thread.countStackFrames }
examples:
  - leftover: "class Example { int depth = Thread.currentThread().countStackFrames(); }"
