- before: |
    class A(object):
        def __eq__(self, other):
            pass
  after: |
    class A(object):
        def __eq__(self, other):
            pass

        __hash__ = object.__hash__
- before: |
    class A(tuple):
        def __eq__(self, other):
            pass
  after: |
    class A(tuple):
        def __eq__(self, other):
            pass

        def __hash__(self):
            return super().__hash__()
- unchanged: |
    class Old:
        def __eq__(self, other):
            pass
    class Row(list):
        def __eq__(self, other):
            pass
