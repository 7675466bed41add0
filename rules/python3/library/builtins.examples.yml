- before: |
    long(raw_input()), input('n'), isinstance(n, (int, long)), isinstance(f, file), file(path)
  after: |
    import io

    int(input()), eval(input('n')), isinstance(n, int), isinstance(f, io.IOBase), open(path)
- before: |
    import os
    apply(f or g, args, named), reduce(add, items)
  after: |
    import os
    from functools import reduce
    (f or g)(*args, **named), reduce(add, items)
- before: |
    type(a) in (int, long), type(b) not in [long, int]
  after: |
    type(a) is int, type(b) is not int
- unchanged: |
    def option(long, file=None):
        return long, file
- unchanged: |
    try:
        input = raw_input
    except NameError:
        pass
- leftover: |
    class Log(file): pass
