//! `@Test(expected = …)`.

use std::sync::Arc;

use portwright_engine::{Context, Meta, Node, Refusal, Rule, Safety};

use crate::junit5::model::names::{ASSUME, TEST};
use crate::junit5::model::{Runner, Source, TestClass, syntax};
use crate::junit5::source_rule::source_rule;
use crate::junit5::types;
use crate::junit5::write::{Expectation, Outcome};

pub fn rule() -> Arc<dyn Rule> {
    let message =
        "`expected` becomes `assertThrows` round the whole body, since any statement may be the one that throws.";
    let meta = Meta::new("junit5-expected", Safety::Safe, message).examples(include_str!("expected.examples.yml"));
    source_rule(meta, check)
}

fn check(source: Source, context: &mut Context) {
    for (annotation, method) in source.annotated(TEST) {
        let is_none =
            |value: &Node| value.named_child(0).and_then(|it| source.old_type(it)) == Some("org.junit.Test.None");
        if let Some(expected) = syntax::element(annotation, "expected").filter(|value| !is_none(value))
            && let Some(class) = source.class_holding(method).filter(|class| class.runner() != Some(Runner::Enclosed))
            && let Some(body) = method.field("body")
        {
            context.report(expected, wrap(class, method, body, expected));
        }
    }
}

fn wrap(class: TestClass, method: Node, body: Node, expected: Node) -> Outcome {
    let (source, name) = (class.source, syntax::name(method));
    if class.calls(method) {
        let reason = format!("other code calls `{name}`, and would no longer see the exception that it expects");
        return Err(Refusal::new("test-is-called", reason));
    }
    // Inside `assertThrows` a failed assumption would be the wrong exception, and fail the test.
    let assumptions: Vec<_> =
        source.old_calls().filter(|(_, owner)| **owner == Ok(ASSUME)).map(|(call, _)| call).collect();
    let statements = syntax::statements(method);
    let is_assumption = |statement: &&Node| statement.named_child(0).is_some_and(|call| assumptions.contains(&call));
    let covered = &statements[statements.iter().take_while(is_assumption).count()..];
    if covered.iter().any(|statement| assumptions.iter().any(|call| statement.contains(*call))) {
        let reason = format!("`{name}` makes an assumption in the middle of the code that must throw");
        return Err(Refusal::new("assumption-in-expected", reason));
    }
    Expectation { class: types::class_literal(source, expected)?, ..Expectation::default() }.wrap(source, body, covered)
}
