//! The figures of `report`, what `publish` chooses, and what `rule learn` takes from results.

use serde_json::{Value, json};

use crate::column;
use crate::common::Folder;
use crate::common::stored::{BRANCH, outcome, store};

/// Of seven, one passes after each stage, three fail and one has no baseline.
fn results() -> Folder {
    let red = json!({ "class": "behaviour_change", "passing": 0 });
    let closed = |line| json!([{ "code": "closed-package", "message": "a | `b`", "path": "A.java", "line": line, "details": { "package": "java.lang" } }]);
    let leftover = json!({ "rule": "unsafe", "code": "gone", "path": "A.java", "line": 1, "column": 1, "end_line": 1, "end_column": 2, "reason": "" });
    let mut agent = serde_json::to_value(portwright_agent::outcome::Agent::default()).unwrap();
    agent["minimal_diff"] = json!({ "before": 10, "after": 6, "builds": 2, "complete": true });
    let all = [
        json!({ "seconds_to_green": 10.0, "failing_tests": 1 }),
        json!({ "after_rules": red, "seconds_to_green": 20.0, "fixes": { "rules": 2, "repairs": 3, "agent": 0 } }),
        json!({ "after_rules": red, "after_repairs": red, "agent": agent, "cost_usd": 1.0, "seconds_to_green": 90.0,
                "fixes": { "rules": 2, "repairs": 0, "agent": 6 } }),
        json!({ "class": "dep_upgrade_required", "diagnostics": closed(3), "cost_usd": 0.5 }),
        json!({ "class": "dep_upgrade_required", "diagnostics": closed(9), "leftovers": [leftover, leftover, leftover] }),
        json!({ "class": "lint_regression", "problems": [{ "check": "lint", "message": "new" }] }),
        json!({ "class": "baseline_broken", "problems": [{ "check": "baseline", "message": "no test ran" }], "commits": [],
                "head": "0123456789abc", "after_rules": null, "after_repairs": null, "fixes": { "rules": 0, "repairs": 0, "agent": 0 } }),
    ];
    let folder = Folder::new::<&str, &str>([]);
    for (number, mut changes) in all.into_iter().enumerate() {
        changes["repository"] = format!("acme/r{number}").into();
        store(&folder, &format!("r{number}"), "agent", Some(&format!("/forge/acme/r{number}.git")), &outcome(changes));
    }
    folder
}

#[test]
fn the_figures_are_those_of_the_results() {
    let report = results().portwright("report out --format json").exits(0).json();
    let arm = &report["arms"][0];
    assert_eq!(
        arm["funnel"],
        json!({ "repositories": 7, "baseline": 6, "rules": 1, "repairs": 2, "agent": 3, "gate": 3 })
    );
    let thousandths = |value: &Value| (value.as_f64().unwrap() * 1000.0).round();
    assert_eq!(["rate", "low", "high"].map(|key| thousandths(&arm["pass_at_1"][key])), [429.0, 158.0, 750.0]);
    let minimal = column(&report, "runs", "minimal");
    assert_eq!(minimal, ["false", "true", "true", "false", "false", "true", "false"]);
    assert_eq!(column(arm, "classes", "class"), ["dep_upgrade_required", "baseline_broken", "lint_regression"]);
    assert_eq!(arm["classes"][0]["evidence"], json!([{ "run": 3, "text": "A.java:3: a | `b`", "alike": 2 }]));
    assert_eq!(arm["classes"][0]["example_diff"]["hunk"]["new_line"], 2);
    assert_eq!(column(arm, "next_rules", "name"), ["closed-package java.lang", "unsafe gone"]);
    assert_eq!(
        (&arm["fixes"], &arm["saved_by_agent"]),
        (&json!({ "rules": 12, "derived": 0, "repairs": 3, "shared": 0, "agent": 6 }), &json!([2]))
    );
    assert_eq!(
        [&arm["cost_per_pass_usd"], &arm["coverage_change"]["p50"], &arm["lint_regressions"]["rate"]],
        [0.5, -0.5, 0.25]
    );
    assert_eq!([&arm["seconds_to_green"]["p50"], &arm["seconds_to_green"]["p90"]], [20.0, 90.0]);
    assert_eq!(arm["minimal_diff"], json!({ "runs": 1, "before": 10, "after": 6 }));
}

#[test]
fn passes_are_counted_by_who_did_the_work_and_by_the_maximal_criterion() {
    let folder = results();
    let kinds = folder.portwright("report out").exits(0).text();
    assert!(kinds.contains("| `java17` | 3 of 7 | 1 (6) | 0 (0) | 1 (3) | 1 (6) | 0 of 0 |"), "{kinds}");

    let folder = Folder::new([("wanted.tsv", "dependency\tversion\na:lib\t10.2\na:a-plugin\t3.1\na:absent\t9\n")]);
    let all = [
        json!({ "dependencies": { "a:lib": "10.0.1-jre", "a-plugin": "4", "a:other": "1" } }),
        json!({ "dependencies": { "a:lib": "9.9" } }),
        json!({ "dependencies": { "a:lib": null, "a-plugin": "2.5" } }),
        json!({ "dependencies": {}, "class": "behaviour_change" }),
        json!({}),
        json!({ "target": "python3", "toolchain": "python" }),
    ];
    all.into_iter()
        .enumerate()
        .for_each(|(id, changes)| store(&folder, &id.to_string(), "repairs", None, &outcome(changes)));
    let report = folder.portwright("report out --versions wanted.tsv --format json").exits(0).json();
    assert_eq!(column(&report, "runs", "maximal"), ["true", "false", "false", "false", "false", "null"]);
    assert_eq!(report["runs"][2]["behind"], json!(["a:a-plugin", "a:lib"]));
    assert_eq!([&report["arms"][0]["java_maximal"]["count"], &report["arms"][0]["java_maximal"]["of"]], [1, 5]);
    assert!(report["warnings"][0].as_str().unwrap().ends_with("fail the maximal criterion: 1"));
}

#[test]
fn each_kind_of_file_is_written_and_a_repositorys_text_stays_text() {
    let folder = results();
    store(&folder, "odd", "rules", None, &outcome(json!({ "repository": "</script><!--" })));
    folder.portwright("report out --out new/page.html --out figures.json --out text.md").exits(0);
    assert!(folder.text("text.md").contains("| `closed-package java.lang` | 2 | 2 | `` a \\| `b` `` |"));
    assert!(
        folder
            .text("text.md")
            .contains("| **pass@1** by our gate | 1 of 1 (100.0%, interval 20.7 to 100.0) | 3 of 7 (42.9%,")
    );
    assert!(folder.text("figures.json").starts_with("{\"version\":1,"));
    assert!(!folder.text("new/page.html").contains("<!--"));
    assert!(folder.portwright("report out --out page.pdf").exits(2).stderr.contains("must end in .html"));
}

#[test]
fn a_damaged_result_is_named_and_costs_only_itself() {
    let folder = results();
    folder.write("out/r0/agent/result.json", "{\"version\":");
    let report = folder.portwright("report out out --format json").exits(0).json();
    assert!(report["warnings"][0].as_str().unwrap().contains("r0/agent/result.json"));
    assert_eq!(report["arms"][0]["funnel"]["repositories"], 6);
    assert!(folder.portwright("report out nowhere").exits(2).stderr.contains("nowhere holds no results"));
}

#[test]
fn publish_chooses_what_passed_and_what_is_named() {
    let folder = results();
    store(&folder, "r3", "rules", Some("/forge/acme/r3.git"), &outcome(json!({ "repository": "acme/r3" })));
    store(&folder, "r4", "openrewrite", Some("/forge/acme/r4.git"), &outcome(json!({ "repository": "acme/r4" })));
    folder.write("chosen.csv", "repo,result\nacme/r1,passed\nacme/r5,lint_regression\n");
    let chosen = |flags: &str| {
        let summary = folder.portwright(&format!("publish out --dry-run --format json {flags}")).exits(0).json();
        let all = summary["pull_requests"].as_array().unwrap().iter().filter(|entry| entry["state"] == "would_publish");
        all.map(|entry| entry["repository"].as_str().unwrap().replace("acme/r", "")).collect::<String>()
    };
    assert_eq!(
        [chosen(""), chosen("--draft"), chosen("--arm agent"), chosen("--limit 2")],
        ["0123", "012345", "012", "01"]
    );
    assert_eq!([chosen("--repo */r[12]"), chosen("--skip acme/r0"), chosen("--list chosen.csv")], ["12", "123", "1"]);
    assert!(
        folder
            .portwright("publish out --dry-run --skip acme/typo")
            .exits(2)
            .stderr
            .contains("no repository's name matches")
    );

    store(&folder, "twin", "rules", Some("/forge/acme/r0"), &outcome(json!({ "repository": "twin" })));
    assert!(
        folder
            .portwright("publish out --dry-run")
            .exits(1)
            .text()
            .contains("twin: error: another result has the same remote")
    );
}

#[test]
fn what_the_agent_fixed_twice_becomes_a_rule() {
    let folder = Folder::new::<&str, &str>([]);
    let cases =
        [("a", "shelf", "book", None), ("b", "self.stock", "'pen'", None), ("c", "x", "y", Some("behaviour_change"))];
    let keep = cases.map(|(id, owner, item, class)| {
        let repository = Folder::new([("m.py", format!("print 1\ntotal = {owner}.count_of({item})\n"))]);
        let commit = |text: Option<String>| {
            text.inspect(|text| repository.write("m.py", text));
            repository.commit();
            repository.git("rev-parse HEAD").text().trim().to_owned()
        };
        let base = commit(None);
        repository.git(&format!("switch -q -c {BRANCH}"));
        let ruled = commit(Some(format!("print(1)\ntotal = {owner}.count_of({item})\n")));
        let head = commit(Some(format!("print(1)\ntotal = {owner}.{}[{item}]\n", class.map_or("counts", |_| "wrong"))));
        let commits = json!([
            { "id": ruled, "subject": "", "by": "rules", "pack": "python3", "rules": {} },
            { "id": head, "subject": "", "by": "agent", "turn": 1, "rules": {} },
        ]);
        let changes =
            json!({ "repository": repository.path(), "class": class, "base": base, "head": head, "commits": commits });
        store(&folder, id, "agent", None, &outcome(changes));
        repository.git(&format!(
            "bundle create -q {}/out/{id}/agent/branch.bundle {base}..{BRANCH}",
            folder.path().display()
        ));
        for step in [
            format!("switch -q --detach {base}"),
            format!("branch -D {BRANCH}"),
            "reflog expire --expire=now --all".into(),
            "prune".into(),
        ] {
            repository.git(&step);
        }
        repository
    });
    let ran = folder.portwright("rule learn --results out").exits(0);
    assert!(ran.stderr.contains("2 of the agent's 2 fixes became rules"), "{}", ran.stderr);
    let learned = ran.text();
    assert!(
        learned.contains("pattern: $A.count_of($B)\nfix: $A.counts[$B]\n") && !learned.contains("---"),
        "{learned}"
    );
    let stored: Value = serde_json::from_str(&folder.text("out/a/agent/learned.json")).unwrap();
    assert_eq!(stored, json!({ "version": 1, "fixes": 1, "became_rules": 1 }));
    let report = folder.portwright("report out").exits(0).text();
    assert!(report.contains(" | 2 of 2 |\n"), "{report}");
    drop(keep);
    assert!(folder.portwright("rule learn --results out").exits(2).stderr.contains("is left out"));
}
