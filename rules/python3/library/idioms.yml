id: exitfunc
language: python
message: "`sys.exitfunc` is never called; `atexit` takes its place."
safety: safe
dialect: python2
rule: { pattern: $MODULE.exitfunc = $FUNCTION }
where:
  MODULE: { resolves: sys }
fix: "{{atexit.register}}($FUNCTION)"
examples:
  - before: |
      import sys
      sys.exitfunc = clean_up
    after: |
      import atexit
      atexit.register(clean_up)
---
id: translate-delete
language: python
message: "`str.translate` takes one table, which also says what to delete."
safety: review
corner: The string is taken to be text. Bytes need no change.
dialect: python2
rule: { pattern: "$TEXT.translate(None, $DELETED)" }
constraints:
  DELETED: { not: { regex: "^b['\"]" } }
fix: $TEXT.translate(str.maketrans("", "", $DELETED))
examples:
  - before: name.translate(None, "-_")
    after: name.translate(str.maketrans("", "", "-_"))
  - unchanged: data.translate(None, b"\0")
