id: runtime-tracing
language: java
message: Runtime.traceInstructions and traceMethodCalls did nothing, and are gone.
safety: safe
rule:
  kind: expression_statement
  has:
    pattern: $CALL
    any:
      - pattern: $RUNTIME.traceInstructions($ON)
      - pattern: $RUNTIME.traceMethodCalls($ON)
constraints:
  RUNTIME: { any: [{ kind: identifier }, { pattern: Runtime.getRuntime() }] }
  ON: { any: [{ kind: identifier }, { kind: "true" }, { kind: "false" }] }
where:
  CALL: { resolves: java.lang.Runtime.trace* }
fix: ""
examples:
  - before: |
      class Example {
          void start() {
              Runtime.getRuntime().traceMethodCalls(true);
          }
      }
    after: |
      class Example {
          void start() {
          }
      }
---
id: finalizers-off-on-exit
language: java
message: runFinalizersOnExit is gone, and finalizers never run on exit.
safety: safe
rule:
  kind: expression_statement
  has:
    pattern: $CALL
    any:
      - pattern: System.runFinalizersOnExit(false)
      - pattern: Runtime.runFinalizersOnExit(false)
where:
  CALL: { resolves: [java.lang.System.runFinalizersOnExit, java.lang.Runtime.runFinalizersOnExit] }
fix: ""
examples:
  - before: |
      class Example {
          void start() {
              System.runFinalizersOnExit(false);
          }
      }
    after: |
      class Example {
          void start() {
          }
      }
  - unchanged: "class Example { void start() { System.runFinalizersOnExit(true); } }"
---
id: localized-stream
language: java
message: Runtime.getLocalizedInputStream and getLocalizedOutputStream returned their argument, and are gone.
safety: safe
rule:
  any:
    - pattern: $RUNTIME.getLocalizedInputStream($STREAM)
    - pattern: $RUNTIME.getLocalizedOutputStream($STREAM)
  not: { inside: { kind: expression_statement } }
constraints:
  RUNTIME: { any: [{ kind: identifier }, { pattern: Runtime.getRuntime() }] }
where:
  match: { resolves: java.lang.Runtime.getLocalized* }
fix: $STREAM
examples:
  - before: "class Example { Object in = Runtime.getRuntime().getLocalizedInputStream(System.in); }"
    after: "class Example { Object in = System.in; }"
---
id: component-has-peer
language: java
message: Component.getPeer is gone; a component has a peer when it is displayable.
safety: safe
rule:
  pattern: $CALL != null
  has: { field: left, pattern: $COMPONENT.getPeer() }
where:
  CALL: { resolves: java.awt.Component.getPeer }
fix: $COMPONENT.isDisplayable()
examples:
  - before: "class Example { boolean isUp(java.awt.Frame frame) { return frame.getPeer() != null; } }"
    after: "class Example { boolean isUp(java.awt.Frame frame) { return frame.isDisplayable(); } }"
---
id: component-has-no-peer
language: java
message: Component.getPeer is gone; a component lacks a peer when it is not displayable.
safety: safe
rule:
  pattern: $CALL == null
  has: { field: left, pattern: $COMPONENT.getPeer() }
where:
  CALL: { resolves: java.awt.Component.getPeer }
fix: "!$COMPONENT.isDisplayable()"
examples:
  - before: "class Example { boolean isDown(java.awt.Frame frame) { return frame.getPeer() == null; } }"
    after: "class Example { boolean isDown(java.awt.Frame frame) { return !frame.isDisplayable(); } }"
---
id: static-call-on-new-instance
language: java
message: URLDecoder and Modifier have no public constructor any more, and all their methods are static.
safety: safe
rule:
  any:
    - pattern: new URLDecoder()
    - pattern: new java.net.URLDecoder()
    - pattern: new Modifier()
  has: { field: type, pattern: $CLASS }
  inside: { kind: method_invocation, field: object }
where:
  CLASS: { resolves: [java.net.URLDecoder, java.lang.reflect.Modifier] }
fix: $CLASS
examples:
  - before: 'class Example { String text = new java.net.URLDecoder().decode("a+b"); }'
    after: 'class Example { String text = java.net.URLDecoder.decode("a+b"); }'
---
id: removed-constructor
language: java
message: This class has no public constructor in Java 17; call its static methods on the class itself.
code: removed-api
rule:
  any:
    - pattern: new URLDecoder()
    - pattern: new java.net.URLDecoder()
    - pattern: new Modifier()
    - pattern: new LambdaMetafactory()
  has: { field: type, pattern: $CLASS }
where:
  CLASS: { resolves: [java.net.URLDecoder, java.lang.reflect.Modifier, java.lang.invoke.LambdaMetafactory] }
examples:
  - leftover: "class Example { Object decoder = new java.net.URLDecoder(); }"
