- before: |
    exec code
    exec 'a = %d' % n in scope, {}
    exec(code) in scope
  after: |
    exec(code)
    exec('a = %d' % n, scope, {})
    exec(code, scope)
- before: |
    exec open(path) in scope
  after: |
    exec(open(path).read(), scope)
- unchanged: |
    exec(code, scope)
