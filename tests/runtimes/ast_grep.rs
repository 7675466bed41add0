//! A user's ast-grep rules find and rewrite here what they do in ast-grep, whose own binary is the judge.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::common::{Folder, Ran, contents};
use crate::program;

const RULES: &str = "\
language: python
rule: { pattern: old($A) }
fix: new($A)
---
language: javascript
rule: { pattern: old($A) }
fix: fresh($A)
---
id: typed
language: typescript
rule: { pattern: old($A) }
fix: fresh($A)
---
id: java
language: java
rule: { pattern: old($A) }
fix: fresh($A)
";

const FILES: &[(&str, &str)] = &[
    (
        "trailing.py",
        "old(\n    1\n)  # ast-grep-ignore\nold(2)\nx = [\n    old(3),  # ast-grep-ignore\n    old(4),\n]\n",
    ),
    ("named.py", "pass\n# ast-grep-ignore: rules-0\nold(1)\n# ast-grep-ignore: other, typed\nold(2)\n"),
    ("prose.py", "old(1)  # see ast-grep-ignore\nold('# ast-grep-ignore')\nold(3)  ## ast-grep-ignore\n"),
    ("whole.py", "# ast-grep-ignore\n\nold(1)\nold(2)\n"),
    ("first.py", "# ast-grep-ignore\nold(1)\nold(2)\n"),
    (
        "trailing.js",
        "old(\n  1,\n); // ast-grep-ignore\nf(\n  old(2)); // ast-grep-ignore\n/* ast-grep-ignore */ old(3);\nold(4);\n",
    ),
    ("A.java", "class A { void f() {\n  old(\n    1); // ast-grep-ignore\n  old(2);\n} }\n"),
    ("typed.htm", "<script lang=\"ts\">let a: number = old(1)</script>\n"),
    ("defs.bzl", "old(1)\nold(2)  # ast-grep-ignore\n"),
    ("BUILD.bazel", "old(1)\n"),
    (
        "page.html",
        "<p>old(0)</p><!-- <script>old(1)</script> -->\n<script>old(2)</script><script>(old(3))</script>\n\
        <script type=\"module\">\n// ast-grep-ignore\nold(5)\nold(6)\n</script>\n",
    ),
];

fn project(rules: &str) -> Folder {
    Folder::new(FILES.iter().copied().chain([("rules.yml", rules)]))
}

fn ast_grep(folder: &Folder, flag: &str) -> Ran {
    Ran::of(folder.command(program("peers", "ast-grep")).args(["scan", "--rule", "rules.yml", flag]))
}

#[test]
fn the_same_sites_are_found() {
    let folder = project(RULES);
    let site = |rule: &Value, path: &Value, line: u64| format!("{rule} {path} {line}");
    let (theirs, ours) =
        (ast_grep(&folder, "--json").json(), folder.portwright("scan --rules rules.yml --format json").json());
    let theirs = theirs.as_array().unwrap().iter();
    let theirs: BTreeSet<_> =
        theirs.map(|it| site(&it["ruleId"], &it["file"], it["range"]["start"]["line"].as_u64().unwrap() + 1)).collect();
    let ours = ours["matches"].as_array().unwrap().iter();
    assert!(theirs.len() > 10, "{theirs:?}");
    assert_eq!(
        BTreeSet::from_iter(ours.map(|it| site(&it["rule"], &it["path"], it["line"].as_u64().unwrap()))),
        theirs
    );
}

#[test]
fn the_same_text_is_written() {
    let (ours, theirs) = (project(RULES), project(RULES));
    ours.portwright("rewrite --rules rules.yml --write").exits(0);
    ast_grep(&theirs, "--update-all").exits(0);
    // Of a page with several scripts ast-grep writes only the last.
    theirs.write("page.html", theirs.text("page.html").replace("old(2)", "fresh(2)").replace("old(3)", "fresh(3)"));
    for path in contents(theirs.path()).keys().map(|path| path.to_str().unwrap()) {
        assert_eq!(ours.text(path), theirs.text(path), "{path}");
    }
}

#[test]
fn a_stated_severity_gives_the_same_status() {
    for severity in ["hint", "info", "warning", "error"] {
        let folder =
            project(&format!("{{ id: a, language: python, severity: {severity}, rule: {{ pattern: old($A) }} }}"));
        assert_eq!(
            folder.portwright("scan --rules rules.yml").status,
            ast_grep(&folder, "--json").status,
            "{severity}"
        );
    }
    project(RULES).portwright("scan --rules rules.yml").exits(1);
}

#[test]
fn a_rule_for_a_custom_language_is_passed_over_with_a_warning() {
    let folder = project(&format!("{RULES}---\n{{ id: zig, language: zig, rule: {{ pattern: old($A) }} }}"));
    let ran = folder.portwright("rewrite --rules rules.yml --write").exits(0);
    assert!(ran.stderr.contains("passed over: unknown language `zig`"), "{}", ran.stderr);
    assert_eq!(folder.text("BUILD.bazel"), "new(1)\n");
}
