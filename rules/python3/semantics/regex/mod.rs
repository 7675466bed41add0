use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::Resolver;
use portwright_engine::language::python::types::{argument, literal};
use portwright_engine::{Change, Context, Edit, Literals, Meta, Native, Node, Rule, Safety};

use crate::python3::literal::Literal;
use crate::python3::writing::{arguments, called_name, is_positional, rename, resolve, ungrouped, values};
use pattern::{Pattern, pieces};

mod empty;
mod pattern;

const FUNCTIONS: [&str; 8] = ["compile", "match", "search", "findall", "finditer", "split", "sub", "subn"];

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "`re` refuses unknown escapes, late global flags and `LOCALE` for text, and splits at empty matches.";
    let meta = Meta::new("regex", Safety::Safe, message)
        .corner(
            "Without `LOCALE`, `\\w` and its kin follow Unicode rather than the locale. Such edits are graded review.",
        )
        .old_dialect_only()
        .examples(include_str!("regex.examples.yml"));
    Native::on_nodes(meta, &[PYTHON], &["call"], Literals::any_word(FUNCTIONS), check).shared()
}

fn function_of_re<'p>(resolver: Resolver<'p>, call: Node<'p>) -> Option<&'static str> {
    let name = FUNCTIONS.into_iter().find(|name| *name == called_name(call))?;
    (resolver.full_name(call.field("function")?)?.strip_prefix("re.")? == name).then_some(name)
}

fn check(call: Node, context: &mut Context) {
    let Some((resolver, call)) = resolve(context, call).filter(|_| FUNCTIONS.contains(&called_name(call))) else {
        return;
    };
    let given = arguments(call);
    let compiled = || {
        let object = call
            .field("function")?
            .field("object")
            .filter(|_| matches!(called_name(call), "split" | "sub" | "subn"))?;
        values(resolver, object).into_iter().find(|&value| function_of_re(resolver, value) == Some("compile"))
    };
    let (source, rest) = match function_of_re(resolver, call) {
        Some(_) => (Some(call), given.get(1..).unwrap_or_default()),
        None => (compiled(), &given[..]),
    };
    let Some(source) = source else { return };
    let patterns = arguments(source).first().map_or(Vec::new(), |&first| literals(resolver, first));
    let mut change = Change::default();
    let flags: Vec<_> = (arguments(source).into_iter().skip(1).flat_map(Node::descendants))
        .filter(|node| node.kind() == "attribute")
        .collect();
    let is_verbose = flags.iter().any(|flag| matches!(flag.text(), "re.X" | "re.VERBOSE"))
        || patterns.iter().any(|pattern| pattern.text().contains("(?x"));
    if source == call {
        change.edits.extend(mended(&patterns, is_verbose));
        let is_bytes = patterns.iter().any(|pattern| pattern.literal().has('b'));
        for &flag in flags.iter().filter(|flag| !is_bytes && matches!(flag.text(), "re.L" | "re.LOCALE")) {
            change = change.and(without_flag(flag)).graded(Safety::Review);
        }
    }
    // Of a pattern that is put together, only the start is known.
    let is_whole = arguments(source).first().is_some_and(|&first| {
        !patterns.is_empty() && values(resolver, first).into_iter().all(|value| literal::is_literal(ungrouped(value)))
    });
    match (called_name(call), rest.first()) {
        ("sub" | "subn", Some(&replacement)) => {
            let replacements = literals(resolver, replacement);
            change.edits.extend(replacements.iter().flat_map(escaped_replacement));
            let is_once =
                argument(call, 2 + usize::from(source == call), "count").is_some_and(|count| count.text() == "1");
            if is_whole
                && !is_once
                && let Err(refusal) = empty::check_sub(&patterns, &replacements, is_verbose)
            {
                context.report(call, Err(refusal));
            }
        }
        ("split", _) if is_whole => match empty::never_empty(&patterns, is_verbose) {
            Ok(edit) => change.edits.extend(edit),
            Err(refusal) => context.report(call, Err(refusal)),
        },
        _ => {}
    }
    if !change.is_empty() {
        change.edits = change.edits.into_iter().map(Edit::shared).collect();
        context.rewrite(call, change);
    }
}

/// The literals that an argument is made of, in order, if it starts with one.
fn literals<'p>(resolver: Resolver<'p>, argument: Node<'p>) -> Vec<Pattern<'p>> {
    let value = match values(resolver, argument)[..] {
        [value] if is_positional(argument) => ungrouped(value),
        _ => return Vec::new(),
    };
    match (value.kind(), value.field("left"), value.field("right")) {
        ("concatenated_string", ..) => value.named_children().filter_map(Literal::of).map(Pattern::of).collect(),
        ("binary_operator", Some(left), Some(right)) if left.kind() != "identifier" => {
            let mut found = literals(resolver, left);
            if value.child_of_kind("+").is_some() && !found.is_empty() && right.kind() == "string" {
                found.extend(literals(resolver, right));
            }
            found
        }
        _ => Vec::from_iter(Literal::of(value).map(Pattern::of)),
    }
}

/// Drops the backslash of unknown escapes, and moves global flags to the start.
fn mended(patterns: &[Pattern], is_verbose: bool) -> Vec<Edit> {
    let (mut edits, mut late_flags) = (Vec::new(), String::new());
    for (index, pattern) in patterns.iter().enumerate() {
        let (text, mut head) = (pattern.text(), (index == 0).then_some(0));
        for piece in pieces(&text, is_verbose) {
            let known: &[u8] = if piece.in_set { b"abdDfnrsStvwWx" } else { b"aAbBdDfnrsStvwWxZ" };
            // Python 2 took `\u` for a `u`, but what its author meant is what Python 3 does.
            let is_character = matches!(piece.character, b'u' | b'U')
                && text
                    .get(piece.at + 2..piece.at + 6)
                    .is_some_and(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
            if piece.is_escaped
                && piece.character.is_ascii_alphabetic()
                && !known.contains(&piece.character)
                && !is_character
            {
                edits.push(pattern.edit(piece.at..piece.at + 1, ""));
            }
            let group =
                text[piece.at..].strip_prefix("(?").and_then(|rest| rest.split_once(')')).map(|(flags, _)| flags);
            let is_flags = |flags: &&str| {
                !piece.in_set && !flags.is_empty() && flags.bytes().all(|flag| b"iLmsux".contains(&flag))
            };
            let Some(flags) = group.filter(is_flags) else { continue };
            let range = piece.at..piece.at + flags.len() + "(?)".len();
            let is_first = head.is_some_and(|head| head == piece.at);
            if is_first && !flags.contains('L') {
                head = Some(range.end);
            } else {
                late_flags.extend(flags.chars().filter(|&flag| flag != 'L'));
                edits.push(pattern.edit(range, ""));
            }
        }
    }
    edits.extend(
        patterns.first().filter(|_| !late_flags.is_empty()).map(|first| first.edit(0..0, &format!("(?{late_flags})"))),
    );
    edits
}

fn without_flag(flag: Node) -> Edit {
    let union = flag.parent().filter(|parent| parent.kind() == "binary_operator");
    match (union, flag.next_named_sibling(), flag.previous_named_sibling()) {
        (Some(_), Some(next), _) => Edit::new(flag.file(), flag.start()..next.start(), []),
        (Some(_), None, Some(previous)) => Edit::new(flag.file(), previous.end()..flag.end(), []),
        (None, None, _) if flag.parent().is_some_and(|parent| parent.kind() == "argument_list") => Edit::delete(flag),
        _ => rename(flag, "0"),
    }
}

/// Python 2 kept an unknown escape of a replacement as it stood.
fn escaped_replacement(replacement: &Pattern) -> Vec<Edit> {
    let unknown = pieces(&replacement.text(), false).into_iter().filter(|piece| {
        piece.is_escaped && piece.character.is_ascii_alphabetic() && !b"abfgnrtv".contains(&piece.character)
    });
    // The literal's prefix may change, and with it how a backslash is written.
    let mut edits: Vec<_> = unknown.map(|piece| replacement.edit(piece.at..piece.at + 1, r"\\")).collect();
    if let Some(first) = edits.first_mut() {
        *first = first.clone().claiming(replacement.literal().opening.range());
    }
    edits
}
