- path: bin/report
  before: |
    #!/usr/bin/env python2.7
  after: |
    #!/usr/bin/env python3
- before: |
    #! /usr/bin/python -u
  after: |
    #! /usr/bin/python3 -u
- unchanged: |
    #!/usr/bin/env python3.9
