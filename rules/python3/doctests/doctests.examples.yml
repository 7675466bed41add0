- path: lists.py
  before: |
    class Empty(Exception):
        """
        >>> for n in 1L, 2L:
        ...     print n
        >>> reduce(max, names), 10 ** 20
        (u'ann', 100000000000000000000L)
        >>> first([])
        Traceback (most recent call last):
        Empty: no items
        """
  after: |
    class Empty(Exception):
        """
        >>> from functools import reduce
        >>> for n in 1, 2:
        ...     print(n)
        >>> reduce(max, names), 10 ** 20
        ('ann', 100000000000000000000)
        >>> first([])
        Traceback (most recent call last):
        lists.Empty: no items
        """
- path: README.rst
  before: |
    >>> print 1, 2
    1 2
  after: |
    >>> print(1, 2)
    1 2
- path: README.rst
  before: |
    >>> print round(x, 2)
    0.25
  after: |
    >>> print(round(x, 2))
    0.25
- path: README.rst
  files:
    lists.py: |
      class Empty(Exception): pass
  before: |
    >>> first([])
    Traceback (most recent call last):
    Empty: no items
  after: |
    >>> first([])
    Traceback (most recent call last):
    lists.Empty: no items
- leftover: |
    '''
    >>> round(2.5)
    3.0
    '''
- leftover: |
    '''
    >>> cmp(1, 2)
    -1
    '''
- path: README.rst
  unchanged: |
    >>> print(1, 2)
    1 2
