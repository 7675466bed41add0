id: class-property
language: python
message: "`classmethod` no longer wraps a `property`, so this gives a method and not its value; use a descriptor or a metaclass."
since: "3.13"
rule:
  kind: decorator
  regex: ^@classmethod\b
  precedes: { kind: decorator, regex: '^@(functools\.)?(cached_)?property\b' }
  # This spares most files a parse.
  inside: { regex: '@classmethod(\s|#.*)*@(functools\.)?(cached_)?property' }
examples:
  - leftover: |
      class Shop:
          @classmethod
          @property
          def name(cls): pass
---
id: locals-snapshot
language: python
message: In a function, `locals()` no longer shows what `exec` has set; give `exec` a dictionary, and read from that.
since: "3.13"
rule:
  pattern: exec($CODE)
  inside: { kind: function_definition, stopBy: end, regex: '\b(locals\(\)|eval\()' }
examples:
  - leftover: |
      def read(code):
          exec(code)
          return locals()["version"]
---
id: typed-dict-keywords
language: python
message: "`TypedDict` no longer takes its fields as keywords; pass a dictionary, or write a class."
rule:
  pattern: $FUNCTION($NAME, $FIELD=$TYPE, $$$REST)
constraints:
  FUNCTION: { regex: TypedDict$ }
  FIELD: { not: { regex: ^total$ } }
where:
  FUNCTION: { resolves: typing.TypedDict }
examples:
  - leftover: |
      from typing import TypedDict
      Point = TypedDict("Point", x=int, y=int)
