"""Lists what left the standard library from one Python 3 to the next, by comparing the interpreters.

    python3 scripts/python_removals.py PYTHON3.6 PYTHON3.7 ... [--check]

Give one for each minor version, from the oldest. It writes rules/python3/library/removed3.txt.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from python_library import FOLDER, SYSTEM_MODULES

HEADER = """\
# Written by scripts/python_removals.py: what left Python 3's library, after the first version that lacks it.
# A line has a module, a module's names, the methods of a `class`, or the keywords of a `call`.
"""

# Runs on every version. It is given the names that earlier versions had, since a module's __getattr__ may serve one
# that dir() hides. A module that exists but cannot be loaded here has null.
PROBE = r"""
import enum, inspect, json, os, pkgutil, sys, types, warnings
warnings.simplefilter("ignore")
SKIPPED = ("test", "tests", "idlelib", "antigravity", "this", "ensurepip", "turtledemo", "sitecustomize")
SKIPPED += ("fixes", "xxlimited", "xxlimited_35", "xxsubtype", "pydoc_data")

def walk(paths, prefix):
    for _, name, is_package in pkgutil.iter_modules(paths):
        if name not in SKIPPED and not name.startswith("_") and prefix != "encodings.":
            yield prefix + name
            if is_package:
                yield from walk([os.path.join(path, name) for path in paths], prefix + name + ".")

def keywords(value):
    try:
        parameters = inspect.signature(value).parameters.values()
    except Exception:
        return None
    if any(each.kind == each.VAR_KEYWORD for each in parameters):
        return None
    named = [each for each in parameters if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)]
    return [each.name for each in named]

def describe(module, name, value):
    home = str(getattr(value, "__module__", None) or module.__name__).lstrip("_")
    is_own = home.split(".")[0] == module.__name__.split(".")[0] and not isinstance(value, types.ModuleType)
    # What an enumeration shows of itself changes with each version, and an attribute may move to the instance.
    is_enum = isinstance(value, enum.EnumMeta)
    members = dir(value) if isinstance(value, type) and not is_enum else None
    return {
        "public": name in getattr(module, "__all__", ()) or is_own or module.__name__ + "." + name in sys.modules,
        "members": members,
        "methods": [each for each in members or () if inspect.isroutine(getattr(value, each, None))],
        "keywords": keywords(value) if callable(value) and not is_enum else None,
    }

def names(name):
    # It adds methods to the classes of other modules.
    if name == "tkinter.tix":
        return None
    try:
        __import__(name)
    except Exception:
        return None
    module = sys.modules[name]
    found = [each for each in dir(module) + asked.get(name, []) if not each.startswith("_") and hasattr(module, each)]
    return {each: describe(module, each, getattr(module, each)) for each in found}

asked = json.load(sys.stdin)
library = [path for path in sys.path if path.startswith(sys.prefix)]
builtin = [name for name in sys.builtin_module_names if name not in SKIPPED and not name.startswith("_")]
modules = {name: names(name) for name in builtin + list(walk(library, "")) + ["os.path", "collections.abc"]}
with open(sys.argv[1], "w") as out:
    json.dump({"version": "%d.%d" % sys.version_info[:2], "modules": modules}, out)
"""

# A build may lack these, so the interpreters cannot tell when they left. PEP 594 does.
OPTIONAL = {"msilib": "3.13", "nis": "3.13", "ossaudiodev": "3.13"}
# What these hold depends on the system and on the libraries that the interpreter was built with.
BY_BUILD = (
    "os",
    "posix",
    "readline",
    "curses",
    "select",
    "hashlib",
    "dbm.gnu",
    "dbm.ndbm",
    "pyexpat",
    "encodings",
    "signal",
)

Modules = dict[str, dict[str, dict[str, Any]] | None]


def probe(python: str, earlier: list[tuple[str, Modules]]) -> tuple[str, Modules]:
    asked: dict[str, set[str]] = defaultdict(set)
    for _, modules in earlier:
        for module, names in modules.items():
            asked[module].update(names or ())
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "names.json")
        given = json.dumps({module: sorted(names) for module, names in asked.items()})
        command = [python, "-B", "-E", "-S", "-c", PROBE, str(out)]
        subprocess.run(command, input=given, text=True, cwd=folder, check=True, capture_output=True)
        found = json.loads(out.read_text())
        return found["version"], found["modules"]


def lost(old: Modules, new: Modules) -> set[tuple[str, str]]:
    """Each as the start of its line, and its name in that line."""
    found = set()
    for module, names in old.items():
        package = module.rpartition(".")[0]
        if module not in new and module not in OPTIONAL and (not package or package in new):
            found.add((module, ""))
        later = new.get(module)
        if names is None or later is None:
            continue
        for name, was in names.items():
            is_constant = module in SYSTEM_MODULES and name.upper() == name
            if not was["public"] or is_constant or f"{module}.{name}" in old:
                continue
            if name not in later:
                found.update([] if module in BY_BUILD else [(module, name)])
                continue
            for kind, before, after in (("class", "methods", "members"), ("call", "keywords", "keywords")):
                if was[before] is not None and later[name][after] is not None:
                    gone = set(was[before]) - set(later[name][after])
                    found.update((f"{kind} {module}.{name}", each) for each in gone if not each.startswith("_"))
    return found


def table(versions: list[tuple[str, Modules]]) -> str:
    lines: dict[tuple[str, str], list[str]] = defaultdict(list)
    seen: set[tuple[str, str]] = set()
    for at, (version, modules) in enumerate(versions):
        gone = set().union(*(lost(old, modules) for _, old in versions[:at]))
        gone.update((module, "") for module, left in OPTIONAL.items() if left == version)
        came_back = set().union(*(lost(later, modules) for _, later in versions[at + 1 :]))
        for start, name in sorted(gone - seen - came_back):
            lines[version, start].append(name)
        seen |= gone
    rows = (f"{version} {start}: {' '.join(names)}".removesuffix(": ") for (version, start), names in lines.items())
    return HEADER + "".join(f"{row}\n" for row in rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pythons", nargs="+")
    parser.add_argument("--check", action="store_true", help="fail if removed3.txt is stale, and write nothing")
    arguments = parser.parse_args()
    versions: list[tuple[str, Modules]] = []
    for python in arguments.pythons:
        versions.append(probe(python, versions))
    text, file = table(versions), FOLDER / "removed3.txt"
    if not arguments.check:
        file.write_text(text)
    elif file.read_text() != text:
        print("removed3.txt is stale; run this without --check", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
