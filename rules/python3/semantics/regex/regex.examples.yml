- before: |
    import re
    re.match(r"select\s+(?i)", text)
  after: |
    import re
    re.match(r"(?i)select\s+", text)
- before: |
    import re
    re.sub(r"\i(\d)", r"\1\d", text)
  after: |
    import re
    re.sub(r"i(\d)", r"\1\\d", text)
- before: |
    import re
    re.compile(r"\w", re.L | re.I)
  after: |
    import re
    re.compile(r"\w", re.I)
- before: |
    import re
    re.split(r"\s*", text)
  after: |
    import re
    re.split(r"\s+", text)
- unchanged: |
    import re
    re.split(r'\s*,\s*', text)
- before: |
    import re
    re.split('\r?\n?', text)
  after: |
    import re
    re.split('(?=\r|\n)\r?\n?', text)
- before: |
    import re
    re.split('\x20*', text)
  after: |
    import re
    re.split('\x20+', text)
- before: |
    import re
    re.split(r'(?<=\.)\s*', text)
  after: |
    import re
    re.split(r'(?<=\.)\s+', text)
- unchanged: |
    import re
    re.split(r'\s*' + comma, text)
- leftover: |
    import re
    re.split(r'a*|b*', text)
- leftover: |
    import re
    re.split(r',|(?=[A-Z])', text)
- leftover: |
    import re
    re.sub('/*$', '/', path)
- unchanged: |
    import re
    re.sub('^/*', '/', a), re.sub(' *', '', a), re.sub('$', '/', a)
