use indoc::indoc;
use portwright_agent::Target;
use portwright_agent::gate::{self, Problem, Renames, Suite};
use portwright_agent::process::Ending;
use portwright_agent::toolchain::{Build, Coverage, Finding, Lines, Ran, junit};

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
    let lines = Lines { run: (1..=lines_run).collect(), missed: (lines_run + 1..=100).collect() };
    let coverage = Some(Coverage([("Cart.java".to_owned(), lines)].into()));
    Build {
        completed: true,
        tests,
        coverage,
        modules: [("core".to_owned(), vec![release])].into(),
        ran: Ran::default(),
    }
}

fn messages(problems: Vec<Problem>) -> Vec<String> {
    problems.into_iter().map(|problem| problem.message).collect()
}

fn judged(before: &[&str], after: &Build) -> Vec<String> {
    let baseline = build(before, 8, 90);
    messages(gate::check_build(
        Target::Java17,
        &baseline,
        after,
        &gate::compare(&baseline.tests, &after.tests, &Renames::new()),
    ))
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
    let unverified = gate::unverified(
        &build(&tests, 8, 90),
        &build(&tests, 17, 90),
        [("Cart.java", 90), ("Cart.java", 91), ("pom.xml", 1)],
    );
    assert_eq!(Vec::from_iter(unverified.tests), ["shop.CartTest.broken", "shop.CartTest.parked"]);
    assert_eq!(unverified.edits, ["Cart.java:91"]);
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
fn a_baseline_needs_a_passing_test() {
    assert!(gate::check_baseline(&build(&["adds"], 8, 90)).is_none());
    assert!(gate::check_baseline(&build(&[], 8, 90)).is_some());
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
    let problems = suite(path, text).check(&Suite::default(), &suite(path, &text.replace(old, new)));
    messages(problems).into_iter().map(|message| message[path.len() + 2..].to_owned()).collect()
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

    let ruled = text.replace("'a'", "b'a'");
    for head in [text, &ruled] {
        assert_eq!(suite("test_cart.py", &ruled).check(&suite("test_cart.py", text), &suite("test_cart.py", head)), []);
    }
}

#[test]
fn a_test_is_followed_through_a_rules_rename() {
    let path = "src/test/java/CartTest.java";
    let renames = suite(path, JAVA).renames(&suite(path, &JAVA.replace("adds", "addsUp")));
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
