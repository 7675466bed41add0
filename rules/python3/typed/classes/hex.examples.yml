- before: |
    class Nibbles(object):
        def __hex__(self):
            return '0x0'
    a = hex(Nibbles()), hex(3)
  after: |
    class Nibbles(object):
        def __hex__(self):
            return '0x0'
    a = Nibbles().__hex__(), hex(3)
