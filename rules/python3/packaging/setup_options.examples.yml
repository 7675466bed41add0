- path: setup.py
  before: |
    if new:
        extra['use_2to3'] = True
    setup(name='a', use_2to3=True, use_2to3_fixers=[], **extra)
  after: |
    if new:
        pass
    setup(name='a', **extra)
- path: setup.cfg
  before: |
    [bdist_wheel]
    universal = 1

    [options]
    use_2to3 = True
    zip_safe = 0
  after: |
    [options]
    zip_safe = 0
