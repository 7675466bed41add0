- before: |
    class T(TestCase):
        def test(self):
            self.assertEquals(a, b)
            self.assertDictContainsSubset(a, b)
  after: |
    class T(TestCase):
        def test(self):
            self.assertEqual(a, b)
            self.assertLessEqual(a.items(), b.items())
- before: |
    for line in log.xreadlines(): pass
  after: |
    for line in log: pass
- before: |
    import array
    array.array('B').tostring()
  after: |
    import array
    array.array('B').tobytes()
- unchanged: |
    class T(TestCase):
        def failIf(self, a): pass
        def test(self): self.failIf(a)
