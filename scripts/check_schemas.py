"""Checks that the schemas in docs/schemas take our rules, packs, settings and examples, and refuse broken ones."""

import json
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

import jsonschema
import yaml

ROOT = Path(__file__).resolve().parent.parent
RULE = {"language": "java", "rule": {"pattern": "f()"}}
BROKEN: list[tuple[str, object]] = [
    ("rule", {**RULE, "safety": "sure"}),
    ("rule", {**RULE, "fixx": "g()"}),
    ("rule", {**RULE, "build": [{"add-dependencies": "a:b:1"}]}),
    ("rule", {"language": "java"}),
    ("pack", {"includes": []}),
    ("settings", {"style": "yes"}),
    ("settings", {"migrate": {"time-out": 1}}),
]


def faults(kind: str, document: object) -> list[str]:
    schema = json.loads((ROOT / f"docs/schemas/{kind}.json").read_text())
    instance = json.loads(json.dumps(document))
    return [error.message for error in jsonschema.Draft202012Validator(schema).iter_errors(instance)]


def our_files() -> Iterator[tuple[Path, str, object]]:
    folders = ["rules", "cli", "examples/packs", "tests/releases"]
    for path in sorted(path for folder in folders for path in ROOT.glob(f"{folder}/**/*.yml")):
        if path.name.endswith(".examples.yml"):
            yield path, "rule", {"operations": [], "examples": yaml.safe_load(path.read_text())}
            continue
        for document in filter(None, yaml.safe_load_all(path.read_text())):
            # This parser speaks YAML 1.1, in which the key `on` is a boolean.
            keys = {"on" if key is True else key: value for key, value in document.items()}
            yield path, "pack" if path.name == "pack.yml" else "rule", keys
    for path in sorted([*ROOT.glob("corpus/samples/*/portwright.toml"), *ROOT.glob("tests/releases/**/portwright.*")]):
        yield path, "lock" if path.suffix == ".lock" else "settings", tomllib.loads(path.read_text())
    version = tomllib.loads((ROOT / "Cargo.toml").read_text())["workspace"]["package"]["version"]
    for path in sorted(ROOT.glob(f"tests/releases/{version}/**/*.json")):
        yield path, path.stem, json.loads(path.read_text())


if __name__ == "__main__":
    wrong = [f"{path}: {fault}" for path, kind, document in our_files() for fault in faults(kind, document)]
    wrong += [f"the {kind} schema takes {document}" for kind, document in BROKEN if not faults(kind, document)]
    sys.exit("\n".join(wrong) or None)
