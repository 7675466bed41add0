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
