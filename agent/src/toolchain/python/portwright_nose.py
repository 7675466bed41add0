"""A pytest plugin that also runs what nose, unittest and the project's other commands do. It runs on Python 2.7 and 3.

That is each case of a generator test, and each test of a suite that a function such as `load_tests` builds.
"""

import collections
import fnmatch
import importlib
import inspect
import os
import re
import traceback
import unittest

import portwright_plan

MYPY = False
if MYPY:
    from typing import Any, Iterator  # noqa: F401 (used in type comments)

pytest = importlib.import_module("pytest")
PLAN = portwright_plan.read(os.environ["PORTWRIGHT_PLAN"])
# What Python 2 and 3 spell differently in the same value.
SPELLING = re.compile(r"\b[ub](?=['\"])|(?<=\d)L\b")
PLAIN_TYPES = ("str", "unicode", "bytes", "int", "long", "float", "bool")
LONGEST_CASE = 100


def pytest_configure(config):
    # type: (Any) -> None
    """Adds the paths that the project's commands name, unless pytest goes there anyway."""
    for path in PLAN["paths"]:
        is_below = any(not os.path.relpath(path, start).startswith("..") for start in config.args)
        is_named = any(fnmatch.fnmatch(os.path.basename(path), name) for name in config.getini("python_files"))
        if not is_below or (os.path.isfile(path) and not is_named):
            config.args.append(path)
    config.option.ignore = (config.option.ignore or []) + [os.path.abspath(path) for path in PLAN["ignored"]]


def is_generator(item):
    # type: (Any) -> bool
    return inspect.isgeneratorfunction(getattr(item, "function", None))


def pytest_collection_modifyitems(session, items):
    # type: (Any, list[Any]) -> None
    if PLAN["paths"]:
        # pytest collects a file twice if it is named and also found.
        items[:] = collections.OrderedDict((item.nodeid, item) for item in items).values()
    for item in filter(is_generator, items):
        item.own_markers[:] = [mark for mark in item.own_markers if "yield tests" not in mark.kwargs.get("reason", "")]
    known = {(name_of(item.cls), item.name) for item in items if getattr(item, "cls", None)}
    journal = portwright_plan.Journal(PLAN)
    for path, function in PLAN["suites"]:
        name = path + "::" + function
        journal.begin(name)
        try:
            if name in journal.stuck:
                raise RuntimeError(journal.stuck[name])
            items.extend(suite_items(session, path, cases_of(suite_of(path, function)), known))
        except (Exception, SystemExit):
            # As a module that cannot be loaded, so that its tests are not new ones once it can.
            record({"class": "", "method": path[: -len(".py")].replace("/", ".")}, "failed")
        journal.end()


def name_of(kind):
    # type: (type) -> str
    """A module can be loaded under two names."""
    return kind.__module__.rpartition(".")[2] + "." + kind.__name__


def suite_of(path, function):
    # type: (str, str) -> Any
    module = portwright_plan.import_file(path)
    build = getattr(module, function)
    if function != "load_tests":
        return build()
    loader = unittest.TestLoader()
    kinds = [kind for kind in vars(module).values() if isinstance(kind, type) and issubclass(kind, unittest.TestCase)]
    return build(loader, unittest.TestSuite(map(loader.loadTestsFromTestCase, kinds)), "test*.py")


def cases_of(suite):
    # type: (Any) -> list[Any]
    if hasattr(suite, "__iter__"):
        return [case for part in suite for case in cases_of(part)]
    return [suite] if hasattr(suite, "id") else []


def suite_items(session, path, cases, known):
    # type: (Any, str, list[Any], set[tuple[str, str]]) -> Iterator[Any]
    """Leaves out what pytest has found itself, unless the suite has it several times, each with its own parameters."""
    counts, seen = collections.Counter(case.id() for case in cases), collections.Counter()  # type: Any, Any
    for case in cases:
        kind, method = name_of(type(case)), getattr(case, "_testMethodName", "")
        if counts[case.id()] > 1 or (kind, method) not in known:
            number = "[" + str(seen[case.id()]) + "]" if counts[case.id()] > 1 else ""
            seen[case.id()] += 1
            options = {"name": case.id() + number, "parent": session, "nodeid": path + "::" + case.id() + number}
            item = getattr(SuiteItem, "from_parent", SuiteItem)(**options)
            item.case = case
            yield item


class SuiteItem(pytest.Item):  # type: ignore[name-defined, misc]
    def runtest(self):
        # type: () -> None
        result = unittest.TestResult()
        unittest.TestSuite([self.case]).run(result)
        for _, failure in result.errors + result.failures:
            pytest.fail(failure, pytrace=False)
        for _, reason in result.skipped:
            pytest.skip(reason)

    def reportinfo(self):
        # type: () -> tuple[object, int, str]
        return self.fspath, 0, self.name


def record(test, verdict):
    # type: (dict[str, str], str) -> None
    failure = traceback.format_exc() if verdict == "failed" else ""
    portwright_plan.append(PLAN["cases"], dict(test, verdict=verdict, failure=failure))


def pytest_sessionstart():
    # type: () -> None
    open(PLAN["cases"], "w").close()


def pytest_pyfunc_call(pyfuncitem):
    # type: (Any) -> bool | None
    if not is_generator(pyfuncitem):
        return None
    names = importlib.import_module("_pytest.junitxml").mangle_test_address(pyfuncitem.nodeid)
    for case in pyfuncitem.obj():
        function, arguments = (case[0], case[1:]) if isinstance(case, (tuple, list)) else (case, ())
        test = {"class": ".".join(names[:-1]), "method": names[-1], "case": "[" + shown(arguments) + "]"}
        try:
            getattr(function, "setup", tuple)()
            try:
                function(*arguments)
            finally:
                getattr(function, "teardown", tuple)()
            record(test, "passed")
        except (unittest.SkipTest, pytest.skip.Exception):
            record(test, "skipped")
        except (Exception, pytest.fail.Exception):
            record(test, "failed")
    return True


def shown(arguments):
    # type: (Any) -> str
    """Only plain values are shown, since the `repr` of another would run the project's code."""
    words = [repr(value) if type(value).__name__ in PLAIN_TYPES else "_" for value in arguments]
    return SPELLING.sub("", ", ".join(words))[:LONGEST_CASE]
