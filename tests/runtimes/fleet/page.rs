//! The dashboard in headless Chromium.

use serde_json::{Value, json};

use crate::common::stored::{outcome, store};
use crate::common::{Folder, Ran, checkout};
use crate::{program, runtime};

const MARKUP: &str = "=1+1</script><img src=x onerror=alert(1)>";

fn many_results() -> Folder {
    let folder = Folder::new::<&str, &str>([]);
    for number in 1..4999 {
        let class = (number % 10 == 0).then_some("behaviour_change");
        let changes = json!({ "repository": format!("acme/r{number}"), "class": class, "seconds": number });
        store(&folder, &format!("r{number}"), "repairs", None, &outcome(changes));
    }
    let changes = json!({
        "repository": MARKUP, "class": "syntax_edge_case", "pull_request": "javascript:alert(1)",
        "diagnostics": [{ "code": "compile-error", "message": format!("@{MARKUP}") }],
    });
    store(&folder, "markup", "repairs", None, &outcome(changes));
    folder
}

/// Two arms. With the agent two pass, two fail by one cause, one fails an assertion and one could not be tried.
fn few_results() -> Folder {
    let folder = Folder::new::<&str, &str>([]);
    let put = |name: &str, arm: &str, mut changes: Value| {
        changes["repository"] = format!("acme/{name}").into();
        changes["reproduce"] = format!("portwright gate {name}").into();
        store(&folder, name, arm, Some(&format!("/forge/acme/{name}.git")), &outcome(changes));
    };
    let leftover = json!({ "rule": "unsafe", "code": "gone", "path": "A.java", "line": 1, "column": 1, "end_line": 1, "end_column": 2, "reason": "" });
    for (name, number) in [("broken", 7), ("twin", 8)] {
        let cause = json!({ "code": "test-failed", "message": format!("TypeError: cannot add {number} to 'str'"), "path": "A.java", "line": 3 });
        let sources = json!([{ "path": "A.java", "line": 3, "code": format!("total({name})") }]);
        let leftovers = vec![&leftover; if name == "broken" { 150 } else { 0 }];
        let changes = json!({ "class": "behaviour_change", "diagnostics": [cause], "sources": sources, "leftovers": leftovers, "log": "logs/02-test.log" });
        put(name, "agent", changes);
    }
    let mut log = Vec::from_iter((1..=20_000).map(|number| format!("line {number}\n")));
    log.insert(5000, "[ERROR] TypeError: cannot add 7 to 'str'\n".to_owned());
    folder.write("out/broken/agent/logs/02-test.log", log.concat());
    let assertion = json!({ "code": "test-failed", "message": "AssertionError: 1 != 2", "path": "A.java", "line": 90 });
    put("asserts", "agent", json!({ "class": "dep_upgrade_required", "diagnostics": [assertion] }));
    let crashed = json!({ "version": 1, "id": "crashed", "repository": "acme/crashed", "target": "java17", "arm": "agent", "status": "error", "error": "no pom", "cost_usd": 0, "key": "" });
    folder.write("out/crashed/agent/run.json", crashed.to_string());
    put("plain", "agent", json!({}));

    let review = json!([{ "rule": "old-call", "path": "A.java", "line": 3, "corner": "It may differ." }]);
    put(
        "shifted",
        "agent",
        json!({ "review": review, "unverified": { "tests": [], "edits": ["A.java:5"], "checks": [] } }),
    );
    put("shifted", "rules", json!({ "class": "lint_regression" }));
    let patch = "diff --git a/A.java b/A.java\n--- a/A.java\n+++ b/A.java\n@@ -1,3 +1,5 @@\n a\n+b\n+c\n d\n-old();\n+fresh();\n";
    folder.write("out/shifted/agent/diff.patch", patch);
    let fate = json!({ "state": "open", "red": true, "stale": false, "base_branch": "main" });
    let receipt = json!({ "version": 1, "head": "fedcba9876543", "action": "opened", "url": "https://forge.test/1", "fate": fate });
    folder.write("out/shifted/agent/published.json", receipt.to_string());
    folder
}

#[test]
fn a_person_gets_each_job_done_with_no_error_or_request_and_publishes_what_was_saved() {
    let (many, few) = (many_results(), few_results());
    many.portwright(&format!("report out --out {}/large.html", few.path().display())).exits(0);
    few.portwright("report out --out small.html").exits(0);
    let mut node = few.command(program("node22", "node"));
    node.arg(checkout("tests/runtimes/fleet/page.cjs")).arg(MARKUP);
    Ran::of(node.env("NODE_PATH", runtime("browser").join("node_modules"))).exits(0);

    let published = |folder: &Folder, list: &str| {
        let summary = folder
            .portwright(&format!("publish out --dry-run --draft --format json --list {}/{list}", few.path().display()))
            .json();
        Vec::from_iter(
            summary["pull_requests"].as_array().unwrap().iter().map(|it| it["repository"].as_str().unwrap().to_owned()),
        )
    };
    assert_eq!(published(&few, "chosen.csv"), ["acme/shifted"]);
    assert_eq!(published(&few, "failures.csv"), ["acme/asserts", "acme/broken", "acme/twin"]);
    assert_eq!(published(&many, "markup.csv"), [MARKUP]);
}
