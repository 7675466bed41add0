//! Spring Security's configuration. Each rule keeps which requests are allowed and denied, or leaves the code and says so.

pub(super) mod adapter;
pub(super) mod chain;
pub(super) mod matchers;

use portwright_engine::{Node, Refusal};

use super::code::{annotation, write};
use crate::java17::common::syntax;

const PACKAGE: &str = "org.springframework.security";

fn unsure(reason: impl Into<String>) -> Refusal {
    Refusal::new("security-configuration", reason)
}

/// The name of the type of a method's only parameter, and the parameter's own.
fn sole_parameter(method: Node<'_>) -> Option<(&str, &str)> {
    let mut all = method.field("parameters")?.named_children();
    let first = all.next().filter(|_| all.next().is_none())?;
    Some((syntax::last_name(first.field("type")?), syntax::name(first)))
}
