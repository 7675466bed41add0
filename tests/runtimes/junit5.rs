//! A project that uses most of JUnit 4 runs the same tests with the same results after the `junit5` pack.

use std::collections::BTreeSet;
use std::fs;

use crate::common::{Folder, Ran, contents};
use crate::samples::jvm_options;
use crate::{java_home, program};

/// The only class of the project whose runner has no counterpart.
const STAYS: &str = "src/test/java/shop/LawsTest.java";

/// Each test in the XML reports under `reports` as `class method result`, without the label of its row.
fn results(folder: &Folder, reports: &str) -> Vec<String> {
    let attribute = |tag: &str, name: &str| {
        let (_, rest) = tag.split_once(&format!(" {name}=\"")).unwrap();
        rest.split(['"', '[', '(']).next().unwrap().to_owned()
    };
    let mut results = Vec::new();
    for (_, report) in
        contents(&folder.path().join(reports)).iter().filter(|(path, _)| path.extension().is_some_and(|it| it == "xml"))
    {
        for case in String::from_utf8_lossy(report).split("<testcase").skip(1) {
            let result = ["<failure", "<error", "<skipped"].into_iter().position(|tag| case.contains(tag));
            let result = result.map_or("passed", |at| ["failed", "failed", "skipped"][at]);
            results.push(format!("{} {} {result}", attribute(case, "classname"), attribute(case, "name")));
        }
    }
    fs::remove_dir_all(folder.path().join(reports)).unwrap();
    results.sort();
    results
}

fn maven(folder: &Folder) -> Vec<String> {
    let mut maven = folder.command(program("jdk17", "mvn"));
    maven.env("MAVEN_OPTS", jvm_options());
    maven.env("JAVA_HOME", java_home("jdk17")).args(["-B", "-q", "-Dmaven.test.failure.ignore", "test"]);
    Ran::of(maven.arg(format!("-Djvm={}", program("jdk8", "java").display()))).exits(0);
    let results = results(folder, "target/surefire-reports");
    fs::remove_dir_all(folder.path().join("target")).unwrap();
    results
}

/// The results of each of `projects`, which are folders.
fn gradle(folder: &Folder, projects: &[&str]) -> Vec<String> {
    let mut gradle = folder.command(program("gradle", "gradle"));
    gradle.arg(format!("-Dorg.gradle.jvmargs={}", jvm_options()));
    Ran::of(gradle.env("JAVA_HOME", java_home("jdk17")).args(["--no-daemon", "--quiet", "test"])).exits(0);
    projects.iter().flat_map(|project| results(folder, &format!("{project}/build/test-results"))).collect()
}

/// Gives the classes that are leftovers.
fn migrate(folder: &Folder) -> BTreeSet<String> {
    let rewrite = || folder.portwright("rewrite . --pack junit5 --write --format json").exits(0).json();
    let report = rewrite();
    assert_eq!(rewrite()["edits"].as_array().unwrap().len(), 0, "a second run changes it again");
    report["leftovers"]
        .as_array()
        .unwrap()
        .iter()
        .map(|leftover| leftover["path"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn maven_runs_the_same_tests_on_java_8_beside_the_vintage_engine() {
    let folder = Folder::copy_of("tests/projects/junit4");
    let before = maven(&folder);
    assert_eq!(before.len(), 15, "{before:#?}");
    assert_eq!(migrate(&folder), BTreeSet::from([STAYS.to_owned()]));
    assert_eq!(maven(&folder), before);
}

#[test]
fn gradle_runs_the_same_tests_without_junit_4() {
    let folder = Folder::copy_of("tests/projects/junit4");
    ["pom.xml", STAYS].iter().for_each(|path| fs::remove_file(folder.path().join(path)).unwrap());
    let before = gradle(&folder, &["."]);
    assert_eq!(before.len(), 17, "{before:#?}");
    assert_eq!(migrate(&folder), BTreeSet::new());
    assert!(!folder.text("build.gradle").contains("junit:junit:"));
    assert_eq!(gradle(&folder, &["."]), before);
}

#[test]
fn every_task_suite_and_project_of_gradle_runs_the_same_tests() {
    let (folder, projects) = (Folder::copy_of("tests/projects/junit4-tasks"), ["moves", "stays", "suite"]);
    let before = gradle(&folder, &projects);
    assert_eq!(before.len(), 4, "{before:#?}");
    assert_eq!(migrate(&folder), BTreeSet::from(["stays/src/test/java/depot/TheoryTest.java".to_owned()]));
    assert_eq!(gradle(&folder, &projects), before);
}
