- before: |
    print 'total', n
    print
  after: |
    print('total', n)
    print()
- before: |
    print >>sys.stderr, 'no', name,
    print >>log
  after: |
    print('no', name, end=" ", file=sys.stderr)
    print(file=log)
- before: |
    print (a), b
    print (a) % b
    print [a]
    print -1
    print('a', 'b')
  after: |
    print((a), b)
    print((a) % b)
    print([a])
    print(-1)
    print(('a', 'b'))
- before: |
    print "done\n",
    print "name:\t", name
    for line in open(path):
        print line,
  after: |
    print("done\n", end="")
    print("name:\t", name, sep="")
    for line in open(path):
        print(line, end="")
- unchanged: |
    print('one')
- unchanged: |
    from __future__ import print_function
    print('a', 'b')
