id: junit5-ignore
language: java
message: "`@Ignore` becomes `@Disabled`, and keeps its reason."
safety: safe
rule:
  any: [{ kind: identifier }, { kind: scoped_identifier }]
  regex: Ignore$
  inside: { any: [{ kind: annotation }, { kind: marker_annotation }], field: name }
where:
  match: { resolves: org.junit.Ignore }
fix: "{{org.junit.jupiter.api.Disabled}}"
examples:
  - before: |
      import org.junit.Ignore;

      @Ignore("needs a printer")
      public class PrintTest {}
    after: |
      import org.junit.jupiter.api.Disabled;

      @Disabled("needs a printer")
      public class PrintTest {}
---
id: junit5-method-order
language: java
message: "`@FixMethodOrder` by name becomes `@TestMethodOrder`."
safety: safe
rule:
  kind: annotation
  regex: NAME_ASCENDING
where:
  match: { resolves: org.junit.FixMethodOrder }
fix: "@{{org.junit.jupiter.api.TestMethodOrder}}({{org.junit.jupiter.api.MethodOrderer}}.MethodName.class)"
examples:
  - before: |
      import org.junit.FixMethodOrder;
      import org.junit.runners.MethodSorters;

      @FixMethodOrder(MethodSorters.NAME_ASCENDING)
      public class StepsTest {}
    after: |
      import org.junit.jupiter.api.MethodOrderer;
      import org.junit.jupiter.api.TestMethodOrder;

      @TestMethodOrder(MethodOrderer.MethodName.class)
      public class StepsTest {}
