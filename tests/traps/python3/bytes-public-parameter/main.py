import zlib
def first_word(line):
    return len(line.split(" ")[0])
print first_word(zlib.decompress(zlib.compress("ab c"))), eval("first_word('abc d')")
