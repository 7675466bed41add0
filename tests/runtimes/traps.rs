//! Each trap is a small program that a careless rewrite breaks. Migrated, it must print what it did on the old runtime.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use crate::common::{Folder, Ran, checkout, contents};
use crate::{java_home, program};

/// Where a trap cannot be kept the same, this file beside it holds words that the report must have.
const REPORTED: &str = "reported.txt";

fn check(pack: &str, execute: impl Fn(&Folder) -> Ran) {
    let mut faults = Vec::new();
    for case in fs::read_dir(checkout("tests/traps").join(pack)).unwrap().map(|entry| entry.unwrap().path()) {
        let mut files = contents(&case);
        let [expected, reported] = ["expected.txt", REPORTED].map(|name| files.remove(Path::new(name)));
        let folder = Folder::new(files);
        let rewrite = || folder.portwright(&format!("rewrite . --pack {pack} --write --format json")).exits(0);
        // The corner of a `review` edit is only in the text format.
        let report = folder.portwright(&format!("rewrite . --pack {pack}")).exits(0).stderr + &rewrite().text();
        let migrated = contents(folder.path());
        rewrite();
        let is_stable = contents(folder.path()) == migrated;
        let ran = execute(&folder);
        let fault = match (ran.status == Some(0) && Some(&ran.stdout) == expected.as_ref(), reported) {
            _ if !is_stable => "a second run changes it again".to_owned(),
            (true, None) => continue,
            (true, Some(_)) => format!("it behaves the same, so remove its {REPORTED}"),
            (false, None) => format!("it behaves differently:\n{}{}", ran.text(), ran.stderr),
            (false, Some(words)) if String::from_utf8_lossy(&words).lines().all(|line| report.contains(line)) => {
                continue;
            }
            (false, Some(_)) => format!("the report does not name the cause: {report}"),
        };
        faults.push(format!("{}: {fault}", case.display()));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

/// Compiles the folder's sources and `extra`, then runs Java with `arguments`.
fn run_java(folder: &Folder, classpath: &str, extra: &[&Path], arguments: &[String]) -> Ran {
    let sources = contents(folder.path())
        .into_keys()
        .filter(|path| path.extension().is_some_and(|extension| extension == "java"));
    let mut javac = folder.command(program("jdk17", "javac"));
    let built = Ran::of(javac.args(["-nowarn", "-d", "classes", "-cp", classpath]).args(sources).args(extra));
    if built.status != Some(0) {
        return built;
    }
    Ran::of(folder.command(program("jdk17", "java")).args(["-cp", &format!("classes:{classpath}")]).args(arguments))
}

#[test]
fn java17() {
    check("java17", |folder| run_java(folder, "classes", &[], &["Main".to_owned()]));
}

#[test]
fn junit5() {
    static CLASSPATH: LazyLock<String> = LazyLock::new(|| {
        let folder = Folder::new([("pom.xml", fs::read(checkout("tests/traps/jupiter.pom.xml")).unwrap())]);
        let mut maven = folder.command(program("jdk17", "mvn"));
        maven.env("JAVA_HOME", java_home("jdk17")).env("MAVEN_OPTS", crate::samples::jvm_options()).args([
            "-B",
            "-q",
            "dependency:build-classpath",
            "-Dmdep.outputFile=classpath",
        ]);
        Ran::of(&mut maven).exits(0);
        folder.text("classpath").trim().to_owned()
    });
    check("junit5", |folder| {
        let paths = contents(folder.path()).into_keys();
        let tests = paths.filter_map(|path| Some(path.to_str()?.strip_suffix("Test.java")?.replace('/', ".") + "Test"));
        let arguments: Vec<_> = ["RunJupiter".to_owned()].into_iter().chain(tests).collect();
        let ran = run_java(folder, &CLASSPATH, &[&checkout("tests/traps/RunJupiter.java")], &arguments);
        let mut results: Vec<_> =
            ran.stderr.split_inclusive('\n').filter_map(|line| line.strip_prefix("TEST ")).collect();
        results.sort_unstable();
        Ran { stdout: results.concat().into_bytes(), ..ran }
    });
}

#[test]
fn python3() {
    check("python3", |folder| {
        let mut python = folder.command("timeout");
        python.arg("20").arg(program("py312", "python")).args(["-B", "-X", "utf8", "main.py"]);
        if let Ok(typed) = fs::File::open(folder.path().join("stdin.txt")) {
            python.stdin(typed);
        }
        Ran::of(&mut python)
    });
}

#[test]
fn node22() {
    check("node22", |folder| {
        let main = if folder.path().join("main.mjs").exists() { "main.mjs" } else { "main.js" };
        Ran::of(folder.command(program("node22", "node")).args(["--throw-deprecation", main]))
    });
}
