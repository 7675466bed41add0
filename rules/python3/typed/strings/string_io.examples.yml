- before: |
    from cStringIO import StringIO
    a = StringIO('x'), StringIO(b'x')
  after: |
    from io import StringIO, BytesIO
    a = StringIO('x'), BytesIO(b'x')
- before: |
    import StringIO
    import pickle
    out = StringIO.StringIO()
    pickle.dump(1, out)
  after: |
    import io
    import pickle
    out = io.BytesIO()
    pickle.dump(1, out)
- before: |
    try:
        from cStringIO import StringIO
    except ImportError:
        from StringIO import StringIO
    StringIO()
  after: |
    from io import StringIO
    StringIO()
- unchanged: |
    from io import StringIO
    StringIO()
