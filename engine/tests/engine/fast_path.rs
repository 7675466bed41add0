//! The literal gate, the skeleton and the pruned descent never change a result.

use portwright_engine::run::{self, Options};
use portwright_engine::syntax::language;
use portwright_engine::{Pack, Project, Tree};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::pack;

/// Rules that look at neighbours, ancestors, comments and whole classes, beside the yardstick's plain ones.
const JAVA_RULES: &str = r#"
{id: a, language: java, rule: {pattern: "Paths.get($$$A)", inside: {kind: class_declaration, stopBy: end, has: {field: body, has: {kind: field_declaration}}}}}
---
{id: b, language: java, rule: {kind: method_declaration, has: {pattern: "new Integer($A)", stopBy: end}, follows: {kind: block_comment}}}
---
{id: c, language: java, rule: {kind: line_comment, regex: "Paths|}"}}
---
{id: d, language: java, rule: {pattern: {context: "$A.newInstance()", strictness: relaxed}, not: {inside: {kind: enum_body, stopBy: end}}}}
---
{id: e, language: java, rule: {pattern: "$C.$M()"}, constraints: {M: {regex: "^(?i)EMPTY.*t$"}}}
---
{id: f, language: java, rule: {kind: field_declaration, regex: "Long", nthChild: 2}}
"#;

const PYTHON_RULES: &str = r#"
{id: a, language: python, rule: {pattern: "xrange($$$A)", inside: {kind: function_definition, stopBy: end, has: {kind: return_statement, stopBy: end}}}}
---
{id: b, language: python, rule: {kind: expression_statement, regex: has_key, precedes: {kind: pass_statement}}}
---
{id: c, language: python, rule: {kind: if_statement, has: {kind: else_clause}, regex: "long"}}
---
{id: d, language: python, rule: {kind: comment, regex: "xrange"}}
---
{id: e, language: python, rule: {kind: function_definition, regex: "unicode", not: {has: {kind: pass_statement, stopBy: end}}}}
---
{id: f, language: python, rule: {pattern: "basestring", inside: {kind: try_statement, stopBy: {kind: class_definition}}}}
---
{id: g, language: python, rule: {pattern: "del $A"}, fix: ""}
"#;

/// One of `templates`, with its `§` filled from `fillers` in turn.
fn shapes(
    templates: &'static [&'static str],
    fillers: impl Strategy<Value = String> + 'static,
) -> BoxedStrategy<String> {
    let fill = |(template, fillers): (&str, Vec<String>)| {
        fillers.iter().fold(template.to_owned(), |text, filler| text.replacen('§', filler, 1))
    };
    (prop::sample::select(templates), prop::collection::vec(fillers, 3)).prop_map(fill).boxed()
}

fn words(words: &'static [&'static str]) -> BoxedStrategy<String> {
    prop::sample::select(words).prop_map(str::to_owned).boxed()
}

fn lines(each: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    prop::collection::vec(each, 1..4).prop_map(|lines| lines.join("\n"))
}

fn java() -> impl Strategy<Value = String> {
    let atoms = words(&[
        "x",
        "1",
        "'}'",
        "'\\''",
        r#""{ Paths.get(a) \" /*""#,
        "Collections\n.emptyList()",
        "A.class",
        "c.newInstance()",
        "é",
    ]);
    let calls = &[
        "new Integer(§)",
        "new /* } */ Long (§)",
        "Paths.get(§, §)",
        "f(§)",
        "String\n.format(§, §)",
        "(§ + §)",
        "g(() -> { h(§); })",
    ];
    let expression = atoms.prop_recursive(2, 6, 2, |inner| shapes(calls, inner)).boxed();
    let statements = &[
        "y = §;",
        "assertTrue(§, §);",
        "if (§ instanceof T) { y = §; }",
        "switch (x) { case 1: return §; }",
        "// } §\n/**/",
    ];
    let statement = shapes(statements, expression.clone().prop_map(|text| text.replace('\n', " ")));
    let bodies = &[
        "void f() { § }",
        "@Before <T> void g() throws E {\n§\n}",
        "static { § }",
        "Object o = new Object() { void f() { § } };",
    ];
    let fields = &[
        "Object a = §, b[] = { § };",
        "@Test(expected = §) int record;",
        "/** Paths.get(x) { */",
        "String s = \"\"\"\n} \" \"\"\";",
    ];
    let member = prop_oneof![shapes(bodies, lines(statement)), shapes(fields, expression)];
    let classes = &[
        "class A<T> extends B {\n§\n}",
        "@Ignore interface I {\n§\n@M() default void d() {}\n}",
        "enum E { A(new Integer(1)) { void f() {} }, B;\n§\n}",
        "record R(int a) {\n§\n}",
        "@interface N { int[] v() default {1}; Class<?> c() default A.class;\nclass K {\n§\n} }",
    ];
    let class = shapes(classes, lines(member.prop_recursive(2, 8, 3, |inner| shapes(classes, lines(inner)))));
    (
        words(&["", "package p;\nimport org.junit.Test;\n", "// Paths\nimport static org.junit.Assert.x;\n"]),
        lines(class),
    )
        .prop_map(|(head, body)| head + &body)
}

fn python() -> impl Strategy<Value = String> {
    let atoms = words(&[
        "x",
        "1",
        "u'a'",
        "'#'",
        "'''\ndef xrange(a):\n'''",
        "basestring",
        "`x`",
        "i.next()",
        "é",
        "[\n1,  # (\n]",
    ]);
    let calls = &["xrange(§)", "long \\\n(§)", "d.has_key(§)", "map(§, §)", "f(§)", "(§ <> §)", "unicode(§)"];
    let expression = atoms.prop_recursive(2, 6, 2, |inner| shapes(calls, inner));
    let simple = &[
        "y = §",
        "print §, §",
        "raise §, §",
        "return §",
        "pass",
        "del y",
        "y = 1; z = §  # xrange(2)",
        "if §: y = §",
        "é = §",
        "§",
    ];
    let compound = &[
        "def f(a=long(1)):\n§",
        "@d\nclass A(basestring):\n§",
        "class B:\n# comment\n\n§",
        "if x:\n§\nelif xrange(1):\n§\nelse:\n§",
        "try:\n§\nexcept E, e:\n§\nfinally:\n§",
        "for a in map(f, b):\n§",
        "with a as b:\n§",
    ];
    // A line end inside a statement is marked, so that only the starts of statements are indented.
    let statement = shapes(simple, expression).prop_map(|text| text.replace('\n', "¶"));
    let indented = |block: String| block.lines().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n");
    lines(statement.prop_recursive(3, 16, 3, move |inner| shapes(compound, lines(inner).prop_map(indented))))
        .prop_map(|text| text.replace('¶', "\n"))
}

fn check(path: &str, sources: impl Strategy<Value = String>, yardstick: &str, extra: &str) {
    let extra = pack(extra);
    // One rule that needs the whole file would hide the skeleton from the others, so each also runs alone.
    let mut packs: Vec<_> = extra.rules.iter().map(|rule| Pack::new("one", "", vec![rule.clone()])).collect();
    packs.extend([pack(yardstick), extra]);
    let config = Config { cases: 96, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() };
    let (sites, skeletons) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    let outcome =
        TestRunner::new(config).run(&(sources, words(&["\n", "\r\n"]), any::<bool>()), |(text, newline, is_ended)| {
            let text = (text + if is_ended { "\n" } else { "" }).replace('\n', &newline);
            let language = language::of_file(path.as_ref(), || None).unwrap();
            // Recovery from an error depends on text that a skeleton may leave out.
            prop_assume!(!Tree::parse(language, text.as_str()).unwrap().root().has_error());
            skeletons.set(skeletons.get() + usize::from(language.members(&text).is_some()));
            for pack in packs.iter().map(std::slice::from_ref) {
                let [fast, plain] = [false, true].map(|without_shortcuts| {
                    let (project, options) = (
                        Project::in_memory([(path, text.as_str())]),
                        Options { without_shortcuts, ..Options::default() },
                    );
                    let (scan, rewrite) = (run::scan(&project, pack, &options), run::rewrite(&project, pack, &options));
                    (scan.matches, scan.skipped, rewrite.edits, rewrite.leftovers, rewrite.skipped)
                });
                sites.set(sites.get() + plain.0.len());
                prop_assert_eq!(&fast.1, &[]);
                prop_assert_eq!(fast, plain);
            }
            Ok(())
        });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(sites.get() > 500 && skeletons.get() > 90, "{sites:?} sites and {skeletons:?} skeletons prove too little");
}

#[test]
fn java_gives_the_same_results() {
    check("A.java", java(), include_str!("../../../benches/yardstick/java.yml"), JAVA_RULES);
}

#[test]
fn python_gives_the_same_results() {
    check("a.py", python(), include_str!("../../../benches/yardstick/python.yml"), PYTHON_RULES);
}
