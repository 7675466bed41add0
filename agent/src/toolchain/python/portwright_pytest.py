"""A pytest plugin that runs every test past any failure, under the supervisor. It runs on Python 2.7 and 3."""

import ast
import atexit
import importlib
import os
import threading

import portwright_plan
import portwright_probes

MYPY = False
if MYPY:
    from typing import Any, Iterator  # noqa: F401 (used in type comments)

pytest = importlib.import_module("pytest")
TESTS_FAILED = 1
# How long a thread that a test left running may keep Python from ending.
LAST_SECONDS = 10


def load_twins():
    # type: () -> None
    """pytest compiles test modules itself, so the twin takes the place of the tree that it is about to rewrite."""
    rewrite = vars(importlib.import_module("_pytest.assertion.rewrite"))
    rewrite_asserts = rewrite["rewrite_asserts"]

    def with_twin(tree, *arguments):
        # type: (ast.Module, *object) -> None
        twin = len(arguments) > 1 and portwright_probes.twin_of(str(arguments[-2]))
        if twin:
            tree.body[:] = ast.parse(twin[1]).body
        rewrite_asserts(tree, *arguments)

    rewrite["rewrite_asserts"] = with_twin


def pytest_load_initial_conftests(early_config, parser, args):
    # type: (Any, Any, list[str]) -> Iterator[None]
    # Taken away, so that a pytest which a test starts is left alone.
    plan = os.environ.pop("PORTWRIGHT_PLAN", None)
    if plan:
        load_twins()
        early_config.pluginmanager.register(Supervised(portwright_plan.read(plan)), "portwright_supervised")
    yield
    if plan and early_config.pluginmanager.has_plugin("portwright_nose"):
        # The project's settings may name options of plugins that it does not list, such as `--pep8`.
        unknown = parser.parse_known_and_unknown_args(args)[1]
        args[:] = [word for word in args if word not in unknown or not word.startswith("--")]
        # The supervisor follows one process.
        args.extend(["-n0"] if early_config.pluginmanager.has_plugin("xdist") else [])


def is_chosen(item, names):
    # type: (Any, list[str]) -> bool
    """Each name is that of a test, a class or a module, as the report spells it."""
    parts = importlib.import_module("_pytest.junitxml").mangle_test_address(item.nodeid)
    own = ".".join(parts).partition("[")[0] + "."
    return any(own.startswith(name + ".") for name in names)


class Supervised(object):
    def __init__(self, plan):
        # type: (dict[str, Any]) -> None
        self.plan, self.journal, self.status = plan, portwright_plan.Journal(plan), 0

    def pytest_sessionstart(self, session):
        # type: (Any) -> None
        session.config.option.maxfail = 0
        session.config.option.continue_on_collection_errors = True

    def end(self, outcome):
        # type: (Any) -> None
        # Only what ends the whole session is raised this far, such as `sys.exit` in a module.
        if outcome.excinfo is None:
            self.journal.end()

    def pytest_make_collect_report(self, collector):
        # type: (Any) -> Any
        reason = self.journal.stuck.get(collector.nodeid)
        if reason:
            collector.collect = lambda: pytest.fail(reason, pytrace=False)
        self.journal.begin(collector.nodeid)
        self.end((yield))

    def pytest_collection_modifyitems(self, items):
        # type: (list[Any]) -> Iterator[None]
        yield
        if self.plan["only"] is not None:
            items[:] = [item for item in items if is_chosen(item, self.plan["only"])]

    def pytest_runtest_protocol(self, item):
        # type: (Any) -> Any
        self.journal.begin(item.nodeid)
        self.end((yield))

    def pytest_runtest_setup(self, item):
        # type: (Any) -> None
        if item.nodeid in self.journal.stuck:
            pytest.fail(self.journal.stuck[item.nodeid], pytrace=False)

    def pytest_sessionfinish(self, session):
        # type: (Any) -> None
        # The report has the failures, and a command after this one must still run.
        if session.exitstatus == TESTS_FAILED and session.testsfailed:
            session.exitstatus = 0
        self.status = int(session.exitstatus)

    def pytest_unconfigure(self):
        # type: () -> None
        def leave():
            # type: () -> None
            atexit._run_exitfuncs()
            os._exit(self.status)

        if any(not thread.daemon for thread in threading.enumerate() if thread is not threading.current_thread()):
            timer = threading.Timer(LAST_SECONDS, leave)
            timer.daemon = True
            timer.start()


# As calls, since a type checker that lacks pytest refuses its decorators.
pytest.hookimpl(hookwrapper=True, tryfirst=True)(pytest_load_initial_conftests)
pytest.hookimpl(hookwrapper=True)(vars(Supervised)["pytest_make_collect_report"])
pytest.hookimpl(hookwrapper=True)(vars(Supervised)["pytest_runtest_protocol"])
pytest.hookimpl(hookwrapper=True)(vars(Supervised)["pytest_collection_modifyitems"])
pytest.hookimpl(tryfirst=True)(vars(Supervised)["pytest_runtest_setup"])
