- before: |
    def bump():
        log(count)
        global count
        count += 1
  after: |
    def bump():
        global count
        log(count)
        count += 1
- before: |
    count = 0
    global count
  after: |
    count = 0
- unchanged: |
    count = 0
    def bump():
        global count
        count += 1
