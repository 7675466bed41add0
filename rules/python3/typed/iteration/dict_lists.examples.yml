- before: |
    first = d.keys()[0]
    both = d.items() + extra
  after: |
    first = list(d.keys())[0]
    both = list(d.items()) + extra
- before: |
    for k in d.keys():
        del d[k]
  after: |
    for k in list(d.keys()):
        del d[k]
- unchanged: |
    for k, v in d.items():
        d[k] = v + 1
    n = len(d.keys()), sorted(d.values()), k in d.keys()
- unchanged: |
    class Row(object):
        def keys(self):
            return [1]
    Row().keys()[0]
