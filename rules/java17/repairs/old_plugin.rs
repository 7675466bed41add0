//! Raises the Maven plugin that failed. The table is `plugins.toml`.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use portwright_engine::build::{Action, Coordinates};
use portwright_engine::diagnostic::{Diagnostic, On};
use portwright_engine::rule::example::Example;
use portwright_engine::{Meta, Rule, Safety};

use super::rule::{Modules, build_repair, diagnostic};
use crate::java17::build::rule::pom;

/// By the release of Java, and a plugin's group and artifact: its version, and the libraries that a pom may have pinned for it.
static TABLE: LazyLock<BTreeMap<String, BTreeMap<String, Row>>> =
    LazyLock::new(|| toml::from_str(include_str!("plugins.toml")).expect("the table is fixed"));

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    raise: String,
    #[serde(default)]
    with: Vec<Coordinates>,
}

pub(super) fn rule(release: u32) -> Arc<dyn Rule> {
    let javadoc = |version: &str| {
        pom(&format!(
            "<build><plugins>\n  <plugin><artifactId>maven-javadoc-plugin</artifactId><version>{version}</version></plugin>\n</plugins></build>"
        ))
    };
    let failed =
        |artifact| diagnostic("plugin-failed", &[("group", "org.apache.maven.plugins"), ("artifact", artifact)]);
    let meta = Meta::new("repair-old-plugin", Safety::Review, "Raise the plugin that fails on the new JDK.")
        .corner("The later version may have other defaults.")
        .on(On::code("plugin-failed"))
        .example(
            Example::rewrites(&javadoc("2.10.4"), &javadoc("3.4.1"))
                .at("pom.xml")
                .reported(failed("maven-javadoc-plugin")),
        )
        .example(Example::unchanged(&javadoc("2.10.4")).at("pom.xml").reported(failed("maven-jar-plugin")));
    build_repair(meta, Modules::All, move |cause, _, _| actions(release, cause))
}

fn actions(release: u32, cause: &Diagnostic) -> Vec<Action> {
    let Some((group, artifact)) = cause.field("group").zip(cause.field("artifact")) else { return Vec::new() };
    let mut due = TABLE.iter().rev().filter(|(java, _)| java.parse().is_ok_and(|java: u32| java <= release));
    let Some(Row { raise, with }) = due.find_map(|(_, rows)| rows.get(&format!("{group}:{artifact}"))) else {
        return Vec::new();
    };
    let plugin = Action::RaisePlugin(Coordinates::new(group, artifact).at(raise));
    std::iter::once(plugin).chain(with.iter().cloned().map(Action::RaiseDependency)).collect()
}
