id: setup-test
language: text
message: setuptools 72 no longer has the command `test`. Install the tests' requirements, and run pytest or `python -m unittest`.
files: ["**/tox.ini", "**/.travis.yml", "**/.github/workflows/**", "**/.gitlab-ci.yml", "**/.circleci/**"]
rule: { regex: '^[^#\r\n]*\bsetup\.py(?: +-q)? +test\b' }
examples:
  - { path: tox.ini, leftover: "commands = python setup.py test" }
  - { path: tox.ini, unchanged: "# python setup.py test\ncommands = python setup.py testimonials" }
