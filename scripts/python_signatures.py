"""Lists where the standard library gives and takes bytes, from typeshed's stubs for Python 3.12 on Linux.

    python scripts/python_signatures.py TYPESHED

TYPESHED is a checkout, or the folder `typeshed` inside an installed mypy. It writes
engine/src/language/python/types/typeshed.txt, in the notation of library.txt beside it.
"""

import argparse
import ast
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import SimpleNamespace

ROOT = Path(__file__).resolve().parent.parent
TABLE = ROOT / "engine/src/language/python/types/typeshed.txt"
HEADER = (
    "# Written by scripts/python_signatures.py from typeshed. library.txt explains the notation, and overrules this.\n"
)

# library.txt covers these, or Python 2 used them in another way.
SKIPPED = {"array", "builtins", "codecs", "collections", "io", "logging", "operator", "re", "string", "sys", "tempfile"}
# Nothing in these gives or takes data as a string.
SKIPPED |= {"antigravity", "ast", "pickletools", "pydoc", "symtable"}
SKIPPED |= {"curses", "distutils", "encodings", "lib2to3", "msilib", "tkinter", "turtle", "types", "unittest"}
# Their bytes are never text.
BINARY = {"aifc", "audioop", "ctypes", "fcntl", "hashlib", "hmac", "marshal", "pickle", "socket", "ssl", "struct"}
BINARY |= {"sunau", "uuid", "wave", "xdrlib"}

ATOMS = {"bytes": "bytes", "bytearray": "buffer", "memoryview": "buffer", "ReadableBuffer": "bytes", "Buffer": "bytes"}
ATOMS |= {"ReadOnlyBuffer": "bytes", "SizedBuffer": "bytes", "WriteableBuffer": "other", "BinaryIO": "file:bytes"}
ATOMS |= {"BufferedIOBase": "file:bytes", "BufferedReader": "file:bytes", "BufferedWriter": "file:bytes"}
ATOMS |= {"str": "str", "LiteralString": "str", "AnyStr": "same", "Any": "any", "object": "any", "Incomplete": "any"}
ATOMS |= {"int": "int", "TextIO": "file:str", "TextIOBase": "file:str"}
FILES = {"IO", "SupportsRead", "SupportsWrite", "SupportsReadline"}
LISTS = {"list", "Iterator", "Iterable", "Sequence"}

Function = ast.FunctionDef


@dataclass(frozen=True)
class Definition:
    module: str
    nodes: tuple[ast.stmt, ...]


def live(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The statements that hold for Python 3.12 on Linux."""
    system = SimpleNamespace(version_info=(3, 12, 0), platform="linux")
    for statement in body:
        if isinstance(statement, ast.If):
            holds = eval(ast.unparse(statement.test), {"sys": system})
            yield from live(statement.body if holds else statement.orelse)
        else:
            yield statement


def defined(module: str, body: list[ast.stmt]) -> dict[str, Definition]:
    found: dict[str, list[ast.stmt]] = defaultdict(list)
    for statement in live(body):
        match statement:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                found[name].append(statement)
            case ast.AnnAssign(target=ast.Name(id=name)) | ast.Assign(targets=[ast.Name(id=name)]):
                found[name].append(statement)
    return {name: Definition(module, tuple(nodes)) for name, nodes in found.items()}


class Stubs:
    def __init__(self, folder: Path) -> None:
        paths = {".".join(path.relative_to(folder).with_suffix("").parts): path for path in folder.rglob("*.pyi")}
        self.paths = {name.removesuffix(".__init__"): path for name, path in paths.items()}
        self.body = cache(self.read)
        self.own = cache(lambda module: defined(module, self.body(module)))

    def read(self, module: str) -> list[ast.stmt]:
        return list(live(ast.parse(self.paths[module].read_text()).body)) if module in self.paths else []

    def imports(self, module: str) -> Iterator[tuple[str, ast.alias]]:
        for statement in self.body(module):
            if isinstance(statement, ast.ImportFrom):
                parts = module.split(".") + ["__init__"] * (self.paths[module].stem == "__init__")
                base = parts[: -statement.level] if statement.level else []
                yield from ((".".join(filter(None, [*base, statement.module])), alias) for alias in statement.names)

    def find(self, module: str, name: str, seen: tuple[str, ...] = ()) -> Definition | None:
        if "." in name:
            module, _, name = name.rpartition(".")
        if name in self.own(module) or module in seen:
            return self.own(module).get(name)
        for source, alias in self.imports(module):
            wanted = name if alias.name == "*" else alias.name
            may_hold = alias.name == "*" or name == (alias.asname or alias.name)
            if may_hold and (found := self.find(source, wanted, (*seen, module))):
                return found
        return None

    def exported(self, module: str) -> set[str]:
        names = set(self.own(module))
        for source, alias in self.imports(module):
            names |= set(self.own(source)) if alias.name == "*" else {alias.name} if alias.asname else set()
        return {name for name in names if not name.startswith("_")}

    def members(self, owner: Definition) -> dict[str, Definition]:
        """Those of a class, with what it inherits."""
        found: dict[str, Definition] = {}
        for node in owner.nodes:
            if isinstance(node, ast.ClassDef):
                for base in reversed(node.bases):
                    parent = self.find(owner.module, ast.unparse(base).partition("[")[0])
                    if parent and parent != owner:
                        found |= self.members(parent)
                found |= defined(owner.module, node.body)
        return found

    def atoms(self, module: str, annotation: ast.expr | None, depth: int = 0) -> set[str]:
        """What an annotation allows: `bytes`, `str`, `same`, `any`, `file:…`, `list:…`, `@class`, `int` or `other`."""
        match annotation:
            case None:
                return {"any"}
            case ast.Constant(value=None):
                return set()
            case ast.BinOp(left=left, right=right):
                return self.atoms(module, left, depth) | self.atoms(module, right, depth)
            case ast.Subscript(value=ast.Name(id=name), slice=inner) if name in FILES | LISTS:
                return {f"{'file' if name in FILES else 'list'}:{atom}" for atom in self.atoms(module, inner, depth)}
            case ast.Subscript(value=ast.Name(id="Final" | "ClassVar"), slice=inner):
                return self.atoms(module, inner, depth)
            case ast.Name(id=name) | ast.Attribute(attr=name) if name in ATOMS:
                return {ATOMS[name]}
            case ast.Name() | ast.Attribute() if depth < 4:
                found = self.find(module, ast.unparse(annotation))
                match found and found.nodes[0]:
                    case ast.ClassDef(name=name) if found:
                        return {f"@{found.module}.{name}"}
                    case ast.Assign(value=ast.Call()):
                        return {"any"}
                    case ast.AnnAssign(value=ast.expr() as value) | ast.Assign(value=value) if found:
                        return self.atoms(found.module, value, depth + 1)
        return {"other"}


def result(atoms: set[str], module: str) -> list[str]:
    is_binary = module.lstrip("_").partition(".")[0] in BINARY
    known = {"bytes": "bytes" if is_binary else "bytes #soft", "str": "native"}
    known |= {"file:bytes": "file content:bytes", "list:bytes": "list element:bytes #stream"}
    if len(atoms) != 1:
        return ["unknown"]
    [atom] = atoms
    return ["unknown", atom] if atom.startswith("@") else known.get(atom, "unknown").split()


def need(atoms: set[str]) -> str | None:
    if atoms & {"any", "same"}:
        return None
    if "bytes" in atoms:
        return "!any" if "str" in atoms else "!nontext" if "int" in atoms else "!bytes"
    if "file:bytes" in atoms and not atoms & {"str", "file:str", "file:any"}:
        return ".content!bytes"
    return "!text" if "str" in atoms else None


def signature(stubs: Stubs, definition: Definition, is_method: bool) -> list[str]:
    """The clauses of a function, with all its overloads taken together."""
    given: dict[str, set[str]] = defaultdict(set)
    returned: set[str] = set()
    for function in (node for node in definition.nodes if isinstance(node, Function)):
        is_static = any(ast.unparse(each) == "staticmethod" for each in function.decorator_list)
        listed = [*function.args.posonlyargs, *function.args.args][is_method and not is_static :]
        # No call has so many arguments, so only the keyword can match.
        for position, parameter in [*enumerate(listed), *((99, each) for each in function.args.kwonlyargs)]:
            given[f"{position}/{parameter.arg}"] |= stubs.atoms(definition.module, parameter.annotation)
        returned |= stubs.atoms(definition.module, function.returns)
    by_position: dict[str, set[str]] = defaultdict(set)
    for operand, atoms in given.items():
        by_position[operand if operand.startswith("99") else operand.partition("/")[0]] |= atoms
    given = {operand: by_position.get(operand) or by_position[operand.partition("/")[0]] for operand in given}
    same = [operand for operand, atoms in given.items() if "same" in atoms]
    if same and returned == {"same"}:
        return [f"~{same[0]}", *["&".join(same)] * (len(same) > 1)]
    # Where the kind of the result depends on the arguments, bytes cannot be followed through it.
    depends = "same" in returned or {"bytes", "str"} <= {atom.rpartition(":")[2] for atom in returned}
    needs = [operand + found for operand, atoms in given.items() if (found := need(atoms))]
    return result(returned, definition.module) + [each for each in needs if not (depends and each.endswith("!any"))]


def entries(stubs: Stubs, name: str, definition: Definition, is_member: bool) -> Iterator[tuple[str, bool, list[str]]]:
    """For a definition and its members: the name, whether it is called, and the clauses."""
    match definition.nodes[0]:
        case (
            Function(decorator_list=[ast.Name(id="property")], returns=annotation)
            | ast.AnnAssign(annotation=annotation)
        ):
            yield name, False, result(stubs.atoms(definition.module, annotation), definition.module)
        case Function():
            yield name, True, signature(stubs, definition, is_member)
        case ast.ClassDef() if not is_member:
            members = stubs.members(definition)
            constructor = members.get("__init__") or members.get("__new__")
            needs = [each for each in signature(stubs, constructor, True) if "!" in each] if constructor else []
            yield name, True, ["unknown", f"@{name}", *needs]
            for member, inner in members.items():
                if not member.startswith("_"):
                    yield from entries(stubs, f"{name}.{member}", inner, True)


def old_names() -> dict[str, list[str]]:
    """The names that each module had on 2.7."""
    found = defaultdict(list)
    replacements = (ROOT / "rules/python3/library/replacements.txt").read_text()
    for old, new in re.findall(r"(?m)^module (\S+) => (.*)", replacements):
        for each in new.split():
            found[each].append(old)
    return found


def table(folder: Path) -> str:
    stubs, renamed = Stubs(folder), old_names()
    since_3_0 = set(re.findall(r"(?m)^(\w+): 3\.0-", (folder / "VERSIONS").read_text())) - SKIPPED
    modules = [name for name in sorted(stubs.paths) if name.partition(".")[0] in since_3_0 and "._" not in f".{name}"]
    found = [
        (module, *entry)
        for module in modules
        for name in sorted(stubs.exported(module))
        if (definition := stubs.find(module, name))
        for entry in entries(stubs, f"{module}.{name}", definition, False)
    ]
    # A class is worth following only if it leads to bytes.
    classes: set[str] = set()
    for _ in range(3):
        classes |= {
            "@" + name.rpartition(".")[0]
            for module, name, _, clauses in found
            if name.count(".") > module.count(".") + 1 and any("bytes" in each or each in classes for each in clauses)
        }
    names: dict[tuple[bool, str], list[str]] = defaultdict(list)
    for module, name, is_called, clauses in found:
        clauses = [each for each in clauses if not each.startswith("@") or each in classes]
        is_member = name.count(".") > module.count(".") + 1
        is_telling = clauses != ["unknown"] and (is_called or clauses != ["native"])
        if is_telling and (not is_member or "@" + name.rpartition(".")[0] in classes):
            owners = [module] if is_member else [module, *renamed[module]]
            names[is_called, " ".join(clauses)] += [owner + name.removeprefix(module) for owner in owners]
    lines = {True: [HEADER], False: ["# Values\n"]}
    for (is_called, clauses_text), listed in sorted(names.items(), key=lambda item: item[1]):
        by_owner = defaultdict(list)
        for owner, _, last in (name.rpartition(".") for name in listed):
            by_owner[owner].append(last)
        groups = (f"{owner}.{{{','.join(own)}}}" if own[1:] else f"{owner}.{own[0]}" for owner, own in by_owner.items())
        lines[is_called].append(f"{' '.join(groups)} -> {clauses_text}\n")
    return "".join(lines[True] + lines[False])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("typeshed", type=Path)
    TABLE.write_text(table(parser.parse_args().typeshed / "stdlib"))
    return 0


if __name__ == "__main__":
    sys.exit(main())
