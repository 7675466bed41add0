use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::{Change, Context, Edit, File, Literals, Meta, Native, Node, Rule, Safety};

use crate::python3::dialect::has_future;
use crate::python3::literal::{Literal, is_escape};
use crate::python3::tokens::{self, Kind, Token};

pub(super) fn rule() -> Arc<dyn Rule> {
    let message =
        "A backslash that starts no escape draws a warning, and `\\u`, `\\U` and `\\N` are escapes in every `str`.";
    let meta = Meta::new("invalid-escapes", Safety::Safe, message).examples(include_str!("escapes.examples.yml"));
    let literals = Literals::any_text(["\\"]).passing(may_have_one);
    Native::on_nodes(meta, &[PYTHON], &["string"], literals, check).local().shared()
}

/// Most backslashes are in raw strings, or start the commonest escapes.
fn may_have_one(_: &File, text: &str) -> bool {
    let is_suspect = |token: &Token| {
        let is_raw = || token.prefix().contains(['r', 'R']) && !token.prefix().contains(['f', 'F', 'u', 'U']);
        token.kind == Kind::String && has_rare_escape(token.text) && !is_raw()
    };
    has_rare_escape(text) && tokens::any_line(text, |line| line.iter().any(is_suspect))
}

fn has_rare_escape(mut text: &str) -> bool {
    while let Some(at) = memchr::memchr(b'\\', text.as_bytes()) {
        let Some(rest) = text[at + 1..].strip_prefix(['n', 't', 'r', 'x', '"', '\'', '\n', '\\']) else { return true };
        text = rest;
    }
    false
}

fn check(string: Node, context: &mut Context) {
    let Some(literal) = Literal::of(string).filter(|literal| !literal.has('r')) else { return };
    let file = context.project().file(string.file());
    let is_text = || {
        // A `ur` that this run has taken away still counts.
        literal.has('u')
            || context.written_by(string).is_some()
            || !file.is_old_dialect()
            || has_future(file, "unicode_literals")
    };
    let is_in_field = |at| {
        literal.has('f') && string.children().any(|part| part.kind() == "interpolation" && part.range().contains(&at))
    };
    let is_invalid = |&(at, next): &(usize, char)| match next {
        'u' | 'U' | 'N' => literal.has('b') || !is_text(),
        _ => !is_escape(next) && !is_in_field(literal.opening.end() + at),
    };
    let invalid: Vec<_> = literal.escapes().filter(is_invalid).collect();
    if invalid.is_empty() {
        return;
    }
    let change = if invalid.len() == literal.escapes().count() {
        let prefix = literal.prefix.replace(['u', 'U'], "");
        Edit::replace(literal.opening, format!("{prefix}r{}", literal.quotes())).into()
    } else {
        Change::from_iter(invalid.iter().map(|&(at, _)| Edit::text(file.id(), literal.place(at..at + 1), r"\\")))
    };
    context.rewrite(string, change);
}
