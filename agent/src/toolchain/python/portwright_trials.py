"""Tries what the tests may not reach, and records each result. It runs on Python 2.7 and 3.

PLAN settings   make the copy's settings readable to pytest
PLAN prepare    do that, and build the project's metadata and extensions
PLAN commands   run the project's other test commands
PLAN sources    compile every file, and import every module
"""

import ast
import importlib
import os
import re
import subprocess
import sys
import traceback
import warnings

import portwright_plan
import portwright_requirements

MYPY = False
if MYPY:
    from typing import Any, Callable, Iterator  # noqa: F401 (used in type comments)


OF_SETUPTOOLS = ("setuptools", "pkg_resources", "distutils")
# The files that only build, test or document the project.
NOT_SHIPPED = re.compile(
    r"(^|/)(tests?|testing|docs?|examples?|scripts?|tools?|benchmarks?|ci)/"
    r"|(^|/)(test[^/]*|[^/]*_tests?|conftest|setup)\.py$"
    r"|^([^/]*(setup|build)[^/]*|versioneer|noxfile|fabfile|tasks)\.py$"
)


class WithoutSetuptools(object):
    """A finder that hides what only the project's developers have installed."""

    def find_spec(self, name, *_):
        # type: (str, *object) -> None
        if name in OF_SETUPTOOLS:
            raise ImportError("No module named '" + name + "'")


class Failed(Exception):
    """Its message is all there is to tell."""


class Trials(object):
    def __init__(self, plan):
        # type: (dict[str, Any]) -> None
        self.plan, self.journal = plan, portwright_plan.Journal(plan)

    def attempt(self, ability, subject, action, *arguments):
        # type: (str, str, Callable[..., object], *object) -> bool
        name = subject if ability == "succeeds" else ability + " " + subject
        failure = self.journal.stuck.get(name)
        self.journal.begin(name)
        try:
            if not failure:
                action(*arguments)
        except Failed as failed:
            failure = failed.args[0]
        except BaseException:
            failure = traceback.format_exc()
        self.journal.end()
        portwright_plan.append(self.plan["trials"], {"ability": ability, "subject": subject, "failure": failure})
        return not failure

    def settings(self):
        # type: () -> None
        """pytest 4 refuses the name that its section of setup.cfg had until 2016."""
        if os.path.isfile("setup.cfg"):
            with open("setup.cfg", "rb") as file:
                text = file.read()
            name = b"[old:pytest]" if b"[tool:pytest]" in text else b"[tool:pytest]"
            if b"[pytest]" in text:
                with open("setup.cfg", "wb") as output:
                    output.write(text.replace(b"[pytest]", name))

    def prepare(self):
        # type: () -> None
        self.settings()
        if not os.path.exists("setup.py"):
            portwright_requirements.write_metadata()
            return
        # Tests may ask for the project's version or entry points, or import its extensions.
        run_setup = [sys.executable, "-m", "portwright_requirements", "--run"]
        subprocess.call(run_setup + ["egg_info"])
        if self.plan["has_extensions"]:
            committed = set(extensions())
            self.attempt("builds", "setup.py", run, run_setup + ["build_ext", "--inplace"])
            for path in set(extensions()) - committed:
                self.attempt("builds", path.partition(".")[0], run, [sys.executable, __file__, "import", path])

    def commands(self):
        # type: () -> None
        for command in self.plan["commands"]:
            self.attempt("succeeds", command, run, ["sh", "-c", command])

    def sources(self):
        # type: () -> None
        warnings.simplefilter("ignore")
        compiled = [path for path in self.plan["sources"] if self.attempt("compiles", path, parse, path)]
        hider = WithoutSetuptools()  # type: Any
        if os.path.exists(os.path.join(sys.prefix, "lacks-setuptools")):
            sys.meta_path.insert(0, hider)
        self.imports([path for path in compiled if not NOT_SHIPPED.search(path)])
        sys.meta_path[:] = [finder for finder in sys.meta_path if finder is not hider]
        portwright_requirements.lend_setuptools()
        self.imports([path for path in compiled if NOT_SHIPPED.search(path)])

    def imports(self, paths):
        # type: (list[str]) -> None
        top = os.getcwd()
        for path in paths:
            self.attempt("finds-imports", path, find_imports, path)
        for path in sorted(set(paths).intersection(self.plan["modules"])):
            self.attempt("imports", path, import_module, path)
            os.chdir(top)


def extensions():
    # type: () -> Iterator[str]
    for folder, _, names in os.walk("."):
        paths = [os.path.relpath(os.path.join(folder, name)) for name in names if name.endswith(".so")]
        for path in paths:
            if not path.startswith(("build/", ".")):
                yield path


def run(words):
    # type: (list[str]) -> None
    child = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    output = child.communicate()[0]
    os.write(1, output)
    if child.returncode:
        raise Failed(output.decode("utf-8", "replace") or "it ended with status " + str(child.returncode))


def parse(path):
    # type: (str) -> Any
    with open(path, "rb") as file:
        source = file.read().replace(b"\r\n", b"\n") + b"\n"
    compile(source, path, "exec", 0, True)
    return ast.parse(source, path)


def plain_imports(node):
    # type: (Any) -> Iterator[str]
    """The top-level names of the absolute imports that are under no condition and in no `try`."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import):
            for alias in child.names:
                yield alias.name.partition(".")[0]
        elif isinstance(child, ast.ImportFrom) and not child.level:
            yield str(child.module).partition(".")[0]
        elif isinstance(child, ast.stmt) and type(child).__name__ not in ("If", "Try", "TryExcept"):
            for name in plain_imports(child):
                yield name


def import_module(path):
    # type: (str) -> None
    """A function that imports from setuptools would fail for every user, whether or not a test calls it."""
    portwright_plan.import_file(path)
    find_imports(path, OF_SETUPTOOLS)


def find_imports(path, only=()):
    # type: (str, tuple[str, ...]) -> None
    folder = os.path.dirname(path)
    module, function = ("importlib.util", "find_spec") if sys.version_info[0] > 2 else ("pkgutil", "find_loader")
    find = getattr(importlib.import_module(module), function)
    for name in plain_imports(parse(path)):
        is_beside = os.path.exists(os.path.join(folder, name + ".py")) or os.path.isdir(os.path.join(folder, name))
        if (not only or name in only) and not (is_beside or name in sys.modules or find(name)):
            raise Failed("ImportError: No module named " + name)


if __name__ == "__main__":
    if sys.argv[1] == "import":
        portwright_plan.import_file(sys.argv[2])
    else:
        trials = Trials(portwright_plan.read(sys.argv[1]))
        stage = getattr(trials, sys.argv[2])
        del sys.argv[1:]
        stage()
        # A module may have started a thread that never ends.
        os._exit(0)
