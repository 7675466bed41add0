- before: |
    from subprocess import Popen
    p = Popen(c, stdin=-1)
    p.stdin.write(b'a')
  after: |
    from subprocess import Popen
    p = Popen(c, stdin=-1, bufsize=0)
    p.stdin.write(b'a')
- unchanged: |
    from subprocess import Popen
    Popen(c, stdin=-1).communicate(b'a')
- unchanged: |
    import commands
    status, out = commands.getstatusoutput(c)
    if status != 0: pass
- leftover: |
    import commands
    code = commands.getstatusoutput(c)[0] >> 8
