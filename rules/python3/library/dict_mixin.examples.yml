- before: |
    from UserDict import DictMixin
    class Row(DictMixin):
        __setitem__ = __delitem__ = None
        def __len__(self): return 0
        def keys(self): return []
  after: |
    from collections.abc import MutableMapping
    class Row(MutableMapping):
        __setitem__ = __delitem__ = None
        def __len__(self): return 0
        def keys(self): return []

        def __iter__(self):
            return iter(self.keys())
