//! The fixer adds the parentheses that are needed, and no others.

use crate::{check, check_refused};

#[track_caller]
fn check_all(path: &str, pattern: &str, fix: &str, cases: &[(&str, &str)]) {
    let end = if path.ends_with(".py") { "\n" } else { ";\n" };
    for (before, after) in cases {
        check(path, pattern, fix, &format!("{before}{end}"), &format!("{after}{end}"));
    }
}

#[test]
fn python_comparison() {
    let cases = [
        ("d.has_key(a or b) + 1", "((a or b) in d) + 1"),
        ("x = d.has_key(a + b)", "x = a + b in d"),
        ("not d.has_key(k)", "not k in d"),
        ("x == d.has_key(k)", "x == (k in d)"),
        ("d.has_key(a < b)", "(a < b) in d"),
        ("d.has_key((a or b))", "(a or b) in d"),
        ("(d.has_key(k)).real", "(k in d).real"),
        ("d.has_key(k).real", "(k in d).real"),
        ("f(d.has_key(k), *d.has_key(k))", "f(k in d, *k in d)"),
        ("a if d.has_key(lambda: 1) else b", "a if (lambda: 1) in d else b"),
        ("x = d.has_key(a +\n  b)", "x = (a +\n  b in d)"),
        ("f(d.has_key(a +\n  b))", "f(a +\n  b in d)"),
    ];
    check_all("a.py", "$D.has_key($K)", "$K in $D", &cases);
    check_refused("a.py", "$D.has_key($K)", "$K in $D", "d.has_key(*keys)\n", "does-not-fit");
}

#[test]
fn python_associativity() {
    check_all(
        "a.py",
        "sub($A, $B)",
        "$A - $B",
        &[("sub(a - b, c - d)", "a - b - (c - d)"), ("x - sub(a, b * c)", "x - (a - b * c)")],
    );
    check_all(
        "a.py",
        "pow($A, $B)",
        "$A ** $B",
        &[("pow(a ** b, c ** d)", "(a ** b) ** c ** d"), ("-pow(-a, -b)", "-(-a) ** -b")],
    );
    check_all(
        "a.py",
        "bits($A)",
        "$A.bit_length()",
        &[("bits(1)", "(1).bit_length()"), ("bits(f(x))", "f(x).bit_length()")],
    );
    check_all("a.py", "pair($A)", "$A, 0", &[("x = pair(a)", "x = a, 0"), ("f(pair(a))", "f((a, 0))")]);
    check_all("a.py", "same($A)", "$A", &[("same(a + b) * 2", "(a + b) * 2"), ("same(a * b) + 2", "a * b + 2")]);
}

#[test]
fn java() {
    let cases = [
        ("x = String.format(a + b, c)", "x = (a + b).formatted(c)"),
        ("x = String.format((String) a, c ? d : e)", "x = ((String) a).formatted(c ? d : e)"),
        ("x = String.format(f(a), c)", "x = f(a).formatted(c)"),
    ];
    check_all("A.java", "String.format($F, $$$A)", "$F.formatted($$$A)", &cases);
    let cases =
        [("x = !isNull(a)", "x = !(a == null)"), ("x = b && isNull(c ? d : e)", "x = b && (c ? d : e) == null")];
    check_all("A.java", "isNull($A)", "$A == null", &cases);
    let cases = [
        ("x = neg(-a)", "x = -(-a)"),
        ("x = (Integer) neg(a)", "x = (Integer) (-a)"),
        ("x = (int) neg(a)", "x = (int) -a"),
    ];
    check_all("A.java", "neg($A)", "-$A", &cases);
    check_all("A.java", "cat($A, $B)", "$A + $B", &[(r#"x = cat("", 1 + 2)"#, r#"x = "" + (1 + 2)"#)]);
    check_all("A.java", "first($A)", "$A[0]", &[("x = first(new int[2])", "x = (new int[2])[0]")]);
    check_refused("A.java", "isNull($A)", "$A == null", "class A { void f() { isNull(a); } }", "does-not-fit");
}

#[test]
fn javascript_and_typescript() {
    check_all(
        "a.js",
        "or($A, $B)",
        "$A ?? $B",
        &[("x = or(a || b, c)", "x = (a || b) ?? c"), ("x = or(a, b) && c", "x = (a ?? b) && c")],
    );
    let cases =
        [("f = () => box(a)", "f = () => ({ a: a })"), ("box(a)", "({ a: a })"), ("x = box(a)", "x = { a: a }")];
    check_all("a.js", "box($A)", "{ a: $A }", &cases);
    check_all("a.js", "make($A)", "new $A()", &[("make(f())", "new (f())()"), ("make(a.B)", "new a.B()")]);
    check_all(
        "a.js",
        "Math.pow($A, $B)",
        "$A ** $B",
        &[("x = Math.pow(-a, b)", "x = (-a) ** b"), ("x = -Math.pow(a, b)", "x = -(a ** b)")],
    );
    check_all("a.ts", "size($A)", "$A.length", &[("size(a as T)", "(a as T).length"), ("size(a!)", "a!.length")]);
    check_all("a.tsx", "size($A)", "$A.length", &[("x = <p n={size(await a)} />", "x = <p n={(await a).length} />")]);
}

#[test]
fn typescript_types() {
    check("a.ts", "old<$T>()", "fresh<$T[]>()", "old<A | B>(); old<C[]>();", "fresh<(A | B)[]>(); fresh<C[][]>();");
    check(
        "a.ts",
        "old<$T>()",
        "fresh<$T | null>()",
        "old<() => A>(); old<A | B>();",
        "fresh<(() => A) | null>(); fresh<A | B | null>();",
    );
}

#[test]
fn a_line_does_not_join_one_that_has_no_semicolon() {
    let before = "let f = () => {}\nid([1]).go()\nif (x) {}\nid(a || b).go();\nid(c || d).go()\n";
    check("a.js", "id($A)", "$A", before, "let f = () => {}\n;[1].go()\nif (x) {}\n(a || b).go();\n(c || d).go()\n");
}

#[test]
fn a_template_that_parses_only_in_place() {
    let rules = "{language: java, rule: {pattern: {context: '@Slow($N) class A {}', selector: annotation}}, fix: '@Timeout($N * 2)'}";
    crate::check_rules("A.java", rules, "@Slow(a + b) class A {}", "@Timeout((a + b) * 2) class A {}");
}

#[test]
fn words_stay_apart() {
    check("a.py", "($A).copy()", "dict($A)", "def f():\n    return(a).copy()\n", "def f():\n    return dict(a)\n");
}
