import cgi

text = "<a b=\"c\" d='e'>"
print cgi.escape(text, True), cgi.escape(text, quote=True), cgi.escape(text, False)
