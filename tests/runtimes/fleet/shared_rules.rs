//! A model writes a rule for a library's change, and the rest of a batch gets it.

use serde_json::{Value, json};

use super::{Fleet, verdicts};
use crate::common::{Folder, Ran};
use crate::migrate::scripted::{Answer, Scripted, said, text};

/// packaging 22 drops `LegacyVersion`, and names no successor. `test` is the body of the test.
fn project(name: &str, test: &str) -> Folder {
    let code = format!(
        "from packaging.version import LegacyVersion\n\n\ndef {name}_label(number):\n    return str(LegacyVersion(number))\n"
    );
    let test = format!("from {name} import {name}_label as label\n\n\ndef test_label():\n    {test}\n");
    let files = [
        (".python-version".to_owned(), "3.12\n".to_owned()),
        ("requirements.txt".to_owned(), "packaging==21.3\n".to_owned()),
        (format!("{name}.py"), code),
        (format!("test_{name}.py"), test),
    ];
    Folder::new(files)
}

const LABELS: &str = "assert label('1.2') == '1.2'";

fn rule() -> Answer {
    let operation = json!({ "operation": "move-name", "from": "packaging.version.LegacyVersion", "to": "packaging.version.Version" });
    text(json!({ "why": "Version reads such numbers.", "operations": [operation] }).to_string())
}

/// Gives each run's result, in the order of `projects`.
fn upgrade(projects: &[(&str, &str)], server: &Scripted, flags: &[&str]) -> (Fleet, Vec<String>, Vec<Value>) {
    let fleet = Fleet::new(projects.iter().map(|&(name, test)| (name, "dependencies", project(name, test))));
    let rows = projects.iter().map(|(name, _)| format!("./{name},packaging@24.2\n"));
    fleet.folder.write("list.csv", format!("repo,upgrade\n{}", String::from_iter(rows)));
    let mut batch = fleet.batch("out", &["--model", "local", "--base-url", &server.url()]);
    let ran = Ran::of(batch.args(flags));
    let result = |run: &Value| serde_json::from_str(&fleet.file("out", run, "result.json")).unwrap();
    let results = ran.json()["runs"].as_array().unwrap().iter().map(result).collect();
    (fleet, verdicts(&ran), results)
}

#[test]
fn five_repositories_that_one_update_breaks_ask_the_model_once() {
    let (names, server) = (["anvil", "bellows", "chisel", "drill", "easel"], Scripted::new([rule()]));
    let (fleet, verdicts, results) = upgrade(&names.map(|name| (name, LABELS)), &server, &["--jobs", "3"]);
    assert_eq!(verdicts, ["passed"; 5], "{:#}", results[0]);
    let [request] = &server.requests()[..] else { panic!("{} requests", server.requests().len()) };
    let question = said(request);
    assert!(question.contains("Nearest in the new release") && question.contains("_(LegacyVersion(_))"), "{question}");
    assert_eq!(request.json()["response_format"]["json_schema"]["schema"]["required"], json!(["why", "operations"]));

    let stored = crate::common::contents(&fleet.folder.path().join("out/shared-rules"));
    let stored = String::from_iter(stored.values().map(|bytes| String::from_utf8_lossy(bytes)));
    assert!(stored.contains("packaging.version.Version"), "{stored}");
    assert!(names.iter().chain(&["label"]).all(|word| !question.contains(word) && !stored.contains(word)));

    let last_commit = |result: &Value| result["commits"].as_array().unwrap().last().unwrap().clone();
    let (first, others): (Vec<_>, Vec<_>) = results.iter().partition(|result| last_commit(result)["by"] == "agent");
    assert_eq!(first[0]["agent"]["rules"], json!({ "asked": 1, "written": 1, "shared": 1, "reused": 0 }));
    assert_eq!((&last_commit(first[0])["reason"], others.len()), (&json!("Version reads such numbers"), 4));
    for result in others {
        assert_eq!([&last_commit(result)["by"], &last_commit(result)["origin"]], ["shared", "third_party"]);
        assert!(result["fixes"]["shared"].as_u64() > Some(0) && result["fixes"]["agent"] == 0, "{result:#}");
    }
    let scan = fleet.folder.portwright("scan anvil --pack out/shared-rules").exits(1);
    assert!(scan.text().contains("anvil.py"), "{}", scan.text());
}

#[test]
fn a_rule_is_shared_only_if_a_test_ran_it_and_is_judged_anew_in_each_repository() {
    let projects = [("anvil", "assert label"), ("bellows", LABELS), ("chisel", "assert label('pen') == 'pen'")];
    let (_, verdicts, results) = upgrade(&projects, &Scripted::new([rule()]), &["--jobs", "1", "--max-turns", "0"]);
    assert_eq!(verdicts, ["passed", "passed", "budget_exhausted"]);
    let counts = |name: &str| Vec::from_iter(results.iter().map(|result| result["agent"]["rules"][name].clone()));
    assert_eq!(
        json!(["asked", "written", "shared", "reused"].map(counts)),
        json!([[1, 1, 1], [1, 1, 0], [0, 1, 0], [0, 0, 0]])
    );
}
