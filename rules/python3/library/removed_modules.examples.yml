- leftover: |
    import sgmllib
    class Parser(sgmllib.SGMLParser): pass
- leftover: |
    from os import popen2
    popen2(command)
- unchanged: |
    import sys
    if sys.version_info < (3,):
        import sgmllib
