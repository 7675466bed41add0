//! Typed templates, inlined members, what is removed, and the operations of JavaScript.

use indoc::indoc;
use portwright_engine::rule::yaml;

use crate::operations::{after, becomes, is_left};

fn in_method(body: &str) -> String {
    format!("import lib.Sum;\n\nclass A {{\n    Sum s;\n    void f(int i, String t, Object o) {{ {body} }}\n}}\n")
}

#[track_caller]
fn java(operations: &str, before: &str, expected: &str) {
    becomes(operations, "A.java", &in_method(before), &in_method(expected));
}

#[track_caller]
fn java_is_left(operations: &str, body: &str, code: &str) {
    is_left(operations, "A.java", &in_method(body), code);
}

#[test]
fn a_template_matches_by_type_and_in_every_spelling() {
    let row = "{ replace: { '{{lib.Sum.add}}($A: String, 0)': '$A.length()' } }";
    java(
        row,
        "i = Sum.add(t + t, 0) + lib.Sum.add(t, (0)) + Sum.add(t, 1);",
        "i = (t + t).length() + t.length() + Sum.add(t, 1);",
    );
    let imported = "import static lib.Sum.add;\n\nclass A { int i = add(\"a\", 0); }\n";
    becomes(row, "A.java", imported, "class A { int i = \"a\".length(); }\n");
    let own = "class A { int add(String a, int b) { return add(a, 0); } }";
    becomes(row, "A.java", own, own);
    let receiver = "{ replace: { '($A: String).equals(\"\")': '$A.isEmpty()' } }";
    java(receiver, "t.equals(\"\"); o.equals(\"\");", "t.isEmpty(); o.equals(\"\");");
    java_is_left(receiver, "lost().equals(\"\");", "unknown");
}

#[test]
fn templates_of_python_and_javascript() {
    let row = "{ replace: { '{{old.join}}($A: str, $$$REST)': '$A.join([$$$REST])' } }";
    becomes(row, "a.py", "from old import join as j\nx = j('-', a, b)\n", "x = '-'.join([a, b])\n");
    let spread = "{ replace: { '{{old.first}}($A)': '$A[0]' } }";
    let text = "import old\nx = old.first(*a), old.first(of=a)\n";
    becomes(spread, "a.py", text, text);
    let constant = "{ replace: { '{{old.LIMIT}}': 'limit()' } }";
    is_left(constant, "a.py", "import old\nold.LIMIT, b = 1, 2\n", "does-not-fit");
    is_left(constant, "a.py", "import old\ndel old.LIMIT\n", "does-not-fit");
    let script = "{ replace: { '{{old#pad}}($A: string, $N)': '$A.padStart($N)' } }";
    becomes(
        script,
        "a.ts",
        "import { pad } from 'old';\nconst x = pad('a' + 'b', 2);\n",
        "const x = ('a' + 'b').padStart(2);\n",
    );
}

#[test]
fn a_member_is_inlined() {
    let rows = "{ inline: { 'lib.Sum sum(int)': '$this.plus($1).sum()', 'lib.Sum new(int)': '{{lib.Sum}}.of($1)', \
        'lib.Sum ZERO': '0', 'lib.Sum add(String, int)': '$2 + $1.length()' } }";
    java(rows, "i = new Sum(s.sum(Sum.ZERO)).sum(2);", "i = Sum.of(s.plus(0).sum()).plus(2).sum();");
    java(rows, "i = 2 * Sum.add(t, Sum.add(t, i));", "i = 2 * ((i + t.length()) + t.length());");
    java(rows, "s.sum('a');", "s.plus((int) 'a').sum();");
    java_is_left(rows, "Sum.add(t, i);", "does-not-fit");
    java_is_left(rows, "i = Sum.add(t.trim(), t.length());", "side-effects");
    java_is_left(rows, "Sum.ZERO = 1;", "cannot-inline");
    java_is_left(rows, "(Sum.ZERO)++;", "cannot-inline");
    java_is_left(rows, "java.util.function.IntUnaryOperator u = s::sum;", "cannot-inline");
    java_is_left(rows, "s = new Sum(1) {};", "cannot-inline");
    let heir = "class A extends lib.Sum { int f() { return BODY; } }";
    becomes(rows, "A.java", &heir.replace("BODY", "sum(1)"), &heir.replace("BODY", "plus(1).sum()"));
    is_left(rows, "A.java", "class A extends lib.Sum { public int sum(int a) { return a; } }", "cannot-inline");
}

#[test]
fn varargs_are_passed_on_or_left() {
    let row = |to: &str| format!("{{ inline: {{ 'java.lang.String format(String, Object...)': '{to}' }} }}");
    let before = "t = String.format(t) + String.format(t, i, o);";
    java(&row("$1.formatted($2)"), before, "t = t.formatted() + t.formatted(i, o);");
    java_is_left(&row("$1 + $2.length"), "t = String.format(t, o);", "cannot-inline");
}

#[test]
fn other_operations_work_inside_and_round_an_inlined_call() {
    let rows = "{ move-type: { java.util.Vector: java.util.ArrayList } }, \
        { inline: { 'java.util.Vector elementAt(int)': '$this.get($1)' } }, \
        { rename-field: { of: lib.Sum ZERO, to: NONE } }";
    let (text, leftovers) = after(
        rows,
        &[
            (
                "A.java",
                "package a;\n\nimport java.util.Vector;\n\nclass A { Object o = new Vector<>().elementAt(lib.Sum.ZERO); }\n",
            ),
            ("lib/Sum.java", "package lib; public class Sum { public static int ZERO; }"),
        ],
    );
    assert_eq!(
        text,
        "package a;\n\nimport java.util.ArrayList;\n\nclass A { Object o = new ArrayList<>().get(lib.Sum.NONE); }\n"
    );
    assert!(leftovers.is_empty(), "{leftovers:?}");
}

#[test]
fn every_use_of_what_is_removed_is_reported() {
    let count = |rows: &str, path: &str, text: &str| {
        let (same, codes) = after(&format!("{{ removed: {{ {rows} }} }}"), &[(path, text)]);
        assert!(same == text && codes.iter().all(|code| code == "removed"), "{codes:?}");
        codes.len()
    };
    let uses = "class A { Gone a = Gone.of(); a.b.Gone b; Kept c; }";
    assert_eq!(count("a.b.Gone: x", "A.java", &format!("import a.b.Gone;\nimport a.b.Kept;\n{uses}")), 4);
    assert_eq!(count("a.b.Gone: x", "A.java", &format!("import a.b.*;\n{uses}")), 3);
    assert_eq!(count("a.b.Gone: x", "A.java", "import c.Gone;\nimport a.b.*;\nclass A { Gone a; }"), 0);
    let calls = "class A { int f(String s) { return s.indexOf(1) + s.indexOf(s); } }";
    assert_eq!(count("'java.lang.String indexOf(int)': x", "A.java", calls), 1);
    assert_eq!(count("'java.lang.String indexOf': x", "A.java", calls), 2);
    assert_eq!(
        count("old.gone: x", "a.py", "import old\nfrom old import gone as g, kept\nold.gone(g, kept, gone=1)\n"),
        3
    );
    assert_eq!(
        count("old.get verify: x, old.Box open: x", "a.py", "import old\nold.get(verify=1)\nold.Box().open()\n"),
        2
    );
    let mixed = "import old\nold.run.start(loop=1)\nprint(other().loop)\n";
    assert_eq!(count("old.run.start loop=: x", "a.py", mixed), 1);
    assert_eq!(count("old.get verify=: x", "a.py", "import old\nother().get(verify=1)\n"), 0);
    assert_eq!(
        count("'old#gone': x, lost: x", "a.js", "import { gone, kept } from 'old';\ngone(kept, require('lost/a'));\n"),
        3
    );
}

#[test]
fn a_python_method_is_renamed_where_its_object_is_known() {
    let row = "{ rename-method: { of: net.Session close, to: end } }";
    let text = indoc! {"
        import net, os
        class Mine(net.Session):
            def NAME(self):
                super().NAME()
        session = net.Session()
        session.NAME()
        os.close(1)
    "};
    becomes(row, "a.py", &text.replace("NAME", "close"), &text.replace("NAME", "end"));
    is_left(row, "a.py", "import net\ndef f(any):\n    any.close()\n", "unknown-name");
}

#[test]
fn javascript_names_move() {
    let rows = "{ move-name: { globalThis.test: 'vitest#test', globalThis.jest: 'vitest#vi', 'old#get': 'new#load' } }";
    let globals = "test('a', () => jest.fn());\nconst f = (test) => test();\n";
    let imported = "import { test, vi } from 'vitest';\ntest('a', () => vi.fn());\nconst f = (test) => test();\n";
    becomes(rows, "a.mjs", globals, imported);
    let (kept, new) = ("import { put } from 'old';\n", "import { load } from 'new';\nload(put);\n");
    becomes(rows, "a.ts", "import { get as g, put } from 'old';\ng(put);\n", &format!("{kept}{new}"));
    let typed = "import { load } from 'new';\nlet a: typeof load = <load>b</load>;\n".replace("load", "Load");
    let old = typed.replace("Load", "Get").replace("new", "old");
    becomes("{ move-name: { 'old#Get': 'new#Load' } }", "a.tsx", &old, &typed);
    let required = "const { load } = require('new');\nmodule.exports = { get: load };\n";
    becomes(rows, "a.cjs", "const { get } = require('old');\nmodule.exports = { get };\n", required);
    is_left(rows, "a.mjs", "import { get } from 'old';\n", "unused-import");
    is_left(rows, "a.mjs", "export { get } from 'old';\n", "exported-name");
}

#[test]
fn a_javascript_module_moves() {
    let text = indoc! {"
        import a from 'NAME';
        import b from 'older';
        export * from \"NAME/b\";
        jest.mock('NAME');
        log('old', require('NAME/c.js'), import('NAME'));
    "};
    becomes(
        "{ move-module: { old: '@a/new' } }",
        "a.js",
        &text.replace("NAME", "old"),
        &text.replace("NAME", "@a/new"),
    );
}

#[test]
fn a_bad_row_is_refused_with_its_cause() {
    for (operation, cause) in [
        ("replace: { 'f($A': 'g($A)' }", "not one expression"),
        ("replace: { 'f($A)': 'g($B)' }", "$B, which is not captured"),
        ("replace: { '$A': 'g($A)' }", "every expression"),
        ("inline: { 'a.B f(int)': 'g($2)' }", "no argument of 1"),
        ("inline: { 'a.B f(int, ..)': 'g($1)' }", "each of its parameters"),
        ("removed: { Gone: x }", "not a full name"),
        ("move-name: { 'a#b': c.d }", "neither module#name"),
        ("delete-file: { files: '[' }", "glob"),
    ] {
        let error = yaml::from_text("a.yml", &format!("operations: [{{ {operation} }}]")).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_leftover_stands_when_the_name_in_it_moves() {
    let rules = crate::pack(
        "{ language: javascript, operations: [{ move-name: { globalThis.jest: 'vitest#vi' } }, \
         { removed: { globalThis.jest.gone: x } }] }",
    );
    let result = crate::rewrite(rules, &[("a.mjs", "jest.gone();\n")]);
    assert_eq!(result.text_of("a.mjs"), Some("import { vi } from 'vitest';\nvi.gone();\n"));
    assert_eq!(crate::codes(&result), ["removed"]);
}
