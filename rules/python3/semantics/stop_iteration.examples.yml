- before: |
    def items():
        yield 1
        raise StopIteration()
  after: |
    def items():
        yield 1
        return
- before: |
    def pairs(it):
        while True:
            yield next(it), next(it)
  after: |
    def pairs(it):
        while True:
            try:
                yield next(it), next(it)
            except StopIteration:
                return
- unchanged: |
    def __next__(self):
        raise StopIteration
- leftover: |
    def items(it):
        while next(it):
            yield 1
