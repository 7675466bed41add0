- path: setup.py
  before: |
    setup(python_requires='>=2.7, <3')
  after: |
    setup(python_requires='>=3.12')
- path: pyproject.toml
  before: |
    [tool.poetry.dependencies]
    python = "^2.7"
  after: |
    [tool.poetry.dependencies]
    python = ">=3.12"
- path: tox.ini
  before: |
    [tox]
    envlist = py26, py27, pypy, lint, py{27,36}-db
    [testenv:lint]
    basepython = python2.7
  after: |
    [tox]
    envlist = py312, pypy3, lint, py{312,36}-db
    [testenv:lint]
    basepython = python3.12
- path: tox.ini
  before: "[tox]\renvlist =\r  py27\r"
  after: "[tox]\renvlist =\r  py312\r"
- path: setup.cfg
  unchanged: |
    [options]
    python_requires = >=3.2
