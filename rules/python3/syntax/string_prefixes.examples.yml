- before: a = ur"\d", ur"\d\u00e9"
  after: a = r"\d", u"\\d\u00e9"
- before: |
    # coding: utf-8
    a = b'é'
  after: |
    # coding: utf-8
    a = b'\xc3\xa9'
- before: |
    a = b'x' 'y', b'x' u'y'
  after: |
    a = b'x' b'y', 'x' u'y'
- unchanged: a = u"x", br"\u", r"\u00e9"
