//! What the Java packs write into a build exists, and works together.

use std::collections::BTreeSet;

use toml::Value;

use crate::common::{Folder, Ran, checkout};
use crate::samples::jvm_options;
use crate::{java_home, program};

const TABLES: [&str; 4] = ["build/versions", "build/modules", "repairs/libraries", "repairs/plugins"];

/// Adds each `group:artifact:version` that `value`, which stands under `key`, can make a build name.
fn collect(key: &str, value: &Value, found: &mut BTreeSet<String>) {
    match value {
        // These are only looked for.
        Value::Array(entries) if key != "unless" => entries.iter().for_each(|entry| collect(key, entry, found)),
        Value::String(text) if key != "source" => {
            let coordinates = text.split(' ').next().unwrap();
            found.extend((coordinates.split(':').count() == 3).then(|| coordinates.to_owned()));
        }
        Value::Table(row) => {
            row.iter().for_each(|(key, value)| collect(key, value, found));
            let Some(version) = row.get("raise").and_then(Value::as_str) else { return };
            let listed = ["names", "artifacts"].iter().filter_map(|key| row.get(*key)?.as_array()).flatten();
            let names = listed.chain(row.get("bom")).filter_map(Value::as_str).chain([key]);
            // Gradle's plugins are in another registry, and a repair with a `*` is judged by the build.
            let of_maven = names.filter(|name| name.find(':') > Some(0) && !name.contains('*'));
            found.extend(of_maven.map(|name| format!("{name}:{version}")));
        }
        _ => {}
    }
}

fn maven(folder: &Folder, goal: &str) -> Ran {
    let mut maven = folder.command(program("jdk17", "mvn"));
    Ran::of(maven.env("JAVA_HOME", java_home("jdk17")).env("MAVEN_OPTS", jvm_options()).args(["-B", "-q", goal]))
}

#[test]
fn every_version_in_the_tables_was_published() {
    let mut wanted = BTreeSet::new();
    for table in TABLES {
        let text = std::fs::read_to_string(checkout(&format!("rules/java17/{table}.toml"))).unwrap();
        collect("", &Value::Table(text.parse().unwrap()), &mut wanted);
    }
    assert!(wanted.len() > 150, "{wanted:?}");
    let item = |coordinates: &String| {
        let parts = ["groupId", "artifactId", "version"].into_iter().zip(coordinates.split(':'));
        let parts: String = parts.map(|(tag, value)| format!("<{tag}>{value}</{tag}>")).collect();
        format!("<artifactItem>{parts}<type>pom</type></artifactItem>")
    };
    let items: String = wanted.iter().map(item).collect();
    let pom = format!(
        "<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId><version>1</version>\
        <build><plugins><plugin><artifactId>maven-dependency-plugin</artifactId>\
        <configuration><artifactItems>{items}</artifactItems></configuration></plugin></plugins></build></project>"
    );
    let ran = maven(&Folder::new([("pom.xml", pom)]), "dependency:copy");
    assert_eq!(ran.status, Some(0), "{}", ran.text());
}

#[test]
fn mapstruct_still_copies_the_fields_of_a_raised_lombok() {
    let folder = Folder::copy_of("tests/projects/lombok-mapstruct");
    folder.portwright("rewrite --pack java17 --write").exits(0);
    maven(&folder, "compile").exits(0);
    let mapper = folder.text("target/generated-sources/annotations/a/CarMapperImpl.java");
    assert!(mapper.contains("setName("), "{mapper}");
}
