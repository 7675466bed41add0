- before: |
    n = 45
    n /= 10
    a = 7 / 2 * 3.0, len(b) / n
  after: |
    n = 45
    n //= 10
    a = 7 // 2 * 3.0, len(b) // n
- before: |
    def half(n):
        return n / 2
    half(3)
  after: |
    def half(n):
        return n // 2
    half(3)
- before: |
    def f(s, n):
        return s[:n / 2], '-' * (n / 3)
  after: |
    def f(s, n):
        return s[:n // 2], '-' * (n // 3)
- before: |
    def f(n):
        return (n + 7) / 8
  after: |
    def f(n):
        return (n + 7) // 8
- files:
    tox.ini: |
      [tox]
      envlist = py27,py33
  before: |
    a = 7 / 2
  after: |
    a = 7 // 2
- unchanged: |
    def f(n):
        return n / 2.0, float(n) / 2, 3.0 * 7 / 2
- unchanged: |
    from __future__ import division
    a = 7 / 2
- leftover: |
    def half(n):
        return n / 2
- leftover: |
    def half(n):
        return n / 2
    half(3), half(3.0)
