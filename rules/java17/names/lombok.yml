id: lombok-var
language: java
message: "`var` has been Java's own since 10, and cannot be imported."
safety: safe
rule:
  kind: import_declaration
  regex: ^import\s+lombok\.(experimental\.)?var\s*;
fix: ""
examples:
  - before: |
      import lombok.val;
      import lombok.var;

      class Example { void count() { var total = 0; } }
    after: |
      import lombok.val;

      class Example { void count() { var total = 0; } }
