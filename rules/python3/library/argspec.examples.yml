- before: |
    import inspect
    a, b, c, d = inspect.getargspec(f)
    spec = inspect.getargspec(f)
    spec.keywords, spec[-1]
  after: |
    import inspect
    a, b, c, d = inspect.getfullargspec(f)[:4]
    spec = inspect.getfullargspec(f)
    spec.varkw, spec[:4][-1]
- before: |
    import inspect
    a, b, c, d = (inspect.getargspec(f))
  after: |
    import inspect
    a, b, c, d = (inspect.getfullargspec(f))[:4]
