- path: pyproject.toml
  before: |
    [project]
    requires-python = ">=3.7, !=3.8.0, <4"
  after: |
    [project]
    requires-python = ">=<<to>>, <4"
- path: pyproject.toml
  before: |
    [tool.poetry.dependencies]
    python = "~3.9"
    [tool.hatch.envs.old]
    python = "3.9"
  after: |
    [tool.poetry.dependencies]
    python = "~<<to>>"
    [tool.hatch.envs.old]
    python = "3.9"
- path: setup.py
  unchanged: setup(name="library", python_requires=">=3.7")
