//! Each guide's commands, typed into a shell in a fresh clone, print what the guide shows.

use crate::common::pages::{Step, steps};
use crate::common::{Folder, Ran, checkout, contents};
use crate::migrate::maven_turn;
use crate::use_runtimes;

/// Whether a line is as shown, where `…` stands for any text.
fn fits(line: &str, shown: &str) -> bool {
    let Some((start, rest)) = shown.split_once('…') else { return line.trim_end() == shown };
    line.strip_prefix(start)
        .is_some_and(|line| (0..=line.len()).any(|at| line.get(at..).is_some_and(|end| fits(end, rest))))
}

/// Every command must succeed, and print the lines that are shown, in their order. Others may stand between them.
fn follow(guide: &str) {
    let home = Folder::new([("gitconfig", "[user]\nname = Ada\nemail = ada@example.com\n")]);
    for (path, bytes) in contents(&checkout("corpus/samples")) {
        home.write(format!("portwright/corpus/samples/{}", path.display()), bytes);
    }
    let mut folder = home.path().join("portwright");
    for step in steps(&format!("docs/guides/{guide}.md")) {
        let (line, shown) = match step {
            Step::Command { line, output } => (line, output),
            Step::File { path, text } => {
                home.write(folder.join(path), text);
                continue;
            }
        };
        let mut shell = home.command("bash");
        shell.arg("-c").arg(format!("exec 2>&1; {line} && pwd >{}/folder", home.path().display()));
        shell.current_dir(&folder).env("GIT_CONFIG_GLOBAL", home.path().join("gitconfig"));
        let printed = Ran::of(use_runtimes(&mut shell, home.path())).exits(0).text();
        println!("$ {line}\n{printed}");
        let mut lines = printed.lines();
        for shown in shown.lines().filter(|shown| !["", "…"].contains(&shown.trim())) {
            assert!(lines.any(|line| fits(line, shown.trim_end())), "`{line}` does not print `{shown}` there");
        }
        folder = home.text("folder").trim_end().into();
    }
}

#[test]
fn java() {
    let _turn = maven_turn();
    follow("java");
}

#[test]
fn spring_boot() {
    let _turn = maven_turn();
    follow("spring-boot");
}

#[test]
fn python() {
    follow("python");
}

#[test]
fn node() {
    follow("node");
}

#[test]
fn a_red_update() {
    follow("red-update");
}

#[test]
fn a_pack() {
    follow("pack");
}

#[test]
fn a_fleet() {
    follow("fleet");
}
