//! `@Test(timeout = …)`.

use std::sync::Arc;

use portwright_engine::{Context, Meta, Node, Rule, Safety};

use crate::junit5::model::names::TEST;
use crate::junit5::model::{Source, syntax};
use crate::junit5::source_rule::source_rule;
use crate::junit5::write;

const TIMEOUT: &str = "@{{org.junit.jupiter.api.Timeout}}(value = $0, unit = \
    {{java.util.concurrent.TimeUnit}}.MILLISECONDS, \
    threadMode = {{org.junit.jupiter.api.Timeout}}.ThreadMode.SEPARATE_THREAD)";

/// Constants can refer to each other in a circle, in code that does not compile.
const DEEPEST_CONSTANT: usize = 16;

pub fn rule() -> Arc<dyn Rule> {
    let message =
        "`timeout` becomes `@Timeout`, still in milliseconds and on a thread of its own. A timeout of 0 was none.";
    let meta = Meta::new("junit5-timeout", Safety::Safe, message).examples(include_str!("timeout.examples.yml"));
    source_rule(meta, check)
}

fn check(source: Source, context: &mut Context) {
    for (annotation, method) in source.annotated(TEST) {
        let Some(limit) = syntax::element(annotation, "timeout") else { continue };
        match constant(source, limit) {
            Some(1..) => context.report(limit, write::annotate(source, method, TIMEOUT, &[limit.text()])),
            Some(_) => {}
            None => context.leftover(
                limit,
                "unknown-timeout",
                format!("`{}` may be 0, which JUnit 4 takes for no timeout and Jupiter refuses", limit.text()),
            ),
        }
    }
}

/// The value of a whole-number constant expression.
pub fn constant(source: Source, expression: Node) -> Option<i64> {
    evaluate(source, expression, DEEPEST_CONSTANT)
}

fn evaluate(source: Source, expression: Node, depth: usize) -> Option<i64> {
    let part = |node: Option<Node>| evaluate(source, node?, depth.checked_sub(1)?);
    match expression.kind() {
        "parenthesized_expression" => part(expression.named_child(0)),
        "binary_expression" => {
            let (left, right) = (part(expression.field("left"))?, part(expression.field("right"))?);
            match expression.field("operator")?.kind() {
                "*" => left.checked_mul(right),
                "/" => left.checked_div(right),
                "+" => left.checked_add(right),
                "-" => left.checked_sub(right),
                _ => None,
            }
        }
        "identifier" | "field_access" => {
            let field = source.java().target(expression).ok()?;
            let definition = field.definition().filter(|_| field.is_static() && field.modifiers().is_final())?;
            let name = source.project.file(definition.file).tree().ok()?.covering(definition.name.clone());
            part(name.parent()?.field("value"))
        }
        _ => syntax::integer(expression),
    }
}
