"""Runs seeded small programs on Python 2.7 and, ported, on 3.12, and compares what they print.

    python3.12 scripts/python_differential.py --portwright BINARY --python27 PYTHON [--seed N] [--count N] [--show]

Each program makes a string, passes it through some steps and uses it. A difference counts as reported if a leftover is
on the line where it shows, or on an earlier line and says that the value is not followed, or is misread, from there.
It fails if a difference is not reported, or if more than a tenth of the programs that behave the same have a leftover.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

PROGRAMS_IN_PROJECT = 50
MODULES = "base64 binascii collections copy csv gzip hashlib hmac io json logging os pickle re socket sqlite3 string "
MODULES += "struct subprocess sys urllib zipfile zlib Queue StringIO"

ASCII = ["ab cd", "12", "k=v", "one\\r\\ntwo"]
WORDS = [*ASCII, "caf\u00e9 noir"]

# In these, TEXT is the word, `v` the value so far, `w` the next one, and a name that ends in `_` is the program's own.
SOURCES = [
    'w = "TEXT"',
    'w = u"TEXT"',
    'w = b"TEXT"',
    'w = u"TEXT".encode("utf-8")',
    'w = u"TEXT".encode("latin-1")',
    'w = u"TEXT".encode("ascii", "replace")',
    'w = base64.b64decode(base64.b64encode("TEXT"))',
    'w = base64.b64encode("TEXT")',
    'w = binascii.hexlify("TEXT")',
    'w = binascii.unhexlify("6162")',
    'w = "TEXT".encode("hex")',
    'w = zlib.decompress(zlib.compress("TEXT"))',
    'w = struct.pack("<2sB", "ab", 65)',
    'w = struct.unpack("2s", "ab")[0]',
    'w = hashlib.md5("TEXT").hexdigest()',
    'w = io.BytesIO("TEXT").read()',
    'w = StringIO.StringIO("TEXT").read()',
    'a_, b_ = socket.socketpair()\na_.sendall("TEXT")\nw = b_.recv(64)',
    'a_, b_ = os.pipe()\nos.write(b_, "TEXT")\nw = os.read(a_, 64)\nos.close(a_), os.close(b_)',
    'with open("in", "wb") as a_: a_.write("TEXT")\nw = open("in", "rb").read()',
    'with zipfile.ZipFile("z", "w") as a_: a_.writestr("n", "TEXT")\nw = zipfile.ZipFile("z").read("n")',
    'with gzip.open("g", "wb") as a_: a_.write("TEXT")\nw = gzip.open("g").read()',
    'w = subprocess.check_output(["printf", "TEXT"])',
    'w = subprocess.Popen(["printf", "TEXT"], stdout=subprocess.PIPE).communicate()[0]',
]
STEPS = [
    "w = v.strip()",
    'w = v.replace("b", "x")',
    'w = v.split(" ")[0]',
    'w = v.partition("=")[0]',
    'w = v + "!"',
    'w = "<%s>" % v',
    'w = "-".join([v, v])',
    "w = v[:2]",
    "w = v * 2",
    'w = v or "none"',
    'w = re.sub("b", "x", v)',
    "w = [v][0]",
    "w, n_ = v, 1",
    'w = {"k": v}["k"]',
    'w = {"k": v}.get("k")',
    "w = {v: 1}.keys()[0]",
    "c_ = []\nc_.append(v)\nw = c_.pop()",
    "c_ = {}\nc_[1] = v\nw = c_[1]",
    "c_ = set([v])\nw = sorted(c_)[0]",
    "c_ = collections.deque()\nc_.append(v)\nw = c_.popleft()",
    "c_ = collections.defaultdict(list)\nc_[1].append(v)\nw = c_[1][0]",
    "c_ = Queue.Queue()\nc_.put(v)\nw = c_.get()",
    "w = [e_ for e_ in (v,)][0]",
    "w = copy.copy(v)",
    "w = max([v])",
    "w = zip([v], [1])[0][0]",
    "w = map(lambda e_: e_, [v])[0]",
    "w = pickle.loads(pickle.dumps(v))",
    "def f_(p_): return p_\nw = f_(v)",
    "def f_(p_=None): return p_\nw = f_(p_=v)",
    "def f_(): yield v\nw = next(f_())",
    "class C_(object):\n    def __init__(self, p_): self.a_ = p_\nw = C_(v).a_",
]
USES = [
    "print v",
    'print "[%s]" % v',
    'print "[%(n)s]" % {"n": v}',
    'print "[{0}]".format(v)',
    'print "[{n}]".format(n=v)',
    'print string.Template("[$n]").substitute(n=v)',
    'print "got " + v',
    "print str(v)",
    "sys.stdout.write(v)",
    'logging.warning("got %s", v)',
    "print len(v)",
    'print v == "TEXT"',
    'print v in ("TEXT", "ab")',
    'print "b" in v',
    'print v.startswith("ab")',
    'print v[0] == "a"',
    "print ord(v[0])",
    'print {"TEXT": 1, "ab": 2}.get(v)',
    'print v in set(["TEXT", "ab"])',
    'print bool(re.match("[a-z]", v))',
    "print json.dumps([v])",
    "csv.writer(sys.stdout).writerow([v, 1])",
    'print sqlite3.connect(":memory:").execute("select ? = \'12\'", (v,)).fetchone()[0]',
    "print urllib.quote(v)",
    'print os.path.join("d", v)',
    'os.environ["V"] = v; print os.environ["V"]',
    "print int(v)",
    'print v.decode("utf-8")',
    "print hashlib.sha1(v).hexdigest()",
    'print hmac.new("key", v, hashlib.sha1).hexdigest()',
    "print base64.b64encode(v)",
    "print zlib.crc32(v) & 0xffff",
    'print len(struct.pack("8s", v))',
    'with open("out", "wb") as o_: o_.write(v); o_.flush(); print os.path.getsize("out")',
    "o_ = StringIO.StringIO(); o_.write(v); print o_.getvalue()",
]

# Runs on both versions. After each program it prints a mark, and the line and name of its error if it had one.
RUNNER = r"""
import logging, sys, traceback
logging.basicConfig(stream=sys.stdout, format="%(message)s")
for path in sys.argv[1:]:
    failure = ""
    try:
        exec(compile(open(path, "rb").read(), path, "exec"), {"__name__": "__main__"})
    except Exception as error:
        lines = [entry[1] for entry in traceback.extract_tb(sys.exc_info()[2]) if entry[0] == path]
        failure = "%d %s" % ((lines or [0])[-1], type(error).__name__)
    sys.stdout.write("\0failure:%s\0end\0" % failure)
"""
# A leftover with one of these words is about all that is done with the value afterwards.
FROM_HERE = ("from here", "may be measured", "no longer written in", "is used as text")


@dataclass(frozen=True)
class Result:
    printed: bytes
    failure: str


def program(choose: random.Random, number: int) -> str:
    word = choose.choice(WORDS)
    parts = [choose.choice(SOURCES), *choose.choices(STEPS, k=choose.randrange(4)), choose.choice(USES)]
    lines = []
    for index, part in enumerate(parts):
        part = re.sub(r"\b([a-zC])_", rf"\g<1>{number}_{index}", part)
        part = re.sub(r'(?<!")\bw\b', f"v{number}_{index}", re.sub(r"\bv\b", f"v{number}_{index - 1}", part))
        lines.append(part.replace("TEXT", word))
    body = "\n".join(lines)
    used = [module for module in MODULES.split() if re.search(rf"\b{module}\.", body)]
    return "# coding: utf-8\n" + "".join(f"import {module}\n" for module in used) + body + "\n"


def run(python: str, paths: list[Path], folder: Path) -> list[Result]:
    variables = os.environ | {"PYTHONIOENCODING": "utf-8", "LC_ALL": "C.UTF-8"}
    command = [python, "-B", "-W", "ignore", "-c", RUNNER, *map(str, paths)]
    printed = subprocess.run(command, cwd=folder, env=variables, capture_output=True, check=True).stdout
    parts = (each.rpartition(b"\0failure:") for each in printed.split(b"\0end\0")[:-1])
    return [Result(text, failure.decode()) for text, _, failure in parts]


def port(portwright: str, project: Path) -> dict[str, list[tuple[int, str]]]:
    """Ports a folder, and gives each file's leftovers: the line in the input, and the reason."""
    command = [portwright, "rewrite", "--pack", "python3", "--from", "2", "--write", "--format", "json"]
    found = defaultdict(list)
    for leftover in json.loads(subprocess.run(command, cwd=project, capture_output=True, check=True).stdout)[
        "leftovers"
    ]:
        found[leftover["path"]].append((leftover["line"], leftover["reason"]))
    return found


def is_reported(source: str, ported: str, result: Result, leftovers: list[tuple[int, str]]) -> bool:
    lines = source.splitlines()
    shows = len(lines)
    if result.failure:
        # The lines that a port adds come before the program's last definition, so count from the end.
        shows -= len(ported.splitlines()) - int(result.failure.split()[0])
    return any(
        line == shows or (line < shows and any(words in reason for words in FROM_HERE)) for line, reason in leftovers
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--portwright", type=os.path.abspath, required=True)
    parser.add_argument("--python27", required=True)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=2000, help="how many programs that run on 2.7 to compare")
    parser.add_argument("--show", action="store_true", help="also print those that are reported")
    arguments = parser.parse_args()
    choose, made = random.Random(arguments.seed), 0
    verdicts: Counter[str] = Counter()
    while verdicts.total() < arguments.count:
        with tempfile.TemporaryDirectory() as scratch:
            project = Path(scratch, "project")
            (project / ".git").mkdir(parents=True)
            sources = {project / f"p{made + at}.py": program(choose, made + at) for at in range(PROGRAMS_IN_PROJECT)}
            made += len(sources)
            for path, source in sources.items():
                path.write_text(source, encoding="utf-8")
            before = zip(sources, run(arguments.python27, list(sources), Path(scratch)), strict=True)
            working = [(path, result) for path, result in before if not result.failure]
            working = working[: arguments.count - verdicts.total()]
            leftovers = port(arguments.portwright, project)
            after = run(sys.executable, [path for path, _ in working], Path(scratch))
            for (path, old), new in zip(working, after, strict=True):
                own, ported = leftovers[path.name], path.read_text(encoding="utf-8")
                if old == new:
                    verdict = "same, with a leftover" if own else "same"
                else:
                    verdict = "reported" if is_reported(sources[path], ported, new, own) else "not reported"
                verdicts[verdict] += 1
                if verdict == "not reported" or (arguments.show and verdict != "same"):
                    print(f"--- {verdict}\n{ported}2.7: {old}\n3.12: {new}\n{own}")
    print(json.dumps(dict(sorted(verdicts.items()))))
    same = verdicts["same"] + verdicts["same, with a leftover"]
    return int(verdicts["not reported"] > 0 or verdicts["same, with a leftover"] * 10 > same)


if __name__ == "__main__":
    sys.exit(main())
