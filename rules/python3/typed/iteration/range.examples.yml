- before: |
    a = range(2) + range(5, 7)
    b = xrange(9)
  after: |
    a = list(range(2)) + list(range(5, 7))
    b = range(9)
- before: |
    def f():
        a = range(9)
        shuffle(a)
  after: |
    def f():
        a = list(range(9))
        shuffle(a)
- unchanged: |
    def f():
        a = range(9)
        for i in a:
            g(a[i], len(a))
- unchanged: |
    try:
        xrange
    except NameError:
        xrange = range
    xrange(3)
