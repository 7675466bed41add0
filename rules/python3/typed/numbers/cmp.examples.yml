- before: |
    import os

    a = cmp(b, c) or cmp(d, e)
  after: |
    import os

    def cmp(a, b):
        """Return -1, 0 or 1 as a is less than, equal to or greater than b."""
        return 0 if a == b else -1 if a < b else 1


    a = cmp(b, c) or cmp(d, e)
- unchanged: |
    def f(cmp):
        return cmp(1, 2)
