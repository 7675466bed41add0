//! When `java.util.Base64` provably gives what the classes of `sun.misc` gave.

use std::iter::successors;
use std::sync::LazyLock;

use portwright_engine::language::java::Resolver;
use portwright_engine::{Answer, Node};
use regex::Regex;

use crate::java17::common::syntax::{self, arguments, string_content};
use crate::java17::common::variables;

/// The old encoder ends a line after this many bytes.
const BYTES_PER_LINE: usize = 57;

/// Digests whose result is shorter than a line, in capitals and without the dash.
const SHORT_DIGESTS: [&str; 7] = ["MD2", "MD5", "SHA", "SHA1", "SHA224", "SHA256", "SHA384"];

/// The argument of a call that takes just a `byte[]`.
pub fn sole_bytes<'t>(java: Resolver, call: Node<'t>) -> Option<Node<'t>> {
    let [data] = arguments(call)[..] else { return None };
    java.type_of(data).is_ok_and(|found| found.is("byte[]")).then_some(data)
}

/// Whether a call on the encoder writes no line break, or the calls on its result remove them all.
pub fn leaves_no_line_break(java: Resolver, call: Node) -> bool {
    let Some(data) = sole_bytes(java, call) else { return false };
    let is_one_line = || variables::values(java, data).into_iter().all(|value| is_short(java, value).unwrap_or(false));
    match syntax::name(call) {
        "encode" => is_stripped(call) || is_one_line(),
        "encodeBuffer" => is_stripped(call),
        _ => false,
    }
}

fn is_short(java: Resolver, bytes: Node) -> Option<bool> {
    if bytes.kind() == "array_creation_expression" {
        let size = bytes.child_of_kind("dimensions_expr")?.named_child(0)?;
        return Some(syntax::integer(variables::value(java, size))? < BYTES_PER_LINE);
    }
    let receivers = variables::values(java, bytes.field("object")?);
    let made_by = |factory: &str, prefix: &str| {
        receivers.iter().all(|&receiver| {
            let algorithm = arguments(receiver).first().and_then(|name| string_content(variables::value(java, *name)));
            let algorithm = algorithm.unwrap_or("").to_uppercase().replace('-', "");
            algorithm.strip_prefix(prefix).is_some_and(|digest| SHORT_DIGESTS.contains(&digest))
                && java.resolves(receiver, factory) == Answer::Yes
        })
    };
    Some(match syntax::name(bytes) {
        "digest" => made_by("java.security.MessageDigest.getInstance", ""),
        "doFinal" => made_by("javax.crypto.Mac.getInstance", "HMAC"),
        "getBytes" => {
            let is_narrow = arguments(bytes).first().is_none_or(|charset| {
                let name = charset.text().to_uppercase().replace(['-', '_'], "");
                ["UTF8", "ASCII", "ISO88591"].iter().any(|narrow| name.trim_end_matches('"').ends_with(narrow))
            });
            let is_brief = |text: &str| text.is_ascii() && text.len() < BYTES_PER_LINE;
            is_narrow && receivers.iter().all(|text| string_content(*text).is_some_and(is_brief))
        }
        _ => false,
    })
}

/// Tries the `replace…(…, "")` calls that follow `call` on both kinds of line break.
fn is_stripped(call: Node) -> bool {
    let removals = successors(syntax::call_on(call), |call| syntax::call_on(*call)).map_while(removal);
    let sample = removals.fold("A\nB\r\nC".to_owned(), |text, pattern| pattern.replace_all(&text, "").into_owned());
    sample == "ABC"
}

/// What a call removes, if that can only be white space.
fn removal(call: Node) -> Option<Regex> {
    static BLANKS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^(?:\\[rnts]|[\r\n\t \[\]|()+*?])+$").expect("the pattern is fixed"));
    let [pattern, replacement] = arguments(call)[..] else { return None };
    let written = string_content(pattern).filter(|_| string_content(replacement) == Some(""))?;
    let parts = written.split(r"\\").map(|part| part.replace(r"\r", "\r").replace(r"\n", "\n").replace(r"\t", "\t"));
    let value = parts.collect::<Vec<_>>().join(r"\");
    match syntax::name(call) {
        "replace" if value.trim().is_empty() => Regex::new(&regex::escape(&value)).ok(),
        "replaceAll" if BLANKS.is_match(&value) => Regex::new(&value).ok(),
        _ => None,
    }
}

/// Whether a call on the decoder reads a constant that is valid Base64, and no `catch` needs its `IOException`.
pub fn decodes_well_formed_text(java: Resolver, call: Node) -> bool {
    static WELL_FORMED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new("^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$").expect("the pattern is fixed")
    });
    let [text] = arguments(call)[..] else { return false };
    let is_valid = |value: Node| string_content(value).is_some_and(|text| WELL_FORMED.is_match(text));
    let clauses = call.ancestors().flat_map(Node::children).filter(|clause| clause.kind() == "catch_clause");
    let caught =
        clauses.filter_map(|clause| clause.child_of_kind("catch_formal_parameter")?.child_of_kind("catch_type"));
    let needs_io =
        |caught: Node| java.type_of(caught).map_or(true, |it| java.is_a(&it, "java.io.IOException") != Answer::No);
    syntax::name(call) == "decodeBuffer"
        && variables::values(java, text).into_iter().all(is_valid)
        && !caught.flat_map(Node::named_children).any(needs_io)
}
