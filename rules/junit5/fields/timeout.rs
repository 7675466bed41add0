//! The rule `Timeout`.

use std::sync::Arc;

use portwright_engine::{Context, Meta, Node, Rule, Safety};

use super::RuleField;
use crate::junit5::methods::constant;
use crate::junit5::model::names::{self, TIMEOUT};
use crate::junit5::model::{Source, syntax};
use crate::junit5::source_rule::source_rule;
use crate::junit5::write::{self, Outcome};

const UNITS: [&str; 7] = ["NANOSECONDS", "MICROSECONDS", "MILLISECONDS", "SECONDS", "MINUTES", "HOURS", "DAYS"];

pub fn rule() -> Arc<dyn Rule> {
    let message = "The rule `Timeout` becomes `@Timeout` on the class. A test stays on the thread of its fixtures.";
    let meta = Meta::new("junit5-timeout-rule", Safety::Review, message)
        .corner("The limit no longer counts the fixtures, and a test that ignores interrupts fails only when it ends.")
        .examples(include_str!("timeout.examples.yml"));
    source_rule(meta, |source: Source, context: &mut Context| {
        RuleField::rewrite_each(source, TIMEOUT, context, rewrite)
    })
}

fn rewrite(field: RuleField) -> Outcome {
    if field.is_for_class() {
        return Err(field.refusal("limits the whole class, and Jupiter can only limit each method"));
    }
    let limit = field.value.filter(|_| field.uses().is_empty()).and_then(|value| limit(field.class.source, value));
    let (amount, unit) = limit.ok_or_else(|| field.refusal("has no constant limit for an annotation to hold"))?;
    let deleted = write::delete_member(field.declaration);
    let elements = match unit {
        _ if amount == 0 => return Ok(deleted),
        "SECONDS" => amount.to_string(),
        "MILLISECONDS" if amount % 1000 == 0 => (amount / 1000).to_string(),
        _ => format!(
            "value = {amount}{}, unit = {{{{java.util.concurrent.TimeUnit}}}}.{unit}",
            if amount > i32::MAX.into() { "L" } else { "" }
        ),
    };
    let annotation = format!("@{{{{org.junit.jupiter.api.Timeout}}}}({elements})");
    Ok(deleted.and(write::annotate(field.class.source, field.class.node(), &annotation, &[])?))
}

fn limit(source: Source, value: Node) -> Option<(i64, &'static str)> {
    let is_new = value.kind() == "object_creation_expression" && value.child_of_kind("class_body").is_none();
    let (amount, unit) = match (syntax::name(value), &syntax::arguments(value)[..]) {
        ("seconds", &[amount]) => (amount, "SECONDS"),
        (name, &[amount]) if name == "millis" || is_new => (amount, "MILLISECONDS"),
        (_, &[amount, unit]) if is_new => {
            (amount, UNITS.into_iter().find(|known| *known == names::simple(unit.text()))?)
        }
        _ => return None,
    };
    Some((constant(source, amount).filter(|amount| *amount >= 0)?, unit))
}
