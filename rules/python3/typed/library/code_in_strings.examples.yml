- leftover: |
    import timeit
    timeit.timeit('sum(xrange(5))')
- leftover: |
    code = 'print 1'
    exec(code)
- unchanged: |
    import re
    re.compile('print 1'), eval('1 + 2')
