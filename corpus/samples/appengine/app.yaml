application: noticeboard
version: 3
runtime: python27
api_version: 1
threadsafe: true

libraries:
- name: webapp2
  version: "2.5.2"
- name: jinja2
  version: latest

# The style sheet is served without the app.
handlers:
- url: /static
  static_dir: static
  application_readable: true
- url: /.*
  script: main.app
