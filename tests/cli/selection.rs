//! Choosing files, rules and sites.

use indoc::indoc;

use crate::common::Folder;
use crate::{column, with_rules};

#[track_caller]
fn scanned(folder: &Folder, arguments: &str, key: &str) -> Vec<String> {
    column(&folder.portwright(&format!("scan --format json {arguments}")).json(), "matches", key)
}

fn tree() -> Folder {
    let folder =
        with_rules(["a.py", "build/b.py", "src/c.py", "src/d.js", ".hidden/e.py"].map(|path| (path, "old(1)\n")));
    folder.write(".gitignore", "build/\n");
    folder
}

#[test]
fn paths_globs_and_ignore_files() {
    let folder = tree();
    let paths = |arguments| scanned(&folder, &format!("--rules rules.yml {arguments}"), "path");
    assert_eq!(paths(""), [".hidden/e.py", "a.py", "src/c.py", "src/d.js"]);
    assert_eq!(paths("src src/c.py build"), ["build/b.py", "src/c.py", "src/d.js"]);
    assert_eq!(paths("--include *.py --exclude .hidden --no-ignore"), ["a.py", "build/b.py", "src/c.py"]);
    assert_eq!(paths("--include src/** --skip python"), ["src/d.js"]);
    assert_eq!(paths("--only javascript"), ["src/d.js"]);
}

#[test]
fn settings_apply_unless_a_flag_overrides_them() {
    let folder = tree();
    folder
        .write("portwright.toml", "\u{feff}rules = 'rules.yml'\r\nexclude = ['.hidden']\r\nskip = ['javascript']\r\n");
    assert_eq!(scanned(&folder, "", "path"), ["a.py", "src/c.py"]);
    assert_eq!(scanned(&folder, "--only javascript", "path"), ["src/d.js"]);
    folder.write("portwright.toml", "style = true\nexclued = []\n");
    let stderr = folder.portwright("scan").exits(2).stderr;
    assert!(stderr.contains("portwright.toml") && stderr.contains("line 2") && stderr.contains("exclued"), "{stderr}");
}

#[test]
fn safety_decides_what_is_applied() {
    let rule = |id: &str, safety| format!("{{id: {id}, language: py, rule: {{pattern: {id}()}}, fix: done(){safety}}}");
    let rules = [rule("a", ", safety: safe"), rule("b", ""), rule("c", ", safety: style")].join("\n---\n");
    let folder = Folder::new([("a.py", "a()\nb()\nc()\n"), ("rules.yml", &rules)]);
    let run = |flags| folder.portwright(&format!("rewrite --rules rules.yml --format json {flags}")).exits(0).json();
    assert_eq!(column(&run(""), "edits", "safety"), ["safe", "review"]);
    assert_eq!(column(&run("--style"), "edits", "safety"), ["safe", "review", "style"]);
    assert_eq!(column(&run("--safety safe"), "edits", "rule"), ["a"]);
    assert_eq!(column(&run("--safety safe"), "leftovers", "code"), ["needs-review"]);
}

#[test]
fn generated_code_and_submodules_are_edited_only_on_request() {
    let folder = with_rules([
        ("a.py", "# @generated\nold(1)\n"),
        ("module/.git", "gitdir: elsewhere\n"),
        ("module/b.py", "old(1)\n"),
    ]);
    folder.git("init -q");
    let run = |flags| folder.portwright(&format!("rewrite --rules rules.yml --format json {flags}")).exits(0).json();
    assert_eq!(column(&run(""), "leftovers", "code"), ["generated", "submodule"]);
    assert_eq!(column(&run("--edit-generated"), "edits", "path"), ["a.py", "module/b.py"]);
}

#[test]
fn an_ast_grep_project_loads_unchanged() {
    let rule = indoc! {"
        id: number
        language: python
        files: [src/**]
        rule: { pattern: old($A) }
        constraints: { A: { matches: literal } }
    "};
    let folder = Folder::new([
        ("sgconfig.yml", "ruleDirs: [rules]\nutilDirs: [utils]\ntestConfigs: [{ testDir: tests }]\n"),
        ("rules/python/number.yml", rule),
        ("rules/off.yaml", "language: python\nseverity: off\nrule: { kind: call }\n"),
        ("rules/go.yml", "id: go\nlanguage: Go\nrule: { kind: call_expression }\n"),
        ("utils/literal.yml", "id: literal\nlanguage: python\nrule: { kind: integer }\n"),
        ("tests/number-test.yml", "id: number\nvalid: [old(x)]\n"),
        ("src/a.py", "old(x)\nold(1)\n"),
        ("b.py", "old(1)\n"),
    ]);
    for rules in ["sgconfig.yml", "."] {
        assert_eq!(scanned(&folder, &format!("--rules {rules}"), "line"), ["2"]);
    }
    assert!(folder.portwright("scan --rules .").stderr.contains("go.yml:2"));
}

#[test]
fn since_lists_only_new_sites() {
    let long = format!("{}old(7)\n", "filler = 1\n".repeat(20));
    let folder = with_rules([("same.py", "old(1)\n"), ("edited.py", "a = old(1)\nold(2)\n"), ("moved.py", &long)]);
    folder.commit();
    folder.write("edited.py", "b = old(1)\nif x:\n    a = old(1)\nold(3)\n");
    folder.write("untracked.py", "old(1)\n");
    folder.git("mv moved.py renamed.py");
    let arguments = "--rules rules.yml --since HEAD";
    assert_eq!(scanned(&folder, arguments, "path"), ["edited.py", "edited.py", "untracked.py"]);
    assert_eq!(scanned(&folder, arguments, "line"), ["1", "4", "1"]);
    assert!(
        folder
            .portwright("scan --rules rules.yml --since nowhere")
            .exits(2)
            .stderr
            .contains("`nowhere` is not a commit")
    );
    folder.commit();
    folder.portwright(&format!("scan {arguments}")).exits(0);
}

#[test]
fn a_second_scan_reuses_the_first_unless_a_setting_changed_or_it_is_told_not_to() {
    let paths: Vec<_> = (0..40).map(|number| format!("m{number}.py")).collect();
    let (folder, cache) =
        (with_rules(paths.iter().map(|path| (&**path, "old(1 / 2)\n"))), tempfile::tempdir().unwrap());
    let scan = |arguments: &str| {
        let mut command = folder.command(env!("CARGO_BIN_EXE_portwright"));
        command.env("PORTWRIGHT_CACHE", cache.path()).args(["scan", "--verbose"]).args(arguments.split(' '));
        let ran = crate::common::Ran::of(&mut command);
        (ran.stderr.contains("reused the last scan"), ran.text())
    };
    scan("--rules rules.yml --no-cache");
    assert_eq!(cache.path().read_dir().unwrap().count(), 0);
    // The results of a program that was only just built are not kept.
    std::thread::sleep(std::time::Duration::from_millis(2100));
    let (_, first) = scan("--rules rules.yml");
    assert_eq!(scan("--rules rules.yml"), (true, first.clone()));
    assert_eq!(scan("--rules rules.yml --no-cache"), (false, first));
    assert!(scan("--pack python3 --from python2").1.contains("division"));
    assert!(!scan("--pack python3 --from python3").1.contains("division"));
}
