"""Lists a project's requirements without installing the project, whose copy would hide the code under test.

    REQUIRED LISTED OPTIONAL           write the three lists to these files
    --run COMMAND...                   run setup.py with setuptools, as pip does
    --failed ABILITY REQUIREMENT LOG   print the record of a requirement that did not install

It runs on Python 2.7 and 3.
"""

import glob
import importlib
import json
import os
import re
import site
import sys
import traceback
import types

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401 (used in type comments)

TEST_EXTRAS = ("test", "tests", "testing", "dev")
TEST_LISTS = ("*requirements*test*.txt", "*test*requirements*.txt", "*requirements*dev*.txt", "dev*requirements*.txt")
NESTED_TEST_LISTS = ("requirements/*test*.txt", "requirements/dev*.txt", "test*/requirements*.txt")
# Tests often import these though no list names them. Each has its package on 2.7, and on 3.
TEST_LIBRARIES = {"nose": ("nose", "pynose"), "mock": ("mock", "mock"), "unittest2": ("unittest2", "")}
# We bring these, in versions that work together.
TOOLS = re.compile(
    r"(?i)(pytest|pytest-cov|py|coverage|pyflakes|ruff|distribute|pip%s)\s*($|[<>=!~;\[])"
    % ("|setuptools" if sys.version_info < (3, 12) else "")
)


def lend_setuptools():
    # type: () -> None
    """Where the environment has none, ours is in a folder of its own."""
    folder = os.path.join(sys.prefix, "for-setup")
    if os.path.isdir(folder):
        site.addsitedir(folder)


def run_setup(arguments):
    # type: (list[str]) -> None
    lend_setuptools()
    importlib.import_module("setuptools")
    # These would download a setuptools of their own.
    for name in ("ez_setup", "distribute_setup"):
        sys.modules[name] = types.ModuleType(name)
        vars(sys.modules[name])["use_setuptools"] = lambda *_, **__: None
    sys.argv[:] = ["setup.py"]
    sys.argv.extend(arguments)
    with open("setup.py", "rb") as file:
        source = file.read().replace(b"\r\n", b"\n") + b"\n"
    eval(compile(source, "setup.py", "exec"), {"__name__": "__main__", "__file__": "setup.py"})


def pyproject():
    # type: () -> dict[str, Any]
    if not os.path.exists("pyproject.toml") or sys.version_info[0] == 2:
        return {}
    with open("pyproject.toml", "rb") as file:
        return dict(importlib.import_module("tomllib" if sys.version_info >= (3, 11) else "tomli").load(file))


def write_metadata():
    # type: () -> None
    """Gives a project without setup.py the name, version and entry points that it has when it is installed."""
    settings = pyproject()
    project = dict(settings.get("tool", {}).get("poetry", {}), **settings.get("project", {}))
    folder = re.sub(r"\W+", "_", project.get("name", "")) + ".egg-info"
    if "name" not in project or os.path.exists(folder):
        return
    os.mkdir(folder)
    with open(os.path.join(folder, "PKG-INFO"), "w") as file:
        file.write(
            "Metadata-Version: 2.1\nName: %s\nVersion: %s\n" % (project["name"], project.get("version", "0.0.0"))
        )
    groups = dict(project.get("entry-points", project.get("plugins", {})), console_scripts=project.get("scripts", {}))
    with open(os.path.join(folder, "entry_points.txt"), "w") as file:
        for group, entries in groups.items():
            file.write("[%s]\n" % group + "".join("%s = %s\n" % entry for entry in entries.items()))


def declared():
    # type: () -> dict[str, object]
    """The arguments that setup.py gives to setup(), or their like from pyproject.toml, over those of setup.cfg."""
    found = {}  # type: dict[str, object]
    if os.path.exists("setup.cfg"):
        parser = importlib.import_module(
            "configparser" if sys.version_info[0] > 2 else "ConfigParser"
        ).RawConfigParser()
        parser.read("setup.cfg")
        if parser.has_section("options"):
            found.update(parser.items("options"))
        if parser.has_section("options.extras_require"):
            found["extras_require"] = dict(parser.items("options.extras_require"))
    project = pyproject().get("project", {})
    names = {"dependencies": "install_requires", "optional-dependencies": "extras_require"}
    found.update((names[key], project[key]) for key in names if key in project)
    if os.path.exists("setup.py"):
        lend_setuptools()
        for module in ("setuptools", "distutils.core"):
            vars(importlib.import_module(module))["setup"] = found.update
        try:
            run_setup(["egg_info"])
        except Exception:
            # One that fails in the base may fail in the branch too. One that worked must go on working.
            mark = os.environ.get("BROKEN_SETUP")
            if not mark:
                raise
            traceback.print_exc()
            open(mark, "w").close()
    return found


def is_ours(requirement):
    # type: (str) -> bool
    """Whether our release of it is used. It is not where the branch upgrades that very tool."""
    tool = TOOLS.match(requirement)
    return tool is not None and tool.group(1).lower() not in os.environ.get("UPGRADED_TOOLS", "").split()


def lines(value):
    # type: (object) -> list[str]
    if isinstance(value, (list, tuple, set)):
        return [line for each in value for line in lines(each)]
    joined = re.sub(r"\\\r?\n", " ", str(value or ""))
    stripped = (re.sub(r"(^|\s)#.*|\s--hash\S+", "", line).strip() for line in joined.splitlines())
    return [line for line in stripped if line and not is_ours(line)]


def listed_in(path, seen):
    # type: (str, set[str]) -> list[str]
    if os.path.normpath(path) in seen or not os.path.isfile(path):
        return []
    seen.add(os.path.normpath(path))
    with open(path, "rb") as file:
        data = file.read()
    text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace")
    found = []
    for line in lines(text.encode("ascii", "ignore").decode("ascii")):
        included = re.match(r"(?:-r|--requirement)[\s=]*(\S+)", line)
        if included:
            found.extend(listed_in(os.path.join(os.path.dirname(path), included.group(1)), seen))
        elif not re.match(r"(-e\s*)?\.(\[.*\])?$|-c", line):
            found.append(line)
    return found


def of_tox():
    # type: () -> list[str]
    if not os.path.isfile("tox.ini"):
        return []
    with open("tox.ini", "rb") as file:
        text = file.read().decode("ascii", "ignore").replace("\r\n", "\n")
    section = re.search(r"(?ms)^\[testenv\]$(?:(?!^\[).)*?^deps\s*=([^\n]*(?:\n[ \t]+[^\n]*)*)", text)
    return [line for line in lines(section and section.group(1)) if not re.search(r"[:{]|^-", line)]


def undeclared(declared_lines):
    # type: (list[str]) -> list[str]
    """The packages of the test libraries that the project imports, and neither holds nor requires."""
    imported = set()  # type: set[str]
    for folder, _, names in os.walk("."):
        for path in [os.path.join(folder, name) for name in names if name.endswith(".py")]:
            if os.path.isfile(path):
                with open(path, "rb") as file:
                    imported.update(re.findall(r"(?m)^\s*(?:from|import)\s+(\w+)", file.read().decode("latin-1")))
    required = {re.split(r"[^\w.-]", line)[0].lower() for line in declared_lines}
    return [
        packages[sys.version_info[0] > 2]
        for module, packages in TEST_LIBRARIES.items()
        if module in imported and not required.intersection(packages) and not os.path.isdir(module)
    ]


def print_failure(ability, requirement, log):
    # type: (str, str, str) -> None
    """It goes by its name alone, since a branch may ask for another version."""
    name = re.match(r"([\w.-]+)\s*(?:$|[<>=!~;@\[])", requirement)
    with open(log, "rb") as file:
        failure = file.read().decode("utf-8", "replace")
    subject = name.group(1).lower() if name else requirement
    sys.stdout.write(json.dumps({"ability": ability, "subject": subject, "failure": failure}) + "\n")


def main(required_file, listed_file, optional_file):
    # type: (str, str, str) -> None
    arguments = declared()
    seen = set()  # type: set[str]
    required = lines(arguments.get("install_requires"))
    optional = lines(arguments.get("tests_require")) + of_tox()
    # Beside a setup.py, the tests may well run without a part of this list.
    listed = []  # type: list[str]
    of_manager = lines(os.environ.get("MANAGER_REQUIRES"))
    optional.extend(lines(os.environ.get("MANAGER_OFFERS")))
    (listed if "install_requires" in arguments else required).extend(of_manager)
    (listed if arguments or of_manager else required).extend(listed_in("requirements.txt", seen))
    extras = arguments.get("extras_require")
    for name, wanted in extras.items() if isinstance(extras, dict) else ():
        if name in TEST_EXTRAS:
            optional.extend(lines(wanted))
        elif name.startswith(":"):
            required.extend(line + "; " + name[1:] for line in lines(wanted))
    for pattern in TEST_LISTS + NESTED_TEST_LISTS:
        for path in sorted(glob.glob(pattern)):
            optional.extend(listed_in(path, seen))
    optional.extend(lines(undeclared(required + listed + optional)))
    for path, wanted in ((required_file, required), (listed_file, listed), (optional_file, optional)):
        with open(path, "w") as file:
            file.writelines(line + "\n" for line in sorted(set(wanted)))


if __name__ == "__main__":
    if sys.argv[1] == "--run":
        run_setup(sys.argv[2:])
    elif sys.argv[1] == "--failed":
        print_failure(*sys.argv[2:])
    else:
        main(*sys.argv[1:])
