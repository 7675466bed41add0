- before: |
    import ConfigParser
    parser = ConfigParser.RawConfigParser()
  after: |
    import ConfigParser
    parser = ConfigParser.RawConfigParser(inline_comment_prefixes=(";",), strict=False)
- leftover: |
    from ConfigParser import SafeConfigParser
    class Settings(SafeConfigParser): pass
