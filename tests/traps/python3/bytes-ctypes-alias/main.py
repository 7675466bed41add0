import ctypes, ctypes.util
c = ctypes.cdll.LoadLibrary(ctypes.util.find_library("c") or "libc.so.6")
def n(s): return c.strlen(s)
f = c.atoi
print n("abc"), f("12"), ctypes.c_char_p("a").value, ctypes.create_string_buffer("ab").value == "ab"
