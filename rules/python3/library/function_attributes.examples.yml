- before: |
    f.func_name, f.func_code, m.im_class, hasattr(m, 'im_self')
  after: |
    f.__name__, f.__code__, m.__self__.__class__, hasattr(m, '__self__')
- before: |
    class A:
        def f(self): pass
    A.f.im_func
  after: |
    class A:
        def f(self): pass
    A.f
- unchanged: |
    class Call:
        def __init__(self, name):
            self.func_name = name
