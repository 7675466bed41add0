- before: |
    a = str(1.0 / 3)
  after: |
    a = format(1.0 / 3, ".12")
- before: |
    print 0.1 + 0.2, 0.5
  after: |
    print format(0.1 + 0.2, ".12"), 0.5
- unchanged: |
    a = str(0.5), str(1 + 2), str(b * c)
