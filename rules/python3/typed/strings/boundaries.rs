use std::sync::Arc;

use portwright_engine::language::python::types::{
    Codec, Kinds, Step, argument, call_on, call_taking, keyword, last_name, literal, mode_of, positional, replaced_file,
};
use portwright_engine::{Change, Edit, Meta, Node, Refusal, Rule, Safety};

use super::codecs::{Charset, catches_unicode_errors, charset};
use super::conversions::{
    convert_if_needed, decoding, encode, encoding_each, encoding_if_text, respells, without_call,
};
use crate::python3::literal::Literal;
use crate::python3::syntax::ascii_bytes;
use crate::python3::typed::classes::is_merged;
use crate::python3::typed::rule::{
    Outcome, View, appended, around, change, is_simple, leftover, on_steps, quoted, suffixed,
};
use crate::python3::writing::{prepend, rename};

pub(super) fn rule() -> Arc<dyn Rule> {
    let message =
        "`str` is text. Strings that meet binary data become `bytes`, and are encoded or decoded where they are both.";
    let meta = Meta::new("bytes-and-text", Safety::Review, message)
        .corner("Text is encoded and decoded as UTF-8, and a function that works on binary data gives bytes. A file that keeps its line ends does so on Windows too.").examples(include_str!("boundaries.examples.yml"));
    on_steps(meta, check)
}

fn check<'p>(node: Node<'p>, step: Step, view: View<'_, 'p>) -> Outcome {
    let is_old_codec = matches!(last_name(node), "encode" | "decode") && Codec::of(node) != Codec::Charset;
    match step {
        Step::TakenApart | Step::Keep => None,
        _ if is_merged(node, view) => None,
        Step::MakeBytes | Step::MakeText if is_old_codec => None,
        Step::MakeBytes => make_bytes(node, view),
        Step::MakeText if is_compressed(node, view) => Some(as_text_file(node, view)),
        Step::MakeText => make_text(node, view),
        Step::Decode => change(suffixed(node, decoding(node))),
        Step::DecodeIfBytes => convert_if_needed(node, "bytes", decoding(node), view),
        Step::KeepLineEnds if last_name(node) == "popen" => {
            leftover("line-ends", "`os.popen` now turns `\\r\\n` into `\\n`; read the bytes with `subprocess`")
        }
        Step::KeepLineEnds if last_name(node) == "open" && stubs_open(view) => {
            leftover("line-ends", "this now reads `\\r\\n` as `\\n`; if that matters, pass `newline=\"\\n\"`")
        }
        Step::KeepLineEnds => change(appended(node, "newline=\"\\n\"")?),
        Step::Recoded => {
            let codec = argument(node, 0, "encoding")
                .filter(|&codec| charset(codec, view) == Charset::Other && !respells(Some(codec)))?;
            leftover(
                "bytes-as-text",
                format!(
                    "this is used as text, so it is no longer written in {}; give that encoding to the file",
                    quoted(codec)
                ),
            )
        }
        Step::Recounted => leftover(
            "bytes-as-text",
            format!(
                "{} is used as text, and may be measured or cut; that now counts characters, not bytes",
                quoted(node)
            ),
        ),
        Step::Respelled => leftover(
            "bytes-as-text",
            format!(
                "{} was bytes and is text now, and may be measured or compared with `unicode`, which differs",
                quoted(node)
            ),
        ),
        Step::Escapes => leftover(
            "bytes-unfollowed",
            format!(
                "{} holds bytes, and what is done with them from here is not known; decode them if text is expected",
                quoted(node)
            ),
        ),
        Step::EncodeIfText | Step::EncodeOnEntry | Step::EncodeEach if hides_types(node, view) => {
            leftover("name-clash", "this must be bytes, and `str` or `bytes` means something else here")
        }
        Step::Encode => encode(node, false, view),
        Step::EncodeIfText => encode(node, true, view),
        Step::EncodeEach => change(rename(node, format!("[{}]", encoding_each(node)))),
        Step::EncodeOnEntry => {
            let (name, body) = (node.text(), node.ancestor(&["function_definition"])?.field("body")?);
            let statement = match node.parent()?.kind() {
                "list_splat_pattern" => format!("{name} = tuple({})", encoding_each(node)),
                _ => format!("{name} = {}", encoding_if_text(name)),
            };
            let is_there = body
                .named_children()
                .take(8)
                .any(|each| each.text().starts_with(&format!("{name} = ")) && each.text().contains(".encode() if"));
            change(prepend(body, &statement).filter(|_| !is_there)?)
        }
        Step::Undecided => {
            let Some(user) = call_on(node).or_else(|| call_taking(node)).map(last_name) else {
                let reason =
                    format!("{} meets bytes, and it is not known what it is; encode it if it is text", quoted(node));
                return view.undecided(&[node], "bytes-or-text", reason);
            };
            let what = if matches!(user, "decode" | "unicode") {
                "drop the decoding if it is text"
            } else {
                "encode it if it is text"
            };
            view.undecided(
                &[node],
                "bytes-or-text",
                format!("`{user}` needs bytes, and it is not known what {} is; {what}", quoted(node)),
            )
        }
        Step::UsedAsText => leftover(
            "bytes-as-text",
            format!("{} holds bytes, and is used as text; decode it, with the right encoding", quoted(node)),
        ),
        Step::ReturnsBytes => leftover(
            "bytes-and-text",
            "the function now returns bytes also when it is given text; decode this if its callers want text",
        ),
        Step::Mixed => leftover(
            "bytes-and-text",
            format!("both bytes and text can reach {} or what it meets; decide on one", quoted(node)),
        ),
    }
}

fn hides_types(site: Node, view: View) -> bool {
    let scope = view.resolver.scopes(site).map(|scopes| scopes.scope_at(site));
    let needed = if call_on(site).is_some() || call_taking(site).is_some_and(|call| last_name(call) == "unicode") {
        "bytes"
    } else {
        "str"
    };
    scope.is_some_and(|scope| scope.lookup(needed).is_some())
}

fn make_bytes<'p>(node: Node<'p>, view: View<'_, 'p>) -> Outcome {
    if literal::is_literal(node) {
        let file = view.context.project().file(node.file());
        let pieces = literal::pieces(node).filter_map(Literal::of).filter(|piece| !piece.has('b'));
        return change(pieces.fold(Change::default(), |change, piece| {
            let escapes = ascii_bytes(piece, file);
            // That writes the prefix of a raw literal itself.
            let prefix = (escapes.is_none() || !piece.has('r')).then(|| around(piece.node, ["b".into()], ""));
            change.and(escapes.unwrap_or_default()).and(Change::from_iter(prefix))
        }));
    }
    if node.kind() == "attribute" {
        return change(suffixed(node, ".buffer"));
    }
    let (function, first) = (node.field("function")?, positional(node).next());
    match last_name(node) {
        "chr" => Some(view.symbol(node, "builtins.bytes").map(|bytes| {
            Change::from_iter([rename(function, bytes), around(first.unwrap_or(node), ["[".into()], "]")])
        })),
        "str" => Some(view.symbol(node, "builtins.bytes").map(|bytes| rename(function, bytes).into())),
        "open" | "file" | "fdopen" | "TemporaryFile" | "NamedTemporaryFile" | "SpooledTemporaryFile" => {
            match mode_of(node) {
                None => {
                    change(appended(node, if keyword(node, "buffering").is_some() { "mode=\"rb\"" } else { "\"rb\"" })?)
                }
                Some(mode) => match Literal::of(mode) {
                    Some(mode) => change(with_mode(mode, &format!("{}b", super::file_modes::without_flags(mode.body)))),
                    None => {
                        leftover("bytes-or-text", format!("this file holds bytes; see that {} has a `b`", quoted(mode)))
                    }
                },
            }
        }
        "popen" => leftover("bytes-or-text", "`os.popen` gives text, and bytes are needed; use `subprocess`"),
        _ => None,
    }
}

fn with_mode(mode: Literal, new: &str) -> Edit {
    Edit::text(mode.node.file(), mode.place(0..mode.body.len()), new)
}

fn is_compressed(call: Node, view: View) -> bool {
    let name = call.field("function").and_then(|function| view.resolver.full_name(function));
    name.is_some_and(|name| name.starts_with("gzip.") || name.starts_with("bz2."))
}

fn as_text_file<'p>(call: Node<'p>, view: View<'_, 'p>) -> Result<Change, Refusal> {
    let wrapper = [view.symbol(call, "io.TextIOWrapper")?, "(".into()];
    let wrapped = Change::from(around(call, wrapper, format!(", {})", kept_line_ends(call))));
    let Some(file) = replaced_file(call).filter(|&file| view.types.of_content(file).may_be(Kinds::NATIVE)) else {
        return Ok(wrapped);
    };
    // A text file that is let go closes its buffer, unless that is detached.
    let name = file.text();
    let parts = [
        format!("{name}.detach() if isinstance({name}, ").into(),
        view.symbol(file, "io.TextIOWrapper")?,
        format!(") else {name}").into(),
    ];
    Ok(wrapped.and(Edit::new(file.file(), file.range(), parts)))
}

fn make_text<'p>(call: Node<'p>, view: View<'_, 'p>) -> Outcome {
    match last_name(call) {
        "encode" => {
            let codec = argument(call, 0, "encoding");
            // All but UTF-8 can fail or replace characters, so the text goes there and back.
            match codec.map(|codec| (codec, charset(codec, view))) {
                Some((_, Charset::Utf8)) => change(without_call(call)?),
                None if !catches_unicode_errors(call) => change(without_call(call)?),
                Some((codec, Charset::Other)) if !respells(Some(codec)) => match is_simple(codec) {
                    true => change(suffixed(call, &format!(".decode({})", codec.text()))),
                    false => None,
                },
                _ => change(suffixed(call, ".decode()")),
            }
        }
        name @ ("open" | "file" | "fdopen" | "TemporaryFile" | "NamedTemporaryFile" | "SpooledTemporaryFile") => {
            let Some(mode) = mode_of(call).and_then(Literal::of) else {
                return change(appended(call, &format!("mode=\"w+\", {}", kept_line_ends(call)))?);
            };
            let text_mode = with_mode(mode, &super::file_modes::without_flags(&mode.body.replace('b', "")));
            let is_unbuffered = name != "fdopen" && positional(call).nth(2).is_some_and(|size| size.text() == "0");
            match is_unbuffered {
                true => leftover("bytes-as-text", "this unbuffered file is used for text, which must be buffered"),
                false => change(Change::from_iter([text_mode, appended(call, kept_line_ends(call))?])),
            }
        }
        // These take ASCII as bytes too.
        _ if call_taking(call)
            .is_some_and(|outer| matches!(last_name(outer), "int" | "long" | "len" | "unhexlify" | "b64decode")) =>
        {
            None
        }
        _ => change(suffixed(call, ".decode()")),
    }
}

/// Neither translates line ends. The first is what `csv` asks for, and also ends a line at a lone `\r`.
fn kept_line_ends(call: Node) -> &'static str {
    if call.tree().text().contains("csv") { "newline=\"\"" } else { "newline=\"\\n\"" }
}

/// Whether the project's tests put a stand-in for `open` in its place, which may not take another argument.
fn stubs_open(view: View) -> bool {
    struct Stubs(bool);
    let project = view.context.project().input();
    let stubs = |text: &str| [".open = ", ".open'", ".open\"", "mock_open"].iter().any(|words| text.contains(words));
    let tests = || project.files().filter(|file| file.name().ends_with(".py") && file.path().contains("test"));
    project.memo(|| Stubs(tests().any(|file| file.text().is_ok_and(|text| stubs(text))))).0
}
