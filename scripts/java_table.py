#!/usr/bin/env python3
"""Generate the resolver's embedded table of JDK, JUnit and Hamcrest signatures.

usage: scripts/java_table.py JDK8_HOME JDK17_HOME JDK21_HOME

Maven, on PATH, fetches the jars. engine/src/language/java/library/table.rs describes the format.
"""

import argparse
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
ON_8, ON_17, ON_21, EXPORTED_ON_17, EXPORTED_ON_21 = 1, 2, 4, 8, 16
EXPORTED = EXPORTED_ON_17 | EXPORTED_ON_21
NOT_JDK = 32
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


def read_archives(paths: Iterable[Path]) -> dict[str, Class]:
    classes: dict[str, Class] = {}
    for path in paths:
        with zipfile.ZipFile(path) as archive:
            for entry in archive.namelist():
                if entry.endswith(".class") and not entry.startswith("META-INF/"):
                    found = ClassFile(archive.read(entry)).read()
                    key = f"{path.name}/{found.name}" if found.name == "module-info" else found.name
                    if not found.is_local and not found.flags & SYNTHETIC:
                        classes.setdefault(key, found)
    if not classes:
        raise SystemExit("error: no classes found; give the homes of full JDKs, with jmods/ for 17 and 21")
    return classes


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
    classes: dict[str, Class]
    bit: int
    exported_bit: int = 0

    def __post_init__(self) -> None:
        self.exports = {package for c in self.classes.values() for package in c.exports}

    def member_keys(self, name: str) -> set[tuple[str, str]]:
        """Inherited members count, since one that moves to a supertype can still be called."""
        above = lineage(self.classes, name)
        return {m.key for c in above for m in c.members if c.name == name or m.name != "<init>"}


def describe(name: str, releases: list[Release], nested: list[str]) -> str:
    """One class's lines. Its oldest release gives its shape, and later ones add members."""
    having = [release for release in releases if name in release.classes]
    oldest = having[0].classes[name]
    bits = sum(r.bit | (r.exported_bit if oldest.package in r.exports else 0) for r in having)
    keys = [release.member_keys(name) for release in having]
    lines = [f"{name.rpartition('/')[2]} {oldest.flags:x} {bits:x} {oldest.signature} {','.join(nested)}\n"]
    seen = set()
    for age, release in enumerate(having):
        if age and oldest.package not in release.exports:
            continue
        for member in release.classes[name].members:
            if member.key not in seen:
                seen.add(member.key)
                on = sum(r.bit for r, has in zip(having[age:], keys[age:], strict=True) if member.key in has)
                lines.append(f" {member.name} {member.flags:x} {on | EXPORTED:x} {member.signature}\n")
    return "".join(lines)


def packages_of(releases: list[Release]) -> dict[str, str]:
    names = sorted(set().union(*(visible(r.classes, r.exports if r.exported_bit else None) for r in releases)))
    nested = defaultdict(list)
    for name in names:
        outer, _, simple = name.rpartition("$")
        nested[outer].append(simple)
    packages: dict[str, str] = defaultdict(str)
    for name in names:
        packages[name.rpartition("/")[0].replace("/", ".")] += describe(name, releases, nested[name])
    return packages


def fetch_libraries(folder: Path) -> Iterator[Path]:
    for library in LIBRARIES:
        goal = ["dependency:copy", f"-Dartifact={library}", f"-DoutputDirectory={folder}"]
        subprocess.run(["mvn", "--batch-mode", "--quiet", *goal], check=True, cwd=folder)
        _group, artifact, version = library.split(":")
        yield folder / f"{artifact}-{version}.jar"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for home in ("jdk8", "jdk17", "jdk21"):
        parser.add_argument(home, type=Path)
    homes = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        libraries = read_archives(fetch_libraries(Path(folder)))
    packages = packages_of([Release(libraries, NOT_JDK | ON_8 | ON_17 | ON_21 | EXPORTED)]) | packages_of(
        [
            Release(read_archives(homes.jdk8 / jar for jar in JDK8_JARS), ON_8),
            Release(read_archives(sorted(homes.jdk17.glob("jmods/*.jmod"))), ON_17, EXPORTED_ON_17),
            Release(read_archives(sorted(homes.jdk21.glob("jmods/*.jmod"))), ON_21, EXPORTED_ON_21),
        ]
    )
    blocks = {name: zlib.compress(text.encode(), 9, wbits=-15) for name, text in sorted(packages.items())}
    index = "".join(f"{name} {len(block)}\n" for name, block in blocks.items())
    TABLE.write_bytes(index.encode() + b"\0" + b"".join(blocks.values()))
    print(f"{TABLE.name}: {len(blocks)} packages, {TABLE.stat().st_size} bytes")


if __name__ == "__main__":
    main()
