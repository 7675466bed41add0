- path: shop/cart.py
  files:
    shop/__init__.py: ""
    shop/prices.py: ""
    shop/tax/__init__.py: ""
    shop/tax/rates.py: ""
  before: |
    import os, prices
    from tax import rates
  after: |
    import os
    from . import prices
    from .tax import rates
- path: shop/cart.py
  files:
    shop/__init__.py: ""
    shop/prices.py: ""
    shop/tax/__init__.py: ""
    shop/tax/rates.py: ""
  before: |
    import tax.rates
    tax.rates.VAT
  after: |
    from .tax import rates
    rates.VAT
- path: shop/cart.py
  files:
    shop/__init__.py: ""
    shop/prices.py: ""
    shop/tax/__init__.py: ""
    shop/tax/rates.py: ""
  unchanged: |
    from __future__ import absolute_import
    import prices
