import json
import urllib

import webapp2
from google.appengine.api import memcache

from pages import Page


def notices():
    return memcache.get("notices") or []


class Board(Page):
    def get(self):
        self.render("board.html", reader=self.request.cookies.get("reader", "everyone"), notices=notices())

    def post(self):
        text = self.request.get("text").strip()
        if not text:
            self.error(400)
            return
        memcache.set("notices", notices() + [text])
        self.response.set_cookie("reader", self.request.get("author", "anonymous"))
        return self.redirect("/?" + urllib.urlencode({"posted": len(notices())}))


class Notice(webapp2.RequestHandler):
    def get(self, number):
        self.response.headers["Content-Type"] = "application/json"
        try:
            text = notices()[long(number) - 1]
        except IndexError, error:
            self.response.set_status(404)
            self.response.write(json.dumps({"error": "no notice " + number}))
            return
        self.response.write(json.dumps({"number": number, "text": text}, sort_keys=True))


class Search(webapp2.RequestHandler):
    def get(self, word):
        found = [text for text in notices() if word in text]
        self.response.write(len(found))


app = webapp2.WSGIApplication([
    ("/", Board),
    # Notices are numbered from 1.
    (r"/notices/(\d+)\.json", Notice),
    webapp2.Route("/search/<word>", handler=Search, name="search"),
], debug=True)
