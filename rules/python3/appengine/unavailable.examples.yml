- leftover: |
    from google.appengine.api import channel
- leftover: |
    from webapp2_extras import sessions
- unchanged: |
    from google.appengine.ext import ndb
