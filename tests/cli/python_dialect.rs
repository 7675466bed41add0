//! Which Python a file is taken to be on, and the lock that keeps it from being ported twice.

use crate::column;
use crate::common::{Folder, contents};

/// Valid on both versions: a tuple on 2, and two values on 3.
const AMBIGUOUS: &str = "print('a', 'b')\n";
const AS_TUPLE: &str = "print(('a', 'b'))\n";
const BOTH: &str =
    "[metadata]\nclassifiers =\n  Programming Language :: Python :: 2.7\n  Programming Language :: Python :: 3\n";

fn port(folder: &Folder, flags: &str) -> serde_json::Value {
    folder.portwright(&format!("rewrite --pack python3 --write --format json {flags}")).exits(0).json()
}

#[test]
fn the_version_comes_from_the_flag_the_syntax_the_shebang_or_the_metadata() {
    let cases = [
        ("", None, "", false),
        ("", None, "--from 2", true),
        ("", None, "--from 3", false),
        ("", None, "--from python3.8", false),
        ("x = f'{1}'\n", None, "", false),
        ("def f(a: int): pass\n", None, "", false),
        ("async def f(): pass\n", None, "", false),
        ("def f(a, *, b): pass\n", None, "", false),
        ("def f(a=lambda: 1, b={1: 2}): return 1L\n", None, "", true),
        ("#!/usr/bin/env python3\n", None, "", false),
        ("#!/usr/bin/env python3\n", None, "--from 2.7", true),
        ("#!/usr/bin/env python2\n", Some(("setup.cfg", BOTH)), "", true),
        ("", Some(("setup.cfg", BOTH)), "", false),
        ("mode = 0755\n", Some(("setup.cfg", BOTH)), "", true),
        ("import urllib2\n", Some(("setup.cfg", BOTH)), "", true),
        ("", Some(("pyproject.toml", "[project]\nrequires-python = \">=3.6\"\n")), "", false),
        ("", Some(("tox.ini", "[tox]\nenvlist = py27,py34\n")), "", false),
        (
            "",
            Some(("setup.py", "setup(use_2to3=True, classifiers=['Programming Language :: Python :: 3'])\n")),
            "",
            true,
        ),
        ("", Some(("portwright.toml", "from = 3\n")), "", false),
        ("", Some(("Dockerfile", "FROM python:2.7-slim\n")), "", true),
        ("", Some((".python-version", "2.7.18\n")), "", true),
        ("", Some((".travis.yml", "python:\n  - \"2.6\"\n  - \"2.7\"\n")), "", true),
        ("", Some((".travis.yml", "python:\n  - \"2.7\"\n  - \"3.4\"\n")), "", false),
        ("def f(d): return d.iteritems()\n", None, "", true),
        ("import commands\n", None, "", true),
        ("import commands\n", Some(("commands.py", "")), "", false),
        ("import six\ndef f(s): return unicode(s)\n", None, "", false),
        ("import pandas\ndef f(rows): return rows.iteritems()\n", None, "", false),
        ("open('a', encoding='utf-8')\n", Some(("old.py", "print 1\n")), "", false),
        ("name = 'é'\n", Some(("old.py", "print 1\n")), "", false),
        ("def f(long): return long\n", None, "", false),
        ("", Some(("old.py", "print 1\n")), "", true),
        ("import pathlib\n", Some(("old.py", "print 1\n")), "", false),
    ];
    for (head, beside, flags, is_2) in cases {
        let folder = Folder::new([("main.py", &*format!("{head}{AMBIGUOUS}"))].into_iter().chain(beside));
        port(&folder, flags);
        assert!(folder.text("main.py").ends_with(if is_2 { AS_TUPLE } else { AMBIGUOUS }), "{head} {beside:?} {flags}");
    }
}

#[test]
fn where_nothing_decides_only_what_is_right_on_both_is_edited() {
    let source = "import collections\nkind = collections.Mapping\nname = input()\n";
    let folder = Folder::new([("main.py", source), ("plain.py", "total = 1 + 2\n")]);
    let report = port(&folder, "");
    assert_eq!(column(&report, "leftovers", "path"), ["main.py"]);
    assert_eq!(report["leftovers"][0]["line"], 3);
    assert!(report["leftovers"][0]["reason"].as_str().unwrap().contains("--from"));
    assert!(folder.text("main.py").ends_with("abc.Mapping\nname = input()\n"));
    port(&folder, "--from 2");
    assert!(folder.text("main.py").ends_with("name = eval(input())\n"));
}

#[test]
fn a_file_is_on_the_version_of_what_imports_it() {
    for (importer, is_2) in [("import shop.cart\nprint 1\n", true), ("import shop.cart\nf''\n", false)] {
        let folder = Folder::new([
            ("bin/run.py", importer),
            ("docs/old.py", "print 1\n"),
            ("shop/__init__.py", ""),
            ("shop/cart.py", AMBIGUOUS),
        ]);
        port(&folder, "");
        assert_eq!(folder.text("shop/cart.py"), if is_2 { AS_TUPLE } else { AMBIGUOUS }, "{importer}");
    }
}

#[test]
fn one_slip_does_not_put_a_package_on_2() {
    let modules = ["a", "b", "c", "d", "e"].map(|name| (format!("shop/{name}.py"), AMBIGUOUS));
    let rest = [("shop/__init__.py", ""), ("shop/label.py", "from shop import a\ndef label(x): return unicode(x)\n")];
    let folder = Folder::new(modules.into_iter().chain(rest.map(|(path, text)| (path.to_owned(), text))));
    assert_eq!(column(&port(&folder, ""), "leftovers", "code"), ["unknown-version"; 5]);
    assert_eq!(folder.text("shop/a.py"), AMBIGUOUS);
}

#[test]
fn a_port_that_was_undone_is_made_again() {
    let (before, after) = ("def half(xs):\n    return len(xs) / 2\n", "def half(xs):\n    return len(xs) // 2\n");
    let folder = Folder::new([("calc.py", before), ("main.py", "print 1\n")]);
    port(&folder, "");
    for note in ["", "# note\n"] {
        folder.write("calc.py", format!("{before}{note}"));
        port(&folder, "");
        assert_eq!(folder.text("calc.py"), format!("{after}{note}"));
    }
    let grown = format!("{after}def mean(xs):\n    return len(xs) / 2\n");
    folder.write("calc.py", &grown);
    port(&folder, "");
    assert_eq!(folder.text("calc.py"), grown);
}

#[test]
fn a_claim_of_both_versions_falls_if_a_package_cannot_run_on_3() {
    for (module, is_2) in [("rows = xrange(3)\n", true), ("from six.moves import xrange\nrows = xrange(3)\n", false)] {
        let folder = Folder::new([("setup.cfg", BOTH), ("shop/__init__.py", module), ("main.py", AMBIGUOUS)]);
        port(&folder, "");
        assert_eq!(folder.text("main.py"), if is_2 { AS_TUPLE } else { AMBIGUOUS }, "{module}");
    }
}

#[test]
fn so_does_it_if_a_listed_module_cannot() {
    let setup = "setup(py_modules=['shop'], classifiers=['Programming Language :: Python :: 2', \
                 'Programming Language :: Python :: 3'])\n";
    for (module, is_2) in [("shop.py", true), ("fabfile.py", false)] {
        let folder = Folder::new([("setup.py", setup), (module, "rows = xrange(3)\n"), ("main.py", AMBIGUOUS)]);
        port(&folder, "");
        assert_eq!(folder.text("main.py"), if is_2 { AS_TUPLE } else { AMBIGUOUS }, "{module}");
    }
}

#[test]
fn a_ported_project_stays_on_3_and_stray_python_2_is_reported() {
    let folder = Folder::new([("main.py", "print 'a', 'b'\n"), ("logo.png", "\0")]);
    port(&folder, "");
    folder.write("new.py", AMBIGUOUS);
    folder.write("merged.py", "print 'old'\n");
    let ported = contents(folder.path());
    assert_eq!(column(&port(&folder, ""), "leftovers", "path"), ["merged.py"]);
    assert_eq!(contents(folder.path()), ported);
    assert_eq!(folder.text("main.py"), AMBIGUOUS);
    port(&folder, "--from 2 merged.py");
    assert_eq!(folder.text("merged.py"), "print('old')\n");
}

#[test]
fn a_port_in_steps_gives_what_one_run_does() {
    let source = "import cPickle\nprint 'a', 1L\nn = input()\nm = raw_input()\n";
    let files = [
        ("setup.cfg", "[options]\npython_requires = >=2.7\n"),
        ("a/one.py", source),
        ("b/two.py", source),
        ("b/three.py", AMBIGUOUS),
    ];
    // The lock keeps a trace of each run.
    let sources = |folder: &Folder| files.map(|(path, _)| folder.text(path));
    let whole = Folder::new(files);
    port(&whole, "");
    let plans: [&[&str]; 4] = [
        &["--only print", "--only print", "--only builtins"],
        &["a setup.cfg"],
        &["--skip print b", "--only print a"],
        &["--safety safe"],
    ];
    for steps in plans {
        let folder = Folder::new(files);
        steps.iter().chain(&[""]).for_each(|flags| drop(port(&folder, flags)));
        assert_eq!(sources(&folder), sources(&whole), "{steps:?}");
    }
}

#[test]
fn installed_packages_are_left_on_2_until_they_are_asked_for() {
    let folder =
        Folder::new([("main.py", "print 1\n"), ("lib/old.py", AMBIGUOUS), ("lib/old-1.0.dist-info/RECORD", "")]);
    assert_eq!(column(&port(&folder, ""), "leftovers", "code"), ["vendored"]);
    port(&folder, "--edit-generated");
    assert_eq!(folder.text("lib/old.py"), AS_TUPLE);
}

#[test]
fn a_lock_that_cannot_be_read_stops_the_run() {
    for (lock, cause) in [("version = 2\n", "has format 2"), ("<<<<<<< HEAD\n", "cannot be read")] {
        let folder = Folder::new([("main.py", AMBIGUOUS), ("portwright.lock", lock)]);
        let ran = folder.portwright("rewrite --pack python3 --write").exits(2);
        assert!(ran.stderr.contains(cause), "{}", ran.stderr);
        assert_eq!(folder.text("main.py"), AMBIGUOUS);
    }
}

#[test]
fn what_the_grammar_misreads_is_read_as_python_2_does() {
    let before = "def f(x):\n    type(x).y = (1L +  # one\n2)\n    if x: print (x), `x`; print\n    exec x + '' in {}\n    return x\n";
    let after = "def f(x):\n    type(x).y = (1 +  # one\n2)\n    if x: print((x), repr(x)); print()\n    exec(x + '', {})\n    return x\n";
    for newline in ["\n", "\r\n", "\r"] {
        let folder = Folder::new([("main.py", before.replace('\n', newline))]);
        assert_eq!(column(&port(&folder, ""), "leftovers", "reason"), [""; 0]);
        assert_eq!(folder.text("main.py"), after.replace('\n', newline));
    }
}

#[test]
fn a_builtin_that_cannot_be_ported_is_one_leftover() {
    let folder = Folder::new([("a.py", "a, b = coerce(1, 2.0)\n")]);
    let leftovers = &port(&folder, "--from 2")["leftovers"];
    assert_eq!(leftovers.as_array().unwrap().len(), 1);
    assert_eq!(leftovers[0]["reason"], "`coerce` is not in Python 3.12; convert the numbers explicitly");
}
