- before: |
    a = unicode(b) + unichr(233)
    isinstance(b, basestring)
  after: |
    a = str(b) + chr(233)
    isinstance(b, str)
- before: |
    isinstance(b, (str, unicode))
  after: |
    isinstance(b, (str, bytes))
- before: |
    d = b'x'
    isinstance(d, basestring), unicode(d)
  after: |
    d = b'x'
    isinstance(d, (str, bytes)), str(d, "ascii")
- before: |
    a = unicode('b')
  after: |
    a = 'b'
- unchanged: |
    def f(unicode=False):
        return unicode
- unchanged: |
    try:
        unicode
    except NameError:
        unicode = str
