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
- before: |
    from distutils.util import strtobool

    DEBUG = strtobool(flag)
  after: |

    def _strtobool(value):  # pragma: no cover
        """Gives 1 or 0 for a word that means yes or no."""
        value = value.lower()
        if value in ("y", "yes", "t", "true", "on", "1"):
            return 1
        if value in ("n", "no", "f", "false", "off", "0"):
            return 0
        raise ValueError("invalid truth value %r" % (value,))


    DEBUG = _strtobool(flag)
- before: |
    import asyncio
    asyncio.Task.current_task(loop=loop)
  after: |
    import asyncio
    asyncio.current_task(loop=loop)
- files: { .python-version: "3.8", setup.py: "setup(python_requires='>=3.8')" }
  before: |
    try:
        import configparser
    except ImportError:
        import ConfigParser as configparser
    parser = configparser.SafeConfigParser()
  after: |
    try:
        import configparser
    except ImportError:
        import ConfigParser as configparser
    parser = configparser.ConfigParser()
