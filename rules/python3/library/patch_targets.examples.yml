- before: |
    mock.patch('__builtin__.raw_input'), patch('urllib2.urlopen'), __import__('cPickle')
  after: |
    mock.patch('builtins.input'), patch('urllib.request.urlopen'), __import__('pickle')
- unchanged: |
    mock.patch('os.getcwd')
