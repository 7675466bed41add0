- before: |
    import inspect, types
    a = inspect.ismethod(cls.__init__), type(cls.__init__) is types.MethodType
  after: |
    import inspect, types
    a = inspect.isfunction(cls.__init__), type(cls.__init__) is types.FunctionType
- unchanged: |
    import inspect
    inspect.ismethod(shop.total)
- leftover: |
    import inspect
    class A: pass
    inspect.getmembers(A, inspect.ismethod)
