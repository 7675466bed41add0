import tarfile, io, pkgutil
t = tarfile.open("t.tar", "w"); i = tarfile.TarInfo("a"); i.size = 2; t.addfile(i, io.BytesIO("hi")); t.close()
with tarfile.open("t.tar") as t: print t.extractfile("a").read() == "hi"
print pkgutil.get_data("json", "tool.py").startswith("r")
