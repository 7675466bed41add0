"""What Portwright asks of a run, and the files through which the run answers. It runs on Python 2.7 and 3."""

import importlib
import json
import os
import re
import sys

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401 (used in type comments)

# Taken now, since tests replace such functions.
OPEN, WRITE, CLOSE, PID, DUMPS = os.open, os.write, os.close, os.getpid, json.dumps


def native(value):
    # type: (Any) -> Any
    """JSON gives Python 2 unicode, where its paths and module names are bytes."""
    if isinstance(value, dict):
        return {native(key): native(each) for key, each in value.items()}
    if isinstance(value, list):
        return [native(each) for each in value]
    return value.encode("utf-8") if sys.version_info[0] == 2 and hasattr(value, "encode") else value


def read(path):
    # type: (str) -> Any
    with open(path, "rb") as file:
        return native(json.loads(file.read().decode("utf-8")))


def append(path, value):
    # type: (str, object) -> None
    """Adds a line of JSON. The file is not kept open, since tests may close every descriptor."""
    try:
        line = DUMPS(value)
    except UnicodeDecodeError:
        line = DUMPS(value, **{"encoding": "latin-1"})  # type: ignore[arg-type]
    descriptor = OPEN(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o644)
    WRITE(descriptor, (line + "\n").encode("ascii"))
    CLOSE(descriptor)


def import_file(path):
    # type: (str) -> Any
    """Imports a file under the name that its packages give it."""
    folder, name = os.path.split(os.path.abspath(re.sub(r"(/__init__)?\.[^/]*$", "", path)))
    while os.path.exists(os.path.join(folder, "__init__.py")):
        folder, package = os.path.split(folder)
        name = package + "." + name
    if folder not in sys.path:
        sys.path.append(folder)
    return importlib.import_module(name)


class Journal(object):
    """Tells the supervisor what is running, and knows what it had to stop."""

    def __init__(self, plan):
        # type: (dict[str, Any]) -> None
        self.path = plan["journal"]
        self.stuck = read(plan["stuck"])  # type: dict[str, str]

    def begin(self, name):
        # type: (str) -> None
        append(self.path, [PID(), name])

    def end(self):
        # type: () -> None
        append(self.path, None)
