"""Starts coverage.py and our recorders in every Python that the tests run. It runs on Python 2.7 and 3."""

import os

# Old tests call these if they find coverage.py, which lost them in version 4. It is only there because we measure.
REMOVED_FROM_COVERAGE = ("annotate", "erase", "exclude", "report", "start", "stop", "use_cache")

if os.environ.get("PORTWRIGHT_PROBES"):
    __import__("portwright_probes").install(os.environ["PORTWRIGHT_PROBES"])
if os.environ.get("COVERAGE_PROCESS_START"):
    coverage = __import__("coverage")
    coverage.process_startup()
    for name in REMOVED_FROM_COVERAGE:
        # Two of these names are also modules of the package, which it imports by their full names.
        vars(coverage)[name] = lambda *_, **__: None
if os.environ.get("PORTWRIGHT_TYPES"):
    __import__("portwright_types").install(os.environ["PORTWRIGHT_TYPES"])
