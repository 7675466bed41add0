- before: |
    import calendar
    def f(day):
        return type(day) is int, type(day) != int
    f(calendar.MONDAY)
  after: |
    import calendar
    def f(day):
        return isinstance(day, int), not isinstance(day, int)
    f(calendar.MONDAY)
- unchanged: |
    def f(day):
        return type(day) is int
    f(0)
