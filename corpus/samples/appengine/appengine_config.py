"""Settings that the runtime reads before the app starts."""

from google.appengine.ext import vendor

vendor.add("lib")
