- before: |
    import sys
    a = sys.platform in ('linux2', 'darwin')
  after: |
    import sys
    a = sys.platform in ('linux', 'darwin')
- before: |
    a = type(b).__module__ == '__builtin__'
  after: |
    a = type(b).__module__ == 'builtins'
- before: |
    import sys
    a = sys.modules['Queue']
  after: |
    import sys
    a = sys.modules['queue']
- leftover: |
    a = type(b).__name__ == 'unicode'
- unchanged: |
    a = b.name == 'Queue', 'linux2'
