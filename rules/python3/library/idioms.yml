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
---
id: catch-warnings-record
language: python
message: "`warnings.catch_warnings` takes only keywords."
safety: safe
rule: { pattern: $MODULE.catch_warnings($RECORD) }
constraints:
  RECORD: { not: { any: [{ kind: keyword_argument }, { kind: list_splat }, { kind: dictionary_splat }] } }
where:
  MODULE: { resolves: warnings }
fix: $MODULE.catch_warnings(record=$RECORD)
examples:
  - before: |
      import warnings
      warnings.catch_warnings(True)
    after: |
      import warnings
      warnings.catch_warnings(record=True)
  - unchanged: |
      import warnings
      warnings.catch_warnings(record=True)
---
id: entry-points
language: python
message: "`pkg_resources` no longer comes with Python, and warns when it is imported; `importlib.metadata` finds entry points."
safety: review
corner: An entry point has no `resolve` or `module_name`, and loading it does not check its requirements.
rule: { pattern: $MODULE.iter_entry_points($GROUP) }
constraints:
  GROUP: { not: { any: [{ kind: keyword_argument }, { kind: list_splat }, { kind: dictionary_splat }] } }
where:
  MODULE: { resolves: pkg_resources }
fix: "{{importlib.metadata.entry_points}}(group=$GROUP)"
examples:
  - before: |
      import pkg_resources
      plugins = pkg_resources.iter_entry_points("shop.plugins")
    after: |
      import importlib.metadata
      plugins = importlib.metadata.entry_points(group="shop.plugins")
---
id: sample-population
language: python
message: "`random.sample` takes a sequence, and no longer a dictionary's view."
safety: safe
rule: { pattern: "$MODULE.sample($POPULATION, $COUNT)" }
constraints:
  POPULATION: { any: [{ pattern: $TABLE.keys() }, { pattern: $TABLE.items() }] }
where:
  MODULE: { resolves: random }
fix: $MODULE.sample(list($POPULATION), $COUNT)
examples:
  - before: |
      import random
      random.sample(cache.keys(), 2)
    after: |
      import random
      random.sample(list(cache.keys()), 2)
