id: exec-locals
language: python
message: What this code assigns no longer reaches the function's variables; give `exec` a dictionary, and read that.
dialect: python2
rule:
  pattern: exec($CODE)
  inside: { kind: function_definition, stopBy: { any: [kind: function_definition, kind: class_definition] } }
  # After a function's last statement nothing reads them.
  not: { inside: { nthChild: { position: 1, reverse: true, ofRule: { not: { kind: comment } } }, inside: { inside: { kind: function_definition } } } }
constraints:
  CODE:
    not: { any: [kind: keyword_argument, kind: list_splat, kind: dictionary_splat] }
    any: [not: { kind: string }, regex: '=|(?:\b|\\n)(?:import|def|class|for|as|del)\b']
examples:
  - leftover: |
      def f():
          n = 1
          exec('n = 2')
          return n
  - leftover: |
      def f(code):
          exec(code)
          return result
  - unchanged: |
      def f(code, scope):
          exec('g()')
          exec(code, scope)
          exec(code)
          # Nothing follows.
