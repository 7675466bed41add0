- files:
    queue.py: ""
  leftover: |
    import Queue
- files:
    html.py: ""
  leftover: |
    import cgi
    cgi.escape(a)
- path: shop/a.py
  files:
    shop/__init__.py: ""
    shop/queue.py: ""
  unchanged: |
    import Queue
