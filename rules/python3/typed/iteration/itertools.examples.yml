- before: |
    from itertools import chain, imap, izip_longest
    a = imap(f, x), izip_longest(x, y)
  after: |
    from itertools import chain, zip_longest
    a = map(f, x), zip_longest(x, y)
- before: |
    import itertools
    import os
    a = itertools.izip(x, y)
  after: |
    import os
    a = zip(x, y)
- unchanged: |
    try:
        from itertools import izip
    except ImportError:
        izip = zip
