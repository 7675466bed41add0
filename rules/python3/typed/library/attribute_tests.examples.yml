- before: |
    if hasattr(x, '__iter__'): pass
  after: |
    if hasattr(x, '__iter__') and not isinstance(x, (str, bytes)): pass
- before: |
    a = hasattr(x, 'iteritems'), hasattr(x, 'next')
  after: |
    a = hasattr(x, 'items'), hasattr(x, '__next__')
- unchanged: |
    a = hasattr([1], '__iter__')
- leftover: |
    a = hasattr(x.pop(), '__iter__')
