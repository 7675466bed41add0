//! Images of a JDK, in Dockerfiles, Compose files and CI.

use std::sync::LazyLock;

use portwright_engine::base::version::java_level;
use portwright_engine::language::YAML;
use portwright_engine::rule::example::Example;
use portwright_engine::{File, Literals, Meta, Refusal, Safety};
use regex::Regex;

use super::image_tags::{self, Successor};
use super::old_versions::jdk;
use super::rule::{Check, FileVisit, ReleaseRule};

pub(super) fn rule(release: u32) -> ReleaseRule {
    let stages = format!("FROM maven:3-eclipse-temurin-{release} AS build\nFROM eclipse-temurin:{release}-jre");
    let meta = Meta::new("docker-image", Safety::Review, &format!("The image must have Java {release}."))
        .corner("The new image may be built on a later or another Linux. `temurin`: the `openjdk` and `java` images have ended, and Temurin's keep the JDK in another folder.")
        .phase(super::PHASE)
        .example(Example::rewrites("FROM maven:3.6.3-jdk-8-slim AS build\nFROM openjdk:8u212-jre-slim", &stages).at("Dockerfile"))
        .example(Example::rewrites("test:\n  image: \"amazoncorretto:11\"", &format!("test:\n  image: \"amazoncorretto:{release}\"")).at(".gitlab-ci.yml"))
        .example(Example::rewrites("FROM gcr.io/distroless/java:11-nonroot", &format!("FROM gcr.io/distroless/java{release}-{}:nonroot", jdk(release).distroless)).at("Dockerfile"))
        .example(Example::leftover("FROM openjdk:11-jdk-oraclelinux8").at("Dockerfile"))
        .example(Example::unchanged("FROM eclipse-temurin:40-jre\nFROM postgres:11").at("Dockerfile"))
        .example(Example::leftover("FROM example/base:jdk8").at("Dockerfile"));
    let applies = |file: &File| is_dockerfile(file) || file.language() == Some(YAML) || file.name() == "Jenkinsfile";
    let literals = Literals::any_text(["jdk", "jre", "java", "temurin", "corretto", "JDK", "JRE"]);
    ReleaseRule { meta, release, check: Check::Files { applies, literals, check } }
}

pub(super) fn is_dockerfile(file: &File) -> bool {
    let name = file.name();
    ["Dockerfile", "Containerfile", "dockerfile"].iter().any(|word| {
        name.ends_with(word) || (name.starts_with(word) && file.language().is_none() && !name.ends_with(".md"))
    })
}

fn check(visit: &mut FileVisit) {
    static IMAGE: LazyLock<Regex> = LazyLock::new(|| {
        let before =
            r#"^[ \t]*(?:(?i:FROM)(?: +--platform=[!-~]+)?|(?:- +)?(?:image|container):?|ARG +\w+=)[ \t]*["']?"#;
        Regex::new(&format!(
            r"(?mR-u){before}(?<image>(?<name>[-\w./]+):(?<tag>[-\w.$\{{\}}]+)(?<digest>@sha256:\w+)?)"
        ))
        .expect("the pattern is fixed")
    });
    let release = visit.release;
    for found in IMAGE.captures_iter(visit.text) {
        let (Some(image), name, tag) = (found.name("image"), &found["name"], &found["tag"]) else { continue };
        let short = name.trim_start_matches("docker.io/").trim_start_matches("library/");
        let refusal =
            |code, cause| Err(Refusal::new(code, format!("{name}:{tag} {cause}; choose one with Java {release}")));
        let outcome = match (level_of(short, tag), image_tags::successor(short, tag, release)) {
            (None, _) if tag.contains('$') && is_plain_jdk(short) => {
                refusal("unknown-image", "takes its Java from a variable")
            }
            (level, _) if level.is_none_or(|level| level >= release) => continue,
            (level, _) if level == level_of("", visit.file.name()) => {
                refusal("named-for-java", "is in a file that is named for its Java")
            }
            _ if found.name("digest").is_some() => refusal("pinned-version", "is pinned by its digest"),
            (_, Some(Successor { loses_platforms: true, .. })) if !found[0].contains("--platform=linux/amd64") => {
                refusal("image-variant", "is for several architectures, and its successor on Alpine is for amd64 only")
            }
            (_, Some(Successor { image, .. })) => Ok(format!("{}{image}", &name[..name.len() - short.len()])),
            _ => refusal("unknown-image", "has an older Java, and no successor of the same variant is known"),
        };
        visit.replace(image.range(), outcome);
    }
}

/// Whether the tags of this image start with the version of Java.
fn is_plain_jdk(name: &str) -> bool {
    let last = name.rsplit('/').next().unwrap_or(name);
    matches!(last, "openjdk" | "java" | "adoptopenjdk" | "eclipse-temurin" | "amazoncorretto" | "ibmjava" | "jdk")
        || last.starts_with("zulu-openjdk")
        || last.starts_with("liberica-openj")
}

fn level_of(name: &str, tag: &str) -> Option<u32> {
    static NAMED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i-u)(?:jdk|jre|java|temurin|corretto)-?(?:1\.)?([0-9]+)").expect("the pattern is fixed")
    });
    let named = |text| NAMED.captures(text)?[1].parse().ok().filter(|&level| level >= 6);
    java_level(tag).filter(|_| is_plain_jdk(name)).or_else(|| named(tag)).or_else(|| named(name))
}
