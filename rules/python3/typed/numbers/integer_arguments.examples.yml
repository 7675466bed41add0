- before: |
    import datetime, decimal
    datetime.time(1, second=decimal.Decimal(s).to_integral())
  after: |
    import datetime, decimal
    datetime.time(1, second=int(decimal.Decimal(s).to_integral()))
- before: |
    import random
    random.randint(0, 1e6)
  after: |
    import random
    random.randint(0, int(1e6))
- before: |
    import struct
    struct.pack('<2H', 1, n * 0.5)
  after: |
    import struct
    struct.pack('<2H', 1, int(n * 0.5))
- before: |
    a = '%02x %d' % (n * 0.5, 1.5)
  after: |
    a = '%02x %d' % (int(n * 0.5), 1.5)
- unchanged: |
    import random, struct
    random.randint(0, n), struct.pack('f', 0.5)
