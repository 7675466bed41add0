- before: |
    class Row(list):
        def __getslice__(self, i, j):
            return Row(list.__getslice__(self, i, j))
  after: |
    class Row(list):
        def __getslice__(self, i, j):
            return Row(list.__getitem__(self, slice(i, j)))

        def __getitem__(self, index):
            if isinstance(index, slice) and index.step is None:
                return self.__getslice__(*index.indices(len(self))[:2])
            return super().__getitem__(index)
- leftover: |
    class A(list):
        def __getslice__(self, i, j):
            pass
        def __getitem__(self, *args):
            pass
- unchanged: |
    class A(list):
        def __getslice__(self, i, j):
            return self.__getitem__(slice(i, j))
