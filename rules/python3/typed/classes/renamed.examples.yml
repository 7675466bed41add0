- before: |
    class A(object):
        def __nonzero__(self):
            return len(self.a)
        def __div__(self, n):
            pass
        __rdiv__ = __div__
  after: |
    class A(object):
        def __bool__(self):
            return bool(len(self.a))
        def __truediv__(self, n):
            pass
        __rtruediv__ = __truediv__
- unchanged: |
    class A(object):
        def __div__(self, n):
            pass
        __truediv__ = __div__
- leftover: |
    class A(object):
        def __coerce__(self, other):
            pass
