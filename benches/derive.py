#!/usr/bin/env python3
"""Derives rules for pairs of releases, and checks a random draw of them against both releases.

It needs the registries, `javac`, pip and `unshare`. Libraries are imported with the network off. See docs/deriving.md.
"""

import argparse
import itertools
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

CENTRAL = "https://repo.maven.apache.org/maven2"
PAIRS = """
org.assertj:assertj-core 2.9.1 3.11.1
com.github.javaparser:javaparser-core 2.5.1 3.0.1
jakarta.servlet:jakarta.servlet-api 4.0.4 6.0.0
org.eclipse.jetty:jetty-util 9.4.53.v20231009 11.0.20
com.squareup:javapoet 1.0.0 1.13.0
org.apache.lucene:lucene-queryparser 6.6.6 9.8.0
org.jdbi:jdbi3-core 3.0.0 3.45.0
org.apache.commons:commons-csv 1.0 1.10.0
io.dropwizard.metrics:metrics-core 3.2.6 4.2.25
pypi:httpx 0.18.2 0.28.1
pypi:itsdangerous 1.1.0 2.2.0
pypi:tornado 6.1 6.4.1
pypi:markdown 3.0.1 3.7
pypi:pyparsing 2.4.7 3.1.4
pypi:semver 2.13.0 3.0.2
pypi:cachetools 3.1.1 5.5.0
pypi:falcon 3.1.3 4.0.2
npm:redux 4.2.1 5.0.1
npm:@reduxjs/toolkit 1.9.7 2.2.7
npm:vue-router 3.6.5 4.4.5
"""

# Prints, for each name, what kind of thing it is and the keywords that it takes; or null.
DESCRIBE = """
import inspect, json, pkgutil, sys
def describe(name):
    try: thing = pkgutil.resolve_name(name)
    except Exception: return None
    try: keywords = list(inspect.signature(thing).parameters)
    except Exception: keywords = []
    return ["module" if inspect.ismodule(thing) else "callable" if callable(thing) else "value", keywords]
print(json.dumps({name: describe(name) for name in json.load(sys.stdin)}))
"""

Rule = dict[str, Any]


@dataclass
class Pair:
    name: str
    old: str
    new: str
    folder: Path
    rules: list[Rule] = field(default_factory=list)
    drawn: list[Rule] = field(default_factory=list)


def run(
    *command: object, given: str = "", cwd: Path | None = None, env: dict[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    parts = [str(part) for part in command]
    return subprocess.run(parts, input=given, cwd=cwd, env=env, capture_output=True, text=True, check=False)


def java_uses(rule: Rule) -> list[str]:
    """Ways to use the old member, as a class named `#`. The first that compiles on the old release is taken."""
    owner, _, member = rule["old"].partition(" ")
    simple = owner.rsplit(".", 1)[1]
    head = f"import {owner};\n"
    if not member:
        return [f"{head}class # {{ {simple} value; }}"]
    name, bracket, listed = member.partition("(")
    types = [kind for kind in listed.rstrip(")").split(", ") if kind]
    parameters = [f"{kind} a{place}" for place, kind in enumerate(types)]
    arguments = f"({', '.join(f'a{place}' for place in range(len(types)))})" if bracket else ""
    if name == "new":
        uses = [f"new {simple}{arguments};"]
        inherited = f"#({', '.join(parameters)}) throws Throwable {{ super{arguments}; }}"
    else:
        start = "" if bracket else "Object value = "
        uses = [f"{start}{receiver}.{name}{arguments};" for receiver in (simple, "it")]
        inherited = f"void use({', '.join(parameters)}) throws Throwable {{ {start}{name}{arguments}; }}"
    signatures = [", ".join(parameters), ", ".join([f"{simple} it", *parameters])]
    outside = [
        f"{head}class # {{ void use({signature}) throws Throwable {{ {use} }} }}"
        for signature, use in zip(signatures, uses, strict=False)
    ]
    return [*outside, f"{head}abstract class # extends {simple} {{ {inherited} }}"]


def failing(sources: Path, jar: Path) -> set[str]:
    flags = ["-J-XX:TieredStopAtLevel=1", "-Xmaxerrs", 10000, "-XDshould-stop.ifError=FLOW", "-proc:none", "-nowarn"]
    ran = run("javac", *flags, "-cp", jar, "-d", sources.parent / "out", *sources.glob("*.java"))
    return set(re.findall(r"(\w+)\.java:\d+: error", ran.stderr))


def check_java(pair: Pair, binary: Path) -> list[str]:
    """Compiles a use on the old release, rewrites it with the pack, and compiles it on the new one."""
    group, artifact = pair.name.split(":")
    jars = []
    for version in (pair.old, pair.new):
        path = f"{group.replace('.', '/')}/{artifact}/{version}/{artifact}-{version}.jar"
        jars.append(pair.folder / ".m2/repository" / path)
        jars[-1].parent.mkdir(parents=True)
        urllib.request.urlretrieve(f"{CENTRAL}/{path}", jars[-1])
    project = pair.folder / "project"
    sources = project / "src/main/java"
    sources.mkdir(parents=True)
    coordinates = "<groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version>".format
    dependency = f"<dependencies><dependency>{coordinates(group, artifact, pair.old)}</dependency></dependencies>"
    (project / "pom.xml").write_text(f"<project>{coordinates('a', 'a', 1)}{dependency}</project>")
    uses = [
        {f"Use{number}x{way}": use for way, use in enumerate(java_uses(rule))} for number, rule in enumerate(pair.drawn)
    ]
    texts = {name: use.replace("#", name) + "\n" for ways in uses for name, use in ways.items()}
    for name, text in texts.items():
        (sources / f"{name}.java").write_text(text)
    invalid = failing(sources, jars[0])
    chosen = [next((name for name in ways if name not in invalid), None) for ways in uses]
    for name in texts.keys() - chosen:
        (sources / f"{name}.java").unlink()
    home = {**os.environ, "HOME": str(pair.folder)}
    ran = run(binary, "rewrite", project, "--pack", pair.folder / "pack", "--write", env=home)
    if ran.returncode > 1:
        sys.exit(f"{pair.name}: {ran.stderr}")
    broken = failing(sources, jars[1])

    def verdict(name: str | None) -> str:
        if name is None:
            return "no use"
        if (sources / f"{name}.java").read_text() == texts[name]:
            return "not applied"
        return "wrong" if name in broken else "right"

    return [verdict(name) for name in chosen]


def check_python(pair: Pair) -> list[str]:
    """Imports the old name from the old release and its successor from the new one, which must be of its kind."""
    moves = {rule["old"]: rule["remedy"]["to"] for rule in pair.rules if rule["remedy"]["operation"] == "move-name"}

    def names(rule: Rule) -> tuple[str, str]:
        old, to = rule["old"].split(" ")[0].removesuffix("()"), rule["remedy"]["to"]
        owner, _, last = old.rpartition(".")
        new = {"move-name": to, "rename-method": f"{moves.get(owner, owner)}.{to}"}
        return old, new.get(rule["remedy"]["operation"], moves.get(old, f"{moves.get(owner, owner)}.{last}"))

    described = []
    for side, version in enumerate((pair.old, pair.new)):
        target, wanted = pair.folder / version, f"{pair.name.removeprefix('pypi:')}=={version}"
        run(sys.executable, "-m", "pip", "install", "--only-binary=:all:", "--no-compile", "-t", target, wanted)
        asked = json.dumps([names(rule)[side] for rule in pair.drawn])
        ran = run("unshare", "-rn", sys.executable, "-S", "-c", DESCRIBE, given=asked, cwd=target)
        if ran.returncode:
            sys.exit(f"{wanted}: {ran.stderr}")
        described.append(json.loads(ran.stdout.splitlines()[-1]))

    def verdict(rule: Rule) -> str:
        old, new = (found[name] for found, name in zip(described, names(rule), strict=True))
        if old is None:
            return "no use"
        operation, keywords = rule["remedy"]["operation"], rule["remedy"]["to"].split(", ")
        if operation == "replace":
            return "not checked"
        takes_keyword = new and ("keyword" not in operation or any(keyword in new[1] for keyword in keywords))
        return "right" if takes_keyword and new[0] == old[0] else "wrong"

    return [verdict(rule) for rule in pair.drawn]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=shutil.which("portwright"))
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache/portwright")
    parser.add_argument("--pairs", type=Path, help="a file with a name and two versions on each line")
    parser.add_argument("--draw", type=int, default=200)
    options = parser.parse_args()
    rows = [line.split() for line in (options.pairs.read_text() if options.pairs else PAIRS).strip().splitlines()]
    with tempfile.TemporaryDirectory() as work:
        pairs = [Pair(name, old, new, Path(work, str(place))) for place, (name, old, new) in enumerate(rows)]
        for pair in pairs:
            flags = ["--out", pair.folder / "pack", "--cache", options.cache, "--format", "json"]
            ran = run(options.binary, "rule", "derive", pair.name, pair.old, pair.new, *flags)
            if ran.returncode:
                print(f"| {pair.name} | {pair.old} | {pair.new} | {ran.stderr.strip()} |", flush=True)
                continue
            derived = json.loads(ran.stdout)
            pair.rules = [finding for finding in derived["findings"] if finding["remedy"]]
            removed, covered = derived["removed"], derived["covered"]
            cells = [pair.name, pair.old, pair.new, removed, covered, f"{covered / max(removed, 1):.0%}"]
            print("|", " | ".join(map(str, cells)), "|", flush=True)

        # The pairs take turns, so that one with many rules does not fill the draw.
        chance = random.Random(0)
        piles = [[(pair, rule) for rule in chance.sample(pair.rules, len(pair.rules))] for pair in pairs]
        for pair, rule in [item for turn in itertools.zip_longest(*piles) for item in turn if item][: options.draw]:
            pair.drawn.append(rule)
        totals: Counter[tuple[str, str]] = Counter()
        for pair in (pair for pair in pairs if pair.drawn):
            if pair.name.startswith("npm:"):
                verdicts = ["not checked"] * len(pair.drawn)
            else:
                verdicts = check_python(pair) if pair.name.startswith("pypi:") else check_java(pair, options.binary)
            for rule, verdict in zip(pair.drawn, verdicts, strict=True):
                remedy = rule["remedy"]
                totals[verdict, remedy["safety"]] += 1
                print(
                    verdict, remedy["safety"], rule["old"], remedy["to"], rule["evidence"]["kind"], sep="\t", flush=True
                )
        for (verdict, safety), count in sorted(totals.items()):
            print(f"{verdict}, {safety}: {count}")


if __name__ == "__main__":
    main()
