- before: |
    a = zip(x, y)[1], map(str, x)
  after: |
    a = list(zip(x, y))[1], list(map(str, x))
- before: |
    a = map(lambda n: n + 1, x)
  after: |
    a = [n + 1 for n in x]
- before: |
    a = filter(str.isdigit, 'a1'), filter(None, (0, 1))
  after: |
    a = "".join(filter(str.isdigit, 'a1')), tuple(filter(None, (0, 1)))
- before: |
    a = map(None, x, y)
  after: |
    import itertools

    a = list(itertools.zip_longest(x, y))
- before: |
    map(log.append, x)
  after: |
    for item in x:
        log.append(item)
- unchanged: |
    for a, b in zip(x, y): pass
    c = dict(zip(x, y)), ', '.join(map(str, x))
