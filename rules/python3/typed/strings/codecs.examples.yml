- before: |
    a = 'id ' + b'ab'.encode('hex')
  after: |
    a = 'id ' + b'ab'.hex()
- before: |
    a = '6162'.decode('hex')
  after: |
    a = bytes.fromhex('6162')
- before: |
    a = s.decode('base64')
  after: |
    import base64

    a = base64.b64decode(s)
- before: |
    a = s.encode('rot13')
  after: |
    import codecs

    a = codecs.encode(s, 'rot13')
- before: |
    try: s.encode()
    except UnicodeError: pass
  after: |
    try: s.encode("ascii")
    except UnicodeError: pass
- unchanged: |
    a = s.encode('utf-8')
