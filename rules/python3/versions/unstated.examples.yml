- { path: setup.py, unchanged: "setup(name='a', python_requires='>=3.7')" }
- path: setup.py
  before: "setup(name='a')\nprint 'done'\n"
  after: "setup(name='a', python_requires='>=<<to>>')\nprint 'done'\n"
