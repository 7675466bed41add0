//! The tolerance of a comparison. JUnit 4 takes a negative one for none, and Jupiter fails on it.

use portwright_engine::{Change, Edit, Node};

use crate::junit5::model::{Source, syntax};
use crate::junit5::write::{self, Outcome};

/// How many variables are followed to their values.
const MAX_DEPTH: usize = 4;

pub fn keep_from_negative(source: Source, delta: Node) -> Outcome {
    if !may_be_negative(source, delta, 0) {
        return Ok(Change::default());
    }
    let mut parts = write::code(source, delta, "{{java.lang.Math}}.max(0, ", &[])?;
    parts.extend([delta.into(), ")".into()]);
    Ok(Edit::new(delta.file(), delta.range(), parts).enclosing().into())
}

fn may_be_negative(source: Source, value: Node, depth: usize) -> bool {
    let part = |name: &str| value.field(name).is_none_or(|part| may_be_negative(source, part, depth));
    match value.kind() {
        kind if kind.ends_with("_literal") => false,
        "parenthesized_expression" => value.named_children().any(|inner| may_be_negative(source, inner, depth)),
        "cast_expression" => part("value"),
        "binary_expression" => {
            value.field("operator").is_none_or(|it| !matches!(it.kind(), "+" | "*" | "/"))
                || part("left")
                || part("right")
        }
        "method_invocation" => match syntax::name(value) {
            "abs" | "ulp" | "sqrt" | "exp" => false,
            "pow" => syntax::arguments(value).first().is_none_or(|base| may_be_negative(source, *base, depth)),
            _ => true,
        },
        "identifier" | "field_access" if depth < MAX_DEPTH => match only_value(source, value) {
            Some(given) => may_be_negative(source, given, depth + 1),
            // Such as `Double.MIN_VALUE`: a constant that serves as a tolerance was not chosen negative.
            None => value.field("field").unwrap_or(value).text().contains(char::is_lowercase),
        },
        _ => true,
    }
}

/// What the variable is declared with, if its file never assigns it anything else.
fn only_value<'a>(source: Source<'a>, variable: Node) -> Option<Node<'a>> {
    let definition = source.java().meaning(variable).ok()?.definition()?.clone();
    let tree = source.project.file(definition.file).tree().ok()?;
    let name = tree.covering(definition.name);
    let declarator = name.parent()?;
    let declaration = declarator.parent()?;
    let is_it = |target: Node| target.field("field").unwrap_or(target).text() == name.text();
    let is_assigned =
        || declaration.parent().is_some_and(|it| it.descendants().filter_map(syntax::assigned).any(is_it));
    declarator.field("value").filter(|_| syntax::is(declaration, "final") || !is_assigned())
}
