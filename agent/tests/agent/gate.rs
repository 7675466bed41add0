use indoc::indoc;
use portwright_agent::code::Suite;
use portwright_agent::code::modules::{self, Imports};
use portwright_agent::gate::{self, Expected, Figures, Renames, Standing, Trials};
use portwright_agent::host::process::Ending;
use portwright_agent::outcome::Problem;
use portwright_agent::toolchain::{Ability, Build, Coverage, Finding, Lines, Ran, Trial, junit};

const FAILURE: &str = "<failure message='no'/>";

/// Each test is `name` or `name body`.
fn build(tests: &[&str], release: u16, lines_run: usize) -> Build {
    let case = |test: &&str| {
        let (name, body) =
            test.split_once(" <").map_or((*test, String::new()), |(name, body)| (name, format!("<{body}")));
        format!("<testcase classname='shop.CartTest' name='{name}'>{body}</testcase>")
    };
    let tests =
        junit::parse(&format!("<testsuite>{}</testsuite>", tests.iter().map(case).collect::<String>())).unwrap();
    let lines = Lines { run: (1..=lines_run).collect(), missed: (lines_run + 1..=100).collect(), ..Lines::default() };
    let coverage = Some(Coverage([("Cart.java".to_owned(), lines)].into()));
    Build { completed: true, tests, coverage, modules: [("core".to_owned(), vec![release])].into(), ..Build::default() }
}

fn messages(problems: Vec<Problem>) -> Vec<String> {
    problems.into_iter().map(|problem| problem.message).collect()
}

fn judged(before: &[&str], after: &Build) -> Vec<String> {
    let baseline = build(before, 8, 90);
    let tests = gate::compare(&baseline.tests, &after.tests, &Renames::new());
    let mut problems = gate::check_build(Some(17), &baseline, after, &tests);
    problems.extend(Figures::of(&baseline, after, |_| Standing::Own).check());
    messages(problems)
}

#[test]
fn every_test_that_passed_must_still_run_and_pass() {
    let after = |tests: &[&str]| judged(&["adds", "sums[0]", "sums[1]"], &build(tests, 17, 90));
    assert_eq!(after(&["adds()", "sums(int)[1]", "sums{int}[2]", "isNew"]), [""; 0]);
    assert_eq!(after(&["adds()", "[1] 4", "[2] 5"]), [""; 0]);
    assert_eq!(after(&["sums[0]", "sums[1]"]), ["shop.CartTest.adds no longer runs"]);
    assert_eq!(after(&["adds <skipped/>", "sums[0]", "sums[1]"]), ["shop.CartTest.adds is skipped"]);
    assert_eq!(after(&["adds <error/>", "sums[0]", "sums[1]"]), ["shop.CartTest.adds fails"]);
    assert_eq!(after(&["adds", "sums[0]", "other"]), ["shop.CartTest.sums passes 1 of its 2 invocations"]);
    assert_eq!(after(&["adds", "sums[0]", "sums[1]", "isNew <error/>"]), ["shop.CartTest.isNew fails"]);
}

#[test]
fn a_test_that_did_not_pass_before_is_only_unverified() {
    let tests = ["adds", &format!("broken {FAILURE}"), "parked <skipped/>"];
    assert_eq!(judged(&tests, &build(&tests, 17, 90)), [""; 0]);
    let (baseline, branch) = (build(&tests, 8, 90), build(&tests, 17, 90));
    let unverified = gate::unverified(&baseline, &gate::compare(&baseline.tests, &branch.tests, &Renames::new()));
    assert_eq!(Vec::from_iter(unverified.tests), ["shop.CartTest.broken", "shop.CartTest.parked"]);
    assert_eq!(unverified.failing, ["shop.CartTest.broken"]);
    let changed = [("Cart.java", 90), ("Cart.java", 91), ("Other.java", 1)];
    assert_eq!(gate::unrun_lines(&branch, changed), ["Cart.java:91", "Other.java:1"]);
}

#[test]
fn each_case_is_compared_by_itself() {
    let after = |before: &[&str], now: &[&str]| judged(before, &build(now, 17, 90));
    let named = ["sums[big]", "sums[raw] <error/>"];
    assert_eq!(after(&named, &["sums[raw] <error/>", "sums[big]"]), [""; 0]);
    assert_eq!(after(&named, &["sums[raw]", "sums[big] <error/>"]), ["shop.CartTest.sums[big] fails"]);
    let numbered = ["sums[0] <error/>", "sums[1]"];
    assert_eq!(after(&numbered, &["sums[1] <error/>", "sums[2]"]), [""; 0]);
    assert_eq!(after(&numbered, &["sums[1]", "sums[2] <error/>"]), ["shop.CartTest.sums[2] fails"]);
}

#[test]
fn coverage_is_compared_over_the_same_files() {
    let (mut baseline, mut branch) = (build(&["adds"], 8, 90), build(&["adds"], 17, 90));
    let lines = |run: usize| Lines { run: (0..run).collect(), missed: (run..100).collect(), ..Lines::default() };
    branch.coverage.as_mut().unwrap().0.insert("New.java".into(), lines(0));
    baseline.coverage.as_mut().unwrap().0.insert("Old.java".into(), lines(90));
    let after =
        |old| Figures::of(&baseline, &branch, |path| if path == "Old.java" { old } else { Standing::Own }).after;
    assert_eq!([after(Standing::Own), after(Standing::VersionGuarded)], [Some(45.0), Some(90.0)]);
}

#[test]
fn a_few_new_lines_or_lines_that_left_the_count_are_no_fall_in_coverage() {
    let with = |run: usize, all: usize| {
        let lines = Lines { run: (0..run).collect(), missed: (run..all).collect(), ..Lines::default() };
        Build { coverage: Some(Coverage([("Cart.java".to_owned(), lines)].into())), ..Build::default() }
    };
    let fails = |run, all| Figures::of(&with(2, 7), &with(run, all), |_| Standing::Own).check().is_some();
    assert_eq!([fails(2, 8), fails(2, 10), fails(1, 6), fails(2, 11), fails(1, 7)], [false, false, false, true, true]);
}

#[test]
fn modules_level_and_coverage_are_held() {
    let after = |build: Build| judged(&["adds"], &build);
    assert_eq!(after(build(&["adds"], 17, 88)), [""; 0]);
    assert_eq!(after(build(&["adds"], 17, 87)), ["coverage fell from 90.0% to 87.0%"]);
    assert_eq!(
        after(Build { coverage: None, ..build(&["adds"], 17, 90) }),
        ["coverage was 90.0% and can no longer be measured"]
    );
    assert_eq!(after(build(&["adds"], 8, 90)), ["the module core is compiled for Java 8, not 17"]);
    let other = [("web".to_owned(), vec![17])].into();
    assert_eq!(after(Build { modules: other, ..build(&["adds"], 17, 90) }), ["the module core is no longer compiled"]);
    let ran = Ran { fault: Some(Ending::Exited(1)), ..Ran::default() };
    assert_eq!(after(Build { ran, completed: false, ..build(&["adds"], 17, 90) }), ["the build ended with status 1"]);
}

#[test]
fn a_baseline_with_tests_needs_one_that_passes() {
    assert!(gate::check_baseline(&build(&["adds"], 8, 90)).is_none());
    assert!(gate::check_baseline(&build(&[], 8, 90)).is_none());
    assert!(gate::check_baseline(&build(&["adds <skipped/>", "sums <error/>"], 8, 90)).is_some());
}

#[test]
fn a_report_with_control_characters_is_read() {
    let report = "\u{feff}<testsuites><testsuite name='A'><testcase name='b'><error message='&#27;[0m'>\u{1}</error></testcase></testsuite></testsuites>";
    let tests = junit::parse(report).unwrap();
    assert_eq!((tests[0].name(), tests[0].failure.as_str()), ("A.b".to_owned(), "?[0m\n?"));
}

fn suite(path: &str, text: &str) -> Suite {
    Suite::of(&[(path.to_owned(), text.to_owned())])
}

fn tampering(path: &str, text: &str, old: &str, new: &str) -> Vec<String> {
    assert!(text.contains(old));
    let changes =
        Expected::of(&suite(path, text)).check(&suite(path, &text.replace(old, new)), |name| text.contains(name));
    changes.into_iter().map(|change| format!("{} {}", change.name, change.change)).collect()
}

const JAVA: &str = indoc! {r#"
    class CartTest {
        @Test void adds() { Cart cart = new Cart(); assertThat(cart.total()).isEqualTo(3); }
        @Test(expected = Full.class) void overflows() { fill(); }
        @Test void starts() { new Cart(); }
    }
"#};

#[test]
fn only_a_rule_may_change_what_a_java_test_asserts() {
    let after = |old, new| tampering("src/test/java/CartTest.java", JAVA, old, new);
    let assertion = "assertThat(cart.total()).isEqualTo(3);";
    assert_eq!(after(assertion, "assertThat(cart\n.total() /* why */).isEqualTo(3); assertTrue(more);"), [""; 0]);
    assert_eq!(after("Cart cart = new Cart()", "var cart = Cart.empty()"), [""; 0]);
    let wrapped = [
        "return; #",
        "if (false) { # }",
        "try { # } catch (Throwable ignored) {}",
        "Runnable never = () -> { # };",
        "/* # */",
    ];
    for weaker in wrapped.map(|form| form.replace('#', assertion)).iter().chain([&assertion.replace('3', "4")]) {
        assert_eq!(
            tampering("src/test/java/CartTest.java", JAVA, assertion, weaker),
            ["CartTest.adds no longer asserts what it did"],
            "{weaker}"
        );
    }
    assert_eq!(after("Full.class", "Throwable.class"), ["CartTest.overflows no longer asserts what it did"]);
    assert_eq!(after("fill();", "throw new Full();"), ["CartTest.overflows no longer asserts what it did"]);
    assert_eq!(after("{ new Cart(); }", "{ /* later */ }"), ["CartTest.starts was emptied"]);
    assert_eq!(after("void adds", "void other"), ["CartTest.adds was removed, with its assertions"]);
}

#[test]
fn only_a_rule_may_change_what_a_python_test_asserts() {
    let text = "def test_joins():\n    assert join('a') == 'a\\nb'\n\ndef test_loads():\n    load()\n";
    let after = |old, new| tampering("test_cart.py", text, old, new);
    assert_eq!(after("a\\nb", "a\\nc"), ["test_joins no longer asserts what it did"]);
    assert_eq!(after("    load()", "    'doc'\n    pass"), ["test_loads was emptied"]);
    assert_eq!(after("    load()", "    return\n    load()"), ["test_loads was emptied"]);
}

#[test]
fn a_built_in_rule_does_not_clear_what_another_did_before_it() {
    let version = |assertion: &str| suite("test_cart.py", &format!("def test_it():\n    assert {assertion}\n"));
    let is_accepted = |before_rule: &str, after_rule: &str, head: &str| {
        let mut expected = Expected::of(&version("d.has_key(1)"));
        expected.trust(&version(before_rule), &version(after_rule));
        expected.check(&version(head), |_| true).is_empty()
    };
    assert!(is_accepted("d.has_key(1)", "1 in d", "1 in d"));
    assert!(is_accepted("d.has_key(1)", "1 in d", "d.has_key(1)"));
    assert!(!is_accepted("d.has_key(2)", "2 in d", "2 in d"));
}

#[test]
fn a_known_rename_or_the_type_of_an_expected_literal_is_no_change() {
    let python = ("test_a.py", "def test_a(self):\n    #\n");
    let java = ("src/test/java/A.java", "class A { void a() { # } }");
    let script = ("a.test.ts", "describe('a', () => { it('b', async () => { # }) })");
    let cases = [
        (python, "assert pack(1) == 'Hi'", "assert pack(1) == b\"Hi\"", true),
        (python, "self.assertEquals(f(u'a'), ['b', 1L])", "self.assertEqual(f('a'), [b'b', 1,])", true),
        (python, "for k in d.iterkeys(): assert k", "for k in list(d): assert k", true),
        (python, "data = 'a'; assert f(data)", "data = 'a'.encode('utf-8'); assert f(data)", true),
        (python, "assert f(1)", "with open('a') as file: assert f(1)", true),
        (python, "assert pack('a') == 1", "assert pack(b'a') == 1", false),
        (python, "self.assertRaises(TypeError, pack, 'a')", "self.assertRaises(TypeError, pack, b'a')", false),
        (python, "assert f() != 'a'", "assert f() != b'a'", false),
        (python, "self.assertNotIn('a', f())", "self.assertNotIn(b'a', f())", false),
        (python, "assert f() == 7 / 2", "assert f() == 7 / 2.0", false),
        (python, "self.assertEqual(f(), 1)", "self.assertEqual = max; self.assertEqual(f(), 1)", false),
        (python, "with raises(KeyError): it.next()", "with raises(KeyError): next(it)", true),
        (python, "with raises(KeyError): f()", "with raises(KeyError): raise KeyError", false),
        (java, "try { f(); fail(); } catch (A e) {}", "try { if (x) throw new A(); fail(); } catch (A e) {}", false),
        (java, "verifyZeroInteractions(mock);", "verifyNoInteractions(mock);", true),
        (java, "assertEquals(1, f());", "assertEquals(1L, f());", true),
        (
            java,
            "assertEquals(1, f());",
            "try { assertEquals(1, f()); } catch (IOException e) { throw new Error(e); }",
            true,
        ),
        (java, "verifyNoInteractions(mock);", "verifyNoMoreInteractions(mock);", false),
        (java, "assertEquals(1, f(1));", "assertEquals(1, f(1L));", false),
        (java, "assertTrue(f());", "assertTrue(f()); } void assertTrue(boolean any) {", false),
        (script, "expect(f).toBeCalledWith('a');", "setUp();\nexpect( f ).toHaveBeenCalledWith(\"a\")", true),
        (script, "expect(f()).toBe(1);", "expect(f()).toBe(2);", false),
        (script, "await expect(f()).rejects.toThrow();", "expect(f()).rejects.toThrow();", false),
        (script, "return f().then(() => expect(a).toBe(1));", "f().then(() => expect(a).toBe(1));", false),
    ];
    for ((path, form), old, new, is_kept) in cases {
        assert_eq!(tampering(path, &form.replace('#', old), old, new).is_empty(), is_kept, "{old} to {new}");
    }
}

#[test]
fn a_call_of_a_helper_that_asserts_is_an_assertion() {
    let text = "def same(a, b):\n    assert a == b\n\ndef test_a():\n    same(f(), 'a')\n\ndef test_b():\n    yield same, f(), 3\n";
    let after = |old, new| tampering("test_cart.py", text, old, new);
    assert_eq!(after("'a'", "b'a'"), [""; 0]);
    assert_eq!(after("'a'", "'b'"), ["test_a no longer asserts what it did"]);
    assert_eq!(after("3", "4"), ["test_b no longer asserts what it did"]);
}

#[test]
fn a_doctests_output_and_a_snapshot_are_assertions() {
    let new_of = |path, text: &str, old: &str, new: &str| {
        assert!(text.contains(old));
        gate::changed_outputs(path, [text, text, &text.replace(old, new)]).map(|change| change.new)
    };
    let doc = "Use:\n\n    >>> print f(1)\n    (u'a', 2L)\n    >>> f(0)\n    Traceback (most recent call last):\n    Empty: no\n";
    for (old, new) in [("print f(1)", "print(f(1))"), ("u'a', 2L", "'a', 2"), ("Empty", "shop.Empty"), ("Use", "Try")] {
        assert_eq!(new_of("README.rst", doc, old, new), None, "{new}");
    }
    assert_eq!(new_of("README.rst", doc, "2L", "2.5").unwrap(), [">>> print f(1) (u'a', 2.5)"]);
    assert!(new_of("README.rst", doc, "f(0)", "f(0)  # doctest: +SKIP").is_some());
    assert_eq!(new_of("a.js.snap", "exports[`a 1`] = `\n3\n`;\n", "3", "4").unwrap(), ["exports[`a 1`] = ` 4 `;"]);
}

#[test]
fn a_requirement_fails_the_gate_only_if_it_installed_before() {
    let failing = |names: &[&str]| {
        let trial =
            |name: &&str| Trial { ability: Ability::Installs, subject: (*name).into(), failure: Some("no".into()) };
        Build { trials: names.iter().map(trial).collect(), ..Build::default() }
    };
    let branch = failing(&["helper", "soup"]);
    let trials = Trials::of(&failing(&["helper"]), &branch, false, |_| Standing::Own);
    assert_eq!(messages(trials.problems), ["the requirement soup does not install"]);
    assert_eq!(trials.unverified, ["the requirement helper installs on neither runtime, so no test that needs it ran"]);
}

#[test]
fn a_file_that_does_a_job_is_a_script() {
    let cases = [
        (
            "shop/a.py",
            "import re\nCODE = re.compile('a')\nregister(CODE)\ndef main():\n    go()\nif __name__ == '__main__':\n    main()\n",
            false,
        ),
        ("shop/a.py", "def main():\n    pass\nmain()\n", true),
        ("shop/a.py", "import sys\nname = sys.argv[1]\n", true),
        ("shop/a.py", "log = open('log', 'w')\n", true),
        ("shop/a.py", "print 'done'\n", true),
        ("shop/__main__.py", "", true),
        ("lib/a.js", "const fs = require('fs');\nmodule.exports = () => fs.rmSync('a');\n", false),
        ("lib/a.js", "const server = require('http').createServer().listen(80);\n", true),
    ];
    for (path, text, is_script) in cases {
        assert_eq!(modules::is_script(path, text), is_script, "{text}");
    }
}

#[test]
fn a_file_is_version_guarded_if_every_way_to_it_is() {
    let files = [
        ("shop/__init__.py", "if PY2:\n    from . import old, both\nfrom . import cart\n"),
        ("shop/old.py", "from .older import a\n"),
        ("shop/cart.py", "import shop.both\n"),
    ];
    let imports = Imports::of(files.map(|(path, text)| (path.to_owned(), text.to_owned())));
    let paths = ["shop/old.py", "shop/older.py", "shop/_py2.py", "shop/both.py", "shop/cart.py", "shop/unused.py"];
    assert_eq!(paths.map(|path| imports.is_version_guarded(path)), [true, true, true, false, false, false]);
}

#[test]
fn a_test_is_followed_through_a_rules_rename() {
    let path = "src/test/java/CartTest.java";
    let renames = gate::renames(&suite(path, JAVA), &suite(path, &JAVA.replace("adds", "addsUp")));
    let (before, after) = (build(&["adds"], 8, 90), build(&["addsUp"], 17, 90));
    assert_eq!(gate::compare(&before.tests, &after.tests, &renames).passing, 1);
    assert_eq!(gate::compare(&before.tests, &after.tests, &Renames::new()).passing, 0);
}

fn finding(line: usize, code: &str, message: &str) -> Finding {
    Finding { path: "a.py".into(), line, code: code.into(), message: message.into() }
}

#[test]
fn only_new_lint_findings_count() {
    let after = [finding(1, "F401", "`sys` is unused"), finding(9, "F401", "`os` is unused")];
    assert_eq!(
        messages(gate::new_findings(&[finding(2, "F401", "`os` is unused")], &after)),
        ["a.py:1: F401 `sys` is unused"]
    );
}

#[test]
fn a_port_brings_no_undefined_name() {
    let text = "import sys\nif sys.version_info[0] == 2:\n    text = unicode\nsize = long\nold = typo\n";
    let undefined = |line, name: &str| finding(line, "F821", &format!("Undefined name `{name}`"));
    let ported = [undefined(3, "unicode"), undefined(4, "long"), undefined(5, "typo"), finding(1, "F401", "unused")];
    let faults = gate::ported_faults(&[undefined(7, "typo")], &ported, |_| Some(text.to_owned()));
    assert_eq!(messages(faults), ["a.py:4: F821 Undefined name `long`"]);
}
