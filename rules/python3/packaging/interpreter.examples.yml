- path: setup.py
  before: |
    setup(python_requires='>=2.7, <3')
  after: |
    setup(python_requires='>=<<to>>')
- path: pyproject.toml
  before: |
    [tool.poetry.dependencies]
    python = "^2.7"
  after: |
    [tool.poetry.dependencies]
    python = ">=<<to>>"
- path: tox.ini
  before: |
    [tox]
    envlist = py26, py27, pypy, lint, py{27,36}-db
    [testenv:lint]
    basepython = python2.7
  after: |
    [tox]
    envlist = py<<digits>>, pypy3, lint, py{<<digits>>,36}-db
    [testenv:lint]
    basepython = python<<to>>
- path: tox.ini
  before: "[tox]\renvlist =\r  py27\r"
  after: "[tox]\renvlist =\r  py<<digits>>\r"
- path: setup.cfg
  unchanged: |
    [options]
    python_requires = >=3.2
- path: tox.ini
  before: "[tox]\nenvlist = py27\n[testenv:py27]\ndeps = mock\n"
  after: "[tox]\nenvlist = py<<digits>>\n[testenv:py<<digits>>]\ndeps = mock\n"
