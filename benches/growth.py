#!/usr/bin/env python3
"""Grows one file tenfold in each of many ways, and prints what that does to the cost of a rewrite.

The exit status is 1 if any way costs more than 15 times the processor time or the memory.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from run import ROOT, Bench, Cost

LIMIT = 15
SECONDS = 120


@dataclass(frozen=True)
class Growth:
    """A file of `head`, then `unit` some number of times with `#` for its count, then `tail`."""

    name: str
    path: str
    head: str
    unit: str
    tail: str = ""
    count: int = 2000

    def text(self, factor: int) -> str:
        units = (self.unit.replace("#", str(number)) for number in range(self.count * factor))
        return self.head + "".join(units) + self.tail


PACKS = {
    ".py": ["--pack", "python3", "--from", "2"],
    ".js": ["--pack", "node22"],
    ".java": ["--pack", "java17", "--pack", "junit5", "--style"],
    ".gradle": ["--pack", "java17"],
}
UTIL = 'const util = require("util");\n'
JUNIT = "import static org.junit.Assert.*;\nimport org.junit.*;\n\npublic class ATest {\n"
GROWTHS = [
    Growth("Python: divisions of one variable", "a.py", "x = 1\n", "x = x / 2\n", count=500),
    Growth("Python: reassignments", "a.py", "", "x = #\nprint x / 2\n", count=600),
    Growth("Python: a table", "a.py", "D = {\n", '    u"k#": ur"v",\n', "}\n"),
    Growth("Python: an `elif` chain", "a.py", "if x:\n    pass\n", "elif d.has_key(#):\n    print #\n", count=500),
    Growth("Python: functions", "a.py", "import urllib2\n", "def f#(a):\n    print urllib2.quote(a), len(a) / 2\n"),
    Growth("Python: methods", "a.py", "class A:\n", "    def f#(self):\n        return self.d.keys()[#]\n"),
    Growth("JavaScript: functions", "a.js", UTIL, "function f#(a) { return util.isArray(a); }\n"),
    Growth("JavaScript: one function", "a.js", "function f(a) {\n", "  const b# = new Buffer(a);\n", "}\n"),
    Growth("JavaScript: a table", "a.js", UTIL + "module.exports = {\n", "  k#: util.isString(x),\n", "};\n"),
    Growth("JavaScript: reassignments", "a.js", "let x;\n", "x = #; process.exitCode = x / 2;\n"),
    Growth("JavaScript: imports", "a.js", "", 'const fs# = require("fs");\nfs#.rmdirSync(a, { recursive: true });\n'),
    Growth("Java: methods", "A.java", "class A {\n", "    Object f#(int a) { return new Integer(a); }\n", "}\n"),
    Growth("Java: fields", "A.java", "class A {\n", "    Object f# = new sun.misc.BASE64Encoder().encode(b);\n", "}\n"),
    Growth("Java: one method", "A.java", "class A { void f(int a) {\n", "    Long b# = new Long(a);\n", "} }\n"),
    Growth("Java: tests", "ATest.java", JUNIT, '    @Test public void t#() { assertEquals("m", #, 1); }\n', "}\n"),
    Growth(
        "Java: inner classes", "A.java", "class A {\n", "    class B# extends Thread { Long b = new Long(1); }\n", "}\n"
    ),
    Growth("Gradle: dependencies", "build.gradle", "dependencies {\n", "    compile 'a:b#:1'\n", "}\n"),
    Growth("Gradle: blocks", "build.gradle", "apply plugin: 'java'\n", "task t#(type: Test) {\n    a = 1\n}\n"),
]


def cost_of(bench: Bench, growth: Growth, factor: int) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, growth.path)
        file.write_text(growth.text(factor))
        command = ["timeout", str(SECONDS), str(bench.portwright), "rewrite", "--jobs", "1", *PACKS[file.suffix]]
        return bench.compare((command, file.parent))[0]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=[""], help="only the ways that start so, such as Java:")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--bin", type=Path, help="the binary to time; by default a release build of this checkout")
    args = parser.parse_args()
    if not args.bin:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    binary = args.bin or Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"), "release/portwright")
    bench = Bench(binary.resolve(), Path(), Path(), args.rounds)
    print("| What grows | From | CPU | CPU, tenfold | Ratio, CPU | Ratio, memory |\n|---|--:|--:|--:|--:|--:|")
    worst = 0.0
    for growth in GROWTHS:
        if growth.name.startswith(tuple(args.names)):
            small, large = (cost_of(bench, growth, factor) for factor in (1, 10))
            time, memory = large.cpu / small.cpu, large.megabytes / small.megabytes
            cells = f"{growth.count:,} | {small.cpu:.2f} s | {large.cpu:.2f} s | {time:.1f} | {memory:.1f}"
            print(f"| {growth.name} | {cells} |", flush=True)
            worst = max(worst, time, memory)
    return int(worst > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
