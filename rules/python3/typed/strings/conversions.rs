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

pub(super) fn encoding_each(container: Node) -> String {
    let item = fresh_name(container, "part");
    format!("{item}.encode() if isinstance({item}, str) else {item} for {item} in {}", container.text())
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
    change(match (method, function, is_mixed) {
        (Some(call), _, true) | (_, Some(call), true) => {
            conditional(call, format!(" if isinstance({name}, bytes) else {name}"))
        }
        (Some(call), _, false) => without_call(call)?,
        (_, Some(call), false) => Edit::new(node.file(), node.end()..call.end() - 1, []),
        (None, None, true) => return convert_if_needed(node, "str", ".encode()", view),
        (None, None, false) => suffixed(node, ".encode()"),
    })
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
