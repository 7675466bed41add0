//! What moves together, and what stays.

use crate::{Migrated, TEST};

#[test]
fn one_subclass_holds_its_whole_hierarchy_and_nothing_else() {
    let migrated = Migrated::new(&[
        ("Base.java", "public abstract class Base { @org.junit.Before public void open() {} }"),
        ("Middle.java", "public abstract class Middle extends Base { public void open() {} }"),
        ("OddTest.java", "@org.junit.runner.RunWith(Odd.class) public class OddTest extends Middle {}"),
        ("CartTest.java", TEST),
    ]);
    assert_eq!(migrated.edited(), ["CartTest.java"]);
    assert_eq!(migrated.codes(), ["held-back", "unknown-runner"]);
}

#[test]
fn a_skipped_rule_holds_the_classes_that_need_it() {
    let ignored = "public class OldTest { @org.junit.Ignore @org.junit.Test public void waits() {} }";
    let migrated = Migrated::skipping(&["junit5-ignore"], &[("OldTest.java", ignored), ("CartTest.java", TEST)]);
    assert_eq!(migrated.edited(), ["CartTest.java"]);
}

#[test]
fn a_helper_that_assumes_stays_with_a_caller_that_stays() {
    let helper = "class Online { static void require() { org.junit.Assume.assumeTrue(false); } }";
    let caller = "@org.junit.runner.RunWith(Odd.class) public class OddTest { void use() { Online.require(); } }";
    assert_eq!(Migrated::new(&[("Online.java", helper)]).edited(), ["Online.java"]);
    assert!(Migrated::new(&[("Online.java", helper), ("OddTest.java", caller)]).edited().is_empty());
}

#[test]
fn a_class_stays_while_junit_4_is_asked_to_run_it() {
    let main = "class Main { void run() { org.junit.runner.JUnitCore.runClasses(CartTest.class); } }";
    assert!(Migrated::new(&[("Main.java", main), ("CartTest.java", TEST)]).edited().is_empty());
    assert!(Migrated::new(&[("Deep.kt", "class Deep : CartTest()"), ("CartTest.java", TEST)]).edited().is_empty());
}

#[test]
fn what_junit_4_never_ran_does_not_start() {
    for (code, class) in [
        ("invalid-test", "class A { @org.junit.Test public void a() {} }"),
        ("invalid-test", "public class A { @org.junit.Test void a() {} }"),
        ("idle-annotation", "public class A extends junit.framework.TestCase { @org.junit.Test public void a() {} }"),
        (
            "mixed-frameworks",
            "class A { @org.junit.Before public void a() {} @org.junit.jupiter.api.Test void b() {} }",
        ),
    ] {
        let migrated = Migrated::new(&[("A.java", class)]);
        assert_eq!((migrated.edited(), migrated.codes()), (vec![], vec![code]), "{class}");
    }
}

#[test]
fn java_files_among_resources_are_data() {
    let (data, code) = ("src/test/resources/CartTest.java", "src/test/java/resources/CartTest.java");
    assert_eq!(Migrated::new(&[(data, TEST), (code, TEST)]).edited(), [code]);
}

#[test]
fn an_outer_class_that_runs_code_when_it_is_made_stays() {
    let outer = |member: &str| {
        let runner = "@org.junit.runner.RunWith(org.junit.experimental.runners.Enclosed.class)";
        let inner = "public static class Empty { @org.junit.Test public void a() {} }";
        Migrated::new(&[("ATest.java", &format!("{runner} public class ATest {{ {member} {inner} }}"))])
    };
    for member in ["private ATest() { throw new Error(); }", "ATest(int a) {}", "{ open(); }", "Object a = open();"] {
        assert!(outer(member).edited().is_empty() && outer(member).codes().contains(&"enclosed"), "{member}");
    }
    assert_eq!(outer("private ATest() {}").edited(), ["ATest.java"]);
}

#[test]
fn rows_that_a_class_fixture_may_depend_on_stay() {
    let class = |statement: &str| {
        let text = format!(
            "import org.junit.*; import org.junit.runners.Parameterized; \
            @org.junit.runner.RunWith(Parameterized.class) public class ATest {{ static int count; \
            static void prepare() {{ {statement} }} \
            @Parameterized.Parameters public static Object[] rows() {{ prepare(); return new Object[] {{1}}; }} \
            @BeforeClass public static void start() {{ use(count); }} @Test public void a() {{}} }}"
        );
        Migrated::new(&[("ATest.java", &text)])
    };
    for statement in ["count++;", "System.setProperty(\"a\", \"b\");"] {
        assert!(
            class(statement).edited().is_empty() && class(statement).codes().contains(&"fixture-order"),
            "{statement}"
        );
    }
    assert_eq!(class("StringBuilder name = new StringBuilder(); name.append(1);").edited(), ["ATest.java"]);
}
