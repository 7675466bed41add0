//! The moved names in any text: code, strings, pages, scripts and configuration.

use std::sync::{Arc, LazyLock};

use portwright_engine::language::JAVA;
use portwright_engine::{Context, Edit, File, Literals, Meta, Native, Rule, Safety, Site};
use regex::Regex;

const OLD: &str = "javax";

/// A name with dots, with slashes, or with the escaped dots of a regular expression.
static NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"javax(?:(?:\s*\.\s*|/|\\{1,2}\.)(?:\w+|\*))*"));
static SEPARATOR: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\s./\\]+"));
/// Of `annotation` and `transaction` only a part moved. The rest belongs to the JDK or to JSR 305.
static MOVED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) ^javax\. (?:
          (?: activation | batch | decorator | ejb | el | enterprise | faces | inject | interceptor | jms | json | jws
            | mail | persistence | resource | servlet | validation | websocket | ws\.rs | xml\.(?:bind|soap|ws)
            | security\.(?:auth\.message|enterprise|jacc)
            | annotation\.(?:Generated|ManagedBean|PostConstruct|PreDestroy|Priority|Resources?|security|sql)
          ) (?:\.|$)
          | transaction (?: \.[A-Z*] | $ ) )",
    )
});
static DROPPED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^javax\.(?:enterprise\.deploy|management\.j2ee|xml\.registry|xml\.rpc)\b"));
/// What stands before a name that is the end of a longer one.
static INSIDE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:[\w$]\.?|\w-)$"));
/// These may stand before a whole name: an escape, a descriptor's `L`, and `-D`.
static LEAD: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:\\[nrt]|\W[BCDFIJSZ]*L|-D)$"));
/// What follows the name of an artifact, a jar or a version's property.
static OF_ARTIFACT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:-(?:[\w.]+-)?api\b|-\d|-version|:[a-z*][\w.*-]*)"));
static ARTIFACT_KEY: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?:(?:groupId|artifactId)>|\b(?:group|groupId|module|org)\s*[:=]\s*["'])\s*$"#));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is fixed")
}

pub(super) fn rules() -> Vec<Arc<dyn Rule>> {
    let message =
        "The enterprise packages moved from javax to jakarta, in code, strings and comments alike. The JDK's own stay.";
    let in_java = Meta::new("jakarta-packages", Safety::Review, message)
        .corner(
            "The server, and every library that takes or returns these types, must be one for Jakarta EE 9 or later.",
        )
        .language(JAVA)
        .examples(include_str!("packages.examples.yml"));
    let message =
        "Class and property names in configuration, pages, scripts and other JVM languages move with their packages.";
    let elsewhere = Meta::new("jakarta-resources", Safety::Review, message)
        .corner("A name that some library reads under its old spelling moves too.")
        .examples(include_str!("resources.examples.yml"));
    vec![
        Native::on_files(in_java, |file| file.language() == Some(JAVA), Literals::any_text([OLD]), check).shared(),
        Native::on_files(elsewhere, is_resource, Literals::any_text([OLD]), check).shared(),
    ]
}

/// Prose and records tell of the past.
fn is_resource(file: &File) -> bool {
    let name = file.name();
    let is_record =
        [".md", ".adoc", ".rst", ".txt", ".log", ".lockfile", ".iml", ".patch", ".classpath", "-reduced-pom.xml"];
    file.language() != Some(JAVA)
        && !is_record.iter().any(|ending| name.ends_with(ending))
        && !["LICENSE", "NOTICE", "README", "CHANGE"].iter().any(|start| name.starts_with(start))
        && !file.path().contains(".idea/")
        && file.text().is_ok()
}

enum Fate {
    Stays,
    Moves,
    Left(&'static str, &'static str),
}

fn check(file: &File, context: &mut Context) {
    let Ok(text) = file.text() else { return };
    for name in NAME.find_iter(text) {
        // The patterns look at a few characters only, and a line may be very long.
        let line = text.line_start(name.start()).max(text.floor_char_boundary(name.start().saturating_sub(80)));
        let site = Site { file: file.id(), text, range: name.range() };
        match fate(file, &text[line..name.start()], name.as_str(), &text[name.end()..]) {
            Fate::Stays => {}
            Fate::Moves => {
                context.rewrite(site, Edit::text(file.id(), name.start()..name.start() + OLD.len(), "jakarta"))
            }
            Fate::Left(code, reason) => context.leftover(site, code, reason),
        }
    }
}

fn fate(file: &File, before: &str, written: &str, after: &str) -> Fate {
    let name = SEPARATOR.replace_all(written, ".");
    let is_path = written.starts_with("javax/");
    let is_in_folder = is_path && before.strip_suffix('/').is_some_and(|rest| rest.ends_with(char::is_alphanumeric));
    if is_in_folder || INSIDE.is_match(before) && !LEAD.is_match(before) {
        return Fate::Stays;
    }
    if name == OLD && file.language() == Some(JAVA) && before.ends_with('"') && after.starts_with(".\"") {
        return Fate::Left(
            "javax-prefix",
            "the enterprise packages no longer start so; add `jakarta.` if they are meant",
        );
    }
    if DROPPED.is_match(&name) {
        return Fate::Left(
            "dropped-api",
            "Jakarta EE 9 dropped this API; it needs a dependency of its own, or other code",
        );
    }
    if !MOVED.is_match(&name) {
        return Fate::Stays;
    }
    if before.ends_with("mvn:") {
        return Fate::Left("old-artifact", "this names an artifact with the javax packages; name that of Jakarta EE 9");
    }
    let has_class = name.contains(char::is_uppercase);
    let is_build = [".gradle", ".gradle.kts", ".versions.toml"].iter().any(|ending| file.name().ends_with(ending));
    let is_artifact = OF_ARTIFACT.is_match(after)
        || ARTIFACT_KEY.is_match(before)
        || before.ends_with(':') && before.contains("javax.")
        || is_build && name.matches('.').count() < 3
        || [".jar", ".version"].iter().any(|ending| name.ends_with(ending));
    if is_artifact && !has_class {
        return Fate::Stays;
    }
    let is_bundle = [".bnd", ".MF"].iter().any(|ending| file.name().ends_with(ending)) || before.contains("-Package");
    if !has_class && (is_bundle || after.starts_with(";version")) {
        return Fate::Left(
            "osgi",
            "this package is now under jakarta, with other versions; change its name and its range",
        );
    }
    if before.trim_start() == "package " {
        return Fate::Left("in-moved-package", "this file is in a package that moved; move it to jakarta too");
    }
    Fate::Moves
}
