- before: |
    import struct
    MAGIC = 'PK'
    def head(n):
        return MAGIC + struct.pack('>H', n) + chr(n)
  after: |
    import struct
    MAGIC = b'PK'
    def head(n):
        return MAGIC + struct.pack('>H', n) + bytes([n])
- before: |
    import hashlib
    def tag(n):
        return hashlib.md5('a').hexdigest(), hashlib.md5(str(n)).hexdigest()
  after: |
    import hashlib
    def tag(n):
        return hashlib.md5(b'a').hexdigest(), hashlib.md5(str(n).encode()).hexdigest()
- before: |
    import base64
    a = 'k=' + base64.b64encode('pw')
  after: |
    import base64
    a = 'k=' + base64.b64encode(b'pw').decode()
- before: |
    import pickle
    pickle.dump(a, open(p, 'w'))
  after: |
    import pickle
    pickle.dump(a, open(p, 'wb'))
- before: |
    import csv
    rows = csv.reader(open(p, 'rb'))
  after: |
    import csv
    rows = csv.reader(open(p, 'r', newline=""))
- before: |
    import subprocess
    out = subprocess.Popen(c, stdout=-1).communicate()[0].split('\n')
  after: |
    import subprocess
    out = subprocess.Popen(c, stdout=-1).communicate()[0].decode().split('\n')
- before: |
    def f(s):
        return '<' + s.encode('utf-8') + '>'
  after: |
    def f(s):
        return '<' + s + '>'
- before: |
    import pickle, sys
    pickle.dump(a, sys.stdout)
  after: |
    import pickle, sys
    pickle.dump(a, sys.stdout.buffer)
- before: |
    import gzip, StringIO
    f = gzip.GzipFile(fileobj=StringIO.StringIO('x'))
  after: |
    import gzip, StringIO
    f = gzip.GzipFile(fileobj=StringIO.StringIO(b'x'))
- before: |
    import gzip
    import io
    f = open(p)
    if z:
        f = gzip.GzipFile(fileobj=f)
    f.readline().split(',')
  after: |
    import gzip
    import io
    f = open(p)
    if z:
        f = io.TextIOWrapper(gzip.GzipFile(fileobj=f.detach() if isinstance(f, io.TextIOWrapper) else f), newline="\n")
    f.readline().split(',')
- before: |
    import os
    def put(s):
        return os.urandom(2) + s
    put('a'), put('b'), put(str(3))
  after: |
    import os
    def put(s):
        return os.urandom(2) + (s.encode() if isinstance(s, str) else s)
    put('a'), put('b'), put(str(3))
- before: |
    h = make()
    h.update('a')
    h.digest()
  after: |
    h = make()
    h.update(b'a')
    h.digest()
- unchanged: |
    days = ['martes', 'mi\xe9rcoles']
    '|'.join(days)
- unchanged: |
    import six
    magic = six.b('\x89PNG')
- unchanged: |
    import os
    def show(v):
        return v
    show(os.urandom(2)), show(3), show('a') == 'a'
- before: |
    a = str(5).decode('ascii')
  after: |
    a = str(5)
- unchanged: |
    def f(s):
        if not isinstance(s, unicode):
            s = s.decode('utf-8')
- before: |
    import hashlib
    def tag(name):
        return hashlib.md5(name)
    tag('a')
  after: |
    import hashlib
    def tag(name):
        return hashlib.md5(name.encode() if isinstance(name, str) else name)
    tag('a')
- before: |
    import os, struct
    def push(fd, item):
        if len(item) > 0:
            os.write(fd, struct.pack('>L', len(item)))
            os.write(fd, item)
            os.write(fd, item)
    push(1, 'a')
  after: |
    import os, struct
    def push(fd, item):
        if len(item) > 0:
            os.write(fd, struct.pack('>L', len(item.encode() if isinstance(item, str) else item)))
            os.write(fd, item.encode() if isinstance(item, str) else item)
            os.write(fd, item.encode() if isinstance(item, str) else item)
    push(1, 'a')
- before: |
    rows = open(p).read().split('\r\n')
  after: |
    rows = open(p, newline="\n").read().split('\r\n')
- before: |
    class Tag(unicode):
        def __str__(self):
            return self.strip().encode('utf-8')
  after: |
    class Tag(unicode):
        def __str__(self):
            return self.strip()
- leftover: |
    import os, cache
    cache.store(os.urandom(8))
- leftover: |
    import struct
    def size(head):
        return struct.unpack('>H', head)
