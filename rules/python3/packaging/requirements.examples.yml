- path: requirements.txt
  before: |
    enum34==1.1  # old
    MySQL-python>=1.2
    requests
  after: |
    mysqlclient
    requests
- path: requirements.txt
  before: "six\renum34\rrequests\r"
  after: "six\rrequests\r"
- path: setup.py
  before: |
    setup(name='argparse', install_requires=['futures', 'six'])
  after: |
    setup(name='argparse', install_requires=['six'])
- path: tox.ini
  before: |
    [testenv]
    deps =
        unittest2
        mock
  after: |
    [testenv]
    deps =
        mock
- path: pyproject.toml
  before: |
    [project]
    dependencies = [
      "typing; python_version < '3.5'",
    ]
  after: |
    [project]
    dependencies = [
    ]
- path: requirements/base.txt
  leftover: |
    BeautifulSoup==3.2.1
