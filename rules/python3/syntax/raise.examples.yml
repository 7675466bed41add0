- before: |
    raise KeyError, 'no %s' % key
    raise IOError, (2, 'gone')
    raise Stop, None
  after: |
    raise KeyError('no %s' % key)
    raise IOError(2, 'gone')
    raise Stop
- before: |
    kind, value, trace = sys.exc_info()
    raise kind, value, trace
    raise Wrapped, 'failed', trace
  after: |
    kind, value, trace = sys.exc_info()
    raise value.with_traceback(trace)
    raise Wrapped('failed').with_traceback(trace)
- before: |
    raise Wrapped(cause), None, trace
  after: |
    raise Wrapped(cause).with_traceback(trace)
- leftover: |
    raise 'failed', detail
