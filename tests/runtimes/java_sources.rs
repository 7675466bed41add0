//! Each program of `tests/java` runs on Java 8, is migrated, and must then print the same on the new runtime.

use crate::common::{Folder, Ran, checkout, contents};
use crate::program;

/// Compiles the folder's sources elsewhere, and gives what `Main` prints under each of these line separators.
fn output(jdk: &str, folder: &Folder, separators: &[&str]) -> String {
    let work = Folder::new([("classes/.keep", "")]);
    let classes = work.path().join("classes");
    let sources = contents(folder.path()).into_keys().filter(|path| path.extension().is_some_and(|it| it == "java"));
    let mut javac = folder.command(program(jdk, "javac"));
    javac.args(["-J-XX:TieredStopAtLevel=1", "-nowarn", "-d"]).arg(&classes).args(sources);
    Ran::of(javac.args((jdk == "jdk8").then_some("-XDignore.symbol.file"))).exits(0);
    let run = |separator: &&str| {
        let mut java = folder.command(program(jdk, "java"));
        java.args(["-XX:TieredStopAtLevel=1", &format!("-Dline.separator={separator}"), "-cp"]);
        Ran::of(java.arg(&classes).arg("Main")).exits(0).text()
    };
    separators.iter().map(run).collect()
}

/// Migrates a copy of a folder, which must leave nothing over, and nothing for a second run.
fn migrated(path: &str, options: &str) -> Folder {
    let folder = Folder::copy_of(path);
    let rewrite = || folder.portwright(&format!("rewrite . {options} --write --format json")).exits(0).json();
    assert_eq!(rewrite()["leftovers"].to_string(), "[]");
    assert_eq!(rewrite()["edits"].to_string(), "[]");
    folder
}

fn check(name: &str, options: &str, jdk: &str, separators: &[&str]) -> Folder {
    let path = format!("tests/java/{name}");
    let folder = migrated(&path, options);
    let (before, after) = (output("jdk8", &Folder::copy_of(&path), separators), output(jdk, &folder, separators));
    let difference = before.split('\n').zip(after.split('\n')).find(|(before, after)| before != after);
    assert!(!before.is_empty() && before == after, "{name} now prints something else: {difference:?}");
    folder
}

#[test]
fn base64_keeps_its_wrapping_and_leniency() {
    let folder = check("base64", "--pack java17", "jdk17", &["\n", "\r\n"]);
    let plain = folder.text("app/store/Plain.java");
    assert_eq!(plain.matches(".encodeToString(").count(), 4, "{plain}");
    assert_eq!(plain.matches("Base64.getDecoder().decode(").count(), 1, "{plain}");
    let paths = contents(folder.path()).into_keys().map(|path| path.display().to_string());
    let helpers: Vec<_> = paths.filter(|path| path.contains("Legacy")).collect();
    assert_eq!(helpers, ["app/LegacyBase64Decoder.java", "app/LegacyBase64Encoder.java"]);
}

#[test]
fn internal_apis_and_run_time_changes() {
    check("internals", "--pack java17", "jdk17", &["\n"]);
    check("internals", "--pack java21", "jdk21", &["\n"]);
}

#[test]
fn reserved_and_clashing_names() {
    check("names", "--pack java21", "jdk21", &["\n"]);
}

#[test]
fn style_keeps_behaviour() {
    let main = check("idioms", "--pack java17 --style", "jdk17", &["\n"]).text("Main.java");
    let idioms = [
        "DEPTHS.put(",
        "try (Valve valve",
        "try (Valve second",
        "instanceof final Number number",
        "instanceof CharSequence characters",
        "tides = new HashMap<>(Map.of(",
        "Objects.requireNonNull(b",
        "Objects.equals(a, b)",
        "Float.valueOf((float) (",
    ];
    for idiom in idioms {
        assert!(main.contains(idiom), "no `{idiom}` in:\n{main}");
    }
    assert_eq!(main.matches("\"\"\"\n").count(), 4, "{main}");
}

#[test]
fn style_leaves_the_decoy_as_it_behaves() {
    let path = "tests/traps/java17/style-rewrite-decoy";
    let folder = migrated(path, "--pack java17 --style");
    assert!(folder.text("Main.java").contains("= \"\"\"\n"), "the text block is safe to write");
    let expected = std::fs::read_to_string(checkout(path).join("expected.txt")).unwrap();
    assert_eq!(output("jdk17", &folder, &["\n"]), expected);
}
