"""Sends requests to the App Engine app in the working folder, on Python 2.7 or 3, and prints the responses.

The argument is a folder of packages. Google publishes no SDK for 2.7 on PyPI, so there memcache is a dict.
On 3 it is the real library, behind its own test stub.
"""

import io
import json
import site
import sys
import types
import wsgiref.util

site.addsitedir(sys.argv[1])
sys.path.insert(0, ".")

REQUESTS = [
    ("GET", "/", b"", ""),
    ("POST", "/", b"text=+", ""),
    ("POST", "/", b"text=caf%C3%A9+%3Copen%3E&author=ann", ""),
    ("POST", "/", b"text=lost+cat", ""),
    ("GET", "/", b"", "reader=ann"),
    ("GET", "/notices/1.json", b"", ""),
    ("GET", "/notices/07.json", b"", ""),
    ("GET", "/search/ca", b"", ""),
]
# Each framework has its own error pages, so of these only the status is compared.
REFUSED = [("GET", "/notices/one.json", b"", ""), ("DELETE", "/", b"", "")]

if sys.version_info[0] == 2:
    for name in ["google", "google.appengine", "google.appengine.api", "google.appengine.ext"]:
        sys.modules[name] = types.ModuleType(name)
    sys.modules["google.appengine.api"].memcache = type("Memcache", (dict,), {"set": dict.__setitem__})()
    sys.modules["google.appengine.ext"].vendor = type("Vendor", (list,), {"add": list.append})()
__import__("appengine_config")
app = __import__("main").app
if sys.version_info[0] == 3:
    from google.appengine.ext import testbed

    bed = testbed.Testbed()
    bed.activate()
    bed.init_memcache_stub()

for request in REQUESTS + REFUSED:
    method, path, body, cookie = request
    environ = {"REQUEST_METHOD": method, "PATH_INFO": path, "SCRIPT_NAME": "", "HTTP_COOKIE": cookie}
    environ.update({"CONTENT_TYPE": "application/x-www-form-urlencoded", "CONTENT_LENGTH": str(len(body))})
    environ["wsgi.input"] = io.BytesIO(body)
    wsgiref.util.setup_testing_defaults(environ)
    started = []
    content = b"".join(app(environ, lambda status, headers, error=None: started.extend([status, headers])))
    shown = [method, path, started[0][:3]]
    if request in REQUESTS:
        shown += [sorted(started[1]), content.decode("utf-8")]
    print(json.dumps(shown))
