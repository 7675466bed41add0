- path: app.yaml
  files:
    shop.py: |
      from flask import Flask
      from google.appengine.api import memcache

      app = Flask(__name__)
  before: |
    runtime: python27
    api_version: 1
    threadsafe: true

    libraries:
    - name: jinja2
      version: latest

    handlers:
    - url: /.*
      script: shop.app
  after: |
    runtime: python<<digits>>
    app_engine_apis: true
    entrypoint: gunicorn -b :$PORT shop:app

    handlers:
    - url: /.*
      script: auto
- path: app.yaml
  leftover: |
    runtime: python27
    runtime: python27
- path: app.yaml
  leftover: "runtime: python27\nhandlers:\n- url: /a\n\tscript: a.app\n"
- path: app.yaml
  leftover: |
    runtime: python27
    handlers:
    - url: /a
      script: a.app
    - url: /b
      script: b.app
