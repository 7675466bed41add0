- before: |
    try: f()
    except ValueError as e: log(e.message, e[0])
    except KeyError as e: log(e.message)
  after: |
    try: f()
    except ValueError as e: log(str(e), e.args[0])
    except KeyError as e: log(e.args[0])
- before: |
    class Failed(Exception):
        def __str__(self): return 'failed: ' + self.message
  after: |
    class Failed(Exception):
        def __str__(self): return 'failed: ' + self.args[0]
- before: |
    class Failed(Exception): pass
    def show(e): return e.message
    show(Failed('a'))
  after: |
    class Failed(Exception): pass
    def show(e): return str(e)
    show(Failed('a'))
- unchanged: |
    class Failed(Exception):
        def __init__(self, text): self.message = text
    try: f()
    except Failed as e: log(e.message)
- leftover: |
    import db
    try: f()
    except db.Error as e: log(e.message)
