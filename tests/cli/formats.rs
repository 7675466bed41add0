//! What is printed, and the exit status.

use serde_json::json;

use crate::common::{Folder, contents};
use crate::with_rules;

#[test]
fn scan_as_text_and_json() {
    let folder = with_rules([("src/a.py", "\n'é\x1b'; old(1)\n"), ("clean.py", "x\n")]);
    let ran = folder.portwright("scan ./src --rules rules.yml").exits(1);
    assert_eq!(ran.text(), "src/a.py:2:7: python: old(1) is gone\n    'é\\u{1b}'; old(1)\n");
    assert_eq!(ran.stderr, "found: 1 site in 1 file\n");
    let found = json!({ "rule": "python", "path": "src/a.py", "line": 2, "column": 7, "end_line": 2, "end_column": 13, "message": "old(1) is gone" });
    assert_eq!(
        folder.portwright("scan --rules rules.yml --format json").exits(1).json(),
        json!({ "version": 1, "matches": [found], "skipped": [] })
    );
    assert_eq!(folder.portwright("scan clean.py --rules rules.yml").exits(0).text(), "");
}

#[test]
fn scan_as_sarif() {
    let folder = with_rules([("a b#.py", &b"old({})\n"[..]), ("binary.py", b"\0")]);
    let mut report = folder.portwright("scan --rules rules.yml --format sarif").exits(1).json();
    report["runs"][0]["results"][0].as_object_mut().unwrap().remove("partialFingerprints");
    let run = &report["runs"][0];
    let region = json!({ "startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 8 });
    let location = json!({ "physicalLocation": { "artifactLocation": { "uri": "a%20b%23.py" }, "region": region } });
    assert_eq!(report["version"], "2.1.0");
    assert_eq!(
        run["results"],
        json!([{ "ruleId": "python", "level": "warning", "message": { "text": "old({{}}) is gone" }, "locations": [location] }])
    );
    assert_eq!(run["invocations"][0]["toolExecutionNotifications"].as_array().unwrap().len(), 1);
    folder.portwright("rewrite --rules rules.yml --format sarif").exits(2);
}

#[test]
fn sarif_has_what_code_scanning_requires() {
    let rule = format!("id: name\nlanguage: python\nmessage: '{}'\nrule: {{ kind: identifier }}\n", "{é".repeat(600));
    let folder = Folder::new([("rules.yml", &*rule), ("a.py", "a\r\nb\r\nc\r\nd"), ("b.py", &"x\n".repeat(60))]);
    let report = folder.portwright("scan --rules rules.yml --format sarif").exits(1).json();
    let run = &report["runs"][0];
    let length = |key: &str| run["tool"]["driver"]["rules"][0][key]["text"].as_str().unwrap().chars().count();
    assert!(["shortDescription", "fullDescription"].iter().all(|key| (1..=1024).contains(&length(key))));
    assert!(length("help") > 1200);
    let hash =
        |result: usize| run["results"][result]["partialFingerprints"]["primaryLocationLineHash"].as_str().unwrap();
    // What GitHub's upload action computes for these lines.
    assert_eq!(
        [0, 1, 2, 3].map(hash),
        ["271789c17abda88f:1", "54703d4cd895b18:1", "180aee12dab6264:1", "a23a3dc5e078b07b:1"]
    );
    assert_eq!(hash(5), hash(4).replace(":1", ":2"));
}

#[test]
fn sarif_keeps_the_most_severe_results_that_github_takes_and_says_so() {
    let rule =
        |name, severity| format!("id: {name}\nlanguage: python\nseverity: {severity}\nrule: {{ pattern: {name} }}\n");
    let rules = [rule("mild", "hint"), rule("grave", "error")].join("---\n");
    let folder = Folder::new([("rules.yml", rules), ("a.py", "mild\n".repeat(25_001) + "grave\n")]);
    let ran = folder.portwright("scan --rules rules.yml --format sarif").exits(1);
    let run = &ran.json()["runs"][0];
    assert_eq!((run["results"].as_array().unwrap().len(), &run["results"][0]["ruleId"]), (25_000, &json!("grave")));
    let notice = run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"].as_str().unwrap();
    assert!(notice.contains("2 are left out") && ran.stderr.contains(notice), "{}", ran.stderr);
}

#[test]
fn rewrite_as_a_diff_and_as_json() {
    let folder = with_rules([("a.py", "x\nold(1)"), ("node_modules/b.js", "old(2)\n")]);
    let ran = folder.portwright("rewrite --rules rules.yml").exits(0);
    let end = "\\ No newline at end of file\n";
    assert_eq!(ran.text(), format!("--- a/a.py\n+++ b/a.py\n@@ -1,2 +1,2 @@\n x\n-old(1)\n{end}+new_(1)\n{end}"));
    assert!(
        ran.stderr.contains("leftover: node_modules/b.js:1:1: ") && ran.stderr.contains("1 edit in 1 file, 1 leftover")
    );
    let report = folder.portwright("rewrite --rules rules.yml --format json").exits(0).json();
    let edit = json!({ "rule": "python", "path": "a.py", "line": 2, "column": 1, "end_line": 2, "end_column": 7, "replacement": "new_(1)", "change": 1, "safety": "safe" });
    assert_eq!(
        (&report["version"], &report["edits"], &report["leftovers"][0]["code"]),
        (&json!(1), &json!([edit]), &json!("vendored"))
    );
    assert_eq!(folder.text("a.py"), "x\nold(1)");
}

#[test]
fn what_cannot_run_exits_2_before_anything_is_written() {
    let folder = with_rules([
        ("a.py", "old(1)\n"),
        ("broken.yml", "id: a\nlanguage: python\nrule:\n  kind: nonsense\n"),
        ("empty.yml", ""),
    ]);
    let before = contents(folder.path());
    for (arguments, cause) in [
        ("--rules rules.yml --rules broken.yml", "broken.yml:4: "),
        ("--rules empty.yml", "empty.yml: holds no rule"),
        ("--rules missing.yml", "missing.yml: "),
        ("--rules rules.yml missing.py", "cannot open missing.py"),
        ("--rules rules.yml --only pyhton", "did you mean `python`?"),
        ("--rules rules.yml --exclude a[", "bad glob"),
        ("--rules rules.yml --jobs 0", "--jobs"),
        ("--pack java7", "the packs are java17"),
        ("", "no rules to run"),
    ] {
        let ran = folder.portwright(&format!("rewrite --write {arguments}")).exits(2);
        assert!(ran.stderr.contains(cause) && ran.stdout.is_empty(), "{arguments}: {}", ran.stderr);
    }
    assert_eq!(contents(folder.path()), before);
}

#[test]
fn completions_name_the_commands() {
    assert!(Folder::new::<&str, &str>([]).portwright("completions bash").exits(0).text().contains("rewrite"));
}
