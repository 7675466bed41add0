- before: |
    a.sort(by_age)
  after: |
    from functools import cmp_to_key

    a.sort(key=cmp_to_key(by_age))
- before: |
    b = sorted(a, cmp=lambda x, y: cmp(x.age, y.age))
  after: |
    b = sorted(a, key=lambda x: x.age)
- before: |
    a.sort(lambda x, y: cmp(y[1], x[1]))
  after: |
    a.sort(key=lambda y: y[1], reverse=True)
- before: |
    a.sort(cmp=f, key=g, reverse=True)
  after: |
    from functools import cmp_to_key

    a.sort(key=lambda item: cmp_to_key(f)(g(item)), reverse=True)
- unchanged: |
    a.sort(key=len)
    cursor.sort('age', 1)
