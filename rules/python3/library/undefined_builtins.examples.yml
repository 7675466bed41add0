- leftover: |
    a, b = coerce(1, 2.0)
- unchanged: |
    try:
        text = unicode
    except NameError:
        text = str
