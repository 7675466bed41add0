- before: |
    class A(object):
        def __new__(cls, *args):
            return super(A, cls).__new__(cls, *args)
  after: |
    class A(object):
        def __new__(cls, *args):
            return super(A, cls).__new__(cls)
- before: |
    class A(str):
        def __init__(self, text):
            str.__init__(self, text)
  after: |
    class A(str):
        def __init__(self, text):
            str.__init__(self)
- unchanged: |
    class A(object):
        def __init__(self, n):
            super(A, self).__init__(n)
