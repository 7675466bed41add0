- before: |
    class M(type):
        def __init__(cls, name, bases, body):
            cls.all = [key for key in body if key not in ('__module__', '__doc__')]
  after: |
    class M(type):
        def __init__(cls, name, bases, body):
            cls.all = [key for key in body if key not in ('__module__', '__qualname__', '__doc__')]
- unchanged: |
    class M(type):
        def __init__(cls, name, bases, body):
            cls.all = [key for key in body if not key.startswith('_')]
- leftover: |
    class M(type):
        def __init__(cls, name, bases, body):
            cls.all = [key for key in body if key != '__module__']
