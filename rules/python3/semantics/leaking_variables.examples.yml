- before: |
    odd = [n for n in numbers if n % 2]
    last = n
  after: |
    odd = []
    for n in numbers:
        if n % 2:
            odd.append(n)
    last = n
- before: |
    names = set([n for n in dir()])
    del n
  after: |
    names = set([n for n in dir()])
- unchanged: |
    a = [n for n in b]
    for n in c:
        use(n)
- leftover: |
    use([n for n in numbers])
    last = n
