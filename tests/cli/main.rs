//! The `portwright` command as a user runs it.

mod action;
mod authoring;
mod batch;
#[path = "../common/mod.rs"]
mod common;
mod files;
mod formats;
mod generated;
mod git;
mod jump;
mod layers;
mod locate;
mod locate_rows;
mod manual;
mod model;
mod packs;
mod plan;
mod python_dialect;
mod releases;
mod report;
#[path = "../../agent/tests/agent/scripted.rs"]
mod scripted;
mod selection;
#[path = "../../agent/tests/agent/server.rs"]
mod server;
mod writing;

use common::Folder;

/// Rewrites `old(…)` to `new(…)` in every language.
fn with_rules<'a, B: AsRef<[u8]>>(files: impl IntoIterator<Item = (&'a str, B)>) -> Folder {
    let folder = Folder::new(files);
    let rule = |language| {
        format!(
            "id: {language}\nlanguage: {language}\nmessage: old($A) is gone\nsafety: safe\nrule: {{ pattern: old($A) }}\nfix: new_($A)\n"
        )
    };
    folder.write("rules.yml", ["java", "python", "javascript", "typescript", "tsx"].map(rule).join("---\n"));
    folder
}

/// The values of `key` in the JSON list `list`.
fn column(report: &serde_json::Value, list: &str, key: &str) -> Vec<String> {
    let values = report[list].as_array().unwrap().iter().map(|entry| &entry[key]);
    values.map(|value| value.as_str().map_or(value.to_string(), str::to_owned)).collect()
}
