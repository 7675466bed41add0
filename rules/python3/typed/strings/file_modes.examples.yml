- before: |
    a = open(p, 'rU'), open(p, 'U'), open(p, 'rw')
  after: |
    a = open(p, 'r'), open(p, 'r'), open(p, 'r')
- before: |
    import os
    log = os.fdopen(1, 'w', 0)
  after: |
    import os
    log = os.fdopen(1, 'w', 1)
- unchanged: |
    a = open(p, 'r+'), open(p, 'wb', 0)
