#!/usr/bin/env python3
"""Generate the resolver's embedded table of JDK, JUnit and Hamcrest signatures.

usage: scripts/java_table.py JDK8_HOME JDK17_HOME JDK21_HOME JDK25_HOME

The last JDK's `ct.sym` has the public API of every release up to its own. The JDKs themselves show what is internal.
Maven, on PATH, fetches the jars. engine/src/language/java/library/table.rs describes both files that this writes.
"""

import argparse
import re
import struct
import subprocess
import tempfile
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

TABLE = Path(__file__).parent.parent / "engine/src/language/java/library/table.bin"
CHANGES = TABLE.with_name("changes.txt")
# Where two have a class, the first wins.
LIBRARIES = [
    "junit:junit:4.13.2",
    "org.hamcrest:hamcrest:2.2",
    "org.junit.jupiter:junit-jupiter-api:5.13.4",
    "org.junit.jupiter:junit-jupiter-params:5.13.4",
    "org.opentest4j:opentest4j:1.3.0",
]
JDK8_JARS = ["jre/lib/rt.jar", "jre/lib/jce.jar", "jre/lib/jsse.jar", "jre/lib/ext/nashorn.jar", "lib/tools.jar"]

PUBLIC, PROTECTED, STATIC, BRIDGE, SYNTHETIC = 0x1, 0x4, 0x8, 0x40, 0x1000
OLDEST = 8
# In the place of a last release, for what the newest still has.
OPEN = 0xFF
# Previews and incubators, whose common names would have most files parsed for nothing.
UNSETTLED = ("jdk/incubator/", "java/lang/foreign/", "java/util/concurrent/StructuredTaskScope")
# So would these, which `Unsafe` and previews lost.
TOO_COMMON = re.compile(r"(get|put)(Boolean|Byte|Char|Double|Float|Int|Long|Object|Short)|impl|call|get|load")
# The sizes of the constant pool's entries by tag, apart from text.
CONSTANT_SIZES = {
    3: 4,
    4: 4,
    5: 8,
    6: 8,
    7: 2,
    8: 2,
    9: 4,
    10: 4,
    11: 4,
    12: 4,
    15: 3,
    16: 2,
    17: 4,
    18: 4,
    19: 2,
    20: 2,
}


@dataclass
class Member:
    name: str
    flags: int
    descriptor: str
    signature: str

    @property
    def key(self) -> tuple[str, str]:
        """What a caller's source depends on: the name, and a method's parameters."""
        return self.name, self.descriptor[: self.descriptor.find(")") + 1]


@dataclass
class Class:
    name: str
    flags: int
    parents: list[str]
    signature: str = ""
    is_local: bool = False
    members: list[Member] = field(default_factory=list)
    exports: list[str] = field(default_factory=list)

    @property
    def package(self) -> str:
        return self.name.rpartition("/")[0]


class ClassFile:
    """Reads what the table needs of a class file (JVMS chapter 4)."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 8
        self.offsets = [0]
        count = self.u2()
        while len(self.offsets) < count:
            tag = data[self.at]
            self.at += 1
            self.offsets += [self.at] * (2 if tag in (5, 6) else 1)
            self.at += 2 + self.u2_at(self.at) if tag == 1 else CONSTANT_SIZES[tag]

    def u2_at(self, offset: int) -> int:
        return self.data[offset] << 8 | self.data[offset + 1]

    def u2(self) -> int:
        self.at += 2
        return self.u2_at(self.at - 2)

    def text(self, index: int) -> str:
        start = self.offsets[index]
        return self.data[start + 2 : start + 2 + self.u2_at(start)].decode()

    def name(self, index: int) -> str:
        return self.text(self.u2_at(self.offsets[index]))

    def names(self) -> list[str]:
        return [self.name(self.u2()) for _ in range(self.u2())]

    def attributes(self) -> Iterator[str]:
        """Give each attribute's name, with the reader at its content."""
        for _ in range(self.u2()):
            name = self.text(self.u2())
            end = self.at + 4 + struct.unpack_from(">I", self.data, self.at)[0]
            self.at += 4
            yield name
            self.at = end

    def member(self) -> Member:
        flags, name, descriptor = self.u2(), self.text(self.u2()), self.text(self.u2())
        signature, throws = descriptor, []
        for attribute in self.attributes():
            if attribute == "Signature":
                signature = self.text(self.u2())
            elif attribute == "Exceptions":
                throws = self.names()
        if "^" not in signature:
            signature += "".join(f"^L{thrown};" for thrown in throws)
        return Member(name, flags, descriptor, signature)

    def read(self) -> Class:
        flags, name, superclass = self.u2(), self.name(self.u2()), self.u2()
        found = Class(name, flags, ([self.name(superclass)] if superclass else []) + self.names())
        found.signature = "".join(f"L{parent};" for parent in found.parents)
        for _fields_then_methods in range(2):
            members = [self.member() for _ in range(self.u2())]
            found.members += [m for m in members if m.flags & (PUBLIC | PROTECTED) and not m.flags & SYNTHETIC]
        for attribute in self.attributes():
            if attribute == "Signature":
                found.signature = self.text(self.u2())
            elif attribute == "InnerClasses":
                self.read_nesting(found)
            elif attribute == "Module":
                found.exports = self.unqualified_exports()
        return found

    def read_nesting(self, found: Class) -> None:
        for _ in range(self.u2()):
            inner, outer, _name, flags = self.u2(), self.u2(), self.u2(), self.u2()
            if self.name(inner) != found.name:
                continue
            found.flags, found.is_local = flags, outer == 0
            if outer and not flags & STATIC:
                # An inner class's constructor takes the outer instance, which no caller writes.
                for member in (m for m in found.members if m.name == "<init>"):
                    if member.signature.startswith(member.descriptor):
                        member.signature = member.signature.replace(f"(L{self.name(outer)};", "(", 1)

    def unqualified_exports(self) -> list[str]:
        self.at += 6
        requires = self.u2()
        self.at += 6 * requires
        exports = [(self.name(self.u2()), self.u2(), self.names()) for _ in range(self.u2())]
        return [package for package, _flags, only_to in exports if not only_to]


def by_name(found: Iterable[Class]) -> dict[str, Class]:
    classes: dict[str, Class] = {}
    for number, each in enumerate(found):
        if not each.is_local and not each.flags & SYNTHETIC:
            classes.setdefault(f"module {number}" if each.name.endswith("module-info") else each.name, each)
    if not classes:
        raise SystemExit("error: no classes found; give the homes of full JDKs")
    return classes


def read_archives(paths: Iterable[Path]) -> Iterator[Class]:
    for path in paths:
        with zipfile.ZipFile(path) as archive:
            for entry in archive.namelist():
                if entry.endswith(".class") and not entry.startswith("META-INF/"):
                    yield ClassFile(archive.read(entry)).read()


def read_image(home: Path) -> Iterator[Class]:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([home / "bin/jimage", "extract", "--dir", folder, home / "lib/modules"], check=True)
        for path in sorted(Path(folder).rglob("*.class")):
            yield ClassFile(path.read_bytes()).read()


def read_symbols(home: Path) -> dict[int, list[Class]]:
    """Each top folder of `ct.sym` is named for the releases that share its files, as digits of base 36."""
    releases = defaultdict(list)
    with zipfile.ZipFile(home / "lib/ct.sym") as archive:
        for entry in archive.namelist():
            if entry.endswith(".sig"):
                found = ClassFile(archive.read(entry)).read()
                for digit in entry.partition("/")[0]:
                    releases[int(digit, 36)].append(found)
    return releases


def release_of(home: Path) -> int:
    return int(re.findall(r'JAVA_VERSION="(\d+)', (home / "release").read_text())[0])


def lineage(classes: dict[str, Class], name: str) -> Iterator[Class]:
    if name in classes:
        yield classes[name]
        for parent in classes[name].parents:
            yield from lineage(classes, parent)


def visible(classes: dict[str, Class], packages: set[str] | None) -> set[str]:
    """The classes that other packages can name, and their supertypes."""
    chosen = (c for c in classes.values() if c.flags & (PUBLIC | PROTECTED))
    return {
        above.name for c in chosen if packages is None or c.package in packages for above in lineage(classes, c.name)
    }


@dataclass
class Release:
    number: int
    classes: dict[str, Class]

    def __post_init__(self) -> None:
        self.exports = {package for c in self.classes.values() for package in c.exports}

    def offers(self, name: str) -> bool:
        """Before there were modules, code could use any class."""
        return name in self.classes and (not self.exports or self.classes[name].package in self.exports)

    def member_keys(self, name: str) -> set[tuple[str, str]]:
        """Inherited members count, since one that moves to a supertype can still be called."""
        above = lineage(self.classes, name)
        return {m.key for c in above for m in c.members if c.name == name or m.name != "<init>"}


def next_long_term(release: int) -> int:
    """The first release with long-term support from this one on."""
    return next(number for number in (8, 11, *range(17, OPEN + 4, 4)) if number >= release)


class Table:
    def __init__(self, releases: list[Release]) -> None:
        self.releases = releases
        self.changes: dict[tuple[int, str], set[str]] = defaultdict(set)
        self.old_packages: dict[str, int] = {}
        for release in releases:
            for found in release.classes.values():
                if release.offers(found.name):
                    self.old_packages.setdefault(found.package, release.number)

    def last(self, numbers: list[int]) -> int:
        return OPEN if numbers[-1:] == [self.releases[-1].number] else max(numbers, default=0)

    def describe(self, name: str, nested: list[str]) -> str:
        """One class's lines. Its oldest release gives its shape, and later ones add members."""
        having = [release for release in self.releases if name in release.classes]
        oldest, first, simple = having[0].classes[name], having[0].number, name.rpartition("/")[2]
        last = self.last([release.number for release in having])
        last_offered = self.last([release.number for release in having if release.offers(name)])
        is_settled = not name.startswith(UNSETTLED) and next_long_term(first) <= last_offered
        if "$" not in simple and oldest.flags & PUBLIC and is_settled:
            if first > self.old_packages[oldest.package] and name.startswith(("java", "org/")):
                self.changes[first, "new-class"].add(simple)
            if 17 <= last_offered < OPEN:
                self.changes[last_offered + 1, "gone-class"].add(simple)
        span = f"{first:x}-{last:x}-{last_offered:x}"
        lines = [f"{simple} {oldest.flags:x} {span} {oldest.signature} {','.join(nested)}\n"]
        keys = [release.member_keys(name) for release in having]
        seen = set()
        for age, release in enumerate(having):
            if age and not release.offers(name):
                continue
            for member in release.classes[name].members:
                if member.key in seen:
                    continue
                seen.add(member.key)
                until = self.last([r.number for r, has in zip(having, keys, strict=True) if member.key in has])
                was_in_use = is_settled and next_long_term(release.number) <= until < OPEN
                if (
                    was_in_use
                    and max(17, next_long_term(until + 1)) <= last_offered
                    and not TOO_COMMON.fullmatch(member.name)
                ):
                    written = simple.rpartition("$")[2] if member.name == "<init>" else member.name
                    self.changes[until + 1, "gone-member"].add(written)
                lines.append(f" {member.name} {member.flags:x} {release.number:x}-{until:x}-ff {member.signature}\n")
        return "".join(lines)

    def packages(self) -> dict[str, str]:
        names = sorted(set().union(*(visible(r.classes, r.exports or None) for r in self.releases)))
        nested = defaultdict(list)
        for name in names:
            outer, _, simple = name.rpartition("$")
            nested[outer].append(simple)
        packages: dict[str, str] = defaultdict(str)
        for name in names:
            packages[name.rpartition("/")[0].replace("/", ".")] += self.describe(name, nested[name])
        return packages


def fetch_libraries(folder: Path) -> Iterator[Path]:
    for library in LIBRARIES:
        goal = ["dependency:copy", f"-Dartifact={library}", f"-DoutputDirectory={folder}"]
        subprocess.run(["mvn", "--batch-mode", "--quiet", *goal], check=True, cwd=folder)
        _group, artifact, version = library.split(":")
        yield folder / f"{artifact}-{version}.jar"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("jdk8", type=Path)
    parser.add_argument("later", type=Path, nargs="+")
    homes = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        # On the class path, a jar's module descriptor hides nothing.
        libraries = by_name(c for c in read_archives(fetch_libraries(Path(folder))) if not c.exports)
    found: dict[int, Iterable[Class]] = dict(read_symbols(homes.later[-1]))
    found[OLDEST] = read_archives(homes.jdk8 / jar for jar in JDK8_JARS)
    found |= {release_of(home): read_image(home) for home in homes.later}
    jdk = Table([Release(number, by_name(found[number])) for number in sorted(found)])
    packages = Table([Release(0, libraries)]).packages() | jdk.packages()
    lines = (f"{number} {kind} {' '.join(sorted(names))}\n" for (number, kind), names in sorted(jdk.changes.items()))
    CHANGES.write_text("".join(lines))
    blocks = {name: zlib.compress(text.encode(), 9, wbits=-15) for name, text in sorted(packages.items())}
    index = "".join(f"{name} {len(block)}\n" for name, block in blocks.items())
    TABLE.write_bytes(index.encode() + b"\0" + b"".join(blocks.values()))
    print(f"{TABLE.name}: {len(blocks)} packages, {TABLE.stat().st_size} bytes")


if __name__ == "__main__":
    main()
