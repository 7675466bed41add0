- path: setup.py
  before: |
    setup(python_requires=">=3.7", classifiers=[
        "Programming Language :: Python :: 3.7",
        "Programming Language :: Python :: 3.8",
    ])
  after: |
    setup(python_requires=">=3.7", classifiers=[
        "Programming Language :: Python :: 3.7",
        "Programming Language :: Python :: 3.8",
        "Programming Language :: Python :: <<to>>",
    ])
- path: tox.ini
  files: { setup.py: "setup(python_requires='>=3.7')" }
  before: |
    [tox]
    envlist = py37, py38, py37-old, py{37,38}-db, pypy3, lint
    [gh-actions]
    python =
        3.8: py38
  after: |
    [tox]
    envlist = py37, py38, py<<digits>>, py37-old, py{37,38,<<digits>>}-db, pypy3, lint
    [gh-actions]
    python =
        3.8: py38
        <<to>>: py<<digits>>
- path: .github/workflows/test.yml
  files: { setup.py: "setup(python_requires='>=3.7')" }
  before: |
    matrix:
      python-version: ["3.7", "3.10", pypy-3.9]
      python:
        - 3.7 # the oldest
  after: |
    matrix:
      python-version: ["3.7", "3.10", "<<to>>", pypy-3.9]
      python:
        - 3.7 # the oldest
        - <<to>>
- path: .github/workflows/test.yml
  before: "matrix: { python-version: [3.8, 3.9.2], shard: [3.1] }"
  after: "matrix: { python-version: [<<to>>], shard: [3.1] }"
- path: tox.ini
  before: "[tox]\nenvlist = py38, py39, lint\n"
  after: "[tox]\nenvlist = py<<digits>>, lint\n"
- path: .travis.yml
  files: { setup.py: "setup()\nprint 'hello'\n" }
  before: "python:\n  - 2.6\n  - 2.7\nscript: nosetests\n"
  after: "python:\n  - <<to>>\nscript: nosetests\n"
- path: tox.ini
  files: { setup.py: "setup()\nprint 'hello'\n" }
  before: "[tox]\nenvlist = lint, py32, py33, pypy, pypy3\n"
  after: "[tox]\nenvlist = lint, py<<digits>>\n"
- path: .travis.yml
  files: { setup.py: "setup()\nprint 'hello'\n" }
  before: "python:\n  - 2.7\n  - pypy\nscript: nosetests\n"
  after: "python:\n  - <<to>>\nscript: nosetests\n"
- path: tox.ini
  files: { setup.py: "setup()\nprint 'hello'\n" }
  before: "[tox]\nenvlist = py36, py33 # slow\n"
  after: "[tox]\nenvlist = py36, py<<digits>> # slow\n"
