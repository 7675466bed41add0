#!/usr/bin/env python3
"""Times Portwright against its peers, and prints the ratios as a Markdown table.

Inputs and peers come from package registries on the first run, through scripts/install.
Each figure is the median of its rounds, in which ours and the peer take turns.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FIRST_RELEASE = "6d1bb8e"
Command = Sequence[str | Path]
Row = tuple[str, str, str, str]


@dataclass(frozen=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.cpu:.3g} s CPU, {self.wall:.3g} s wall, {self.megabytes:.0f} MB"


@dataclass(frozen=True)
class Bench:
    portwright: Path
    tools: Path
    scratch: Path
    rounds: int

    @property
    def ast_grep(self) -> Path:
        return self.tools / "peers/bin/ast-grep"

    def corpus(self, language: str) -> Path:
        """The JDK 8 sources, the Python 2.7 library or Django, as a project of its own."""
        folder = self.scratch / language
        if not folder.exists():
            if language == "java":
                with zipfile.ZipFile(self.tools / "jdk8/src.zip") as sources:
                    sources.extractall(folder)
            elif language == "django":
                (package,) = self.tools.glob("django/lib/python*/site-packages/django")
                shutil.copytree(package, folder / "django", ignore=shutil.ignore_patterns("*.pyc"))
            else:
                not_source = shutil.ignore_patterns("site-packages", "*.pyc", "*.pyo", "*.so", "*.a", "*.exe")
                shutil.copytree(self.tools / "py27/lib/python2.7", folder, ignore=not_source)
        return folder

    def tenfold(self, language: str) -> Path:
        folder = self.scratch / f"{language}-tenfold"
        if not folder.exists():
            for number in range(10):
                shutil.copytree(self.corpus(language), folder / str(number), copy_function=os.link)
        return folder

    def measure(self, command: Command, folder: Path, writes: bool) -> Cost:
        if writes:
            copy = self.scratch / "copy"
            shutil.rmtree(copy, ignore_errors=True)
            folder = shutil.copytree(folder, copy)
        with tempfile.TemporaryFile() as errors:
            began = time.time()
            start = time.perf_counter()
            quiet = subprocess.DEVNULL
            process = subprocess.Popen(command, cwd=folder, stdin=quiet, stdout=quiet, stderr=errors)
            _, status, usage = os.wait4(process.pid, 0)
            wall = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            # 1 means that something was found or skipped, but a crash can end so too.
            is_idle = writes and not any(file.stat().st_mtime >= began for file in folder.rglob("*.*"))
            if process.returncode not in (0, 1) or is_idle:
                errors.seek(0)
                sys.exit(f"{command[0]} failed:\n{errors.read().decode(errors='replace')[-2000:]}")
        return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024)

    def compare(self, *runs: tuple[Command, Path], writes: bool = False, rounds: int = 0) -> list[Cost]:
        turns = [[self.measure(*run, writes) for run in runs] for _ in range(rounds or self.rounds)]
        return [
            Cost(
                statistics.median(cost.cpu for cost in costs),
                statistics.median(cost.wall for cost in costs),
                max(cost.megabytes for cost in costs),
            )
            for costs in zip(*turns, strict=True)
        ]

    def scan_rounds(self, language: str) -> int:
        """The python scan is so short that a moment's load decides a round."""
        return self.rounds * (5 if language == "python" else 1)

    def scans(self, language: str) -> tuple[Command, Command]:
        ours: Command = [self.portwright, "scan", "--no-cache", "--rules", yardstick(language), "--format", "json"]
        return ours, [self.ast_grep, "scan", "--rule", yardstick(language), "--json=stream"]


def yardstick(language: str) -> Path:
    return ROOT / "benches/yardstick" / f"{language}.yml"


def row(name: str, ours: Cost, other: Cost) -> Row:
    return name, str(ours), str(other), f"{ours.cpu / other.cpu:.3g} CPU, {ours.wall / other.wall:.3g} wall"


def is_utf8(path: Path) -> bool:
    return path.read_bytes().decode(errors="ignore").encode() == path.read_bytes()


def parity(bench: Bench) -> Iterator[Row]:
    for language in ("java", "python"):
        folder = bench.corpus(language)
        ours, theirs = (subprocess.run(scan, cwd=folder, capture_output=True).stdout for scan in bench.scans(language))
        found = [(match["rule"], match["path"], match["line"]) for match in json.loads(ours)["matches"]]
        # ast-grep passes over a file that is not UTF-8.
        readable = {path for path in {path for _, path, _ in found} if is_utf8(folder / path)}
        our_sites = Counter(site for site in found if site[1] in readable)
        matches = map(json.loads, theirs.splitlines())
        their_sites = Counter((each["ruleId"], each["file"], each["range"]["start"]["line"] + 1) for each in matches)
        differing = (our_sites - their_sites) + (their_sites - our_sites)
        counts = f"{our_sites.total()} matches", f"{their_sites.total()} matches"
        yield f"Matches, {language}; ast-grep", *counts, f"{differing.total()} differ"


def scan(bench: Bench) -> Iterator[Row]:
    for language in ("java", "python"):
        runs = [(command, bench.corpus(language)) for command in bench.scans(language)]
        yield row(f"`scan`, {language}; ast-grep", *bench.compare(*runs, rounds=bench.scan_rounds(language)))


def rewrite(bench: Bench) -> Iterator[Row]:
    for language in ("java", "python"):
        ours: Command = [bench.portwright, "rewrite", "--rules", yardstick(language), "--write"]
        theirs: Command = [bench.ast_grep, "scan", "--rule", yardstick(language), "--update-all"]
        costs = bench.compare((ours, bench.corpus(language)), (theirs, bench.corpus(language)), writes=True)
        yield row(f"`rewrite --write`, {language}; ast-grep", *costs)


def scaling(bench: Bench) -> Iterator[Row]:
    for language in ("java", "python"):
        command, folder = bench.scans(language)[0], bench.corpus(language)
        runs = [([*command, "--jobs", jobs], folder) for jobs in ("2", "1")]
        costs = bench.compare(*runs, rounds=bench.scan_rounds(language))
        yield row(f"`scan`, {language}, two threads; one", *costs)
        costs = bench.compare((command, bench.tenfold(language)), (command, folder), rounds=1)
        yield row(f"`scan`, {language}, ten copies; one", *costs)


def python3(bench: Bench) -> Iterator[Row]:
    ours: Command = [bench.portwright, "rewrite", "--pack", "python3", "--from", "2", "--write"]
    # Without -I, the interpreter would import its own library from the folder that it ports.
    theirs: Command = [bench.tools / "py312/bin/python", "-I", "-m", "lib2to3", "-w", "-n", "--no-diffs", "."]
    costs = bench.compare((ours, bench.corpus("python")), (theirs, bench.corpus("python")), writes=True, rounds=1)
    yield row("`python3` pack; 2to3 on 3.12", *costs)


def python314(bench: Bench) -> Iterator[Row]:
    ours: Command = [bench.portwright, "rewrite", "--pack", "python3.14"]
    ruff = bench.tools / "py312/bin/ruff"
    theirs: Command = [ruff, "check", "--select", "UP", "--no-cache", "--target-version", "py314", "."]
    runs = [(command, bench.corpus("django")) for command in (ours, theirs)]
    yield row("`python3.14` pack, Django; ruff", *bench.compare(*runs, rounds=bench.scan_rounds("python")))


def second_scan(bench: Bench) -> Iterator[Row]:
    folder = bench.corpus("java")
    # The cache does not trust the times of a file that was only just written.
    time.sleep(3)
    choices: dict[str, Command] = {"plain rules": ["--rules", yardstick("java")], "`java17`": ["--pack", "java17"]}
    for name, rules in choices.items():
        command: Command = [bench.portwright, "scan", *rules, "--format", "json"]
        first = bench.measure(command, folder, writes=False)
        (second,) = bench.compare((command, folder))
        yield row(f"Second `scan`, java, {name}; the first", second, first)


def tables(bench: Bench) -> Iterator[Row]:
    """The rows name a library that the JDK does not use, as nearly all rows of a real table do for one project."""
    forms = {
        "move-type": "com.acme.p{0}.Type{0}: org.acme.p{0}.Type{0}",
        "inline": "com.acme.p{0}.Type{0} former{0}(int): $this.latter{0}($1)",
        "removed": "com.acme.p{0}.Type{0} dropped{0}(): It is gone.",
    }

    def command(operations: Sequence[str], rows: int) -> Command:
        lines = ["id: table", "operations:"]
        for operation in operations:
            lines += [f"  - {operation}:", *(f"      {forms[operation].format(number)}" for number in range(rows))]
        path = bench.scratch / f"{'-'.join(operations)}-{rows}.yml"
        path.write_text("\n".join(lines))
        return [bench.portwright, "rewrite", "--rules", path]

    for operations in (["move-type"], ["inline", "removed"]):
        runs = [(command(operations, 5000), bench.corpus("java")), (command(operations[:1], 1), bench.corpus("java"))]
        yield row(f"5,000 rows each of {' and '.join(operations)}, java; one row", *bench.compare(*runs))


def first_command(bench: Bench) -> Iterator[Row]:
    """Builds this checkout's last commit and version 0.1.0 from nothing, which takes most of an hour on two cores."""
    costs = []
    for revision, profile in (("HEAD", "dev"), ("HEAD", "release"), (FIRST_RELEASE, "release")):
        folder = bench.scratch / f"source-{revision}-{profile}"
        subprocess.run(["git", "clone", "--quiet", ROOT, folder], check=True)
        subprocess.run(["git", "checkout", "--quiet", revision], cwd=folder, check=True)
        subprocess.run(["cargo", "fetch", "--quiet", "--locked"], cwd=folder, check=True)
        command = f"cargo run --profile {profile} --target-dir target -- rewrite corpus/samples/python2 --pack python3"
        costs.append(bench.measure(command.split(), folder, writes=False))
    yield row("The README's first command; that of version 0.1.0", costs[0], costs[2])
    yield row("The same with `--release`; that of version 0.1.0", costs[1], costs[2])


def java17(bench: Bench) -> Iterator[Row]:
    ours: Command = [bench.portwright, "rewrite", "--pack", "java17", "--pack", "junit5", "--format", "json"]
    folder = bench.corpus("java")
    once, theirs = bench.compare((ours, folder), (bench.scans("java")[1], folder))
    (tenfold,) = bench.compare((ours, bench.tenfold("java")), rounds=1)
    yield row("`java17` and `junit5` packs; ast-grep's `scan`", once, theirs)
    yield row("`java17` and `junit5` packs, ten copies; one", tenfold, once)


def start_up(bench: Bench) -> Iterator[Row]:
    """The yardstick has no rules for JavaScript, so there ast-grep runs Python's over the same folder."""
    script = 'const fs = require("fs");\n\nmodule.exports = (path) => fs.readFileSync(path).length;\n'
    stack, glob = bench.corpus("java") / "java/util/Stack.java", bench.corpus("python") / "glob.py"
    for language, name, text, packs in (
        ("java", stack.name, stack.read_text(), "java17 java21 java25 junit5 jakarta spring-boot3 spring-boot4"),
        ("python", glob.name, glob.read_text(), "python3 python3.13 python3.14"),
        ("python", "size.js", script, "node22 node24"),
    ):
        folder = bench.scratch / f"small-{name}"
        folder.mkdir()
        (folder / name).write_text(text)
        for pack in packs.split():
            ours: Command = [bench.portwright, "rewrite", "--pack", pack]
            costs = bench.compare((ours, folder), (bench.scans(language)[1], folder), rounds=21)
            yield row(f"`{pack}` pack on one small file; ast-grep's `scan`", *costs)


SECTIONS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    section.__name__: section
    for section in (parity, scan, rewrite, scaling, python3, python314, java17, start_up, second_scan, tables)
}
ON_REQUEST = {"first_command": first_command}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"by default {', '.join(SECTIONS)}; or first_command")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--bin", type=Path, help="the binary to time; by default a release build of this checkout")
    args = parser.parse_args()
    if unknown := set(args.sections) - set(SECTIONS | ON_REQUEST):
        parser.error(f"no section {', '.join(unknown)}")
    install: Command = [ROOT / "scripts/install", "jdk8", "py27", "py312", "peers", "django"]
    tools = Path(subprocess.run(install, check=True, stdout=subprocess.PIPE, text=True).stdout.strip())
    if not args.bin:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    binary = args.bin or Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target"), "release/portwright")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PORTWRIGHT_CACHE"] = f"{scratch}/cache"
        bench = Bench(binary.resolve(), tools, Path(scratch), args.rounds)
        print("| Run; compared with | Portwright | The other | Ratio |\n|---|---|---|---|")
        for name in args.sections or SECTIONS:
            for cells in (SECTIONS | ON_REQUEST)[name](bench):
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
