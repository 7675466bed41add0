- before: |
    def f(s):
        if isinstance(s, str):
            s = s.decode('utf-8')
  after: |
    def f(s):
        if isinstance(s, bytes):
            s = s.decode('utf-8')
- before: |
    def f(s):
        return isinstance(s, str)
    f(b'a'), f('a')
  after: |
    def f(s):
        return isinstance(s, (str, bytes))
    f(b'a'), f('a')
- unchanged: |
    def f(s):
        if isinstance(s, str):
            return [s]
