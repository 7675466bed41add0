- before: |
    a = oct(8)
  after: |
    a = oct(8).replace("o", "")
- before: |
    a = hex(n)[2:-1]
  after: |
    a = hex(n)[2:]
- unchanged: |
    a = hex(255), hex(n)[2:], oct(8).replace('o', '')
