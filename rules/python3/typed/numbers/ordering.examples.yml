- before: |
    def top(all):
        best = None
        for n in all:
            if n > best:
                best = n
  after: |
    def top(all):
        best = None
        for n in all:
            if best is None or n > best:
                best = n
- before: |
    def f(limit=None):
        return limit > 0
  after: |
    def f(limit=None):
        return limit is not None and limit > 0
- before: |
    a = d.get(k) > 5
  after: |
    a = d.get(k) is not None and d.get(k) > 5
- before: |
    def f(n, top=None):
        return max(top, n)
  after: |
    def f(n, top=None):
        return max(top, n) if top is not None else n
- unchanged: |
    def f(limit=None):
        return limit and limit > 0
- before: |
    a = n < self.low or self.low is None
  after: |
    a = self.low is None or n < self.low
- leftover: |
    a = len(b) < '3'
