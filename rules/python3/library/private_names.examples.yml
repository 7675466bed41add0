- leftover: |
    import base64
    letters = base64._b32alphabet.values()
- leftover: |
    from pickle import _EmptyClass
    blank = _EmptyClass()
- unchanged: |
    import os, sys, shop
    sys._getframe(), shop._cart, os._exit(1)
