- before: |
    try: f()
    except (KeyError, IndexError), e: g(e)
  after: |
    try: f()
    except (KeyError, IndexError) as e: g(e)
- before: |
    try:
        f()
    except IOError, (code, text):
        g(text)
  after: |
    try:
        f()
    except IOError as error:
        (code, text) = error.args
        g(text)
- before: |
    for attempt in attempts:
        try:
            attempt()
        except IOError as e:
            pass
    raise e
  after: |
    for attempt in attempts:
        try:
            attempt()
        except IOError as error:
            e = error
    raise e
