//! From one Python 3 to a later one.

use super::{Case, problems};
use crate::common::Folder;

const TARGET: &str = "python3.14";

fn on_branch(case: &Case, path: &str) -> String {
    case.project.git(&format!("show portwright/{}:{path}", case.target)).text()
}

/// It uses what left in each version, and the tests hold its results on both.
const SHOP: &str = r#"import ast
import asyncio
import cgi
import collections
import imp
import pipes
import pkgutil
import random
from distutils.util import strtobool
from distutils.version import LooseVersion


@asyncio.coroutine
def price(loop):
    yield from asyncio.sleep(0, loop=loop)
    return asyncio.Task.current_task() is not None


@asyncio.coroutine
def later(loop):
    return price(loop)


def run():
    loop = asyncio.get_event_loop()
    return loop.run_until_complete(later(loop))


def words(code):
    return [node.s for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Str)]


def facts(path):
    return [
        7 / 2,
        strtobool("Yes"),
        sorted(["1.10", "1.9b", "1.9"], key=LooseVersion),
        [LooseVersion("1.2") >= "1.2", LooseVersion("1.2") > "1.2", "1.10" > LooseVersion("1.9")],
        imp.load_source("rates", path).RATE,
        cgi.parse_header('Text/html; Charset="a;b"; lone'),
        pipes.quote("a b"),
        random.sample({1}, 1),
        [pkgutil.find_loader("json") is None, pkgutil.get_loader("no_such") is None],
        isinstance({}, collections.Mapping),
    ]
"#;
const TESTS: &str = r#"import unittest

import shop


def test_coroutines():
    assert shop.run() is True


def test_words():
    assert shop.words("f('a', 1)") == ["a"]


def test_facts(tmp_path):
    (tmp_path / "rates.cfg").write_text("RATE = 2")
    header = ("Text/html", {"charset": "a;b"})
    assert shop.facts(str(tmp_path / "rates.cfg")) == [
        3.5, 1, ["1.9", "1.9b", "1.10"], [True, False, True], 2, header, "'a b'", [1], [False, True], True
    ]


def test_suite_of_none():
    suite = unittest.makeSuite(unittest.TestCase)
    assert suite.countTestCases() == 0
"#;

#[test]
fn an_application_goes_from_3_8_to_3_14_with_none_of_python_2_s_edits() {
    let files = [
        ("shop.py", SHOP),
        ("test_shop.py", TESTS),
        ("old_tool.py", "def show(table):\n    print('a', 'b')\n    return list(table.iteritems())\n"),
        (".python-version", "3.8\n"),
        ("Dockerfile", "FROM python:3.8-slim\n"),
    ];
    let case = Case::new(Folder::new(files), TARGET);
    case.passes(&[]);
    let changed = case.project.git(&format!("diff --name-only main portwright/{TARGET}")).text();
    assert_eq!(changed, ".python-version\nDockerfile\nshop.py\ntest_shop.py\n");
    assert_eq!(on_branch(&case, "Dockerfile"), "FROM python:3.14-slim\n");
}

#[test]
fn a_library_keeps_its_lowest_python_and_requires_what_only_its_developers_had() {
    let project = "[build-system]\nrequires = [\"flit_core\"]\n\n[project]\nname = \"shop\"\nversion = \"1.5\"\n\
                   requires-python = \">=3.8,<3.11\"\ndependencies = []\n";
    let shop = "import pkg_resources\n\nVERSION = pkg_resources.get_distribution(\"shop\").version\n";
    let files = [
        ("pyproject.toml", project),
        ("requirements-dev.txt", "setuptools<81\n"),
        ("shop/__init__.py", shop),
        ("shop/untested.py", "def parse(text):\n    import pkg_resources\n    return pkg_resources.safe_name(text)\n"),
        ("test_shop.py", "import shop\n\ndef test_version():\n    assert shop.VERSION == '1.5'\n"),
        ("tox.ini", "[tox]\nenvlist = py38, py39\n"),
    ];
    let case = Case::new(Folder::new(files), TARGET);
    case.passes(&[]);
    assert_eq!(
        on_branch(&case, "pyproject.toml"),
        project.replace("<3.11", "<3.15").replace("[]", "[\"setuptools<81\"]")
    );
    assert_eq!(on_branch(&case, "tox.ini"), "[tox]\nenvlist = py38, py39, py314\n");
    assert!(on_branch(&case, "shop/__init__.py").contains("importlib.metadata.version(\"shop\")"));
}

#[test]
fn a_project_of_uv_is_tested_with_its_locked_releases_and_its_lock_stays_true() {
    let project = |six: &str| {
        format!(
            "[project]\nname = \"shop\"\nversion = \"1\"\nrequires-python = \">=3.8\"\ndependencies = [\"six{six}\"]\n"
        )
    };
    let test = "import six\n\ndef test_locked():\n    assert six.__version__ == '1.16.0'\n";
    let folder = Folder::new([("pyproject.toml", &*project("==1.16.0")), ("test_shop.py", test)]);
    let lock = |flags: &[&str]| {
        let mut uv = folder.command(crate::runtime("py312").join("bin/uv"));
        crate::common::Ran::of(
            uv.args(["lock", "--python"]).arg(crate::runtime("py314").join("bin/python")).args(flags),
        )
        .exits(0);
    };
    lock(&[]);
    folder.write("pyproject.toml", project(""));
    lock(&[]);
    let case = Case::new(folder, TARGET);
    case.passes(&[]);
    assert!(on_branch(&case, "uv.lock").contains("requires-python = \">=3.14\""));

    case.project.git("checkout -q -b stale");
    case.project.write("pyproject.toml", project(">1"));
    case.project.commit();
    let result = crate::common::Ran::of(&mut case.command("gate", &["--base", "main"])).exits(1).json();
    assert!(case.results_text().contains("needs to be updated"), "{:?}", problems(&result));
}
