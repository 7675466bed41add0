- before: |
    class Plugin(object):
        __metaclass__ = Registry
    class Old:
        __metaclass__ = abc.ABCMeta
        a = 1
  after: |
    class Plugin(object, metaclass=Registry):
        pass
    class Old(metaclass=abc.ABCMeta):
        a = 1
- before: |
    class Message(object):
        class __metaclass__(type):
            def __len__(cls):
                return 1
        size = 0
  after: |
    class MessageMeta(type):
        def __len__(cls):
            return 1


    class Message(object, metaclass=MessageMeta):
        size = 0
- before: |
    __metaclass__ = Meta
    class A: pass
    class B(A): pass
  after: |
    class A(metaclass=Meta): pass
    class B(A): pass
- leftover: |
    class A:
        if fast:
            __metaclass__ = Fast
