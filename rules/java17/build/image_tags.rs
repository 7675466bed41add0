//! The image that is like another but for its Java. Each word of the old tag is kept, or is known not to matter.

use portwright_engine::base::version;

use super::old_versions::jdk;

/// Words that name a version, the JDK or the default JVM, and `slim`, which the successors are without saying so.
const PLAIN: [&str; 9] = ["", "jdk", "jre", "openjdk", "adoptopenjdk", "hotspot", "eclipse", "temurin", "slim"];

pub(super) struct Successor {
    pub image: String,
    /// Whether it is built for fewer architectures than the old one.
    pub loses_platforms: bool,
}

/// `None` if the image, or a word of its tag, is not known to exist for `release`.
pub(super) fn successor(name: &str, tag: &str, release: u32) -> Option<Successor> {
    let variant = variant(tag);
    let one_of = |known: &[&str]| known.contains(&&*variant).then_some(&*variant);
    let kind = if tag.contains("jre") { "jre" } else { "jdk" };
    let jdk = jdk(release);
    let listed = |known: &[String]| known.contains(&variant).then_some(&*variant);
    let own_version = tag.split('-').next().filter(|first| version::is_plain(first));
    let image = match name {
        "openjdk"
        | "java"
        | "adoptopenjdk"
        | "eclipse-temurin"
        | "adoptopenjdk/openjdk8"
        | "adoptopenjdk/openjdk11" => {
            format!("eclipse-temurin:{release}-{kind}{}", listed(&jdk.temurin_variants)?)
        }
        "amazoncorretto" if kind == "jdk" => format!("{name}:{release}{}", listed(&jdk.corretto_variants)?),
        "azul/zulu-openjdk" | "azul/zulu-openjdk-alpine" => {
            let kind = if kind == "jre" { "-jre" } else { "" };
            format!("{name}:{release}{kind}{}", one_of(&["", "-headless", "-latest", "-headless-latest"])?)
        }
        "bellsoft/liberica-openjdk-alpine" | "bellsoft/liberica-openjdk-debian" => {
            format!("{name}:{release}{}", one_of(&[""])?)
        }
        "maven" if tag.contains("corretto") => {
            let system = one_of(&["-amazoncorretto", "-amazoncorretto-al2023"])?.trim_start_matches("-amazoncorretto");
            format!("maven:3-amazoncorretto-{release}{system}")
        }
        "maven" => format!("maven:3-eclipse-temurin-{release}{}", listed(&jdk.maven_variants)?),
        "gradle" => {
            let gradle = own_version.map_or(String::new(), |own| format!("{}-", gradle_tag(own, release)));
            format!("gradle:{gradle}jdk{release}{}", one_of(&["", "-alpine"])?)
        }
        "tomcat" => {
            let is_own = |line: &&String| {
                own_version.is_some_and(|own| own.starts_with(*line) || (own == "9" && *line == "9.0"))
            };
            let line = jdk.tomcat_lines.iter().find(is_own)?;
            match listed(&jdk.tomcat_variants)? {
                "-corretto" if line != "10.1" => format!("tomcat:{line}-jdk{release}-corretto"),
                "-corretto" => return None,
                system => format!("tomcat:{line}-{kind}{release}-temurin{system}"),
            }
        }
        "circleci/openjdk" | "cimg/openjdk" => {
            let tools = one_of(&["", "-node", "-browsers", "-node-browsers"])?.replace("-node-", "-");
            format!("cimg/openjdk:{release}.0{tools}")
        }
        _ if name.starts_with("gcr.io/distroless/java") => {
            let user = one_of(&["", "-latest", "-nonroot", "-debug", "-debug-nonroot"])?;
            format!("gcr.io/distroless/java{release}-{}:{}", jdk.distroless, user.strip_prefix('-').unwrap_or("latest"))
        }
        _ => return None,
    };
    // The old `openjdk` on Alpine was built for ARM too, and Temurin is from 21 on.
    let was_openjdk = matches!(name, "openjdk" | "java" | "maven" | "gradle") && !tag.contains("temurin");
    Some(Successor { image, loses_platforms: was_openjdk && variant == "-alpine" && release < 21 })
}

/// The words of a tag that are not [`PLAIN`], each after a dash. `alpine3.9` counts as `alpine`.
fn variant(tag: &str) -> String {
    let words = tag.split('-').filter(|word| !word.starts_with(|first: char| first.is_ascii_digit()));
    let kept =
        words.filter_map(|word| match word.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.') {
            "alpine" => Some("-alpine".to_owned()),
            stem => (!PLAIN.contains(&stem)).then(|| format!("-{word}")),
        });
    kept.collect()
}

/// A tag such as `7` follows the newest release of that version, and goes on doing so.
fn gradle_tag(own: &str, release: u32) -> &str {
    let least = super::old_versions::gradle_for(release);
    let least = if own.contains('.') { least } else { least.split('.').next().unwrap_or(least) };
    if version::is_below(own, least) { least } else { own }
}
