- before: |
    class Tag(object):
        def __unicode__(self):
            return u"<%s>" % self.name

        def __str__(self):
            return unicode(self).encode("utf-8")
  after: |
    class Tag(object):
        def __str__(self):
            return u"<%s>" % self.name
- unchanged: |
    class A(object):
        def __unicode__(self):
            return u'a'
        __str__ = __unicode__
- leftover: |
    class A(object):
        def __unicode__(self):
            return u'a'
        def __str__(self):
            return 'b'
