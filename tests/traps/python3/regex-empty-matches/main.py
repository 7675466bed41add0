import re

comma = ","
print re.split("\r?\n?", "a:1\r\nb:2\rc:3\n\nd")
print re.split(r"(?<=\.)\s*", "One. Two.Three")
print re.split(r"(\s*)", "a  bc")
print re.split(r"[,;]?\s*", "a, b;c d")
print re.split(r"\s*" + comma, "a ,b,c")
