//! The script of the GitHub Action, run as a runner would run it.
#![cfg(unix)]

use std::path::Path;

use crate::common::{Ran, checkout};
use crate::with_rules;

#[test]
fn it_scans_what_its_inputs_name_and_reads_none_as_shell() {
    let action = std::fs::read_to_string(checkout("action.yml")).unwrap();
    let script = action.rsplit_once("run: |\n").unwrap().1;
    let folder = with_rules([("a $(touch x).py", "old(1)\n"), ("b.py", "old(2)\n"), ("c.py", "old(3)\n")]);
    let binaries = Path::new(env!("CARGO_BIN_EXE_portwright")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let inputs = [
        ("PATHS", "a $(touch x).py\nb.py\n"),
        ("PACKS", ""),
        ("RULES", "rules.yml"),
        ("SINCE", ""),
        ("SARIF", "out.sarif"),
    ];
    Ran::of(folder.command("bash").args(["-eo", "pipefail", "-c", script]).envs(inputs).env("PATH", path)).exits(1);
    let report: serde_json::Value = serde_json::from_str(&folder.text("out.sarif")).unwrap();
    assert_eq!(report["runs"][0]["results"].as_array().unwrap().len(), 2);
    assert!(!folder.path().join("x").exists());
}
