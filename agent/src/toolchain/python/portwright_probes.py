"""Loads the twins of test files, and records what becomes of their assertions. It runs on Python 2.7 and 3."""

import atexit
import importlib
import os
import sys

import portwright_plan

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401 (used in type comments)

LISTING = {"twins": {}}  # type: dict[str, Any]
# How many runs of each assertion have started and not ended.
UNFINISHED = {}  # type: dict[int, int]
RECORDED = set()  # type: set[int]


def record(number):
    # type: (int) -> None
    if number not in RECORDED:
        try:
            portwright_plan.append(LISTING["record"], number)
            RECORDED.add(number)
        except EnvironmentError:
            pass


def start(number):
    # type: (int) -> int
    UNFINISHED[number] = UNFINISHED.get(number, 0) + 1
    return number


def held(number, value=None):
    # type: (int, object) -> object
    UNFINISHED[number] -= 1
    record(number)
    return value


def record_failures():
    # type: () -> None
    for number, count in list(UNFINISHED.items()):
        if count > 0:
            record(-number)


def twin_of(path):
    # type: (str) -> tuple[str, bytes] | None
    """The path and the source of the file to load in the place of `path`."""
    twin, number = LISTING["twins"].get(os.path.abspath(path), (None, 0))
    if not twin:
        return None
    with open(twin, "rb") as file:
        source = file.read().replace(b"\r\n", b"\n") + b"\n"
    try:
        compile(source, path, "exec", 0, True)
    except (SyntaxError, MemoryError):
        return None
    record(number)
    return twin, source


class Importer(object):
    """For Python 2, whose own loader cannot be changed."""

    def __init__(self):
        # type: () -> None
        self.imp = importlib.import_module("imp")
        self.names = {os.path.basename(path)[: -len(".py")] for path in LISTING["twins"]}
        self.found = {}  # type: dict[str, tuple[str, str]]

    def find_module(self, name, folders=None):
        # type: (str, list[str] | None) -> Importer | None
        last = name.rpartition(".")[2]
        if last not in self.names:
            return None
        try:
            file, path, _ = self.imp.find_module(last, folders)
        except ImportError:
            return None
        twin = file and (file.close() or twin_of(path))
        if not twin:
            return None
        self.found[name] = (path, twin[0])
        return self

    def load_module(self, name):
        # type: (str) -> object
        path, twin = self.found[name]
        with open(twin) as file:
            return self.imp.load_source(name, path, file)


def install(listing):
    # type: (str) -> None
    LISTING.update(portwright_plan.read(listing))
    builtins = vars(importlib.import_module("builtins" if sys.version_info[0] > 2 else "__builtin__"))
    builtins.update(__portwright_start__=start, __portwright_held__=held)
    atexit.register(record_failures)
    if sys.version_info[0] > 2:
        loader = importlib.import_module("importlib.machinery").SourceFileLoader
        to_code = loader.source_to_code

        def source_to_code(self, data, path, *rest, **options):
            # type: (object, bytes, str, *object, **object) -> object
            return to_code(self, (twin_of(path) or (path, data))[1], path, *rest, **options)

        loader.source_to_code = source_to_code
    else:
        sys.meta_path.append(Importer())
