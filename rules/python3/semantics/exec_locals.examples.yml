- leftover: |
    def f():
        n = 1
        exec('n = 2')
        return n
- leftover: |
    def f(code):
        exec(code)
        return result
- unchanged: |
    def f(code, scope):
        exec('g()')
        exec(code, scope)
        exec(code)
