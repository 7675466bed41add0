//! The targets whose input is a project.

use std::sync::LazyLock;

use portwright_engine::Pack;
use portwright_engine::rule::yaml;
use portwright_engine::run::{self, Options};
use portwright_engine::syntax::language;
use serde_json::json;

use crate::{Target, files, invariants};

fn built_in(names: &[&str]) -> Vec<Pack> {
    names.iter().filter_map(|name| portwright_rules::pack(name)).collect()
}

static FOR_PYTHON: LazyLock<Vec<Pack>> = LazyLock::new(|| built_in(&["python3"]));
static FOR_JAVA: LazyLock<Vec<Pack>> = LazyLock::new(|| built_in(&["java17", "junit5"]));
static FOR_NODE: LazyLock<Vec<Pack>> = LazyLock::new(|| built_in(&["node22"]));

pub const YARDSTICKS: [&str; 2] =
    [include_str!("../../benches/yardstick/java.yml"), include_str!("../../benches/yardstick/python.yml")];

static YARDSTICK: LazyLock<[Pack; 2]> = LazyLock::new(|| {
    YARDSTICKS.map(|rules| Pack::new("yardstick", "", yaml::from_text("rules.yml", rules).expect("the rules load")))
});

/// The built-in packs that a target runs.
pub fn packs_of(target: &str) -> &'static [Pack] {
    match target {
        "python2" => &FOR_PYTHON,
        "builds" | "java" => &FOR_JAVA,
        "node" => &FOR_NODE,
        _ => &[],
    }
}

/// The project of each example of these packs whose main file `is_wanted`.
fn examples(packs: &[Pack], is_wanted: fn(&str) -> bool) -> Vec<String> {
    let rules = packs.iter().flat_map(|pack| &pack.rules).map(|rule| rule.meta());
    let examples = rules.flat_map(|rule| rule.examples.iter().map(move |example| (example.path_for(rule), example)));
    let projects = examples.filter(|(path, _)| is_wanted(path)).map(|(path, example)| {
        let others = example.files.iter().map(|(path, text)| (path.as_str(), text.as_str()));
        files::join([(path.as_str(), example.before.as_str())].into_iter().chain(others))
    });
    projects.collect()
}

/// The lexers that find members, and the fast path that rests on them.
pub const SKELETON: Target = Target {
    name: "skeleton",
    seeds: || [(JAVA.seeds)(), examples(&FOR_PYTHON, |path| path.ends_with(".py"))].concat(),
    check: |input| {
        let project = files::project(&files::split(input));
        let scan = |without_shortcuts| {
            run::scan(&project, &*YARDSTICK, &Options { without_shortcuts, ..Options::default() }).matches
        };
        // First, since the fast path would use a tree that is kept.
        let fast = scan(false);
        for file in project.files().filter(|file| file.language().is_some()) {
            _ = file.outline();
        }
        if project.files().all(invariants::parses) {
            assert_eq!(fast, scan(true));
        }
    },
};

/// The Python 2 mask and tokenizer, under the whole pack.
pub const PYTHON2: Target = Target {
    name: "python2",
    seeds: || examples(&FOR_PYTHON, |_| true),
    check: |input| invariants::keeps_line_ends(&invariants::rewrite(&FOR_PYTHON, &files::split(input))),
};

/// The Gradle tokenizer and the reader of poms.
pub const BUILDS: Target = Target {
    name: "builds",
    seeds: || examples(&FOR_JAVA, |path| !path.ends_with(".java")),
    check: |input| invariants::keeps_line_ends(&invariants::rewrite(&FOR_JAVA, &files::split(input))),
};

pub const JAVA: Target =
    Target { name: "java", seeds: || examples(&FOR_JAVA, |path| path.ends_with(".java")), check: BUILDS.check };

pub const NODE: Target = Target {
    name: "node",
    seeds: || examples(&FOR_NODE, |_| true),
    check: |input| invariants::keeps_line_ends(&invariants::rewrite(&FOR_NODE, &files::split(input))),
};

/// One rule, from the files `pattern` and `fix`, on the other files.
pub const FIXER: Target = Target {
    name: "fixer",
    seeds: || {
        let cases = [
            (
                "$D.has_key($K)",
                "$K in $D",
                "a.py",
                "x = d.has_key(a or b) + 1\nif not e.has_key(\n  1,  # one\n): pass",
            ),
            ("f($$$A)", "{{os.path.join}}($$$A, 1)", "a.py", "import sys\ndef g():\n\tf(f(1), \"\"\"a\n  b\"\"\")"),
            ("del $A", "", "a.py", "if x:\n    del y  # gone\nelse: del z; pass"),
            ("assert $A", "if not $A:\n    raise E", "a.py", "class C:\n  def f():\n    assert (a and\n      b)"),
            ("new Integer($A)", "Integer.valueOf($A)", "A.java", "class A { int a = new /* é */ Integer(1) {}; }"),
            (
                "f($A, $B)",
                "$B * {{java.util.List.of}}($A)",
                "A.java",
                "package p;\nclass A { int a = -f(1 + 2, x -> y); }",
            ),
            ("g($A);", "", "A.java", "class A { void f() { if (x) g(1); else\n g(2); // two\n } }"),
            ("old($A)", "($A) ?? $A", "a.ts", "let a: number = 1\nold(b || `x\n${old(c)}`).d"),
            ("new Buffer($A)", "{{node:buffer#Buffer}}.from($A)", "a.js", "'use strict';\nf(new Buffer({ a }))"),
            ("<a>$A</a>", "<b>\n  $A\n</b>", "a.xml", "<r>\n\t<a>1<!-- one --></a>\n</r>"),
        ];
        cases.map(|(pattern, fix, path, text)| files::join([("pattern", pattern), ("fix", fix), (path, text)])).into()
    },
    check: |input| {
        let mut files = files::split(input);
        let [pattern, fix] = ["pattern", "fix"].map(|name| files.remove(name).unwrap_or("").trim_end());
        let Some(language) = files.keys().find_map(|path| language::of_file(path.as_ref(), || None)) else { return };
        let rule = json!({ "language": language.name(), "rule": { "pattern": pattern }, "fix": fix });
        if let Ok(rules) = yaml::from_text("rule.yml", &rule.to_string()) {
            invariants::rewrite(&[Pack::new("one", "", rules)], &files);
        }
    },
};
