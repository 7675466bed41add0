- path: setup.cfg
  before: |
    classifiers =
      Programming Language :: Python :: 2
      Programming Language :: Python :: 2.6
      Programming Language :: Python :: 2.7
  after: |
    classifiers =
      Programming Language :: Python :: 3
      Programming Language :: Python :: <<to>>
