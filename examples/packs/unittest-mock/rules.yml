id: mock-names
message: The standard library has `mock` as `unittest.mock`.
corner: The code no longer runs on Python 2, and gets the mock of the Python that runs it.
group: mock
operations:
  - move-name: { mock: unittest.mock, mock.mock: unittest.mock }
examples:
  - before: |
      import mock
      from mock import patch
    after: |
      from unittest import mock
      from unittest.mock import patch
---
id: mock-requirement
language: text
message: Nothing needs the mock package any more.
safety: safe
group: mock
files: ["**/*requirements*.txt", "**/requirements/*.txt", "**/tox.ini", "**/setup.cfg", "**/setup.py", "**/pyproject.toml"]
# Only a requirement that has a line to itself.
rule: { regex: '^[ \t]*["'']?mock[ \t]*(?:[<>=~!;][^\r\n]*|["''],?)?(?:\r?\n|\z)' }
fix: ""
examples:
  - path: requirements-dev.txt
    before: |
      mock==2.0.0
      pytest-mock
    after: pytest-mock
