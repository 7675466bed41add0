- before: |
    a = `n` + `n, 1` + `[`1`]`
  after: |
    a = repr(n) + repr((n, 1)) + repr([repr(1)])
- before: |
    if`n`: pass
  after: |
    if repr(n): pass
- unchanged: |
    a = '`n`'
