- before: |
    from contextlib import nested
    with nested(f(), g()) as (a, b): pass
  after: |
    with f() as a, g() as b: pass
