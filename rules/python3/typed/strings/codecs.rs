use std::sync::Arc;

use portwright_engine::language::python::Target;
use portwright_engine::language::python::types::{Codec, Kinds, argument, call_of, literal};
use portwright_engine::{Edit, Meta, Node, Part, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, appended, as_attribute, change, on_names};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("old-codecs", Safety::Review, "`encode` and `decode` only convert between text and bytes.")
        .corner("Bad hexadecimal raises `ValueError`, not `TypeError`, and `unicode_escape` leaves quotes alone and knows `\\u`.").examples(include_str!("codecs.examples.yml"));
    on_names(meta, &["encode", "decode"], check)
}

#[derive(PartialEq, Eq)]
pub(in crate::python3::typed) enum Charset {
    Utf8,
    Ascii,
    Other,
}

/// The charset that an argument names, itself or through a variable.
pub(in crate::python3::typed) fn charset<'p>(codec: Node<'p>, view: View<'_, 'p>) -> Charset {
    let value = match view.resolver.targets(codec)[..] {
        [Target::Binding(only)] => only.value().unwrap_or(codec),
        _ => codec,
    };
    let name = literal::content(value).unwrap_or("");
    match name.to_ascii_lowercase().replace(['-', '_'], "").as_str() {
        "utf8" => Charset::Utf8,
        "ascii" | "usascii" => Charset::Ascii,
        _ => Charset::Other,
    }
}

/// Whether a `try` round a node expects a conversion to fail.
pub(super) fn catches_unicode_errors(node: Node) -> bool {
    let outer = node.ancestors().take_while(|outer| outer.kind() != "function_definition");
    let guards = outer.filter(|outer| outer.field_name() == "body").filter_map(Node::parent);
    let mut handlers = guards.filter(|guard| guard.kind() == "try_statement").flat_map(|guard| {
        let is_short = guard.field("body").is_some_and(|body| body.named_child(2).is_none());
        guard.named_children().filter(|clause| clause.kind() == "except_clause").map(move |clause| (clause, is_short))
    });
    handlers.any(|(clause, is_short)| {
        let caught = clause.named_child(0).filter(|caught| caught.kind() != "block").map_or("Exception", Node::text);
        caught.contains("Unicode") || (is_short && (caught.contains("ValueError") || caught.starts_with("Exception")))
    })
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let (object, attribute) = as_attribute(name)?;
    let call = call_of(attribute)?;
    // The default was ASCII, and is UTF-8.
    if call.field("arguments")?.named_child(0).is_none() && catches_unicode_errors(call) {
        let is_string = view.types.of(object).may_be(Kinds::STRINGS)
            || call.ancestor(&["try_statement"])?.text().contains("Unicode");
        return change(appended(call, "\"ascii\"").filter(|_| is_string)?);
    }
    let call = Some(call).filter(|&call| Codec::of(call) != Codec::Charset)?;
    let codec = argument(call, 0, "encoding")?;
    let source = Some(view.types.of(object)).filter(|source| !source.is(Kinds::OBJECT))?;
    let gives_text = !view.types.of(call).may_be(Kinds::BYTES);
    let is_zlib = literal::content(codec).is_some_and(|name| name.starts_with('z'));
    let rewritten = |before: Vec<Part>, after: &str| {
        let parts = before.into_iter().chain([object.into(), after.into()]);
        Edit::new(call.file(), call.range(), parts).enclosing().keeping_shape()
    };
    let (function, after) = match (Codec::of(call), name.text()) {
        (Codec::Hex, "encode") if gives_text => return change(rewritten(Vec::new(), ".hex()")),
        (Codec::Hex, "decode") if source.is(Kinds::TEXT) => {
            return change(rewritten(vec!["bytes.fromhex(".into()], ")"));
        }
        (Codec::StringEscape, _) if source.may_be(Kinds::BYTES) => {
            ("codecs.escape_".to_owned() + name.text(), ")[0]".to_owned())
        }
        (Codec::StringEscape, "encode") => {
            return change(rewritten(Vec::new(), ".encode(\"unicode_escape\").decode()"));
        }
        (Codec::StringEscape, _) => {
            return change(rewritten(
                Vec::new(),
                ".encode(\"latin-1\", \"backslashreplace\").decode(\"unicode_escape\")",
            ));
        }
        (Codec::Hex, "encode") => ("binascii.hexlify".to_owned(), ")".to_owned()),
        (Codec::Hex, _) => ("binascii.unhexlify".to_owned(), ")".to_owned()),
        (Codec::Base64, "encode") => {
            ("base64.encodebytes".to_owned(), if gives_text { ").decode()" } else { ")" }.to_owned())
        }
        (Codec::Base64, _) => ("base64.b64decode".to_owned(), ")".to_owned()),
        (_, "encode") if is_zlib => ("zlib.compress".to_owned(), ")".to_owned()),
        _ if is_zlib => ("zlib.decompress".to_owned(), ")".to_owned()),
        (_, method) => (format!("codecs.{method}"), format!(", {})", codec.text())),
    };
    Some(view.symbol(call, &function).map(|function| rewritten(vec![function, "(".into()], &after).into()))
}
