//! Files as people really have them.

use crate::common::{Folder, contents};
use crate::{column, with_rules};

const WRITE: &str = "rewrite --rules rules.yml --write --format json";

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// Pairs of a path and what it holds, with `name` as the function called.
fn odd_files(name: &str) -> Vec<(&'static str, Vec<u8>)> {
    let around = |before: &[u8], after: &[u8]| [before, name.as_bytes(), after].concat();
    vec![
        ("bom.py", around(b"\xEF\xBB\xBF", b"(1)\r\n")),
        ("latin1.py", around(b"#!/bin/python\n# -*- coding: latin-1 -*-\n", b"('\xE9\x81')")),
        ("koi8.py", around(b"# vim: set fileencoding=koi8-r :\n", b"('\xC1')\n")),
        ("sjis.py", around(b"# coding=shift_jis\n", b"('\x95\x5C')\n")),
        ("Windows.java", around(b"// \x93quoted\x94 \x81\r\nclass A {\n\tint a = ", b"(1);\r}")),
        ("Wide.java", utf16(&format!("\u{feff}class A {{ int é = {name}(1); }}\r\n"))),
        ("a b/\"quoted\" é.ts", around(b"let a: number = ", b"(1)")),
        ("latin1.js", around(b"// Ren\xE9\nconst \xC3\xA9 = ", b"(1);\n")),
        ("UPPER.PY", around(b"", b"(1)\n")),
        ("script", around(b"#!/usr/bin/env python2.7\n", b"(1)\n")),
    ]
}

#[test]
fn every_byte_outside_an_edit_stays() {
    let folder = with_rules(odd_files("old"));
    folder.portwright(WRITE).exits(0);
    assert_eq!(contents(folder.path()), contents(with_rules(odd_files("new_")).path()));
}

#[test]
fn git_takes_the_diff_of_any_file() {
    let nested = |name| odd_files(name).into_iter().map(|(path, bytes)| (format!("sub/{path}"), bytes));
    let folder = with_rules::<&str>([]);
    nested("old").for_each(|(path, bytes)| folder.write(path, bytes));
    folder.commit();
    let mut in_sub = folder.command(env!("CARGO_BIN_EXE_portwright"));
    let diff = crate::common::Ran::of(in_sub.current_dir(folder.path().join("sub")).args([
        "rewrite",
        "--rules",
        "../rules.yml",
    ]))
    .exits(0);
    assert_eq!(folder.git("status --porcelain").text(), "");
    folder.write("patch", diff.stdout);
    folder.git("-C sub apply ../patch");
    nested("new_").for_each(|(path, bytes)| assert_eq!(folder.bytes(&path), bytes, "{path}"));
}

#[test]
fn git_takes_the_diff_of_a_name_that_is_not_unicode_and_of_a_folder_below_the_lock() {
    use std::os::unix::ffi::OsStrExt;
    let name = std::path::Path::new(std::ffi::OsStr::from_bytes(b"sub/caf\xE9.py"));
    let folder = Folder::new([(name, "print 1\n")]);
    folder.commit();
    let mut in_sub = folder.command(env!("CARGO_BIN_EXE_portwright"));
    let diff =
        crate::common::Ran::of(in_sub.current_dir(folder.path().join("sub")).args(["rewrite", "--pack", "python3"]));
    assert!(diff.stderr.contains("this diff lacks ../portwright.lock"), "{}", diff.stderr);
    folder.write("patch", diff.exits(0).stdout);
    folder.git("-C sub apply ../patch");
    assert_eq!(contents(folder.path())[name], b"print(1)\n");
}

#[test]
fn java_is_read_in_the_encoding_that_its_build_declares() {
    // In Shift_JIS the string ends in the byte of a backslash, and the name in that of `|`.
    let source = |call: &str| [b"class A { int \x83\x7C = f(\"\x95\x5C\") + ", call.as_bytes(), b"(1); }"].concat();
    let pom = |inside: &str| format!("<project><artifactId>a</artifactId>{inside}</project>");
    let compiler =
        "<artifactId>maven-compiler-plugin</artifactId><configuration><encoding>MS932</encoding></configuration>";
    for (path, build) in [
        (
            "pom.xml",
            pom("<properties><project.build.sourceEncoding>Shift_JIS</project.build.sourceEncoding></properties>"),
        ),
        ("pom.xml", pom(&format!("<build><plugins><plugin>{compiler}</plugin></plugins></build>"))),
        ("build.gradle", "javadoc.options.encoding = 'UTF-8'\ncompileJava.options.encoding = 'SJIS'\n".to_owned()),
        ("build.gradle.kts", "tasks.withType<JavaCompile> { options.encoding = \"windows-31j\" }\n".to_owned()),
    ] {
        let folder = with_rules([("src/main/java/A.java", source("old")), (path, build.into_bytes())]);
        folder.portwright(WRITE).exits(0);
        assert_eq!(folder.bytes("src/main/java/A.java"), source("new_"), "{path}");
    }
    let undeclared = with_rules([("A.java", source("old"))]).portwright(WRITE).exits(1).json();
    assert!(column(&undeclared, "skipped", "reason")[0].ends_with("which the build does not declare"));
}

#[test]
fn yarn_and_bundles_are_not_the_users_code() {
    let minified = "function a(b){if(b){old(b)}return 1}".repeat(30);
    let theirs = [
        (".yarn/releases/yarn-3.6.3.cjs", "old(1)"),
        (".pnp.loader.mjs", "old(1)"),
        ("tools/yarn-1.22.19.js", "old(1)"),
        ("public/app.js", &minified),
        ("lib/compiled.js", "old(1);\n//# sourceMappingURL=compiled.js.map\n"),
    ];
    let folder = with_rules(theirs.into_iter().chain([("yarn-helper.js", "old(1)")]));
    let report = folder.portwright(WRITE).exits(0).json();
    assert_eq!(
        std::collections::BTreeSet::from_iter(column(&report, "edits", "path")),
        ["yarn-helper.js".to_owned()].into()
    );
    assert!(
        column(&report, "leftovers", "path").iter().all(|path| path.starts_with("lib") || path.starts_with("public"))
    );
}

#[test]
fn a_character_that_the_file_cannot_hold_is_a_leftover() {
    let folder = Folder::new([
        ("a.py", "# coding: latin-1\nold(1)\n"),
        ("rules.yml", "{language: py, rule: {pattern: old(1)}, fix: \"'→'\"}"),
    ]);
    assert_eq!(column(&folder.portwright(WRITE).exits(0).json(), "leftovers", "code"), ["cannot-encode"]);
}

#[test]
fn bad_files_are_skipped_with_their_reason_and_the_rest_goes_on() {
    let deep = format!("old({}1{})\n", "(".repeat(20_000), ")".repeat(20_000));
    let large = "old(1)\n".repeat(1_600_000);
    let folder = with_rules([
        ("binary.py", &b"old(1)\0"[..]),
        ("deep.js", deep.as_bytes()),
        ("good.py", b"old(1)\n"),
        ("large.py", large.as_bytes()),
        ("undecodable.py", b"x = 1\nold('\xFF')\n"),
        ("unknown.py", b"# coding: klingon\nold(1)\n"),
        ("unrelated.png", b"\0"),
    ]);
    let report = folder.portwright(WRITE).exits(1).json();
    assert_eq!(column(&report, "edits", "path"), ["good.py"]);
    assert_eq!(
        column(&report, "skipped", "path"),
        ["binary.py", "deep.js", "large.py", "undecodable.py", "unknown.py"]
    );
    let causes = ["is binary", "more than 10000 levels", "too large", "UTF-8: bad byte on line 2", "`klingon`"];
    column(&report, "skipped", "reason")
        .iter()
        .zip(causes)
        .for_each(|(reason, cause)| assert!(reason.contains(cause), "{reason}"));
    let report = folder.portwright("scan deep.js --rules rules.yml --max-depth 30000 --format json").exits(1).json();
    assert_eq!(column(&report, "matches", "line"), ["1"]);
}

#[test]
fn a_chain_just_under_the_limit_overflows_no_stack() {
    let chain = vec!["a"; 9_900].join(" + ");
    let rules = "{language: java, rule: {pattern: $A == $A, inside: {kind: program, stopBy: end}}, fix: 'true'}";
    let folder = Folder::new([("A.java", &*format!("x = {chain} == {chain};")), ("rules.yml", rules)]);
    folder.portwright(WRITE).exits(0);
    assert_eq!(folder.text("A.java"), "x = true;");
}

#[test]
fn the_output_is_the_same_for_any_number_of_jobs() {
    let names: Vec<_> = (0..60).map(|number| format!("p{}/f{number}.py", number % 7)).collect();
    let folder = with_rules(
        names.iter().enumerate().map(|(number, name)| (name.as_str(), "old(old(1))\n".repeat(number * 37 % 50))),
    );
    for command in ["scan --format json", "rewrite --format json", "rewrite"] {
        let [one, many] =
            [1, 7].map(|jobs| folder.portwright(&format!("{command} --rules rules.yml --jobs {jobs}")).stdout);
        assert!(one.len() > 1000 && one == many, "{command}");
    }
}

#[cfg(unix)]
mod unix {
    use std::fs;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

    use super::*;
    use crate::common::Ran;

    #[test]
    fn a_file_is_replaced_whole_and_keeps_its_mode() {
        let folder = with_rules([("a.py", "old(1)\n")]);
        let path = folder.path().join("a.py");
        fs::set_permissions(&path, fs::Permissions::from_mode(0o751)).unwrap();
        let reader = fs::File::open(&path).unwrap();
        folder.portwright(WRITE).exits(0);
        assert_eq!((folder.text("a.py").as_str(), fs::metadata(&path).unwrap().mode() & 0o7777), ("new_(1)\n", 0o751));
        assert_eq!(std::io::read_to_string(reader).unwrap(), "old(1)\n");
    }

    #[test]
    fn nothing_is_written_through_a_link_that_leaves_the_tree() {
        let (folder, outside) = (with_rules([("real.py", "old(1)\n")]), Folder::new([("a.py", "old(1)\n")]));
        symlink(outside.path().join("a.py"), folder.path().join("link.py")).unwrap();
        symlink(outside.path(), folder.path().join("linked")).unwrap();
        symlink("real.py", folder.path().join("inside.py")).unwrap();
        symlink("nowhere", folder.path().join("broken.py")).unwrap();
        assert_eq!(
            column(&folder.portwright(&format!("{WRITE} link.py")).exits(1).json(), "skipped", "path"),
            ["link.py"]
        );
        assert_eq!(
            column(&folder.portwright(WRITE).exits(1).json(), "skipped", "path"),
            ["broken.py", "link.py", "linked"]
        );
        assert_eq!([outside.text("a.py"), folder.text("real.py")], ["old(1)\n", "new_(1)\n"]);
        assert!(folder.path().join("inside.py").is_symlink());
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn what_is_past_a_limit_is_refused_in_a_gigabyte() {
        let deep = |start: &str, link: &str, end: &str| format!("{start}{}{end}", link.repeat(9_000_000 / link.len()));
        let folder = with_rules([
            ("Calls.java", deep("class A { int a = old(1)", "\n  .f()", "; }")),
            ("Else.java", deep("class A { void f() { if (old(1)) {}", "\nelse if (a) {}", " } }")),
            ("brackets.js", deep("old(1", "[", "")),
            ("not.py", deep("old(", "not ", "a)")),
            ("sum.py", deep("old(1)", "+a", "")),
            ("tags.xml", deep("<old/>", "<a>", "")),
            ("unary.ts", deep("old(", "!", "a)")),
            ("within.py", format!("old(1)\nart = '''{}'''\n{}", "+--(\n".repeat(60_000), "# ----\n".repeat(60_000))),
        ]);
        folder.write("rules.yml", folder.text("rules.yml") + "---\n{ language: xml, rule: { pattern: <old/> } }\n");
        fs::File::create(folder.path().join("huge.py")).unwrap().set_len(2 << 30).unwrap();
        let script = "ulimit -v 1048576; exec \"$0\" scan --rules rules.yml --jobs 2 --format json";
        let report =
            Ran::of(folder.command("sh").args(["-c", script, env!("CARGO_BIN_EXE_portwright")])).exits(1).json();
        assert_eq!(column(&report, "matches", "path"), ["within.py"]);
        let reasons = column(&report, "skipped", "reason");
        let count = |cause: &str| reasons.iter().filter(|reason| reason.contains(cause)).count();
        assert_eq!([count("more than 10000 levels"), count("too large")], [7, 1], "{reasons:?}");
    }

    /// Runs a write under a limit on the size of files, past which the system either refuses or kills.
    fn write_with_little_room(setup: &str) -> (Folder, Ran) {
        let folder = with_rules([("a.py", "old(1)\n".to_owned()), ("b.py", "old(1)\n".repeat(2000))]);
        let script = format!("ulimit -c 0; ulimit -f 4; {setup} exec \"$0\" rewrite --rules rules.yml --write");
        let ran = Ran::of(folder.command("sh").args(["-c", &script, env!("CARGO_BIN_EXE_portwright")]));
        assert_eq!([folder.text("a.py"), folder.text("b.py")], ["old(1)\n".to_owned(), "old(1)\n".repeat(2000)]);
        (folder, ran)
    }

    #[test]
    fn a_full_disk_changes_nothing() {
        let (folder, ran) = write_with_little_room("trap '' XFSZ;");
        assert!(ran.exits(2).stderr.contains("no file was changed"));
        assert_eq!(contents(folder.path()).len(), 3);
    }

    #[test]
    fn the_run_after_a_kill_cleans_up_and_finishes() {
        let (folder, ran) = write_with_little_room("");
        assert_eq!(ran.status, None);
        assert!(folder.portwright("scan --rules rules.yml").stderr.contains("interrupted"));
        folder.portwright(WRITE).exits(0);
        assert_eq!((contents(folder.path()).len(), folder.text("b.py")), (3, "new_(1)\n".repeat(2000)));
    }
}
