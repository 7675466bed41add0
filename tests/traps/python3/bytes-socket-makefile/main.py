import socket
a, b = socket.socketpair(); a.sendall("x y\n")
f = b.makefile()
print f.readline().split()
g = a.makefile("wb"); g.write("q\n"); g.flush(); print b.makefile("rb").readline() == "q\n"
