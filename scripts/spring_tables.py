#!/usr/bin/env python3
"""Writes the tables of the Spring Boot packs from Spring's own BOMs, jars and configuration metadata.

Usage: scripts/spring_tables.py FOLDER

Maven downloads the releases into FOLDER, where a later run finds them.
"""

import json
import re
import struct
import subprocess
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from_root = Path(__file__).parent.parent.joinpath
BOOT = "org.springframework.boot"
# The last release of each line, since a deprecated key is listed for only a line or two.
LINES = {
    "spring-boot3": [
        *["1.5.22.RELEASE", "2.0.9.RELEASE", "2.1.18.RELEASE", "2.3.12.RELEASE", "2.5.15", "2.7.18"],
        *["3.0.13", "3.5.16"],
    ],
    "spring-boot4": ["3.5.16", "4.1.3"],
}
FRAMEWORKS = re.compile(
    r"org\.springframework:spring-(core|beans|context|context-support|web|webmvc|webflux|test|orm|jdbc|tx)"
    r"|org\.springframework\.security:spring-security-(core|web|config|crypto|access)"
    r"|org\.springframework\.data:spring-data-(commons|jpa)"
)
NO_LIBRARY = re.compile("starter|loader|jarmode|plugin|processor|classic|buildpack|metadata|migrator|dependencies")
HEADER = "# Written by scripts/spring_tables.py. Do not edit.\n"
# The metadata's successor works only on a port of its own, so the actuators would leave the path that is secured.
SUCCESSORS = {"management.context-path": "management.endpoints.web.base-path"}
PUBLIC = 1
# The bytes that each kind of constant takes in a class file, but for text.
CONSTANT_SIZES = {3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4}


def member_names(data: bytes) -> set[str] | None:
    """Those of a class file's fields and methods; None if the class is not public."""

    def number(at: int) -> int:
        return int(struct.unpack_from(">H", data, at)[0])

    texts, at, index = {}, 10, 1
    while index < number(8):
        tag = data[at]
        size = CONSTANT_SIZES.get(tag) or 2 + number(at + 1)
        texts[index] = data[at + 3 : at + 1 + size]
        at, index = at + 1 + size, index + (2 if tag in (5, 6) else 1)
    if not number(at) & PUBLIC:
        return None
    at += 8 + 2 * number(at + 6)
    names = set()
    for _ in ("fields", "methods"):
        count, at = number(at), at + 2
        for _member in range(count):
            if number(at) & PUBLIC:
                names.add(texts[number(at + 2)].decode())
            attributes, at = number(at + 6), at + 8
            for _attribute in range(attributes):
                at += 6 + struct.unpack_from(">I", data, at + 2)[0]
    return names - {"<init>"}


class Release:
    def __init__(self, version: str, cache: Path) -> None:
        self.version, self.folder = version, cache / version

    def maven(self, body: str, *arguments: str) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        parent = f"<groupId>{BOOT}</groupId><artifactId>spring-boot-dependencies</artifactId>"
        (self.folder / "pom.xml").write_text(
            f"<project><modelVersion>4.0.0</modelVersion><parent>{parent}<version>{self.version}</version></parent>"
            f"<artifactId>tables</artifactId>{body}</project>"
        )
        subprocess.run(["mvn", "-B", "-q", *arguments], cwd=self.folder, check=True)

    @cached_property
    def pom(self) -> ElementTree.Element:
        if not (self.folder / "effective.xml").exists():
            self.maven("", "org.apache.maven.plugins:maven-help-plugin:3.5.1:effective-pom", "-Doutput=effective.xml")
        return ElementTree.parse(self.folder / "effective.xml").getroot()

    @cached_property
    def managed(self) -> dict[str, str]:
        return {
            f"{entry.findtext('{*}groupId')}:{entry.findtext('{*}artifactId')}": entry.findtext("{*}version", "")
            for entry in self.pom.iterfind("{*}dependencyManagement/{*}dependencies/{*}dependency")
        }

    @cached_property
    def properties(self) -> dict[str, str]:
        named = {entry.tag.split("}")[1]: entry.text or "" for entry in self.pom.iterfind("{*}properties/*")}
        return {name: value for name, value in named.items() if name.endswith(".version")}

    @cached_property
    def jars(self) -> dict[str, zipfile.ZipFile]:
        """By `GROUP:ARTIFACT`."""
        boots = [name for name in self.managed if name.startswith(BOOT + ":") and not NO_LIBRARY.search(name)]
        names = [name for name in boots if not name.endswith("-docs")] + list(
            filter(FRAMEWORKS.fullmatch, self.managed)
        )
        paths = {name: self.folder / "target/dependency" / f"{name.replace(':', '.')}.jar" for name in names}
        items = "".join(
            "<item><groupId>{}</groupId><artifactId>{}</artifactId>".format(*name.split(":"))
            + f"<destFileName>{path.name}</destFileName></item>"
            for name, path in paths.items()
            if not path.exists()
        )
        if items:
            plugin = "<artifactId>maven-dependency-plugin</artifactId><version>3.8.1</version>"
            settings = f"<configuration><artifactItems>{items}</artifactItems></configuration>"
            self.maven(f"<build><plugins><plugin>{plugin}{settings}</plugin></plugins></build>", "dependency:copy")
        return {name: zipfile.ZipFile(path) for name, path in paths.items()}

    @cached_property
    def keys(self) -> dict[str, dict[str, Any]]:
        path = "META-INF/spring-configuration-metadata.json"
        listed = (json.loads(jar.read(path))["properties"] for jar in self.jars.values() if path in jar.namelist())
        # Where one module has a key that another calls gone, it works.
        return {key["name"]: key for key in sorted((key for keys in listed for key in keys), key=works)}

    @cached_property
    def classes(self) -> dict[str, tuple[str, set[str]]]:
        """The public top-level ones, each with its artifact and its members."""
        found = {}
        for artifact, jar in self.jars.items():
            for path in filter(re.compile(r"org/springframework/[\w/]+\.class").fullmatch, jar.namelist()):
                if (members := member_names(jar.read(path))) is not None:
                    found[path.removesuffix(".class").replace("/", ".")] = (artifact, members)
        return found


def works(key: dict[str, Any]) -> bool:
    return bool(key.get("deprecation", {}).get("level") != "error")


def rows(table: dict[str, str], indent: int = 6) -> str:
    return "".join(f"{' ' * indent}{name}: {json.dumps(value)}\n" for name, value in sorted(table.items()))


def grouped(versions: dict[str, str]) -> str:
    artifacts = defaultdict(list)
    for name, version in sorted(versions.items()):
        artifacts[name.split(":")[0], version].append(name.split(":")[1])
    return "".join(f"        - {group}:{','.join(names)}:{version}\n" for (group, version), names in artifacts.items())


def platform(pack: str, releases: list[Release]) -> str:
    *earlier, new = releases
    dropped = {
        name: version
        for release in earlier
        for name, version in release.managed.items()
        if name not in new.managed and not name.startswith(BOOT + ":")
    }
    script = "dependencies {{\n      implementation platform('{}')\n      runtimeOnly 'com.h2database:h2{}'\n      }}"
    bom = f"{BOOT}:spring-boot-dependencies:{new.version}"
    return f"""id: {pack}-managed-versions
language: build
message: Spring Boot manages this version, or no longer does.
corner: A library that was held at an earlier version moves to the one that Spring Boot is tested with.
phase: 5
examples:
  - path: build.gradle
    before: |
      {script.format(bom, ":1.4.200")}
    after: |
      {script.format(bom, "")}
build:
  - follow-platform:
      group: {BOOT}
      manages:
{grouped(new.managed)}      dropped:
{grouped(dropped)}      properties:
{rows(new.properties, 8)}"""


def same_values(old: dict[str, Any], new: dict[str, Any]) -> bool:
    """Whether a value means the same under both keys. A number that became a duration may have another unit."""

    def kind(key: dict[str, Any]) -> str:
        name = re.split(r"[.$]", key.get("type", "").split("<")[0])[-1]
        is_text = name in ("Resource", "Charset", "File", "List", "Set", "String[]", "DataSize")
        return "String" if is_text else re.sub(".*(?=InitializationMode)", "", name)

    is_negated = ("disable" in old["name"]) != ("disable" in new["name"])
    return not is_negated and ("" in (kind(old), kind(new)) or kind(old) == kind(new))


def key_changes(releases: list[Release]) -> tuple[dict[str, str], dict[str, str]]:
    """The keys that have a new name, and those that do nothing any more, each with the reason."""
    live = {name: key for name, key in releases[-1].keys.items() if works(key)}
    known = {name: key for release in releases for name, key in release.keys.items()}
    working = {name: key for release in releases[:-1] for name, key in release.keys.items() if works(key)}
    maps = [name + "." for name, key in live.items() if re.match(r"java\.util\.(Map|Properties)", key.get("type", ""))]
    renamed, gone = {}, {}
    # The first release may itself list keys that went long before it.
    for name, old in ({name: key for name, key in known.items() if name not in releases[0].keys} | working).items():
        if name in live or name.startswith(tuple(maps)) or "." not in name:
            continue
        trail = [name]
        while trail[-1] not in live and trail.count(trail[-1]) == 1:
            listed = known.get(trail[-1], {}).get("deprecation", {}).get("replacement")
            if not (successor := SUCCESSORS.get(trail[-1], listed)):
                break
            trail.append(successor)
        if trail[-1] in live and same_values(old, live[trail[-1]]):
            renamed[name] = trail[-1]
        elif len(trail) > 1:
            gone[name] = f"See {trail[-1]}, whose values may differ."
        # The metadata lacks the settings of some third parties, which are bound all the same.
        elif "deprecation" in known[name] or not re.search(r"\.(hikari|dbcp2|tomcat|oracleucp)\.", name):
            gone[name] = "It has no successor."
    # The metadata names no successor for some keys of a section that moved whole.
    sections = {(old.rsplit(".", 1)[0], new.rsplit(".", 1)[0]) for old, new in renamed.items()}
    for name in list(gone):
        twins = {new + name.removeprefix(old) for old, new in sections if name.startswith(old + ".")} & live.keys()
        if len(twins) == 1 and "deprecation" not in known[name] and same_values(known[name], live[min(twins)]):
            renamed[name] = min(twins)
            del gone[name]
    # A row also covers the keys below it, so those that stay need rows of their own.
    below = tuple(name + "." for name in [*renamed, *gone])
    return renamed | {name: name for name in live if name.startswith(below)}, gone


def keys(pack: str, releases: list[Release]) -> Iterator[str]:
    renamed, gone = key_changes(releases)
    old = next(name for name in sorted(renamed) if name.startswith("spring.data.") and renamed[name] != name)
    # Without Spring's prefixes, a key of Boot 1 such as `security.user.name` may be a later project's own.
    is_of_boot1 = re.compile(r"(?!(spring|server|management|logging)\.)").match
    for suffix, since in [("", ""), ("-of-boot1", "2.0")]:
        wanted = {name for name in [*renamed, *gone] if bool(is_of_boot1(name)) == bool(since)}
        own = {name: new for name, new in renamed.items() if name in wanted}
        if not own:
            continue
        old = "flyway.url" if since else old
        script = f"plugins {{ id '{BOOT}' version '1.5.22.RELEASE' }}"
        yield f"""id: {pack}-keys{suffix}
message: This configuration key has another name, or Spring Boot no longer reads it.
corner: What sets the key from outside the repository must follow.
{f'since: "{since}"' if since else "phase: 0"}
ignores: ["**/pom.xml", "**/flyway*.properties", "**/liquibase*.properties", "**/gradle.properties"]
examples:
  - path: application.properties
    files: {{ build.gradle: "{script}" }}
    before: {old}=a
    after: {renamed[old]}=a
operations:
  - rename-key:
{rows(own)}  - removed-key:
{rows({name: reason for name, reason in gone.items() if name in wanted})}"""


def simple(name: str) -> str:
    return name.rsplit(".", 1)[1]


def class_changes(old: Iterable[Release], new: Release) -> tuple[dict[str, str], list[str]]:
    """A class has moved if just one new class of its project has its name and most of its members."""
    by_name = defaultdict(list)
    for name in new.classes:
        by_name[simple(name)].append(name)
    moved, gone = {}, set()
    for release in old:
        for name, (artifact, members) in release.classes.items():
            if name in new.classes:
                continue
            project = artifact.split(":")[0]
            fitting = [
                other
                for other in by_name[simple(name)]
                if new.classes[other][0].startswith(project + ":")
                and other not in release.classes
                and ("reactive" in name) >= ("reactive" in other)
                and 2 * len(members & new.classes[other][1]) >= min(len(members), len(new.classes[other][1]))
            ]
            if len(fitting) == 1:
                moved[name] = fitting[0]
            else:
                gone.add(name)
    return moved, sorted(gone - moved.keys())


def types(pack: str, releases: list[Release]) -> Iterator[str]:
    *earlier, new = releases
    moved, gone = class_changes(earlier, new)
    example = next(name for name in sorted(moved) if simple(name) in ("LocalServerPort", "EntityScan"))
    yield f"""id: {pack}-moved-types
message: This class is in another package.
corner: Some of its members may have changed too.
phase: 1
examples:
  - before: import {example};
    after: import {moved[example]};
operations:
  - move-type:
{rows(moved)}"""
    yield f"""id: {pack}-removed-types
message: Spring Boot {new.version} and its libraries no longer have this class.
examples:
  - leftover: import {gone[0]};
operations:
  - removed:
{rows(dict.fromkeys(gone, "The class is gone, or no longer public."))}"""


def modules(pack: str, new: Release) -> str:
    """The starter, or else the module, for each package that left Spring Boot's core jars."""
    packages = defaultdict(set)
    for name, (artifact, _) in new.classes.items():
        if artifact.startswith(BOOT + ":"):
            packages[artifact].add(name.rsplit(".", 1)[0])
    lines = []
    core = [f"{BOOT}:spring-boot{end}" for end in ("", "-autoconfigure", "-test", "-test-autoconfigure", "-devtools")]
    others = {package for artifact in core for package in packages[artifact]}
    for artifact in sorted(packages.keys() - set(core)):
        own = packages[artifact]
        roots = sorted(root for root in own if not any(root.startswith(outer + ".") for outer in own))
        roots = [root for root in roots if not any(f"{other}.".startswith(root + ".") for other in others)]
        starter = artifact.replace(":spring-boot-", ":spring-boot-starter-")
        added = starter if starter in new.managed else artifact
        if roots:
            lines.append(f'  - {{ for: [{", ".join(roots)}], add: "{added}:{new.version}", unless: ["{artifact}"] }}\n')
    return f"""id: {pack}-modules
language: build
message: Spring Boot is split into modules, and the code uses this one.
corner: The starter also brings the module's auto-configuration.
phase: 4
examples:
  - path: build.gradle
    files: {{ src/test/java/A.java: "import {BOOT}.webmvc.test.autoconfigure.WebMvcTest;" }}
    before: |
      dependencies {{
          implementation '{BOOT}:spring-boot:{new.version}'
      }}
    after: |
      dependencies {{
          implementation '{BOOT}:spring-boot:{new.version}'
          testImplementation '{BOOT}:spring-boot-starter-webmvc-test:{new.version}'
      }}
provide:
{"".join(lines)}"""


def main(cache: Path) -> None:
    for pack, versions in LINES.items():
        releases = [Release(version, cache) for version in versions]
        tables = {"versions": [platform(pack, releases)], "keys": [*keys(pack, releases)]}
        tables["types"] = [*types(pack, releases)]
        if pack == "spring-boot4":
            tables["modules"] = [modules(pack, releases[-1])]
        for name, rules in tables.items():
            from_root("rules", pack, "tables", f"{name}.yml").write_text(HEADER + "---\n".join(rules))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve())
