//! What a run stores: nothing secret, and never less than there was.

use super::{Case, GREETS};
use crate::common::{Ran, contents};

#[test]
fn results_stay_until_a_run_has_new_ones() {
    let case = Case::python(GREETS, &[]);
    case.passes(&[]);
    let stored = contents(&case.out());
    for mistake in [["--skip", "pritn"], ["--base", "mian"], ["--folder", "scr"], ["--allow-host", "a/b"]] {
        Ran::of(&mut case.command("migrate", &mistake)).exits(2);
        assert!(contents(&case.out()) == stored, "{mistake:?}");
    }
    case.fails(&["--setup", "false"], "baseline_broken");
    assert_eq!(
        std::fs::read(case.out().join("earlier/branch.bundle")).unwrap(),
        stored[std::path::Path::new("branch.bundle")]
    );
    assert!(!case.out().join("branch.bundle").exists());
}

#[test]
fn a_batch_keeps_a_verdict_until_it_has_another() {
    let case = Case::python(GREETS, &[]);
    let list = case.scratch.path().join("list.csv");
    std::fs::write(&list, format!("repo\n{}\n", case.project.path().display())).unwrap();
    let portwright = |arguments: &[&str]| {
        let mut command = case.project.command(env!("CARGO_BIN_EXE_portwright"));
        command
            .env("PORTWRIGHT_CACHE", &*super::CACHE)
            .env("PORTWRIGHT_RUNTIMES", crate::runtime("jdk8").parent().unwrap());
        Ran::of(command.args(arguments))
    };
    let out = case.out().display().to_string();
    let batch = |flags: &[&str]| {
        portwright(&[&["batch", list.to_str().unwrap(), "--target=python3", "--out", &out], flags].concat())
    };
    batch(&[]).exits(0);
    assert!(batch(&["--skip", "pritn"]).exits(2).stderr.contains("pritn"));
    batch(&["--folder", "missing"]).exits(1);
    let report = portwright(&["report", &out, "--format", "text"]).exits(0);
    assert!(report.text().contains("1 of 1") && report.stderr.contains("keeps an earlier result"), "{}", report.text());
    assert_eq!(batch(&["--dry-run"]).exits(0).text(), "");
    assert_ne!(batch(&["--dry-run", "--edit-generated"]).exits(0).text(), "");
}

#[test]
fn no_granted_value_is_stored_or_shown() {
    let test = format!(
        "{GREETS}\ndef test_service():\n    import os, sys\n    if sys.version_info[0] == 3:\n        \
         raise RuntimeError(repr([os.environ[name] for name in ('DB', 'QUEUE', 'PEM')]))\n"
    );
    let case = Case::python(&test, &[]);
    let granted = ["--env=DB=HIDDEN\\\"a", "--env=QUEUE=redis://:HIDDENb@queue", "--env=PEM=BEGIN\nHIDDENc\nEND"];
    let shown = Ran::of(case.command("migrate", &granted).arg("--verbose")).exits(1).stderr;
    for event in [
        "git clone",
        "plan: from Python 2.7 (its code needs Python 2) to Python 3.12",
        "step test, with the access Test",
    ] {
        assert!(shown.contains(event), "{shown}");
    }
    let stored = case.results_text() + &shown;
    assert!(stored.contains("['***', ") && !stored.contains("HIDDEN"), "{stored}");
}

#[test]
fn a_home_with_an_accent_and_a_blank_works() {
    let case = Case::python(GREETS, &[]);
    let home = case.scratch.path().join("José María");
    std::fs::create_dir(&home).unwrap();
    Ran::of(case.project.command("cp").arg("-a").arg(crate::runtime("py27")).arg(&home)).exits(0);
    case.passes(&["--cache", home.join("cache").to_str().unwrap(), "--runtimes", home.to_str().unwrap()]);
}
