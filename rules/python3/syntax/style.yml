id: future-imports
language: python
message: These features of `__future__` are always on.
safety: style
phase: 3
rule:
  kind: future_import_statement
  not: { regex: annotations }
fix: ""
examples:
  - before: |
      from __future__ import division, print_function
      print(1 / 2)
    after: |
      print(1 / 2)
  - unchanged: from __future__ import annotations
---
id: unicode-prefix
language: python
message: Every string is text without a `u`.
safety: style
phase: 3
rule: { kind: string_start, regex: "^[uU]['\"]", pattern: $OPENING }
transform:
  QUOTES: { substring: { source: $OPENING, startChar: 1 } }
fix: $QUOTES
examples:
  - before: name = u"Ann"
    after: name = "Ann"
---
id: object-base
language: python
message: Every class inherits from `object`.
safety: style
phase: 3
rule:
  kind: argument_list
  regex: ^\(object\)$
  inside: { kind: class_definition }
fix: ""
examples:
  - before: "class Point(object): pass"
    after: "class Point: pass"
