//! The script of the GitHub Action, run as a runner would run it, and the hook for pre-commit.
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
    let run = |changed: &[(&str, &str)]| {
        let mut bash = folder.command("bash");
        bash.args(["-eo", "pipefail", "-c", script]).envs(inputs).env("PATH", &path).env("GITHUB_OUTPUT", "outputs");
        Ran::of(bash.envs(changed.iter().copied()))
    };
    run(&[("SARIF", "")]).exits(1);
    run(&[("RULES", "absent.yml")]).exits(2);
    run(&[]).exits(0);
    assert_eq!(folder.text("outputs"), "status=1\nstatus=2\nstatus=1\n");
    let report: serde_json::Value = serde_json::from_str(&folder.text("out.sarif")).unwrap();
    assert_eq!(report["runs"][0]["results"].as_array().unwrap().len(), 2);
    assert!(!folder.path().join("x").exists());
}

/// pre-commit runs `cargo install` without `--locked` for a hook in Rust, and `pip install .` for one in Python.
#[test]
fn the_hook_is_built_with_the_lock_file() {
    let read = |name| std::fs::read_to_string(checkout(name)).unwrap();
    assert!(read(".pre-commit-hooks.yaml").contains("\n  language: python\n"));
    let project: toml::Value = toml::from_str(&read("pyproject.toml")).unwrap();
    assert_eq!(project["tool"]["maturin"]["locked"].as_bool(), Some(true));
}
