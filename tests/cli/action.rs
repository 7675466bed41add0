//! The script of the GitHub Action, run as a runner would run it, and the hook for pre-commit.
#![cfg(unix)]

use std::path::Path;

use crate::common::{Folder, Ran, checkout};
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

#[test]
fn a_release_is_fetched_and_checked_and_any_other_revision_is_built() {
    use std::os::unix::fs::PermissionsExt;
    let (tag, archive) = (concat!("v", env!("CARGO_PKG_VERSION")), "portwright-x86_64-unknown-linux-gnu.tar.gz");
    let site = Folder::new([("bin/portwright", "released"), ("tools/cargo", "#!/bin/sh\necho cargo \"$1\"\n")]);
    std::fs::set_permissions(site.path().join("tools/cargo"), std::fs::Permissions::from_mode(0o755)).unwrap();
    site.commit();
    site.git(&format!("tag -a -m release {tag}"));
    let release = format!("releases/download/{tag}");
    let pack = format!(
        "mkdir -p {release} && tar -czf {release}/{archive} bin && cd {release} && shasum -a 256 {archive} >SHA256SUMS"
    );
    Ran::of(site.command("sh").args(["-c", &pack])).exits(0);
    let install = |revision: &str| {
        let runner = Folder::new([("path", "")]);
        let mut bash = runner.command("bash");
        bash.arg(checkout("scripts/action-install"))
            .env("PATH", format!("{}/tools:/usr/bin:/bin", site.path().display()));
        bash.envs([("RUNNER_OS", "Linux"), ("RUNNER_ARCH", "X64"), ("ACTION_REF", revision)]);
        bash.env("ACTION_URL", format!("file://{}", site.path().display()));
        let ran = Ran::of(bash.env("RUNNER_TEMP", runner.path()).env("GITHUB_PATH", runner.path().join("path")));
        (std::fs::read_to_string(format!("{}/portwright", runner.text("path").trim())).ok(), ran)
    };
    for revision in [tag, site.git("rev-parse HEAD").text().trim()] {
        assert_eq!(install(revision).0.as_deref(), Some("released"));
    }
    assert!(install("main").1.exits(0).text().ends_with("cargo install\n"));
    site.write(format!("{release}/{archive}"), "damaged");
    let (binary, ran) = install(tag);
    assert!(binary.is_none() && ran.exits(1).text().contains("FAILED"));
}

#[test]
fn a_mended_branch_is_pushed_without_its_edits_of_workflows() {
    let project = Folder::new([("pom.xml", "8\n"), (".github/workflows/ci.yml", "java: 8\n")]);
    project.commit();
    let head = project.git("rev-parse HEAD").text();
    project.git("switch -q -c portwright/mended");
    project.write("pom.xml", "17\n");
    project.write(".github/workflows/ci.yml", "java: 17\n");
    project.commit();
    for step in
        ["bundle create -q branch.bundle portwright/mended", "init -q --bare remote", "remote add origin remote"]
    {
        project.git(step);
    }
    let action = std::fs::read_to_string(checkout("mend/push/action.yml")).unwrap();
    let inputs = [("HEAD", head.trim()), ("BRANCH", "bot"), ("RESULTS", "."), ("GITHUB_STEP_SUMMARY", "summary")];
    Ran::of(
        project.command("bash").args(["-eo", "pipefail", "-c", action.rsplit_once("run: |\n").unwrap().1]).envs(inputs),
    )
    .exits(0);
    assert_eq!(project.git("-C remote diff --name-only bot^ bot").text(), "pom.xml\n");
    assert!(project.text("summary").contains("    +java: 17\n"));
}

/// pre-commit runs `cargo install` without `--locked` for a hook in Rust, and `pip install .` for one in Python.
#[test]
fn the_hook_is_built_with_the_lock_file() {
    let read = |name| std::fs::read_to_string(checkout(name)).unwrap();
    assert!(read(".pre-commit-hooks.yaml").contains("\n  language: python\n"));
    let project: toml::Value = toml::from_str(&read("pyproject.toml")).unwrap();
    assert_eq!(project["tool"]["maturin"]["locked"].as_bool(), Some(true));
}
