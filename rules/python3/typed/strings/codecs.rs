use std::sync::Arc;

use portwright_engine::language::python::types::{Codec, Kinds, argument, call_of, literal};
use portwright_engine::rule::example::Example;
use portwright_engine::{Edit, Meta, Node, Part, Rule, Safety};

use crate::python3::typed::rule::{Outcome, TypedRule, View, as_attribute, change};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("old-codecs", Safety::Review, "`encode` and `decode` only convert between text and bytes.")
        .corner("Bad hexadecimal raises `ValueError`, not `TypeError`, and `unicode_escape` leaves quotes alone and knows `\\u`.")
        .example(Example::rewrites("a = 'id ' + b'ab'.encode('hex')\n", "a = 'id ' + b'ab'.hex()\n"))
        .example(Example::rewrites("a = '6162'.decode('hex')\n", "a = bytes.fromhex('6162')\n"))
        .example(Example::rewrites("a = s.decode('base64')\n", "import base64\n\na = base64.b64decode(s)\n"))
        .example(Example::rewrites("a = s.encode('rot13')\n", "import codecs\n\na = codecs.encode(s, 'rot13')\n"))
        .example(Example::unchanged("a = s.encode('utf-8')\n"));
    TypedRule::on_names(meta, &["encode", "decode"], check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let (object, attribute) = as_attribute(name)?;
    let call = call_of(attribute).filter(|&call| Codec::of(call) != Codec::Charset)?;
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
