- before: |
    import base64
    try:
        base64.b64decode(s)
    except TypeError:
        pass
  after: |
    import base64
    import binascii
    try:
        base64.b64decode(s)
    except (TypeError, binascii.Error):
        pass
- unchanged: |
    try:
        len(s)
    except TypeError:
        pass
