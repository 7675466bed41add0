"""Lists what left the standard library from Python 2.7 to the Python that runs this.

    python3.12 scripts/python_library.py PYTHON27 [--check]

It writes rules/python3/library/removed.txt, and fails if a target in replacements.txt does not exist.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "rules/python3/library"
HEADER = "# Written by scripts/python_library.py: the modules and names that Python 2.7 has and 3.12 lacks.\n"

# Runs on both versions. For each module that it is given, or else for all of the library's, it prints the public
# names, each with the module that it is, if it is one. A module that exists but cannot be loaded here has null.
PROBE = r"""
import json, os, pkgutil, sys, types, warnings
warnings.simplefilter("ignore")
SKIPPED = ("test", "tests", "idlelib", "lib2to3", "antigravity", "this", "user", "encodings", "ensurepip")

def walk(paths, prefix):
    for _, name, is_package in pkgutil.iter_modules(paths):
        if name not in SKIPPED and (not name.startswith("_") or name == "__builtin__"):
            yield prefix + name
            if is_package:
                for inner in walk([os.path.join(path, name) for path in paths], prefix + name + "."):
                    yield inner

def names(module):
    try:
        __import__(module)
    except Exception as error:
        missing = getattr(error, "name", None) or ""
        return False if (module + ".").startswith(missing + ".") and missing else None
    loaded = sys.modules[module]
    # A deprecated name may be served by the module's __getattr__.
    members = [(name, getattr(loaded, name)) for name in dir(loaded) + asked.get(module, []) if hasattr(loaded, name)]
    return dict((name, value.__name__ if isinstance(value, types.ModuleType) else "") for name, value in members)

library = [path for path in sys.path if path.startswith(sys.prefix)]
builtin = [name for name in sys.builtin_module_names if name == "__builtin__" or not name.startswith("_")]
asked = json.load(sys.stdin)
wanted = list(asked) or builtin + list(walk(library, "")) + ["os.path"] + sys.argv[2:]
with open(sys.argv[1], "w") as out:
    json.dump(dict((module, names(module)) for module in wanted), out)
"""

# Their constants depend on the system that the interpreter was built on.
SYSTEM_MODULES = {"errno", "fcntl", "locale", "mmap", "os", "posix", "resource", "select", "signal", "socket"}
SYSTEM_MODULES |= {"ssl", "syslog", "termios", "tty", "curses", "ossaudiodev"}
# These exist on 3.12, but not on every system, or only at times.
CONDITIONAL = {"winreg", "dbm.gnu", "nis", "test.support", "sys.last_type", "sys.last_value", "sys.last_traceback"}

Module = dict[str, str] | bool | None


def probe(python: str, modules: dict[str, list[str]], extra: list[str]) -> dict[str, Module]:
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "names.json")
        command = [python, "-B", "-E", "-S", "-c", PROBE, str(out), *extra]
        subprocess.run(command, input=json.dumps(modules), text=True, cwd=folder, check=True, capture_output=True)
        found: dict[str, Module] = json.loads(out.read_text())
        return found


def replacements() -> tuple[dict[str, list[str]], set[str]]:
    """The targets of each old name, and every name of Python 3 that the file mentions."""
    targets: dict[str, list[str]] = {}
    mentioned: set[str] = set()
    for line in (FOLDER / "replacements.txt").read_text().splitlines():
        if found := re.fullmatch(r"(?:module )?([\w.]+)(\(.*\))? [=~]> (.*?)(?: # .*)?", line):
            old, call, new = found.groups()
            if new.startswith(("helper ", "rule ")):
                continue
            names = re.findall(r"\{\{(.*?)\}\}", new) if new[0] in "`!" else new.split()
            mentioned.update(name.replace("#", ".") for name in names)
            if not call and new[0] not in "`!":
                targets[old] = names
    return targets, mentioned


def exists(name: str, new: dict[str, Module]) -> bool:
    if name in CONDITIONAL or name.startswith("setuptools.") or new.get(name, False) is not False:
        return True
    if name.startswith("builtins.str."):
        return hasattr(str, name.removeprefix("builtins.str."))
    module, _, member = name.rpartition(".")
    members = new.get(module, False)
    return members is None or (isinstance(members, dict) and member in members)


def differences(old: dict[str, Module], new: dict[str, Module], targets: dict[str, list[str]]) -> list[str]:
    lines = []
    for module, members in sorted(old.items()):
        homes = targets.get(module, [module])
        if not any(exists(home, new) for home in homes):
            package = module.rpartition(".")[0]
            lines += [module] if not package or exists(package, new) else []
            continue
        gone = []
        for name, inner in sorted(members.items()) if isinstance(members, dict) else []:
            is_constant = module in SYSTEM_MODULES and name[0].isupper() and name.upper() == name
            if name.startswith("_") or is_constant or f"{module}.{name}" in old:
                continue
            home = next((home for home in homes if exists(f"{home}.{name}", new) or home in CONDITIONAL), None)
            moved = targets.get(inner, [inner])
            if inner and (home is None or len(homes) > 1) and len(moved) == 1 and exists(moved[0], new):
                lines.append(f"module {module}.{name} => {'os.path' if inner == 'posixpath' else moved[0]}")
            elif home is None:
                gone.append(name)
            elif home != homes[0]:
                lines.append(f"{module}.{name} => {home}.{name}")
        lines += [f"{module}: {' '.join(gone)}"] if gone else []
    return lines


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("python27")
    parser.add_argument("--check", action="store_true", help="fail if removed.txt is stale, and write nothing")
    arguments = parser.parse_args()
    targets, mentioned = replacements()
    old = probe(arguments.python27, {}, [name for name in targets if re.fullmatch(r"email\.\w+", name)])
    inner = {name for members in old.values() if isinstance(members, dict) for name in members.values() if name}
    modules = {*old, *inner, *mentioned, *(name.rpartition(".")[0] for name in mentioned)} - {"", "__main__"}
    known = {module: list(members) for module, members in old.items() if isinstance(members, dict)}
    new = probe(sys.executable, {name: known.get(name, []) for name in sorted(modules - CONDITIONAL)}, [])
    if missing := sorted(name for name in mentioned if not exists(name, new)):
        print(f"replacements.txt names what Python 3 lacks: {', '.join(missing)}", file=sys.stderr)
        return 1
    text = HEADER + "".join(f"{line}\n" for line in differences(old, new, targets))
    if not arguments.check:
        (FOLDER / "removed.txt").write_text(text)
    elif (FOLDER / "removed.txt").read_text() != text:
        print("removed.txt is stale; run this without --check", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
