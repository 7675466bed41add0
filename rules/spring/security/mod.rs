//! Spring Security's configuration. Each rule keeps which requests are allowed and denied, or leaves the code and says so.

pub(super) mod adapter;
pub(super) mod chain;
pub(super) mod matchers;

use portwright_engine::{Context, Node, Part, Refusal};

use crate::java17::common::syntax;

const PACKAGE: &str = "org.springframework.security";

fn unsure(reason: impl Into<String>) -> Refusal {
    Refusal::new("security-configuration", reason)
}

/// `template` with each `{{full.name}}` as a symbol, and the line ends and indentation of `site`. A tab is one level.
fn write(context: &Context, site: Node, template: &str) -> Result<Vec<Part>, Refusal> {
    let text = site.tree().text();
    let line = [text.newline(site.start()), text.indentation(site.start())].concat();
    let laid_out = template.replace('\t', text.indent_unit()).replace('\n', &line);
    let laid_out = laid_out.replace(&line.repeat(2), &[text.newline(site.start()), &line].concat());
    let mut parts = Vec::new();
    for piece in laid_out.split("{{") {
        match piece.split_once("}}") {
            Some((name, rest)) => parts.extend([context.symbol(site, name)?, rest.into()]),
            None => parts.push(piece.into()),
        }
    }
    Ok(parts)
}

/// The name of the type of a method's only parameter, and the parameter's own.
fn sole_parameter(method: Node<'_>) -> Option<(&str, &str)> {
    let mut all = method.field("parameters")?.named_children();
    let first = all.next().filter(|_| all.next().is_none())?;
    Some((syntax::last_name(first.field("type")?), syntax::name(first)))
}

fn annotation<'t>(declaration: Node<'t>, name: &str) -> Option<Node<'t>> {
    let mut all = declaration.child_of_kind("modifiers")?.named_children();
    all.find(|it| it.field("name").is_some_and(|own| syntax::last_name(own) == name))
}
