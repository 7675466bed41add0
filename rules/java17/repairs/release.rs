use std::sync::Arc;

use portwright_engine::build::{Action, Coordinates, Module};
use portwright_engine::diagnostic::{Diagnostic, On};
use portwright_engine::rule::example::Example;
use portwright_engine::{Meta, Project, Rule, Safety};

use super::rule::{Modules, build_repair, diagnostic};
use crate::java17::build::rule::pom;

pub(super) fn rule() -> Arc<dyn Rule> {
    let compiler = |version: &str, level: &str| {
        pom(&format!(
            "<build><plugins><plugin>\n  <artifactId>maven-compiler-plugin</artifactId>\n  <version>{version}</version>\n  <configuration>\n    <fork>true</fork>{level}\n  </configuration>\n</plugin></plugins></build>"
        ))
    };
    let example = Example::rewrites(&compiler("3.1", ""), &compiler("3.8.1", "\n    <release>17</release>"));
    let meta =
        Meta::new("repair-release", Safety::Review, "Set the compiler's release, which overrides any other level.")
            .corner("With a release, javac hides the JDK's internal classes.")
            .on(On::code("wrong-level"))
            .example(example.at("pom.xml").reported(diagnostic("wrong-level", &[("level", "17")])));
    build_repair(meta, Modules::All, actions)
}

fn actions(cause: &Diagnostic, _: &Module, _: &Project) -> Vec<Action> {
    let Some(level) = cause.field("level") else { return Vec::new() };
    let plugin = Coordinates::new("org.apache.maven.plugins", "maven-compiler-plugin");
    vec![
        Action::RaisePlugin(plugin.clone().at("3.8.1")),
        Action::ConfigurePlugin { plugin, key: "release".into(), value: level.into() },
    ]
}
