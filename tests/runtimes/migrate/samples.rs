use serde_json::{Value, json};

use super::server::Server;
use super::{CACHE, Case, maven_turn};
use crate::common::Folder;

pub(super) fn migrate_sample(name: &str, target: &'static str) -> Case {
    let case = Case::new(Folder::copy_of(&format!("corpus/samples/{name}")), target);
    let result = case.passes(&["--sandbox", "bubblewrap"]);
    assert!(
        result["tests"]["baseline"].as_u64() > Some(0) && result["tests"]["passing"] == result["tests"]["baseline"]
    );
    assert!(
        result["coverage"]["before"].as_f64() > Some(30.0) && result["coverage"]["after"].as_f64() > Some(30.0),
        "{result:#}"
    );
    assert_eq!((&result["unverified"]["checks"], &result["unverified"]["assertions"]), (&json!([]), &json!([])));

    let branch = format!("portwright/{target}");
    assert_eq!(case.project.git(&format!("rev-parse {branch}")).text().trim(), result["head"]);
    assert_eq!(case.project.git("status --short --branch --ignored").text(), "## main\n");
    let trace: Value = serde_json::from_slice(&std::fs::read(case.out().join("trace.json")).unwrap()).unwrap();
    let hunks = trace["hunks"].as_array().unwrap();
    assert!(!hunks.is_empty() && hunks.iter().all(|hunk| hunk["authors"][0].is_object()));
    let counted = case.project.git(&format!("diff --numstat main {branch}")).text();
    let lines: u64 =
        counted.lines().flat_map(|line| line.split('\t').take(2)).map(|count| count.parse::<u64>().unwrap()).sum();
    assert_eq!(result["fixes"]["rules"].as_u64().unwrap() + result["fixes"]["repairs"].as_u64().unwrap(), lines);
    case
}

#[test]
fn the_maven_sample_passes_also_from_a_registry_that_wants_a_password() {
    const PASSWORD: &str = "registry-password";
    let _turn = maven_turn();
    let case = migrate_sample("java8-maven", "java17");

    // JaCoCo's jars may be in the cache from a run whose downloads are gone.
    let cache = case.scratch.path().join("cache");
    std::fs::create_dir_all(cache.join("tools")).unwrap();
    crate::common::contents(&CACHE.join("tools"))
        .iter()
        .for_each(|(name, jar)| std::fs::write(cache.join("tools").join(name), jar).unwrap());
    let registry = Server::start(|request| {
        match std::fs::read(CACHE.join("downloads/maven/repository").join(&request.path[1..])) {
            _ if request.authorization() != "Basic bWU6cmVnaXN0cnktcGFzc3dvcmQ=" => (401, Vec::new()),
            Ok(bytes) => (200, bytes),
            Err(_) => (404, Vec::new()),
        }
    });
    let settings = case.scratch.path().join("settings.xml");
    let text = format!(
        "<settings><mirrors><mirror><id>own</id><mirrorOf>*</mirrorOf><url>{}</url></mirror></mirrors>\
         <servers><server><id>own</id><username>me</username><password>${{env.REGISTRY_KEY}}</password></server></servers></settings>",
        registry.url()
    );
    std::fs::write(&settings, text).unwrap();
    let flags = ["--cache", cache.to_str().unwrap(), "--maven-settings", settings.to_str().unwrap()];
    case.ends(case.command("migrate", &flags).env("REGISTRY_KEY", "wrong-password"), Some("environment"));
    case.ends(case.command("migrate", &flags).env("REGISTRY_KEY", PASSWORD), None);
    assert!(
        registry
            .requests()
            .iter()
            .any(|request| request.path.contains("surefire") && !request.authorization().is_empty())
    );
    assert!(!case.results_text().contains(PASSWORD));
}

#[test]
fn the_gradle_sample_passes() {
    migrate_sample("java8-gradle-groovy", "java17");
}

#[test]
fn the_python_sample_passes() {
    migrate_sample("python2", "python3");
}
