- before: |
    a = s.translate(None, ',.')
  after: |
    a = s.translate(str.maketrans("", "", ',.'))
- before: |
    t = maketrans('a', 'b')
    a = s.translate(t, ',')
  after: |
    t = maketrans('a', 'b')
    a = s.translate(str.maketrans("", "", ',')).translate(t)
- unchanged: |
    a = s.translate(table), b'a'.translate(None, b','), shape.translate(1, 2)
