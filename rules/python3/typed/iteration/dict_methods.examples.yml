- before: |
    a = d.has_key(k or 1) + 1
    if not d.has_key(k): pass
  after: |
    a = ((k or 1) in d) + 1
    if k not in d: pass
- before: |
    for k, v in d.iteritems(): pass
  after: |
    for k, v in d.items(): pass
- before: |
    keys = d.iterkeys()
    view = d.viewitems()
  after: |
    keys = iter(d.keys())
    view = d.items()
- before: |
    known = filter(d.has_key, names)
  after: |
    known = filter(d.__contains__, names)
- files:
    ring.py: |
      class Ring(object):
          def has_key(self, door):
              return door == 1
  unchanged: |
    from ring import Ring
    Ring().has_key(1)
- unchanged: |
    cache.has_key(k, version=2)
- files:
    ring.py: |
      class Ring(object):
          def has_key(self, door):
              return door == 1
  leftover: |
    def opens(ring):
        return ring.has_key(1)
