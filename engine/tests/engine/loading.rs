//! Rule files load as ast-grep's do, and a broken one says where and why.

use indoc::indoc;
use portwright_engine::rule::yaml;

use crate::{check_rules, pack, rewrite};

#[track_caller]
fn check_error(rules: &str, line: usize, cause: &str) {
    let good = "id: good\nlanguage: java\nrule: { pattern: a() }\n---\n";
    let Err(error) = yaml::from_text("rules.yml", &format!("{good}{rules}")) else { panic!("it loaded") };
    assert!(
        error.to_string().starts_with(&format!("rules.yml:{}: ", line + 4)) && error.cause.contains(cause),
        "{error}"
    );
}

#[test]
fn a_broken_rule_names_its_line_and_cause() {
    check_error("id: a\nlanguage: java\nrule:\n\tkind: x\n", 4, "not valid YAML");
    check_error("id: a\nlanguage: jaav\nrule: { kind: x }\n", 2, "unknown language `jaav`");
    check_error("id: a\nrule: { kind: x }\n", 1, "no `language`");
    check_error("id: a\nlanguage: java\n", 1, "missing field `rule`");
    check_error(
        "id: a\nlanguage: java\nrule:\n  all:\n    - kind: identifier\n    - kind: no_such_kind\n",
        6,
        "no_such_kind",
    );
    check_error("id: a\nlanguage: java\nrule:\n  kind: identifier\n  patern: x\n", 5, "unknown field `patern`");
    check_error("id: a\nlanguage: java\nrule: { pattern: f($A) }\nfix: g($B)\n", 4, "Undefined meta var `B`");
    check_error("id: a\nlanguage: java\nrule: { pattern: f($A) }\nfixx: g($A)\n", 4, "unknown field `fixx`");
    check_error("id: a\nlanguage: java\nrule: { pattern: f($A) }\nsafety: sure\n", 4, "unknown variant `sure`");
    check_error("id: a\nlanguage: java\nrule:\n  kind: identifier\n  regex: '('\n", 5, "unclosed group");
    check_error("id: a\nlanguage: java\nrule: { pattern: f($A) }\nwhere:\n  B: { type: x }\n", 5, "does not capture");
    check_error(
        "id: a\nlanguage: java\nrule: { pattern: f($A) }\nwhere:\n  A: { colour: x }\n",
        5,
        "unknown question `colour`",
    );
    check_error(
        "id: a\nlanguage: java\nrule: { pattern: f($A) }\nexamples:\n  - before: x\n",
        5,
        "`before` and `after`",
    );
    check_error("id: good\nlanguage: java\nrule: { pattern: b() }\n", 1, "already taken");
}

#[test]
fn constraints_and_utilities() {
    let rules = indoc! {"
        id: 404
        language: Python
        utils:
          in-test: { inside: { kind: function_definition, stopBy: end, has: { field: name, regex: ^test } } }
        rule: { pattern: f($A), matches: in-test }
        constraints: { A: { kind: integer } }
        fix: g($A)
    "};
    check_rules("a.py", rules, "def test():\n    f(1), f(x)\nf(2)\n", "def test():\n    g(1), f(x)\nf(2)\n");
}

#[test]
fn files_and_ignores() {
    let rules = "{language: py, rule: {pattern: a()}, fix: b(), files: ['./src/**'], ignores: [{glob: '**/OLD_*', caseInsensitive: true}]}";
    let result = rewrite(pack(rules), &[("src/x/a.py", "a()"), ("src/old_a.py", "a()"), ("lib/a.py", "a()")]);
    assert_eq!(result.files.iter().map(|file| &*file.path).collect::<Vec<_>>(), ["src/x/a.py"]);
}

#[test]
fn examples_can_fail() {
    let examples =
        "[{before: a(), after: b()}, {unchanged: c()}, {before: a(), after: c()}, {unchanged: a()}, {leftover: a()}]";
    let pack = pack(&format!("{{language: py, rule: {{pattern: a()}}, fix: b(), examples: {examples}}}"));
    let passes: Vec<_> = pack.rules[0]
        .meta()
        .examples
        .iter()
        .map(|example| portwright_engine::authoring::check_example(example, &pack.rules[0], &pack).is_ok())
        .collect();
    assert_eq!(passes, [true, true, false, false, false]);
}

#[test]
fn one_rule_serves_several_languages() {
    let rules = "{id: a, language: [js, ts, tsx], rule: {pattern: old($A)}, fix: now($A)}";
    assert_eq!(pack(rules).rules.len(), 1);
    for path in ["a.js", "a.ts", "a.tsx"] {
        check_rules(path, rules, "old(1);\n", "now(1);\n");
    }
    check_rules("a.py", rules, "old(1)\n", "old(1)\n");
    let error = |rules| yaml::from_text("rules.yml", rules).err().unwrap().cause;
    assert!(error("{language: [ts, js], rule: {kind: type_annotation}}").ends_with("(in javascript)"));
    assert!(error("{language: [js, cobol], rule: {pattern: a}}").starts_with("unknown language `cobol`"));
    assert_eq!(error("{language: [], rule: {pattern: a}}"), "the rule has no `language`");
}
