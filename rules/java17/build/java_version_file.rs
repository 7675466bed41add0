//! The files in which version managers and hosts look for the JDK.

use std::sync::LazyLock;

use portwright_engine::base::version::java_level;
use portwright_engine::rule::example::Example;
use portwright_engine::{File, Literals, Meta, Refusal, Safety};
use regex::Regex;

use super::old_versions::jdk;
use super::rule::{Check, FileVisit, ReleaseRule};

pub(super) fn rule(release: u32) -> ReleaseRule {
    let meta = Meta::new("java-version-file", Safety::Review, &format!("The project must ask for Java {release}."))
        .corner("`.sdkmanrc`: SDKMAN needs one exact build, so it is given one of Temurin's. `.tool-versions`: asdf needs one exact build, so it is given one of Temurin's.")
        .phase(super::PHASE)
        .example(Example::rewrites("1.8", &release.to_string()).at(".java-version"))
        .example(
            Example::rewrites("java.runtime.version=1.8", &format!("java.runtime.version={release}"))
                .at("system.properties"),
        )
        .example(
            Example::rewrites("java=8.0.292-zulu", &format!("java={}-tem", jdk(release).temurin.0)).at(".sdkmanrc"),
        )
        .example(Example::unchanged("nodejs 8.1.0\njava temurin-40.0.1+8.0.LTS").at(".tool-versions"))
        .example(Example::leftover("java=22.3.r11-grl").at(".sdkmanrc"));
    let applies =
        |file: &File| matches!(file.name(), ".java-version" | ".sdkmanrc" | ".tool-versions" | "system.properties");
    ReleaseRule { meta, release, check: Check::Files { applies, literals: Literals::none(), check } }
}

fn check(visit: &mut FileVisit) {
    static SETTING: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?mR-u)^(?<key>java(?:\.runtime\.version)?[ \t=]+)?(?<jdk>(?:[-a-z]+(?:64)?-)?(?<version>[0-9][-+\w.]*))[ \t]*$").expect("the pattern is fixed")
    });
    let (release, name) = (visit.release, visit.file.name());
    for found in
        SETTING.captures_iter(visit.text).filter(|found| found.name("key").is_some() != (name == ".java-version"))
    {
        let (Some(named), (build, ending)) = (found.name("jdk"), &jdk(release).temurin) else { continue };
        // GraalVM's own version comes first, and Java's after an `r`.
        let graal = found["version"].split_once(".r").and_then(|(_, java)| java_level(java));
        let outcome = match name {
            _ if graal.or(java_level(&found["version"])).is_none_or(|level| level >= release) => continue,
            _ if graal.is_some() => Err(Refusal::new("unknown-jdk", format!("choose a GraalVM for Java {release}"))),
            ".sdkmanrc" => Ok(format!("{build}-tem")),
            ".tool-versions" => Ok(format!("temurin-{build}{ending}")),
            _ => Ok(release.to_string()),
        };
        visit.replace(named.range(), outcome);
    }
}
