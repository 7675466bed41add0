//! `@Test`.

use std::sync::Arc;

use portwright_engine::{Change, Context, Edit, Meta, Node, Refusal, Rule, Safety};

use crate::junit5::model::names::{IGNORE, TEST};
use crate::junit5::model::{Runner, Source, TestClass, syntax};
use crate::junit5::source_rule::source_rule;
use crate::junit5::write::{self, Outcome};

pub fn rule() -> Arc<dyn Rule> {
    let message = "Jupiter has its own `@Test`, and an override of a test must repeat it.";
    let meta = Meta::new("junit5-test", Safety::Safe, message).examples(include_str!("test.examples.yml"));
    source_rule(meta, check)
}

fn check(source: Source, context: &mut Context) {
    for (annotation, method) in source.annotated(TEST) {
        let is_idle = source.class_holding(method).is_some_and(|class| class.runner() == Some(Runner::Enclosed));
        context.report(annotation, if is_idle { Ok(write::delete(annotation)) } else { rename(source, annotation) });
    }
    for class in source.classes().filter(|class| !class.is_junit3()) {
        for method in class.methods().filter(|method| source.annotation(*method, TEST).is_none()) {
            if let Some((_, overridden)) = class.inherited(method, TEST) {
                context.report(method, annotate_override(class, method, overridden));
            }
        }
    }
}

/// Other rules write what the elements meant.
fn rename(source: Source, annotation: Node) -> Outcome {
    let elements = annotation.field("arguments").map(|list| Edit::new(list.file(), list.range(), []));
    let renamed = write::rename_annotation(source, annotation, "org.junit.jupiter.api.Test")?;
    Ok(renamed.and(Change::from_iter(elements)).releasing_names_in(annotation))
}

/// JUnit 4 read the annotations of the overridden method, and called the override.
fn annotate_override<'a>(class: TestClass<'a>, method: Node<'a>, overridden: Node<'a>) -> Outcome {
    let (source, name) = (class.source, syntax::name(method));
    if source.annotation(overridden, TEST).is_some_and(|test| !syntax::arguments(test).is_empty()) {
        let reason = format!("`{name}` takes its `expected` or `timeout` from the method that it overrides");
        return Err(Refusal::new("inherited-expectation", reason));
    }
    let test = write::annotate(source, method, "@{{org.junit.jupiter.api.Test}}", &[])?;
    match (source.annotation(overridden, IGNORE), source.annotation(method, IGNORE)) {
        (Some(_), None) => Ok(test.and(write::annotate(source, method, "@{{org.junit.jupiter.api.Disabled}}", &[])?)),
        (None, Some(_)) => Err(Refusal::new(
            "idle-annotation",
            format!("JUnit 4 runs `{name}` despite its @Ignore, which needs @Test beside it; Jupiter would skip it"),
        )),
        _ => Ok(test),
    }
}
