//! `rewrite --write` beside a person who is saving, and a disk that is full.

use std::io::Write;

use crate::common::{Folder, Ran};

#[test]
fn a_file_that_is_saved_while_others_are_replaced_keeps_what_was_saved() {
    let project = Folder::new((1000..3000).map(|number| (format!("m{number}.py"), "print \"x\"\n")));
    let mut command = project.command(env!("CARGO_BIN_EXE_portwright"));
    command.args(["rewrite", "-j1", "--pack", "python3", "--write"]).stderr(std::process::Stdio::null());
    let mut run = command.spawn().unwrap();
    while project.text("m1000.py") != "print(\"x\")\n" {
        assert!(run.try_wait().unwrap().is_none() || project.text("m1000.py").contains('('));
    }
    let last = std::fs::File::options().append(true).open(project.path().join("m2999.py"));
    last.unwrap().write_all(b"# my edit\n").unwrap();
    run.wait().unwrap();
    assert!(project.text("m2999.py").ends_with("# my edit\n"));
}

#[test]
fn a_report_that_cannot_be_printed_does_not_say_that_nothing_was_written() {
    let project = Folder::new([("a.py", "print \"x\"\n")]);
    let mut command = project.command(env!("CARGO_BIN_EXE_portwright"));
    command.args(["rewrite", "--pack", "python3", "--write", "--format", "json"]);
    let ran = Ran::of(command.stdout(std::fs::File::create("/dev/full").unwrap())).exits(1);
    assert!(ran.stderr.contains("the files were written") && project.text("a.py") == "print(\"x\")\n");
}
