use serde_json::{Value, json};

use super::Case;
use crate::common::Folder;

pub(super) fn migrate_sample(name: &str, target: &'static str) -> Case {
    let case = Case::new(Folder::copy_of(&format!("corpus/samples/{name}")), target);
    let result = case.passes(&["--sandbox", "bubblewrap"]);
    assert!(
        result["tests"]["baseline"].as_u64() > Some(0) && result["tests"]["passing"] == result["tests"]["baseline"]
    );
    assert!(
        result["coverage"]["before"].as_f64() > Some(30.0) && result["coverage"]["after"].as_f64() > Some(30.0),
        "{result:#}"
    );
    assert_eq!((&result["unverified"]["checks"], &result["unverified"]["assertions"]), (&json!([]), &json!([])));

    let branch = format!("portwright/{target}");
    assert_eq!(case.project.git(&format!("rev-parse {branch}")).text().trim(), result["head"]);
    assert_eq!(case.project.git("status --short --branch --ignored").text(), "## main\n");
    let trace: Value = serde_json::from_slice(&std::fs::read(case.out().join("trace.json")).unwrap()).unwrap();
    let hunks = trace["hunks"].as_array().unwrap();
    assert!(!hunks.is_empty() && hunks.iter().all(|hunk| hunk["authors"][0].is_object()));
    let counted = case.project.git(&format!("diff --numstat main {branch}")).text();
    let lines: u64 =
        counted.lines().flat_map(|line| line.split('\t').take(2)).map(|count| count.parse::<u64>().unwrap()).sum();
    assert_eq!(result["fixes"]["rules"].as_u64().unwrap() + result["fixes"]["repairs"].as_u64().unwrap(), lines);
    case
}

#[test]
fn the_gradle_sample_passes() {
    migrate_sample("java8-gradle-groovy", "java17");
}
