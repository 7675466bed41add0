//! What the gate runs, tries and names in Python projects. `eval` and `getattr` hide each cause from the rules.

use indoc::indoc;
use serde_json::{Value, json};

use super::{Case, GREETS, problems};
use crate::common::{Folder, Ran};

const SETUP: &str = "from setuptools import setup\nsetup(name='shop')\n";

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|each| each.as_str().unwrap()).collect()
}

/// Judges a branch on which a person has ported `shop.py`, and written these files.
fn judge(case: &Case, files: &[(&str, &str)], flags: &[&str], class: Option<&str>) -> Value {
    case.project.git("switch -q -C port main");
    case.project.write("shop.py", "def greet():\n    print('hello')\n");
    files.iter().for_each(|(path, text)| case.project.write(path, text));
    case.project.commit();
    case.ends(&mut case.command("gate", &[&["--base", "main"], flags].concat()), class)
}

#[test]
fn all_that_the_projects_runner_runs_is_compared_case_by_case() {
    let cases = indoc! {"
        import os, py, pytest

        def test_a_database():
            assert os.environ['DATABASE_URL']

        @pytest.mark.parametrize('value, name', [(2 ** 70, 'lo' + 'ng'), (b'raw', 'bytes')], ids=['big', 'raw'])
        def test_names(value, name):
            assert type(value).__name__ == name

        def test_old_spelling():
            py.test.raises(KeyError, {}.pop, 1)
    "};
    let suite = indoc! {"
        import doctest, halves

        def load_tests(loader, tests, pattern):
            tests.addTests(doctest.DocTestSuite(halves))
            return tests
    "};
    let files = [
        ("setup.cfg", "[pytest]\naddopts = -x --pep8\n"),
        ("tox.ini", "[testenv]\ncommands =\n    py.test\n    python smoke.py\n"),
        ("smoke.py", "import sys\nsys.exit(eval('1 / 2') != 0)\n"),
        ("halves.py", "def half():\n    '''\n    >>> half()\n    3\n    '''\n    return eval('7 / 2')\n"),
        ("test_cases.py", cases),
        ("test_docs.py", suite),
    ];
    let case = Case::python(GREETS, &files);
    let result = case.fails(&[], "behaviour_change");
    assert_eq!(problems(&result), ["test_cases.test_names[big] fails", "test_docs.halves.half fails"]);
    assert_eq!(strings(&result["unverified"]["failing"]), ["test_cases.test_a_database"]);

    let ported = [
        ("halves.py", &*files[3].1.replace("7 / 2", "7 // 2")),
        ("tox.ini", "[testenv]\ncommands = py.test\n"),
        ("test_cases.py", &cases.replace("'lo' + 'ng'", "'int'")),
    ];
    let result = judge(&case, &ported, &[], Some("behaviour_change"));
    assert_eq!(
        problems(&result),
        ["`python smoke.py` fails", "test_cases.py: test_names no longer asserts what it did"]
    );
}

#[test]
fn what_no_test_reaches_must_still_compile_import_build_and_install() {
    let extension = "#include <Python.h>\nvoid initfast(void) { Py_InitModule(\"fast\", NULL); }\n";
    let files = [
        (
            "setup.py",
            "from setuptools import Extension, setup\nsetup(name='shop', ext_modules=[Extension('fast', ['fast.c'])])\n",
        ),
        ("fast.c", extension),
        ("requirements.txt", "BeautifulSoup==3.2.1\n"),
        ("bin/shop", "#!/usr/bin/env python\nprint 'shop'\n"),
        ("parts/__init__.py", "import sys\nif sys.version_info[0] == 2:\n    from . import legacy\n"),
        ("parts/legacy.py", "import urllib2\n"),
        ("parts/net.py", "import urllib2\n"),
        ("parts/item.py", "class Item(object):\n    __slots__ = ('price',)\n    price = 0\n"),
        ("parts/job.py", "import os\nos.system('echo the job ran')\n"),
        ("vendor/old.py", "print 'old'\n"),
    ];
    let case = Case::python(GREETS, &files);
    let result = judge(&case, &[], &[], Some("dep_upgrade_required"));
    let expected = [
        "the requirement beautifulsoup does not install",
        "bin/shop no longer compiles",
        "the extension fast is no longer built",
        "parts/item.py no longer imports",
        "parts/net.py no longer imports",
    ];
    assert_eq!(problems(&result), expected);
    let listed = strings(&result["unverified"]["files"]).join("\n");
    assert!(listed.contains("vendor/old.py no longer compiles (it is vendored)"), "{listed}");
    assert!(listed.contains("parts/legacy.py no longer imports (it is for other versions)"), "{listed}");
    assert!(!case.results_text().contains("the job ran"));
}

#[test]
fn a_right_branch_passes_and_says_what_is_not_known() {
    let test = indoc! {"
        import sys

        def test_versions():
            if sys.version_info[0] == 2:
                assert eval('1 / 2') == 0
    "};
    let files = [
        ("setup.py", SETUP),
        ("test_versions.py", test),
        (
            "test_late.py",
            "import shop\nreload = getattr(__import__('importlib'), 'reload')\ndef test_late():\n    assert shop.greet()\n",
        ),
        ("parts/__init__.py", ""),
        (
            "parts/aio.py",
            "async def total(prices):\n    result = 0\n    async for price in prices:\n        result += price\n    return result\n",
        ),
        ("parts/build/release.py", "def release():\n    print 'releasing'\n"),
        ("bin/shop", "#!/usr/bin/env python\nprint 'shop'\n"),
    ];
    let case = Case::python(GREETS, &files);
    case.project.write(".gitignore", "build/\n");
    case.project.commit();
    let result = case.passes(&[]);
    let unverified = &result["unverified"];
    assert_eq!(strings(&unverified["failing"]), ["test_late.test_late"]);
    assert_eq!(
        strings(&unverified["assertions"]),
        ["test_versions.py:5: `assert eval('1 / 2') == 0` no longer runs under its condition"]
    );
    let edits = strings(&unverified["edits"]);
    assert!(edits.contains(&"bin/shop:2") && edits.contains(&"parts/build/release.py:2"), "{edits:?}");
}

#[test]
fn a_right_edit_to_an_assertion_passes_and_any_other_needs_a_person() {
    let test = "import struct\nfrom shop import greet\n\ndef test_pack():\n    assert getattr(struct, 'pa' + 'ck')('BB', 72, 105) == 'Hi'\n\n\
                def test_half():\n    assert (greet(), eval('7 / 2')) == (None, 3)\n";
    let settings = "[migrate]\naccepted-assertions = ['test_half']\naccept-assertion = ['test_half']\n";
    let case = Case::python(test, &[("portwright.toml", settings)]);
    let ported = test.replace("'Hi'", "b'Hi'").replace("3)", "3.5)");
    let result = judge(&case, &[("test_shop.py", &ported)], &[], Some("behaviour_change"));
    assert_eq!(problems(&result), ["test_shop.py: test_half no longer asserts what it did"]);
    let change = &result["changed_assertions"][0];
    assert_eq!(change["old"], json!(["assert (greet(), eval('7 / 2')) == (None, 3)"]));
    assert_eq!(change["new"], json!(["assert (greet(), eval('7 / 2')) == (None, 3.5)"]));

    let accepted = case.ends(&mut case.command("gate", &["--base", "main", "--accept-assertion", "test_half"]), None);
    assert_eq!(accepted["changed_assertions"][0]["accepted"], true);
}

#[test]
fn one_module_or_test_does_not_sink_the_baseline() {
    let files = [
        ("test_hangs.py", "def test_waits():\n    while True:\n        pass\n\ndef test_after():\n    assert 1\n"),
        ("test_memory.py", "import time\nheap = b'x' * (900 << 20)\ntime.sleep(60)\n"),
        ("test_quits.py", "import os\nos._exit(0)\n"),
    ];
    let case = Case::python(GREETS, &files);
    let ran = Ran::of(&mut case.command("migrate", &["--timeout", "60", "--max-memory", "1100"])).exits(0);
    assert_eq!(ran.json()["tests"], json!({ "baseline": 2, "passing": 2, "unverified": 3 }));
    for reason in ["test_hangs.py::test_waits hangs", "test_memory.py took more than", "test_quits.py ended Python"] {
        assert!(ran.stderr.contains(reason), "{}", ran.stderr);
    }
}

#[test]
fn tests_for_an_older_pytest_get_it() {
    let test = "def pytest_generate_tests(metafunc):\n    metafunc.addcall(dict(size=1))\n\ndef test_size(size):\n    assert size\n";
    assert_eq!(Case::python(test, &[]).fails(&[], "behaviour_change")["tests"]["baseline"], 1);
}

#[test]
fn a_repository_without_tests_gets_a_branch_that_is_unverified() {
    let case = Case::new(Folder::new([("shop.py", "def greet():\n    print 'hello'\n")]), "python3");
    assert_eq!(case.fails(&[], "unverified")["status"], "unverified");
    assert!(case.project.git("show portwright/python3:shop.py").text().contains("print('hello')"));
}

#[test]
fn a_broken_baseline_names_the_exception() {
    let result = Case::python("raise KeyError('no database')\n", &[]).fails(&[], "baseline_broken");
    assert_eq!(result["diagnostics"][0]["message"], "KeyError: 'no database'");
}
