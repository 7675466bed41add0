import socket, re
a, b = socket.socketpair(); a.sendall("a 1")
m = re.match(r"(?P<k>\w) (\d)", b.recv(9)); print m.group("k") == "a", m.groupdict()["k"] == "a"
