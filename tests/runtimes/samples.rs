//! Our Java samples build, and pass all their tests, after each pack.

use portwright_agent::files;
use portwright_agent::registry::Certificates;

use crate::common::{Folder, Ran, contents};
use crate::{java_home, program, runtime};

/// For a Maven or Gradle that a test runs itself, and that may download through a proxy with its own certificate.
pub fn jvm_options() -> String {
    let store = runtime("jdk17").with_file_name("certificates.jks");
    let certificates = Certificates::of_user();
    files::write(&store, certificates.java_key_store()).unwrap();
    let trust = format!("-Djavax.net.ssl.trustStore={} -Djavax.net.ssl.trustStoreType=JKS", store.display());
    format!("-XX:TieredStopAtLevel=1 -Xmx512m {trust}")
}

/// Builds on a JDK, and gives the number of tests that ran and the class file version of the code.
fn build(project: &Folder, release: u8) -> (usize, u8) {
    let mut command = if project.path().join("pom.xml").exists() {
        let mut maven = project.command(program("jdk17", "mvn"));
        maven.args(["-B", "-q", "verify"]).env("MAVEN_OPTS", jvm_options());
        maven
    } else {
        let mut gradle = project.command(program("gradle", "gradle"));
        gradle.args(["--no-daemon", "-q", "test"]).arg(format!("-Dorg.gradle.jvmargs={}", jvm_options()));
        gradle
    };
    Ran::of(command.env("JAVA_HOME", java_home(&format!("jdk{release}")))).exits(0);
    let files = contents(project.path());
    let ending_in =
        |extension: &'static str| files.iter().filter(move |(path, _)| path.extension() == Some(extension.as_ref()));
    let reports: String = ending_in("xml").map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect();
    assert!(!reports.contains("<skipped"), "a test was skipped");
    let classes = ending_in("class").filter(|(path, _)| path.iter().any(|folder| folder == "example"));
    (reports.matches("<testcase ").count(), classes.map(|(_, bytes)| bytes[7]).min().unwrap())
}

fn check(sample: &str, tests: usize) {
    let migrate = |options: &str| {
        let project = Folder::copy_of(&format!("corpus/samples/{sample}"));
        let result = project.portwright(&format!("rewrite {options} --write --format json")).exits(0).json();
        assert_eq!(result["leftovers"], serde_json::json!([]), "{options}");
        let again = project.portwright(&format!("rewrite {options} --format json")).exits(0).json();
        assert_eq!(again["edits"], serde_json::json!([]), "a second run of {options}");
        project
    };
    let runs = [("--pack java17", 17), ("--pack java21", 21), ("--pack java17 --pack junit5 --style", 17)];
    for (options, release) in runs {
        assert_eq!(build(&migrate(options), release), (tests, release + 44), "{options}");
    }
}

#[test]
fn maven() {
    check("java8-maven", 6);
}

#[test]
fn gradle_in_groovy() {
    check("java8-gradle-groovy", 2);
}

#[test]
fn gradle_in_kotlin() {
    check("java8-gradle-kotlin", 3);
}
