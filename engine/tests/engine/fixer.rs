//! What ast-grep's replacer gets wrong, and ours must not.

use indoc::indoc;

use crate::{check, check_refused, check_rules, codes, pack, rewrite, rule};

#[test]
fn keeps_comments_between_captures() {
    let swap = |before, after| check("A.java", "check($M, $C)", "verify($C, $M)", before, after);
    swap("check(/* why */ m, /* what */ c);", "verify(/* what */ c, /* why */ m);");
    swap("check(m, // note\n      c);", "verify(c, // note\n      m);");
    swap("check(\n  m,\n  c\n);", "verify(\n  c,\n  m\n);");
    check(
        "a.py",
        "$D.has_key($K)",
        "$K in $D",
        "if x:\n    y = d.has_key(  # note\n        k)\n",
        "if x:\n    # note\n    y = k in d\n",
    );
    check("a.js", "f($$$A)", "g($$$A, 1)", "f(a // note\n);", "g(a // note\n, 1\n);");
}

#[test]
fn leaves_multi_line_strings_alone() {
    let before = "def f():\n    run(g('''a\n    b\nc''',\n        1))\n";
    let after = "def f():\n    with lock:\n        g('''a\n    b\nc''',\n            1)\n";
    check("a.py", "run($A)", "with lock:\n  $A", before, after);
    check(
        "a.js",
        "run($A);",
        "if (ok) {\n  $A;\n}",
        "{\n  run(f(`a\n  b`));\n}",
        "{\n  if (ok) {\n    f(`a\n  b`);\n  }\n}",
    );
}

#[test]
fn follows_the_files_line_ends_and_indentation() {
    let before = "class A {\r\n\tvoid f() {\r\n\t\trun(a);\r\n\t}\r\n}";
    let after = "class A {\r\n\tvoid f() {\r\n\t\tif (ok) {\r\n\t\t\tgo(a);\r\n\t\t}\r\n\t}\r\n}";
    check("A.java", "run($A);", "if (ok) {\n    go($A);\n}\n", before, after);
    check("a.py", "run($A)", "a($A)\nb()", "run(1)\r\nrun(2)\nrun(3)", "a(1)\r\nb()\r\na(2)\nb()\na(3)\nb()");
    check("a.py", "run($A)", "go($A)", "# note\rrun(1)\r", "# note\rgo(1)\r");
}

#[test]
fn does_not_drop_what_the_pattern_did_not_name() {
    check_refused("A.java", "new T($A)", "T.of($A)", "x = new T(1) { void f() {} };", "would-drop-code");
    check_refused("a.js", "if ($A) $B", "$A && $B", "if (a) b(); else c();", "would-drop-code");
    check_refused(
        "a.js",
        "function $F() { $$$B }",
        "const $F = () => { $$$B }",
        "async function f() { g() }",
        "would-drop-code",
    );
    check("a.js", "var $A = $B", "let $A = $B", "var a = 1;\nvar b = 2\n", "let a = 1;\nlet b = 2\n");
    check("a.py", "f($A, $_)", "g($A)", "f(1, 2,)\n", "g(1)\n");
}

#[test]
fn does_not_repeat_an_effect() {
    check_refused("a.py", "square($A)", "$A * $A", "square(next(it))\n", "would-repeat-code");
    check("a.py", "square($A)", "$A * $A", "square(a + 1)\n", "(a + 1) * (a + 1)\n");
    check("a.py", "show($A)", "log('$A', $A)", "show(f())\n", "log('f()', f())\n");
}

#[test]
fn rewrites_nested_matches() {
    check("a.py", "f($A)", "g($A)", "f(f(f(1) + f(2)))\n", "g(g(g(1) + g(2)))\n");
    check("a.py", "$D.has_key($K)", "$K in $D", "a.has_key(b.has_key(c.has_key(k)))\n", "((k in c) in b) in a\n");
    check("a.py", "f($A, $B)", "f($B, $A)", "f(f(1, 2), f(3, 4))\n", "f(f(4, 3), f(2, 1))\n");
    let depth = 300;
    let chain = |name| format!("x{}\n", format!(".{name}()").repeat(depth));
    check("a.py", "$A.old()", "$A.new()", &chain("old"), &chain("new"));
}

#[test]
fn a_very_long_line_keeps_its_positions_and_line_end() {
    let line = |call: &str| format!("x\r\n{}\r\ny\n", format!("'{}'; {call};", "é".repeat(300)).repeat(4));
    let result = rewrite(pack(&rule("a.js", "rule", "old()", "f(\n)")), &[("a.js", &line("old()"))]);
    assert_eq!(result.text_of("a.js").unwrap(), line("f(\r\n)"));
    assert_eq!(result.edits.iter().map(|edit| edit.column).collect::<Vec<_>>(), [305, 615, 925, 1235]);
}

#[test]
fn an_empty_list_takes_its_comma_along() {
    check("a.py", "f($$$A)", "g(0, $$$A)", "f()\nf(1, 2)\n", "g(0)\ng(0, 1, 2)\n");
    check("a.py", "f($$$A)", "g($$$A, 0)", "f()\nf(1, 2,)\n", "g(0)\ng(1, 2, 0)\n");
}

#[test]
fn deletes_cleanly() {
    let rules = "{language: java, rule: {kind: method_declaration}, fix: ''}";
    check_rules(
        "A.java",
        rules,
        "class A {\n  int a;\n\n  /** doc */\n  void f() {}\n\n  int b;\n}",
        "class A {\n  int a;\n\n  int b;\n}",
    );
    check(
        "a.py",
        "debug($A)",
        "",
        "def f():\n    debug(1)\n    g()\nif x:\n    debug(2)\n",
        "def f():\n    g()\nif x:\n    pass\n",
    );
    check("a.py", "debug($A)", "", "if x:\n    debug(1)\n    debug(2)\n", "if x:\n    pass\n");
    check("a.js", "debug($A)", "", "if (x) debug(1);\nnext();\ndebug(2);\n", "if (x) {}\nnext();\n");
    check("a.js", "old", "", "f(old, a);\nf(a, old);\n", "f(a);\nf(a);\n");
}

#[test]
fn several_statements_stay_under_their_condition() {
    check("A.java", "run($A);", "start(); go($A);", "if (x) run(1);", "if (x) { start(); go(1); }");
    check_refused("a.py", "run($A)", "start()\ngo($A)", "if x: run(1)\n", "does-not-fit");
}

#[test]
fn transforms_and_rewriters() {
    let rules = indoc! {"
        language: python
        rule: { pattern: dict($$$ARGS) }
        rewriters:
          - id: pair
            rule: { pattern: { context: f($K=$V), selector: keyword_argument } }
            transform: { KEY: { convert: { source: $K, toCase: upperCase } } }
            fix: \"'$KEY': $V\"
        transform:
          PAIRS: { rewrite: { source: $$$ARGS, rewriters: [pair], joinBy: ', ' } }
        fix: '{$PAIRS}'
    "};
    check_rules("a.py", rules, "x = dict(a=1, b=f(2))\n", "x = {'A': 1, 'B': f(2)}\n");
    let rules = "{language: python, rule: {pattern: twice($A)}, transform: {B: {replace: {source: $A, replace: a, by: b}}}, fix: $B * 2}";
    check_rules("a.py", rules, "twice(a + 1)\n", "(b + 1) * 2\n");
    let result = rewrite(pack(rules), &[("a.py", "twice(f(twice(1)))\n")]);
    assert_eq!((result.text_of("a.py").unwrap(), codes(&result)), ("f(twice(1)) * 2\n", vec!["nested-match"]));
}

#[test]
fn a_rewriter_uses_our_fixer_too() {
    let rules = indoc! {"
        language: python
        rule: { pattern: check($A) }
        rewriters:
          - { id: key, rule: { pattern: $D.has_key($K) }, fix: $K in $D }
        transform:
          NEW: { rewrite: { source: $A, rewriters: [key] } }
        fix: verify($NEW)
    "};
    check_rules("a.py", rules, "check(d.has_key(a or b) + 1)\n", "verify(((a or b) in d) + 1)\n");
}

#[test]
fn a_rewriter_can_call_itself() {
    let rules = indoc! {"
        language: python
        rule: { pattern: check($A) }
        rewriters:
          - id: wrap
            rule: { pattern: box($X) }
            transform: { NEW: 'rewrite($X, rewriters=[wrap])' }
            fix: '[$NEW]'
        transform: { NEW: 'rewrite($A, rewriters=[wrap])' }
        fix: $NEW
    "};
    check_rules("a.py", rules, "check(box(1 + box(2)))\n", "[1 + [2]]\n");
}

#[test]
fn a_fix_can_grow_over_its_neighbours() {
    let rules = "{language: js, rule: {kind: pair, regex: '^old'}, fix: {template: '', expandEnd: {regex: ','}}}";
    check_rules("a.js", rules, "x = {\n  old: 1,\n  new: 2,\n};\n", "x = {\n  new: 2,\n};\n");
}

#[test]
fn adds_and_removes_imports() {
    let rules = rule("a.js", "rule", "isArray($A)", "{{node:util#inspect}}($A)");
    let before = "import { isArray, other } from 'old';\n\nisArray(a);\nisArray(other);\n";
    let after = "import { other } from 'old';\nimport { inspect } from 'node:util';\n\ninspect(a);\ninspect(other);\n";
    check_rules("a.js", &rules, before, after);
    let before = "'use strict';\r\nconst { isArray } = require('old');\r\nisArray(a);\r\n";
    check_rules(
        "a.js",
        &rules,
        before,
        "'use strict';\r\nconst { inspect } = require('node:util');\r\ninspect(a);\r\n",
    );
    let aliased = "import { inspect as show } from 'node:util';\n";
    check_rules("a.js", &rules, &format!("{aliased}isArray(a);\n"), &format!("{aliased}show(a);\n"));
    let result = rewrite(pack(&rules), &[("a.js", "function inspect() {}\nisArray(a);\n")]);
    assert_eq!(codes(&result), ["name-clash"]);
}

#[test]
fn braces_in_a_string_are_no_symbol() {
    check("a.js", "greet()", "render('{{user.name}}')", "greet();\n", "render('{{user.name}}');\n");
}

#[test]
fn lines_that_leave_their_brackets_get_others() {
    check("a.py", "check($A)", "assert $A", "check(a and\n      b)\n", "assert (a and\n      b)\n");
    check("a.py", "check($A, $B)", "assert $A, $B", "check(a,\n      'why')\n", "assert a, 'why'\n");
}

#[test]
fn what_only_the_compiler_would_refuse_is_a_leftover() {
    check_refused("a.py", "wait($A)", "await $A", "def f():\n    wait(a)\n", "does-not-parse");
    check("a.py", "wait($A)", "await $A", "async def f():\n    wait(a)\n", "async def f():\n    await a\n");
    check_refused("a.py", "end($A)", "end($A, '\n')", "end(a)\n", "does-not-parse");
    check("a.py", "end($A)", "last($A)", "end('a\\\nb')\n", "last('a\\\nb')\n");
    check_refused("a.js", "wait($A)", "await $A", "function f() { wait(a); }", "does-not-parse");
    check_refused("A.java", "f($A);", "int a = $A;", "class A { void g(int a) { f(1); } }", "does-not-parse");
}

#[test]
fn a_symbol_in_an_import_is_its_module_or_a_leftover() {
    let rule = r"{ language: python, rule: { kind: identifier, regex: ^mock$ }, fix: '{{unittest#mock}}' }";
    crate::check_rules("a.py", rule, "from mock import patch\n", "from unittest.mock import patch\n");
    for import in ["import mock\n", "from a import mock\n"] {
        assert_eq!(crate::codes(&crate::rewrite(crate::pack(rule), &[("a.py", import)])), ["does-not-fit"]);
    }
}

#[test]
fn a_symbol_that_is_a_module_is_imported_itself() {
    let old = "import unittest\nold()\n";
    check(
        "a.py",
        "old()",
        "{{unittest.mock}}.Mock()",
        old,
        "import unittest\nimport unittest.mock\nunittest.mock.Mock()\n",
    );
    check(
        "a.py",
        "old()",
        "{{scipy#stats}}.f()",
        "import scipy\nold()\n",
        "import scipy\nfrom scipy import stats\nstats.f()\n",
    );
    check_refused("a.py", "old()", "{{scipy#stats}}.f()", "stats = 1\nold()\n", "name-clash");
}

#[test]
fn a_python_name_moves_to_another_module() {
    let (old, new) = ("from oldshelf import load\n", "from newshelf import load\n");
    check("a.py", "$F(1)", "{{newshelf#$F}}(1)", &format!("{old}load(1)\n"), &format!("{new}load(1)\n"));
    let both = format!("from newshelf import load as newshelf_load\n{old}newshelf_load(1), load(2)\n");
    check("a.py", "$F(1)", "{{newshelf#$F}}(1)", &format!("{old}load(1), load(2)\n"), &both);
    check(
        "a.py",
        "mock.$X",
        "{{unittest#mock}}.$X",
        "import mock\nmock.Mock()\n",
        "from unittest import mock\nmock.Mock()\n",
    );
}

#[test]
fn a_symbol_takes_a_capture_that_is_a_name() {
    let class = |import: &str, call: &str| format!("{import}class A {{ int a = {call}; }}");
    let after = class("import static java.lang.Math.abs;\n\n", "abs(1)");
    check("A.java", "Old.$M($A)", "{{java.lang.Math.$M}}($A)", &class("", "Old.abs(1)"), &after);
    check_refused("a.js", "$F(1)", "{{vitest#$F}}(1)", "a[0](1);", "does-not-fit");
}
