//! Symbols are shortened and imported, and released imports go.

use indoc::indoc;

use super::{check, pack, rewrite, rule};

const JUPITER: &str = "{{org.junit.jupiter.api.Assertions.assertTrue}}($A)";

#[track_caller]
fn check_call(before: &str, after: &str) {
    check("A.java", "assertTrue($A)", JUPITER, before, after);
}

/// The imports, and the expression, after `old()` is replaced in a class of `others`' package.
#[track_caller]
fn check_symbol(fix: &str, head: &str, others: &[(&str, &str)], new_head: &str, written: &str) {
    let file = |head: &str, code: &str| format!("{head}class A extends B {{ Object o = {code}; }}\n");
    let before = file(head, "old()");
    let mut files = vec![("A.java", before.as_str())];
    files.extend(if others.is_empty() { &[("B.java", "class B {}")] } else { others });
    let result = rewrite(pack(&rule("A.java", "rule", "old()", fix)), &files);
    assert_eq!(result.text_of("A.java").unwrap(), file(new_head, written));
}

#[test]
fn a_static_import_replaces_the_released_one() {
    for old in ["assertTrue", "*"] {
        check_call(
            &format!("import static org.junit.Assert.{old};\r\n\r\nclass A {{ void f() {{ assertTrue(true); }} }}\r\n"),
            "import static org.junit.jupiter.api.Assertions.assertTrue;\r\n\r\nclass A { void f() { assertTrue(true); } }\r\n",
        );
    }
}

#[test]
fn a_wildcard_that_stays_and_has_the_name_makes_the_call_qualified() {
    check_call(
        "import static org.junit.Assert.*;\n\nclass A { void f() { assertTrue(true); fail(); } }\n",
        indoc! {"
            import static org.junit.Assert.*;

            import org.junit.jupiter.api.Assertions;

            class A { void f() { Assertions.assertTrue(true); fail(); } }
        "},
    );
}

#[test]
fn a_wildcard_that_is_not_at_hand_stays_and_blocks_nothing() {
    check_call(
        "import static org.junit.Assert.*;\nimport static x.Mocks.*;\nclass A { void f() { assertTrue(mock()); } }",
        "import static org.junit.jupiter.api.Assertions.assertTrue;\nimport static x.Mocks.*;\nclass A { void f() { assertTrue(mock()); } }",
    );
}

#[test]
fn an_inherited_member_is_not_shadowed() {
    let parent = [("B.java", "class B { int max(int a) { return a; } static class List {} }")];
    check_symbol("{{java.lang.Math.max}}(1, 2)", "", &parent, "", "Math.max(1, 2)");
    check_symbol("{{java.util.List}}.of()", "", &parent, "", "java.util.List.of()");
}

#[test]
fn a_missing_parent_may_have_any_method() {
    check_symbol("{{java.lang.Math.max}}(1, 2)", "", &[("B.java", "class B extends x.Y {}")], "", "Math.max(1, 2)");
}

#[test]
fn a_class_of_the_package_or_of_an_import_is_not_shadowed() {
    let neighbours = [("B.java", "class B {} class Base64 {}")];
    check_symbol("{{java.util.Base64}}.getEncoder()", "", &neighbours, "", "java.util.Base64.getEncoder()");
    let head = "import x.Base64;\n";
    check_symbol("{{java.util.Base64}}.getEncoder()", head, &[], head, "java.util.Base64.getEncoder()");
    let head = "import java.awt.*;\nclass C { List list; }\n";
    check_symbol("{{java.util.List}}.of()", head, &[], head, "java.util.List.of()");
}

#[test]
fn two_symbols_do_not_share_a_name() {
    let fix = "f(new {{java.util.Date}}(), new {{java.sql.Date}}(0))";
    check_symbol(fix, "", &[], "import java.util.Date;\n\n", "f(new Date(), new java.sql.Date(0))");
}

#[test]
fn what_is_in_scope_needs_no_import() {
    check_symbol("{{java.lang.String}}.valueOf(1)", "", &[], "", "String.valueOf(1)");
    check_symbol("{{java.util.List}}.of()", "import java.util.*;\n", &[], "import java.util.*;\n", "List.of()");
}

#[test]
fn constants_and_member_classes_are_imported() {
    let head = "import static java.nio.charset.StandardCharsets.UTF_8;\n\n";
    check_symbol("{{java.nio.charset.StandardCharsets.UTF_8}}", "", &[], head, "UTF_8");
    check_symbol("{{java.util.Map.Entry}}.class", "", &[], "import java.util.Map.Entry;\n\n", "Entry.class");
}

#[test]
fn a_new_import_keeps_the_order_and_the_groups() {
    let head = "import java.io.File; // why\nimport java.util.Set;\n\nimport org.x.Y;\n\n";
    let with_list = head.replace("import java.util.Set", "import java.util.List;\nimport java.util.Set");
    check_symbol("{{java.util.List}}.of()", head, &[], &with_list, "List.of()");
    check_symbol(
        "{{java.io.Reader}}.class",
        head,
        &[],
        &head.replace("why", "why\nimport java.io.Reader;"),
        "Reader.class",
    );
    check_symbol("{{sun.x.Z}}.class", head, &[], &format!("{head}import sun.x.Z;\n\n"), "Z.class");
}

#[test]
fn the_first_import_follows_the_package_or_the_licence() {
    let others = [("B.java", "package p; class B {}")];
    check_symbol("{{x.y.Z}}.class", "package p;\n", &others, "package p;\n\nimport x.y.Z;\n\n", "Z.class");
    check_symbol("{{x.y.Z}}.class", "// MIT\n\n/** A. */\n", &[], "// MIT\n\nimport x.y.Z;\n\n/** A. */\n", "Z.class");
}

#[test]
fn an_unused_import_goes_with_its_group_unless_javadoc_refers_to_it() {
    let file = |imports: &str, comment: &str, code: &str| {
        format!("package p;\n\n{imports}import x.Unrelated;\n\n{comment}class A {{ Object o = {code}; }}\n")
    };
    let import = "import java.util.Vector;\n\n";
    for (comment, kept) in [
        ("", ""),
        ("/** A Vector. */\n", ""),
        ("/** {@link Vector#size()} */\n", import),
        ("/** @see #f(int, Vector) */\n", import),
    ] {
        let (before, after) = (file(import, comment, "new Vector()"), file(kept, comment, "String.class"));
        check("A.java", "new Vector()", "{{java.lang.String}}.class", &before, &after);
    }
}

#[test]
fn a_symbol_that_cannot_be_written_at_all_is_refused() {
    let source = "import x.List; class A { int java; Object o = old(); }";
    super::check_refused("A.java", "old()", "{{java.util.List}}.of()", source, "name-clash");
}

#[test]
fn a_static_import_in_place_of_a_removed_one_starts_its_own_group() {
    let before = "import a.Kept;\nimport b.Old;\n\nclass A { int n = Old.f(); }";
    let after = "import a.Kept;\n\nimport static b.New.f;\n\nclass A { int n = f(); }";
    check("A.java", "Old.f()", "{{b.New.f}}()", before, after);
}
