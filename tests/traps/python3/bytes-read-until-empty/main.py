import io, subprocess
source = io.BytesIO("abc")
print sum(len(part) for part in iter(lambda: source.read(2), ""))
cat = subprocess.Popen(["printf", "a\\nb"], stdout=subprocess.PIPE)
print len(list(iter(cat.stdout.readline, "")))
