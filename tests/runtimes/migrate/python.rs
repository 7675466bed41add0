//! The ways in which Python 2 projects lay out their tests, and the repairs for Python.

use super::{Case, GREETS, problems};

#[test]
fn tests_are_found_as_nose_and_setuptools_find_them() {
    let by_suite =
        "import unittest\n\nclass Sizes(unittest.TestCase):\n    def test_small(self):\n        assert 1 < 2\n";
    let by_generator = "from nose.tools import eq_\n\ndef test_halves():\n    \
                        for n, half in (4, 2), (7, 3):\n        yield eq_, eval('n / 2'), half\n";
    let others = [("tests/__init__.py", ""), ("tests/all sizes.py", by_suite), ("tests/test_halves.py", by_generator)];
    let result = Case::python(GREETS, &others).fails(&[], "behaviour_change");
    assert_eq!((&result["tests"]["baseline"], &result["tests"]["passing"]), (&4.into(), &3.into()));
    assert_eq!(problems(&result), ["tests.test_halves.test_halves[3.5, 3] fails"]);
}

#[test]
fn only_a_setup_that_failed_in_the_base_may_fail_in_the_branch() {
    Case::python(GREETS, &[("setup.py", "from nowhere import setup\n")]).passes(&[]);
    Case::python(GREETS, &[("setup.py", "__import__('urllib' + '2')\n")]).fails(&[], "syntax_edge_case");
}

#[test]
fn repairs_mend_one_line_after_another() {
    let code = "def is_late(job):\n    if job['due'] < 0:\n        return job['done'] < 5\n";
    let test = "import jobs\n\ndef test_late():\n    assert jobs.is_late(dict(due=None, done=None))\n";
    let case = Case::python(GREETS, &[("jobs.py", code), ("test_jobs.py", test)]);
    case.passes(&[]);
    assert!(case.project.git("show portwright/python3:jobs.py").text().contains("job['done'] is None or"));
}

#[test]
fn tests_that_drive_an_old_coverage_if_they_find_one_still_run() {
    let test = format!(
        "import coverage\ncoverage.erase()\ncoverage.start()\n{GREETS}\ncoverage.stop()\ncoverage.report([shop])\n"
    );
    assert_eq!(Case::python(&test, &[]).passes(&[])["coverage"]["after"], 100.0);
}

#[test]
fn a_ported_package_says_that_it_is_on_3_and_so_needs_no_lock() {
    let setup = "from setuptools import setup\nsetup(name='shop', py_modules=['shop'])\n";
    let case = Case::python(GREETS, &[("setup.py", setup)]);
    case.passes(&[]);
    assert_eq!(case.project.git("diff --name-only main portwright/python3").text(), "setup.py\nshop.py\n");
    case.project.git("checkout -q portwright/python3");
    assert!(case.project.text("setup.py").contains("python_requires='>=3.12'"));
    case.project.write("half.py", "half = 7 / 2\n");
    assert_eq!(case.project.portwright("rewrite --pack python3").exits(0).text(), "");
}
