use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::{Change, Context, Edit, File, Literals, Meta, Native, Node, Rule, Safety};

use crate::python3::dialect::has_future;
use crate::python3::literal::Literal;

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "There is no prefix `ur`, a `b` literal holds only ASCII, and it cannot be joined to one of text.";
    let meta =
        Meta::new("string-prefixes", Safety::Safe, message).examples(include_str!("string_prefixes.examples.yml"));
    let openings = ["r", "R", "b", "B"].into_iter().flat_map(|letter| [format!("{letter}'"), format!("{letter}\"")]);
    Native::on_nodes(meta, &[PYTHON], &["string", "concatenated_string"], Literals::any_text(openings), check)
        .only_in(File::is_old_dialect)
        .local()
        .shared()
}

fn check(node: Node, context: &mut Context) {
    let file = context.project().file(node.file());
    let change = match Literal::of(node) {
        None => joined(node, file),
        Some(literal) if literal.has('b') => ascii_bytes(literal, file),
        Some(literal) if literal.has('r') => raw_text(literal, file),
        Some(_) => None,
    };
    change.into_iter().for_each(|change| context.rewrite(node, change));
}

fn with_prefix(literal: Literal, prefix: &str) -> Edit {
    Edit::replace(literal.opening, format!("{prefix}{}", literal.quotes()))
}

/// In Python 2 even raw text had the escapes `\u` and `\U`.
fn raw_text(literal: Literal, file: &File) -> Option<Change> {
    let is_character = |&(_, next): &(usize, char)| matches!(next, 'u' | 'U');
    let has_characters = literal.escapes().any(|escape| is_character(&escape));
    let is_text = literal.has('u') || (has_characters && has_future(file, "unicode_literals"));
    if !is_text {
        return None;
    }
    if !has_characters {
        return Some(with_prefix(literal, "r").into());
    }
    let doubled =
        literal.escapes().filter(|escape| !is_character(escape)).map(|escape| keep_backslash(literal, escape));
    Some(doubled.chain([with_prefix(literal, &literal.prefix.replace(['r', 'R'], ""))]).collect())
}

/// Keeps the meaning of a raw literal's backslash once the literal is no longer raw.
fn keep_backslash(literal: Literal, (at, next): (usize, char)) -> Edit {
    let escaped = match next {
        '\\' => r"\\\\",
        '\'' | '"' => r"\\\",
        '\n' | '\r' => r"\\\n\",
        _ => r"\\",
    };
    Edit::text(literal.node.file(), literal.place(at..at + 1 + usize::from(next == '\\')), escaped)
}

pub(in crate::python3) fn ascii_bytes(literal: Literal, file: &File) -> Option<Change> {
    if literal.body.is_ascii() {
        return None;
    }
    let charset = file.read().ok()?.encoding.charset;
    let mut edits = Vec::new();
    if literal.has('r') {
        edits
            .extend(literal.escapes().map(|escape| keep_backslash(literal, escape)).chain([with_prefix(literal, "b")]));
    }
    for (at, character) in literal.body.char_indices().filter(|(_, character)| !character.is_ascii()) {
        let range = at..at + character.len_utf8();
        let bytes =
            portwright_engine::source::Encoding { charset, ..Default::default() }.encode(&literal.body[range.clone()]);
        let escaped: String = bytes?.iter().map(|byte| format!("\\x{byte:02x}")).collect();
        edits.push(Edit::text(file.id(), literal.place(range), escaped));
    }
    Some(Change::from_iter(edits))
}

/// Python 2 joined `b` to `u` as text, and to a plain literal as bytes.
fn joined(node: Node, file: &File) -> Option<Change> {
    let (bytes, others): (Vec<_>, Vec<_>) =
        node.named_children().filter_map(Literal::of).partition(|part| part.has('b'));
    if bytes.is_empty() || others.is_empty() {
        return None;
    }
    Some(if others.iter().any(|part| part.has('u')) || has_future(file, "unicode_literals") {
        bytes.iter().map(|&part| with_prefix(part, &part.prefix.replace(['b', 'B'], ""))).collect()
    } else {
        others.iter().map(|&part| Edit::insert_before(part.node, "b").shared()).collect()
    })
}
