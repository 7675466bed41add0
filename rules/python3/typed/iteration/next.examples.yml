- before: |
    class Ones(object):
        def __iter__(self):
            return self
        def next(self):
            return 1
    a = Ones().next(), iter(b).next
  after: |
    class Ones(object):
        def __iter__(self):
            return self
        def __next__(self):
            return 1
    a = next(Ones()), iter(b).__next__
- unchanged: |
    class Pager(object):
        def next(self):
            return 2
    Pager().next()
    node = node.next
- before: |
    t.assertRaises(E, it.next)
  after: |
    t.assertRaises(E, it.__next__)
- unchanged: |
    results.next(timeout=1)
- leftover: |
    class Pager(object):
        def next(self):
            return 2
    def skip(it):
        it.next()
