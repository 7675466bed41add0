//! `@RunWith`.

mod enclosed;
mod mockito;
mod parameterized;
mod spring;
mod suite;

use std::sync::Arc;

use portwright_engine::{Context, Meta, Node, Rule, Safety};

use super::model::{Runner, Source, TestClass, syntax};
use super::source_rule::source_rule;
use super::write;

pub fn rules() -> Vec<Arc<dyn Rule>> {
    vec![rule(), parameterized::rule(), enclosed::rule(), suite::rule(), mockito::rule(), spring::rule()]
}

/// The classes of `source` that name `runner` themselves, each with its `@RunWith`.
fn run_with(source: Source<'_>, runner: Runner) -> impl Iterator<Item = (TestClass<'_>, Node<'_>)> {
    source.classes().filter_map(move |class| Some((class, class.own_runner().filter(|(_, own)| *own == runner)?.0)))
}

fn rule() -> Arc<dyn Rule> {
    let message =
        "JUnit 4's default runner needs no counterpart. A runner that has none keeps its class hierarchy on JUnit 4.";
    let meta = Meta::new("junit5-runner", Safety::Safe, message).examples(include_str!("runners.examples.yml"));
    source_rule(meta, check)
}

fn check(source: Source, context: &mut Context) {
    for class in source.classes() {
        let Some((annotation, runner)) = class.own_runner() else { continue };
        let named =
            syntax::element(annotation, "value").and_then(|literal| literal.named_child(0)).map_or("", Node::text);
        let inherited =
            class.parent().and_then(TestClass::runner).filter(|above| ![runner, Runner::Plain].contains(above));
        match runner {
            Runner::Other => context.leftover(
                annotation,
                "unknown-runner",
                format!("Jupiter has no counterpart of the runner {named}"),
            ),
            _ if inherited.is_some() => context.leftover(
                annotation,
                "runner-replaced",
                format!("{named} replaces the runner of a superclass, and Jupiter would apply the extensions of both"),
            ),
            Runner::Plain => context.rewrite(annotation, write::delete(annotation)),
            _ => {}
        }
    }
}
