- before: |
    try:
        True
    except NameError:
        True, False = 1, 0
  after: |
    try:
        True
    except NameError:
        pass
- before: |
    def fast(a, True=True, len=len): pass
  after: |
    def fast(a, len=len): pass
- before: |
    style = Qt.None
  after: |
    style = getattr(Qt, "None")
- leftover: |
    True = 'yes'
