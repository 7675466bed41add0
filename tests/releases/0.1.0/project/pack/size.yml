id: size
language: python
message: We have our own.
safety: review
corner: It must be imported.
rule: { pattern: len($A) }
fix: <<name>>($A)
examples:
  - { before: 'len([])', after: 'count([])' }
