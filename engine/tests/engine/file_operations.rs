//! Files are created, moved and deleted, and a group of rules goes whole.

use std::fs;
use std::process::Command;

use indoc::indoc;
use portwright_engine::run::{self, Options};
use portwright_engine::{Project, output};

use crate::{codes, pack, rewrite};

#[test]
fn a_list_of_services_moves_with_its_interface_and_takes_its_edits_along() {
    let (old, new) = ("META-INF/services/a.lang.Plugin", "META-INF/services/a.lang3.Plugin");
    let result = rewrite(pack("operations: [{ move-package: { a.lang: a.lang3 } }]"), &[(old, "a.lang.Simple\n")]);
    assert_eq!((result.text_of(old), result.text_of(new)), (None, Some("a.lang3.Simple\n")));
    assert_eq!(result.leftovers, []);
}

#[test]
fn nothing_is_overwritten_or_put_outside_the_project() {
    for (operation, code) in [
        ("move-file: { from: a.txt, to: b.txt }", "file-exists"),
        ("create-file: { beside: a.txt, path: b.txt, text: c }", "file-exists"),
        ("move-file: { from: a.txt, to: ../a.txt }", "rule-fault"),
        ("move-file: { from: a.txt, to: .git/config }", "rule-fault"),
    ] {
        let result = rewrite(pack(&format!("operations: [{{ {operation} }}]")), &[("a.txt", "a"), ("b.txt", "b")]);
        assert_eq!((codes(&result), result.files.len()), (vec![code], 0), "{operation}");
    }
}

const SPLIT: &str = indoc! {r#"
    id: list
    group: { name: split, per: file }
    operations:
      - create-file: { beside: "**/all.txt", holding: "^auto=(?<LIST>.*)", path: auto/list.txt, text: "$LIST\n" }
    ---
    { id: key, group: { name: split, per: file }, language: text, rule: { regex: "^auto=.*\n" }, fix: "" }
    ---
    { id: blank, phase: 1, operations: [{ delete-file: { files: "**/all.txt", holding: '\A\s*\z' } }] }
"#};

#[test]
fn a_group_goes_whole_in_each_file() {
    let files = [
        ("a/all.txt", "auto=A\n"),
        ("b/all.txt", "auto=B\nother=C\n"),
        ("c/all.txt", "auto=C\n"),
        ("c/auto/list.txt", "D\n"),
    ];
    let result = rewrite(pack(SPLIT), &files);
    let texts = |folder| ["all.txt", "auto/list.txt"].map(|name| result.text_of(&format!("{folder}/{name}")));
    assert_eq!(texts("a"), [None, Some("A\n")]);
    assert_eq!(texts("b"), [Some("other=C\n"), Some("B\n")]);
    assert_eq!(texts("c"), [Some("auto=C\n"), Some("D\n")]);
    assert_eq!(codes(&result), ["file-exists"]);
}

#[test]
fn a_detector_holds_its_group_back_across_files() {
    let rules = "{ id: a, group: g, language: python, rule: { pattern: old() }, fix: new() }\n---\n\
        { id: b, group: g, language: python, rule: { pattern: odd() } }";
    let result = rewrite(pack(rules), &[("a.py", "old()\n"), ("b.py", "odd()\n")]);
    assert_eq!((codes(&result), result.files.len()), (vec!["held-back", "b"], 0));
    assert_eq!(rewrite(pack(rules), &[("a.py", "old()\n")]).text_of("a.py"), Some("new()\n"));
}

#[test]
fn the_diff_and_the_write_both_move_and_delete() {
    let rule = "operations: [{ move-file: { from: a.txt, to: new/ } }, { delete-file: { files: '*.old' } }]";
    for is_applied_by_git in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let at = |path: &str| folder.path().join(path);
        for (path, text) in [("a.txt", "a\r\nb"), ("empty.old", ""), ("full.old", "b\n")] {
            fs::write(at(path), text).unwrap();
        }
        let project = Project::open(folder.path(), &Default::default()).unwrap();
        let mut result = run::rewrite(&project, &[pack(rule)], &Options::default());
        if is_applied_by_git {
            let patch: Vec<_> = result.files.iter().flat_map(|file| output::diff(file, &file.path)).collect();
            fs::write(at("patch"), patch).unwrap();
            assert!(Command::new("git").args(["apply", "patch"]).current_dir(&folder).status().unwrap().success());
        } else {
            output::write(&mut result).unwrap();
        }
        assert_eq!(fs::read_to_string(at("new/a.txt")).unwrap(), "a\r\nb");
        assert!(["a.txt", "empty.old", "full.old"].iter().all(|path| !at(path).exists()));
    }
}
