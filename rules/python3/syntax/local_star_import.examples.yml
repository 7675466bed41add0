- before: |
    def area(r):
        from math import *
        return abs(pi * sqrt(r))
  after: |
    def area(r):
        from math import pi, sqrt
        return abs(pi * sqrt(r))
- leftover: |
    def f():
        from a import *
        from b import *
        return c
