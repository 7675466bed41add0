- before: |
    import ConfigParser, os
    import cPickle as pickle
    parser = ConfigParser.SafeConfigParser()
  after: |
    import configparser, os
    import pickle
    parser = configparser.ConfigParser()
- before: |
    import urllib2
    try: urllib2.urlopen(url)
    except urllib2.HTTPError: pass
  after: |
    import urllib.error
    import urllib.request
    try: urllib.request.urlopen(url)
    except urllib.error.HTTPError: pass
- before: |
    from urllib import quote, urlretrieve
    from sets import Set
    Set(quote(a))
  after: |
    from urllib.parse import quote
    from urllib.request import urlretrieve
    set(quote(a))
- before: |
    import Queue
    queue = Queue.Queue()
  after: |
    import queue as Queue
    queue = Queue.Queue()
- before: |
    import string, sys
    string.join(map(string.upper, a), b + c), string.split(a), sys.maxint
  after: |
    import sys
    (b + c).join(map(str.upper, a)), a.split(), sys.maxsize
- before: |
    import urllib2
    get = urllib2.urlopen
    del urllib2
  after: |
    import urllib.request as urllib2
    get = urllib2.urlopen
    del urllib2
- before: |
    def load():
        global xmlrpclib
        import xmlrpclib
  after: |
    def load():
        global xmlrpclib
        import xmlrpc.client as xmlrpclib
- before: |
    from types import *
    isinstance(a, ListType)
  after: |
    from types import *
    isinstance(a, list)
- unchanged: |
    try:
        import queue
    except ImportError:
        import Queue as queue
- unchanged: |
    try:
        from setuptools import setup
    except ImportError:
        from distutils.core import setup
- files:
    commands.py: |
      def run(): pass
  unchanged: |
    import commands
    commands.run()
- leftover: |
    import os
    os.path.walk(top, visit, None)
