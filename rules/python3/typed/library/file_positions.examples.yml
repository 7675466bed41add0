- before: |
    import StringIO
    out = StringIO.StringIO()
    out.truncate(0)
  after: |
    import StringIO
    out = StringIO.StringIO()
    out.seek(0)
    out.truncate(0)
- leftover: |
    log = open(p)
    log.seek(-1, 2)
- unchanged: |
    log = open(p)
    log.seek(0, 2)
