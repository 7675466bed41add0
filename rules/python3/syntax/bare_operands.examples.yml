- before: |
    [c for c in 1, 2 if c]
  after: |
    [c for c in (1, 2) if c]
- before: |
    [f for f in fs if lambda: 1]
  after: |
    [f for f in fs if (lambda: 1)]
- before: |
    sum(n for n in ns,)
  after: |
    sum(n for n in ns)
- unchanged: |
    [a for a, b in pairs]
