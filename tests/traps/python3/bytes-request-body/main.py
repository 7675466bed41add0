import BaseHTTPServer, socket
class H(BaseHTTPServer.BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        print body == "hi", "got %s" % body
        self.wfile.write("ok %d" % 1)
a, b = socket.socketpair(); a.sendall("POST / HTTP/1.0\r\nContent-Length: 2\r\n\r\nhi"); H(b, ("h", 1), None)
