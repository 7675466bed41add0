use std::sync::Arc;

use portwright_engine::language::python::Target;
use portwright_engine::language::python::types::{Codec, last_name};
use portwright_engine::{Edit, Meta, Node, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, on_names};

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "Bad Base64 or hexadecimal raises `binascii.Error`, where it raised `TypeError`.";
    let meta =
        Meta::new("decoding-errors", Safety::Safe, message).examples(include_str!("decoding_errors.examples.yml"));
    on_names(meta, &["TypeError"], check)
}

fn decodes(call: Node) -> bool {
    match last_name(call) {
        "decode" => Codec::of(call) == Codec::Hex,
        name => ["b64decode", "b32decode", "b16decode", "unhexlify", "a2b_hex"].iter().any(|end| name.ends_with(end)),
    }
}

fn calls(node: Node) -> impl Iterator<Item = Node> {
    node.descendants().filter(|inner| inner.kind() == "call")
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let clause = name.ancestor(&["except_clause", "block"]).filter(|clause| clause.kind() == "except_clause")?;
    let is_caught = clause.field("value")?.descendants().any(|each| matches!(each.text(), "ValueError" | "Error"));
    let runs_decoder = |call: Node<'p>| {
        let targets = call.field("function").map(|function| view.resolver.targets(function)).unwrap_or_default();
        let is_decoder = |target: &Target| matches!(target, Target::Binding(own) if own.definition().is_some_and(|function| calls(function).any(decodes)));
        decodes(call) || targets.iter().any(is_decoder)
    };
    if is_caught || !calls(clause.parent()?.field("body")?).any(runs_decoder) {
        return None;
    }
    let (open, close) = if name.parent()?.kind() == "tuple" { ("", "") } else { ("(", ")") };
    Some(view.symbol(name, "binascii.Error").map(|error| {
        Edit::new(name.file(), name.range(), [format!("{open}TypeError, ").into(), error, close.into()])
            .keeping_shape()
            .into()
    }))
}
