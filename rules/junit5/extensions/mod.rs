//! Extensions that are written into the project, where a rule is used in a way that Jupiter has no idiom for.

use portwright_engine::{Change, Node, Safety};

use super::model::names::{ERROR_COLLECTOR, EXPECTED_EXCEPTION, EXTERNAL_RESOURCE};
use super::model::{Source, names};
use super::write::{self, Outcome};

const SOURCES: [(&str, &str); 3] = [
    (ERROR_COLLECTOR, include_str!("ErrorCollectorExtension.java")),
    (EXPECTED_EXCEPTION, include_str!("ExpectedExceptionExtension.java")),
    (EXTERNAL_RESOURCE, include_str!("ExternalResourceExtension.java")),
];

/// Replaces `node`, which names the rule `rule`, by the extension that stands in for it, if there is one.
pub fn stand_in(source: Source, node: Node, rule: &str) -> Option<Outcome> {
    SOURCES.iter().any(|(known, _)| *known == rule).then(|| replace(source, node, rule, "$EXTENSION"))
}

/// Replaces `node` by `template`, in which `$EXTENSION` is the extension for `rule`, and creates that.
pub fn replace(source: Source, node: Node, rule: &str, template: &str) -> Outcome {
    let code = SOURCES.iter().find(|(known, _)| *known == rule).map_or("", |(_, code)| code);
    let (home, name) = (home(source), format!("{}Extension", names::simple(rule)));
    let spelled =
        if home.package() == source.package() { name.clone() } else { format!("{{{{{}.{name}}}}}", home.package()) };
    let change: Change = write::replace(source, node, &template.replace("$EXTENSION", &spelled), &[])?;

    let text = home.root().tree().text();
    // A build may check that every file starts with the project's licence.
    let licence =
        home.root().children().take_while(|node| node.is_comment()).last().filter(|_| !home.package().is_empty());
    let licence = licence.map_or(String::new(), |comment| format!("{}\n", text[..comment.end()].replace("\r\n", "\n")));
    let package = if home.package().is_empty() { String::new() } else { format!("package {};\n\n", home.package()) };
    let code = format!("{licence}{package}{}", code.replace("    ", text.indent_unit())).replace('\n', text.newline(0));
    let path = [home.file().folder(), &format!("{name}.java")].join("/");
    Ok(change.creating(path.trim_start_matches('/'), code).graded(Safety::Review))
}

/// The test in the outermost package of the same source folder, so that one extension serves them all.
fn home(source: Source<'_>) -> Source<'_> {
    let root = |source: Source| {
        source
            .file()
            .folder()
            .strip_suffix(&source.package().replace('.', "/"))
            .map(|root| root.trim_end_matches('/').to_owned())
    };
    let own = root(source);
    let is_near = |other: &Source| {
        own.is_some() && root(*other) == own && other.package().is_empty() == source.package().is_empty()
    };
    Source::all(source.project)
        .filter(is_near)
        .min_by_key(|other| other.package().matches('.').count())
        .unwrap_or(source)
}
