#!/usr/bin/env python3
"""Times `portwright migrate` against one clean `mvn verify` of the same repository, and prints the ratios.

Both have their downloads cached, and neither has the network while tests run. No baseline is cached.
The projects' own plugins run outside any sandbox here, so name only repositories that you trust.
"""

import argparse
import csv
import json
import os
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

VERIFY = ["--batch-mode", "clean", "verify", "-Dgpg.skip=true", "-Dmaven.test.failure.ignore=true"]
# Surefire fetches its provider only when it has a class to run, so each is chosen with a method that none has.
RUN_NO_TEST = [
    "-Dtest=**/*Test*#runsNothing",
    "-Dit.test=**/*IT*#runsNothing",
    "-DfailIfNoTests=false",
    "-Dsurefire.failIfNoSpecifiedTests=false",
    "-Dfailsafe.failIfNoSpecifiedTests=false",
    "-Djacoco.haltOnFailure=false",
]
WITHOUT_NETWORK = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]


@dataclass(frozen=True)
class Timed:
    wall: float
    status: int
    output: str


def timed(command: list[str], folder: Path, variables: dict[str, str]) -> Timed:
    start = time.monotonic()
    ran = subprocess.run(command, cwd=folder, env=os.environ | variables, capture_output=True, text=True, check=False)
    return Timed(time.monotonic() - start, ran.returncode, ran.stdout + ran.stderr)


def repositories(named: Path) -> list[Path]:
    if named.is_dir():
        return sorted(child for child in named.iterdir() if (child / "pom.xml").is_file())
    with named.open(newline="") as file:
        rows = csv.DictReader(file, delimiter="\t" if named.suffix == ".tsv" else ",")
        return [(named.parent / row["repo"]).resolve() for row in rows]


def verify(repository: Path, scratch: Path, options: argparse.Namespace) -> Timed:
    clone, variables = scratch / "clone", {"JAVA_HOME": str(options.jdk.resolve())}
    subprocess.run(["git", "clone", "--quiet", "--recurse-submodules", repository, clone], check=True)
    downloading = timed([options.maven, "--update-snapshots", *VERIFY, *RUN_NO_TEST], clone, variables)
    if downloading.status != 0 and "Could not transfer" in downloading.output:
        return downloading
    subprocess.run(["git", "clean", "--quiet", "-fdx"], cwd=clone, check=True)
    return timed([*WITHOUT_NETWORK, options.maven, "--offline", *VERIFY], clone, variables)


def migrate(repository: Path, scratch: Path, options: argparse.Namespace) -> Timed:
    """With a cache of its own, which shares only what was downloaded. The repository gets no branch."""
    cache, clone = Path(tempfile.mkdtemp(dir=scratch)), scratch / "clone"
    for name in ("downloads", "releases", "indexes", "runtimes"):
        (options.cache / name).mkdir(parents=True, exist_ok=True)
        (cache / name).symlink_to((options.cache / name).resolve())
    command = [options.portwright, "migrate", str(clone), "--target", options.target, "--cache", str(cache)]
    return timed([*command, "--out", str(scratch / "out")], repository, {})


def measure(repository: Path, options: argparse.Namespace) -> float | None:
    """Prints a row, and gives the ratio if both ran to their end."""
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        plain = verify(repository, scratch, options)
        if plain.status != 0:
            errors = [line for line in plain.output.splitlines() if "ERROR" in line] or [plain.output.strip()]
            print(f"| {repository.name} | `mvn verify` fails: {errors[0][:200]} |", flush=True)
            return None
        if not options.no_warm_up:
            migrate(repository, scratch, options)
        ours = migrate(repository, scratch, options)
        if ours.status != 0:
            print(f"| {repository.name} | `migrate` does not pass: {ours.output.splitlines()[-1][:200]} |", flush=True)
            return None
        spans = json.loads((scratch / "out" / "trace.json").read_text())["spans"]
    gates, tries = (sum(span["name"] == name for span in spans) for name in ("gate", "try"))
    repairs = sum(span["kind"] == "repair" for span in spans)
    ratio = ours.wall / plain.wall
    cells = [repository.name, *(f"{number:.1f}" for number in (plain.wall, ours.wall, ratio))]
    print(f"| {' | '.join(cells)} | {1 + gates} | {tries} | {repairs} |", flush=True)
    return ratio


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", type=Path, help="a folder of clones, or a manifest whose `repo` names folders")
    parser.add_argument("--jdk", type=Path, required=True, help="the home of the JDK that the repositories are on")
    parser.add_argument("--target", default="java17")
    parser.add_argument("--maven", default="mvn")
    parser.add_argument("--portwright", default=str(Path(__file__).resolve().parents[1] / "target/release/portwright"))
    parser.add_argument(
        "--cache", type=Path, default=Path.home() / ".cache/portwright", help="for Portwright's downloads"
    )
    parser.add_argument("--no-warm-up", action="store_true", help="the cache has the downloads of an earlier run")
    options = parser.parse_args()
    found = repositories(options.repositories)
    if not found or not all((repository / "pom.xml").is_file() for repository in found):
        parser.error(f"{options.repositories} must name one or more folders, each with a pom.xml")

    print("| Repository | `mvn verify`, s | `migrate`, s | Ratio | Whole builds | Tries | Repairs |")
    print("|---|---|---|---|---|---|---|", flush=True)
    ratios = [ratio for repository in found if (ratio := measure(repository, options))]
    if not ratios:
        raise SystemExit("no repository passed both")
    print(f"\nOver {len(ratios)} of {len(found)}: median {statistics.median(ratios):.1f}, worst {max(ratios):.1f}")


if __name__ == "__main__":
    main()
