- before: |
    a = sorted([2, None])
  after: |
    a = sorted([2, None], key=lambda item: (item is not None, item))
- before: |
    a = [n, None]
    a.sort()
  after: |
    a = [n, None]
    a.sort(key=lambda item: (item is not None, item))
- leftover: |
    rows = [{'a': 1}, {'a': 0}]
    rows.sort()
- leftover: |
    a = max([1, 'b'])
- leftover: |
    a = sorted(rows, key=lambda row: row.day if row.day else None)
- unchanged: |
    a = sorted({'a': None}), sorted([{}, {}], key=len), min([1, 2.5])
