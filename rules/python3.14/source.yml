id: start-method
language: python
message: >-
  On Linux a process is now started by `forkserver`, and not by `fork`. It imports the main module again, its target must
  be picklable, and it sees no globals that were set since. To keep the old way, use `multiprocessing.get_context("fork")`.
severity: warning
since: "3.14"
rule:
  kind: call
  regex: '(Process|Pool|ProcessPoolExecutor)[\s\\]*\('
  has: { field: function, regex: '\b(Process|Pool|ProcessPoolExecutor)$', pattern: $CLASS }
  not:
    any:
      - regex: mp_context
      - inside: { kind: module, stopBy: end, regex: set_start_method }
where:
  CLASS: { resolves: [multiprocessing.Process, multiprocessing.Pool, concurrent.futures.ProcessPoolExecutor] }
examples:
  - leftover: |
      import multiprocessing
      multiprocessing.Process(target=lambda: None).start()
---
id: annotations-in-namespace
language: python
message: A class's namespace no longer holds `__annotations__`, so this finds none; use `annotationlib` or `inspect.get_annotations`.
since: "3.14"
rule:
  kind: string
  regex: '^["'']__annotations__["'']$'
  inside:
    any:
      - { kind: subscript, not: { inside: { kind: assignment, field: left } } }
      - { kind: argument_list, inside: { has: { field: function, regex: '\.(get|pop|setdefault)$' } } }
      - { kind: comparison_operator, regex: \bin\b }
  not: { inside: { kind: module, stopBy: end, regex: annotationlib } }
examples:
  - leftover: fields = cls.__dict__.get("__annotations__", {})
  - unchanged: fields = getattr(cls, "__annotations__", {})
