import os

import jinja2
import webapp2

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(os.path.join(os.path.dirname(__file__), "templates")), autoescape=True)


class Page(webapp2.RequestHandler):
    """A handler that answers in HTML."""

    def render(self, name, **values):
        self.response.out.write(TEMPLATES.get_template(name).render(values))
