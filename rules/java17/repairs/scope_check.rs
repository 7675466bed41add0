//! The dependency plugin that reads the new classes also has a check that the project never asked for.

use std::sync::Arc;

use portwright_engine::build::{Action, Coordinates, Module};
use portwright_engine::diagnostic::{Diagnostic, On};
use portwright_engine::rule::example::Example;
use portwright_engine::{Meta, Project, Rule, Safety};

use super::rule::{Modules, build_repair, diagnostic};
use crate::java17::build::rule::pom;

const PLUGIN: &str = "maven-dependency-plugin";
const KEY: &str = "ignoredNonTestScopedDependencies";

pub(super) fn rule() -> Arc<dyn Rule> {
    let analyses = |more: &str| {
        pom(&format!(
            "<build><plugins><plugin>\n  <artifactId>{PLUGIN}</artifactId>\n  <configuration>\n    <failOnWarning>true</failOnWarning>{more}\n  </configuration>\n</plugin></plugins></build>"
        ))
    };
    let example = Example::rewrites(&analyses(""), &analyses(&format!("\n    <{KEY}>*</{KEY}>")));
    let meta = Meta::new("repair-scope-check", Safety::Review, "Keep the analysis of dependencies to the checks that it had.")
        .corner("The new check finds dependencies that could have the scope `test`. Narrowing one takes it from the module's users.")
        .on(On::code("scope-check"))
        .example(example.at("pom.xml").reported(diagnostic("scope-check", &[])));
    build_repair(meta, Modules::All, actions)
}

fn actions(_: &Diagnostic, module: &Module, _: &Project) -> Vec<Action> {
    let plugin = Coordinates::new("org.apache.maven.plugins", PLUGIN);
    let ignore = Action::ConfigurePlugin { plugin, key: KEY.into(), value: "*".into() };
    Vec::from_iter(module.plugin(PLUGIN).map(|_| ignore))
}
