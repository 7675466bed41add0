- path: setup.py
  before: |
    import ez_setup
    ez_setup.use_setuptools()
    setup()
  after: |
    setup()
- path: setup.py
  unchanged: |
    import ez_setup
    ez_setup.main([])
