"""Records the types that some expressions have while the tests run. It runs on Python 2.7.

As a program, it wraps the expressions that a JSON file lists, in the copy of the project that is about to be tested.
"""

import json
import os
import re
import sys

RECORDER = "__portwright__"
AUGMENTED = re.compile(r"\s*(//|\*\*|<<|>>|[-+*/%&|^])=")
CONTROL = re.compile(b"[\x00-\x08\x0b\x0e-\x1a]")
SEEN = set()  # type: set[tuple[int, str]]


def name_of(value):
    # type: (object) -> str
    kind = type(value)
    if isinstance(value, bytes) and issubclass(kind, bytes):
        try:
            value.decode("utf-8")
        except UnicodeDecodeError:
            return "bytes"
        return "bytes" if CONTROL.search(value) else "str"
    builtin = [base for base in type.mro(kind)[:-1] if base.__module__ == "__builtin__"]
    return builtin[0].__name__ if builtin else kind.__module__ + "." + kind.__name__


def install(path):
    # type: (str) -> None
    # Taken now, since tests replace such functions.
    descriptor, write = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT), os.write

    def record(site, value):
        # type: (int, object) -> object
        sighting = (site, name_of(value))
        if sighting not in SEEN:
            SEEN.add(sighting)
            write(descriptor, (str(site) + " " + sighting[1] + "\n").encode("ascii", "replace"))
        return value

    vars(sys.modules["__builtin__"])[RECORDER] = record


def wrapped(text, sites):
    # type: (str, list[tuple[int, int, int]]) -> str
    insertions = []
    for site, start, end in sites:
        call = RECORDER + "(" + str(site) + ", ("
        if not AUGMENTED.match(text, end):
            gap = " " if text[start - 1 : start].isalnum() else ""
            insertions += [(start, 2, -end, gap + call), (end, 0, 0, "))")]
        elif not re.search(r"[(\n]", text[start:end]):
            insertions.append((start, 1, 0, call + text[start:end] + ")); "))
    for offset, _, _, insertion in sorted(insertions, reverse=True):
        text = text[:offset] + insertion + text[offset:]
    return text


def instrument(path, spans):
    # type: (str, list[list[int]]) -> None
    with open(path, "rb") as file:
        data = file.read().replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    encoding = "utf-8-sig" if data.startswith(b"\xef\xbb\xbf") else "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        encoding, text = "latin-1", data.decode("latin-1")
    starts = [0, 0] + [found.end() for found in re.finditer("\n", text)]
    sites = [(site, starts[line] + column - 1, starts[end] + last - 1) for site, line, column, end, last in spans]

    def compiles(chosen):
        # type: (list[tuple[int, int, int]]) -> bool
        try:
            compile(wrapped(text, chosen).encode(encoding) + b"\n", path, "exec")
        except (SyntaxError, MemoryError):
            return False
        return True

    # An expression that is assigned to or deleted cannot be wrapped.
    if not compiles(sites):
        sites = [site for site in sites if compiles([site])]
    if sites and compiles(sites):
        with open(path, "wb") as output:
            output.write(wrapped(text, sites).encode(encoding))


if __name__ == "__main__":
    with open(sys.argv[1]) as listing:
        for source, listed in json.load(listing).items():
            instrument(source, listed)
