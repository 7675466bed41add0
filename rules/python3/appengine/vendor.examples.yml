- path: appengine_config.py
  before: |
    from google.appengine.ext import vendor
    vendor.add('lib')
    appstats_DEBUG = True
  after: |
    appstats_DEBUG = True
