//! A second scan reuses the first, and each way in which that can go stale.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use portwright_engine::build::Repositories;
use portwright_engine::cache::{Cache, Reuse};
use portwright_engine::project;
use portwright_engine::run::{self, Options};
use portwright_engine::{Pack, Project};

use crate::pack;

const LOCAL: &str = "{ id: old, language: java, rule: { pattern: old() } }";
const TYPED: &str =
    "{ id: thread, language: java, rule: { pattern: $A.hashCode() }, where: { A: { type: java.lang.Thread } } }";
const POM: &str = "<project><groupId>g</groupId><artifactId>app</artifactId><version>1</version><dependencies>\
    <dependency><groupId>g</groupId><artifactId>lib</artifactId><version>1</version></dependency></dependencies></project>";

struct Tree {
    home: tempfile::TempDir,
    packs: Vec<Pack>,
    options: Options<'static>,
    files: project::Options,
    /// Any file that has not changed of late will do.
    program: PathBuf,
    cache: &'static str,
}

impl Tree {
    fn new(rules: &str) -> Self {
        let (options, files) = Default::default();
        let program = Path::new(env!("CARGO_MANIFEST_DIR")).join("Cargo.toml");
        let tree = Self {
            home: tempfile::tempdir().unwrap(),
            packs: vec![pack(rules)],
            options,
            files,
            program,
            cache: "cache",
        };
        (0..40).for_each(|number| {
            tree.write(&format!("app/C{number}.java"), format!("class C{number} {{ int n = old(); }}"))
        });
        tree
    }

    fn path(&self, path: &str) -> PathBuf {
        self.home.path().join(path)
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    fn open(&self) -> Project {
        let project = Project::open(&self.path("app"), &self.files).unwrap();
        project.supply(Repositories::new(vec![self.path("m2")], Vec::new()));
        project
    }

    /// Also holds the results equal to those without a cache.
    #[track_caller]
    fn expect(&self, reuse: Reuse, matches: usize) {
        let cache =
            Cache { folder: &self.path(self.cache), program: &self.program, settings: &format!("{:?}", self.files) };
        let (scan, reused) = cache.scan(&self.open(), &self.packs, &self.options);
        let plain = run::scan(&self.open(), &self.packs, &self.options);
        assert_eq!((&scan.matches, &scan.skipped), (&plain.matches, &plain.skipped));
        assert_eq!((reused, scan.matches.len()), (reuse, matches));
    }

    /// The first scan does all the work, and the next none.
    #[track_caller]
    fn expect_anew(&self, matches: usize) {
        self.expect(Reuse::Nothing, matches);
        self.expect(Reuse::AllBut(0), matches);
    }
}

/// Until then, a file's times are not trusted.
fn let_times_settle() {
    std::thread::sleep(Duration::from_millis(2100));
}

#[test]
fn plain_rules_scan_only_the_files_that_changed() {
    let tree = Tree::new(LOCAL);
    tree.expect_anew(40);
    tree.write("app/C1.java", "class C1 { int n = now(); }");
    tree.write("app/C2.java", "class C2 { int n = old(); }");
    tree.expect(Reuse::AllBut(1), 39);
    tree.write("app/a/New.java", "class New { int n = old() + old(); }");
    tree.write("app/Binary.java", "old()\0");
    tree.expect(Reuse::AllBut(2), 41);
    fs::remove_file(tree.path("app/C3.java")).unwrap();
    tree.expect(Reuse::AllBut(0), 40);
    tree.write("app/Binary.java", "class Binary { int n = old(); }");
    tree.expect(Reuse::AllBut(1), 41);
    tree.write("app/.gitignore", "a/\n");
    tree.expect(Reuse::AllBut(1), 39);
}

#[test]
fn an_edit_that_keeps_the_size_and_the_time_is_seen() {
    let tree = Tree::new(LOCAL);
    let_times_settle();
    tree.expect_anew(40);
    let time = fs::metadata(tree.path("app/C1.java")).unwrap().modified().unwrap();
    tree.write("app/C1.java", "class C1 { int n = now(); }");
    fs::File::options().write(true).open(tree.path("app/C1.java")).unwrap().set_modified(time).unwrap();
    let_times_settle();
    tree.expect(Reuse::AllBut(1), 39);
}

#[test]
fn a_change_in_another_file_is_seen() {
    let mut tree = Tree::new(TYPED);
    tree.files.exclude.push("Base.java".to_owned());
    tree.write("app/User.java", "class User { int n = new Base().hashCode(); }");
    tree.write("app/Base.java", "class Base {}");
    tree.expect_anew(0);
    tree.write("app/Base.java", "class Base extends Thread {}");
    tree.expect_anew(1);
}

#[test]
fn a_condition_is_asked_again() {
    let tree = Tree::new("{ id: old, language: java, when: { file-exists: ready }, rule: { pattern: old() } }");
    tree.expect_anew(0);
    tree.write("app/ready", "");
    tree.expect_anew(40);
}

#[test]
fn the_encoding_that_the_build_declares_is_asked_again() {
    let tree = Tree::new("{ id: sharp, language: java, rule: { kind: string_literal, regex: ß } }");
    let pom = |name| {
        POM.replace("<dependencies>", &format!("<properties><project.build.sourceEncoding>{name}</project.build.sourceEncoding></properties><dependencies>"))
    };
    tree.write("app/src/main/java/A.java", b"class A { String s = \"\xdf\"; }");
    tree.write("app/pom.xml", pom("windows-1251"));
    tree.expect_anew(0);
    tree.write("app/pom.xml", pom("ISO-8859-1"));
    tree.expect_anew(1);
}

/// A jar of the empty class `lib.Base`.
fn jar(parent: &str) -> Vec<u8> {
    let mut class = b"\xca\xfe\xba\xbe\0\0\0\x34\0\x05".to_vec();
    for (name, index) in [("lib/Base", 1), (parent, 3)] {
        class.extend([&[1, 0, name.len() as u8], name.as_bytes(), &[7, 0, index]].concat());
    }
    class.extend([0, 0x21, 0, 2, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0]);
    let mut jar = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    jar.start_file("lib/Base.class", zip::write::SimpleFileOptions::default()).unwrap();
    jar.write_all(&class).unwrap();
    jar.finish().unwrap().into_inner()
}

#[test]
fn a_jar_that_comes_changes_or_goes_is_seen() {
    let (tree, path) = (Tree::new(TYPED), "m2/g/lib/1/lib-1.jar");
    tree.write("app/pom.xml", POM);
    tree.write("app/src/main/java/User.java", "class User { int n = new lib.Base().hashCode(); }");
    tree.expect_anew(1);
    tree.write(path, jar("java/lang/Object"));
    let_times_settle();
    tree.expect_anew(0);
    tree.write(path, jar("java/lang/Thread"));
    tree.expect(Reuse::Nothing, 1);
    fs::remove_file(tree.path(path)).unwrap();
    tree.expect(Reuse::Nothing, 1);
}

#[test]
fn other_rules_choices_or_programs_start_anew() {
    let mut tree = Tree::new(LOCAL);
    tree.expect_anew(40);
    tree.program.set_file_name("src/lib.rs");
    tree.expect_anew(40);
    tree.files.exclude.push("C1.java".to_owned());
    tree.expect_anew(39);
    tree.packs = vec![pack(&LOCAL.replace("old()", "other()"))];
    tree.expect_anew(0);
    tree.packs = vec![pack(LOCAL)];
    tree.expect_anew(39);
    tree.options.choice.skip.push("old".to_owned());
    tree.expect_anew(0);
}

#[test]
fn a_broken_cache_is_replaced() {
    let tree = Tree::new(LOCAL);
    tree.expect_anew(40);
    let entry = fs::read_dir(tree.path("cache")).unwrap().next().unwrap().unwrap().path();
    fs::write(&entry, &fs::read(&entry).unwrap()[..100]).unwrap();
    tree.expect_anew(40);
}

#[test]
fn nothing_is_written_into_the_project() {
    let tree = Tree { cache: "app/.cache/scans", ..Tree::new(LOCAL) };
    tree.expect(Reuse::Nothing, 40);
    assert!(!tree.path("app/.cache").exists());
}
