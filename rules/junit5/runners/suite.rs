//! The runner `Suite`.

use std::sync::Arc;

use portwright_engine::{Context, Meta, Node, Refusal, Rule, Safety};

use super::run_with;
use crate::junit5::model::names::IGNORE;
use crate::junit5::model::{Runner, Source, TestClass};
use crate::junit5::source_rule::source_rule;
use crate::junit5::write::{self, Outcome};

pub fn rule() -> Arc<dyn Rule> {
    let message = "A suite becomes one of the JUnit Platform, which runs classes of Jupiter and of JUnit 4 alike.";
    let meta = Meta::new("junit5-suite", Safety::Review, message)
        .corner("Classes that stay on JUnit 4 run apart from those on Jupiter, so not in the order of the list.")
        .examples(include_str!("suite.examples.yml"));
    source_rule(meta, |source: Source, context: &mut Context| {
        run_with(source, Runner::Suite)
            .for_each(|(class, annotation)| context.report(annotation, rewrite(class, annotation)));
    })
}

fn rewrite(class: TestClass, runner: Node) -> Outcome {
    let (source, refuse) =
        (class.source, |why: &str| Refusal::new("suite", format!("the suite {} {why}", class.name())));
    let classes = source.annotation(class.node(), "org.junit.runners.Suite.SuiteClasses");
    let classes = classes.ok_or_else(|| refuse("lists no classes of its own"))?;
    if source.annotation(class.node(), IGNORE).is_some() {
        return Err(refuse("is ignored, which a suite of the JUnit Platform cannot be"));
    }
    if class.has_tests() || class.family().len() > 1 {
        return Err(refuse("has subclasses, or tests that never ran and that Jupiter would run"));
    }
    let suite = write::replace(source, runner, "@{{org.junit.platform.suite.api.Suite}}", &[])?;
    Ok(suite.and(write::rename_annotation(source, classes, "org.junit.platform.suite.api.SelectClasses")?))
}
