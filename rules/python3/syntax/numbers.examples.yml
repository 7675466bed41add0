- before: |
    0755, 10L, 0x1fL, 017l, 1L.real
  after: |
    0o755, 10, 0x1f, 0o17, (1).real
- before: |
    date(2009, 01, 07)
  after: |
    date(2009, 1, 7)
- unchanged: |
    00, 010.5, 09e1, 010j
