//! The code that crosses between bytes and text at one expression.

use portwright_engine::language::python::types::{
    Codec, argument, call_on, call_taking, is_in_message, last_name, receiver,
};
use portwright_engine::{Change, Edit, Node};

use super::codecs::{Charset, catches_unicode_errors, charset};
use crate::python3::doctests::OfExamples;
use crate::python3::typed::helper;
use crate::python3::typed::rule::{Outcome, View, around, change, conditional, is_simple, leftover, quoted, suffixed};
use crate::python3::writing::fresh_name;

pub(super) fn encoding_if_text(name: &str) -> String {
    format!("{name}.encode() if isinstance({name}, str) else {name}")
}

pub(super) fn encoding_each(container: Node) -> String {
    let item = fresh_name(container, "part");
    format!("{} for {item} in {}", encoding_if_text(&item), container.text())
}

/// A message must not fail for the bytes that it shows.
pub(super) fn decoding(node: Node) -> &'static str {
    if is_in_message(node) { ".decode(errors=\"backslashreplace\")" } else { ".decode()" }
}

/// Calls `method` on a value if it is of `class`.
pub(super) fn convert_if_needed<'p>(node: Node<'p>, class: &str, method: &str, view: View<'_, 'p>) -> Outcome {
    let name = node.text();
    if view.resolver.scopes(node)?.scope_at(node).lookup(class).is_some() {
        return leftover("name-clash", format!("this needs a test for `{class}`, which means something else here"));
    }
    if matches!(node.kind(), "identifier" | "attribute") && is_simple(node) {
        return change(conditional(node, format!("{method} if isinstance({name}, {class}) else {name}")));
    }
    let function = match class {
        "str" => "_to_bytes",
        _ if is_in_message(node) => "_to_message",
        _ => "_to_text",
    };
    let source = format!("def {function}(value):\n    return value{method} if isinstance(value, {class}) else value");
    let is_defined = node.tree().text().contains(source.lines().last()?.trim_start());
    let is_taken = view.resolver.scopes(node)?.scope_at(node).lookup(function).is_some();
    if view.context.project().supplied::<OfExamples>().is_some() || (is_taken && !is_defined) {
        return leftover(
            "bytes-or-text",
            format!("{} may be bytes or text; call `{method}` if it is `{class}`", quoted(node)),
        );
    }
    let definition = (!is_taken).then(|| helper::define_first(node, &source));
    change(Change::from_iter([around(node, [format!("{function}(").into()], ")")].into_iter().chain(definition)))
}

pub(super) fn encode<'p>(node: Node<'p>, is_mixed: bool, view: View<'_, 'p>) -> Outcome {
    let name = node.text();
    // Decoding as ASCII checks the text, or drops what is not, so the text must go through it.
    let only_converts = |call: Node<'p>, position: usize| {
        let codec = argument(call, position, "encoding");
        let is_ascii = codec.is_none_or(|codec| charset(codec, view) == Charset::Ascii);
        let is_checked = argument(call, position + 1, "errors").is_some() || catches_unicode_errors(call);
        !(respells(codec) || (is_ascii && is_checked)) && (!is_mixed || is_simple(node))
    };
    let method = call_on(node)
        .filter(|&call| last_name(call) == "decode" && Codec::of(call) == Codec::Charset && only_converts(call, 0));
    let function = call_taking(node).filter(|&call| last_name(call) == "unicode" && only_converts(call, 1));
    match (method, function, is_mixed) {
        (Some(call), _, true) | (_, Some(call), true) => {
            change(conditional(call, format!(" if isinstance({name}, bytes) else {name}")))
        }
        (Some(call), _, false) => change(without_call(call)?),
        (_, Some(call), false) => change(Edit::new(node.file(), node.end()..call.end() - 1, [])),
        (None, None, true) => Some(convert_if_needed(node, "str", ".encode()", view)?.map(|it| with_lengths(it, node))),
        (None, None, false) => change(with_lengths(suffixed(node, ".encode()").into(), node)),
    }
}

/// Adds to the encoding of `node` that its function measures the bytes too, as a header before them must.
pub(in crate::python3) fn with_lengths(encoding: Change, node: Node) -> Change {
    let (name, is_name) = (node.text(), matches!(node.kind(), "identifier" | "attribute") && is_simple(node));
    let function =
        node.ancestor(&["function_definition"]).filter(|it| is_name && it.text().contains(&format!("len({name})")));
    let uses = function.into_iter().flat_map(Node::descendants).filter(|it| it.kind() == node.kind());
    let uses: Vec<_> = uses.filter(|it| it.text() == name).collect();
    // A length may then be a place in the text.
    let is_cut =
        uses.iter().any(|it| it.field_name() == "value" && it.parent().is_some_and(|it| it.kind() == "subscript"));
    let is_size = |length: Node| match length.parent().map_or("", Node::kind) {
        "argument_list" => call_taking(length).is_some_and(|it| !last_name(it).ends_with("range")),
        "binary_operator"
        | "assignment"
        | "augmented_assignment"
        | "tuple"
        | "expression_list"
        | "pair"
        | "return_statement" => !is_cut,
        _ => false,
    };
    let measured = uses.iter().filter(|it| call_taking(**it).is_some_and(|it| last_name(it) == "len" && is_size(it)));
    measured.fold(encoding, |all, it| all.and(Edit::text(it.file(), it.range(), encoding_if_text(name))))
}

/// Replaces a method's call with its receiver.
pub(super) fn without_call(call: Node) -> Option<Edit> {
    Some(Edit::new(call.file(), call.range(), [receiver(call)?.into()]).enclosing().keeping_shape())
}

/// Whether a codec spells text in other characters, so that it does more than cross between bytes and text.
pub(super) fn respells(codec: Option<Node>) -> bool {
    codec.is_some_and(|codec| {
        ["escape", "idna", "punycode", "utf-7", "utf7"]
            .iter()
            .any(|name| codec.text().to_ascii_lowercase().contains(name))
    })
}
