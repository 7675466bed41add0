- path: main.py
  files:
    app.yaml: |
      runtime: python27
  before: |
    import webapp2

    class Greeting(webapp2.RequestHandler):
        def get(self, name):
            self.response.write(self.request.get("word", "Hello ") + name)

    app = webapp2.WSGIApplication([("/hello/([^/]+)", Greeting)], debug=True)
  after: |
    from flask import Flask, Response, request
    from flask.views import MethodView

    class Greeting(MethodView):
        def get(self, name):
            response = Response(headers={"Cache-Control": "no-cache"})
            response.stream.write(request.values.get("word", "Hello ") + name)
            return response

    app = Flask(__name__, static_folder=None)
    app.add_url_rule("/hello/<name>", view_func=Greeting.as_view("greeting"))
- path: main.py
  files:
    app.yaml: |
      runtime: python27
  leftover: |
    import webapp2
    class Page(webapp2.RequestHandler):
        def dispatch(self): pass
