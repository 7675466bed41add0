- before: |
    self.assertEqual(repr(a), "Tag(u'b', <type 'int'>)")
  after: |
    self.assertEqual(repr(a), "Tag('b', <class 'int'>)")
- unchanged: |
    self.assertEqual(parse("[u'a']"), "you'll")
