- before: |
    d = b'ab'
    a = ord(d[0]), d[1], d[-1], d[i]
  after: |
    d = b'ab'
    a = d[0], d[1:2], d[-1:], d[i:i + 1]
- before: |
    a = sum(ord(c) for c in b'ab')
  after: |
    a = sum(c for c in b'ab')
- before: |
    for c in b'ab':
        out.write(c)
  after: |
    for c in [bytes([byte]) for byte in b'ab']:
        out.write(c)
- before: |
    a = [ord(c) ^ k for c, k in zip(b'ab', d)]
  after: |
    a = [c ^ k for c, k in zip(b'ab', d)]
- before: |
    d = b'ab' if c else (1, 2)
    ord(d[0])
  after: |
    d = b'ab' if c else (1, 2)
    ord(d[0:1])
- unchanged: |
    a = ord('ab'[0]), b'ab'[1:], bytearray(b'ab')[0]
