//! The packs in `examples/packs` pass their own examples, with the real libraries, and stay short.

use crate::common::{Folder, Ran, checkout};
use crate::samples::jvm_options;
use crate::{java_home, program};

const MOST_LINES: usize = 60;

#[test]
fn each_passes_its_examples_and_is_short() {
    let folder = Folder::new::<&str, &str>([]);
    let packs: Vec<_> = checkout("examples/packs").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(packs.len(), 4);
    for pack in packs {
        let [manifest, rules] = ["pack.yml", "rules.yml"].map(|name| std::fs::read_to_string(pack.join(name)).unwrap());
        let without_examples = rules.split("\n---\n").map(|rule| rule.split("\nexamples:").next().unwrap());
        let lines = manifest.lines().count() + without_examples.map(|rule| rule.lines().count() + 1).sum::<usize>();
        assert!(lines < MOST_LINES, "{} has {lines} lines", pack.display());
        for artifact in rules.lines().filter_map(|line| line.strip_prefix("artifacts: [")?.strip_suffix(']')) {
            let mut maven = folder.command(program("jdk17", "mvn"));
            maven.env("JAVA_HOME", java_home("jdk17")).env("MAVEN_OPTS", jvm_options());
            Ran::of(maven.args(["-B", "-q", "dependency:get", &format!("-Dartifact={artifact}")])).exits(0);
        }
        let mut test = folder.command(env!("CARGO_BIN_EXE_portwright"));
        Ran::of(test.args(["rule", "test"]).arg(&pack)).exits(0);
    }
}
