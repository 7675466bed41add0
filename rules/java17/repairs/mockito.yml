id: repair-final-mock
language: java
message: A class of the JDK that the tests mock is now final, which only Mockito's inline mock maker allows.
corner: All mocks of the module are then made by instrumenting their classes.
on: { code: final-mock }
rule:
  any:
    - { kind: class_literal, regex: '^<<class>>\.', inside: { inside: { regex: '^(Mockito\.)?(mock|spy)\(' } } }
    - { kind: field_declaration, regex: '@(Mock|Spy)\b[^;=]*\b<<class>>\s' }
build: [{ add-dependency: "org.mockito:mockito-inline:4.11.0 test" }]
examples:
  - path: src/test/java/A.java
    diagnostics: [{ code: final-mock, details: { class: Runtime } }]
    files: { build.gradle: "dependencies {\n    testImplementation 'org.mockito:mockito-core:4.11.0'\n}\n" }
    before: class A { Runtime runtime = mock(Runtime.class); }
    after: class A { Runtime runtime = mock(Runtime.class); }
    files-after:
      build.gradle: |
        dependencies {
            testImplementation 'org.mockito:mockito-core:4.11.0'
            testImplementation 'org.mockito:mockito-inline:4.11.0'
        }
---
id: repair-undeclared-exception
language: java
message: The raised Mockito lets a mock throw a checked exception that its method does not declare only from an answer.
safety: safe
on: { code: undeclared-exception }
rule: { pattern: $STUB.thenThrow($TYPE.class) }
constraints: { TYPE: { regex: '(^|\.)<<exception>>$' } }
fix: $STUB.thenAnswer(invocation -> { throw new $TYPE(); })
examples:
  - diagnostics: [{ code: undeclared-exception, details: { exception: IOException } }]
    before: class A { void a() { when(b.c()).thenThrow(IOException.class); when(b.d()).thenThrow(Error.class); } }
    after: class A { void a() { when(b.c()).thenAnswer(invocation -> { throw new IOException(); }); when(b.d()).thenThrow(Error.class); } }
