id: compiler-switch
language: java
message: java.lang.Compiler is gone, and its enable and disable did nothing.
safety: safe
rule:
  kind: expression_statement
  has:
    pattern: $CALL
    any:
      - pattern: Compiler.enable()
      - pattern: Compiler.disable()
where:
  CALL: { resolves: [java.lang.Compiler.enable, java.lang.Compiler.disable] }
fix: ""
examples:
  - before: |
      class Example {
          void start() {
              Compiler.disable();
          }
      }
    after: |
      class Example {
          void start() {
          }
      }
