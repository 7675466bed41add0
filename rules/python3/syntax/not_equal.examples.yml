- before: |
    a <> b <> '<>'
  after: |
    a != b != '<>'
