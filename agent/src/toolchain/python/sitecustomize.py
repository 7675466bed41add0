"""Starts coverage.py and our recorders in every Python that the tests run. It runs on Python 2.7 and 3."""

import os

if os.environ.get("PORTWRIGHT_PROBES"):
    __import__("portwright_probes").install(os.environ["PORTWRIGHT_PROBES"])
if os.environ.get("COVERAGE_PROCESS_START"):
    __import__("coverage").process_startup()
if os.environ.get("PORTWRIGHT_TYPES"):
    __import__("portwright_types").install(os.environ["PORTWRIGHT_TYPES"])
