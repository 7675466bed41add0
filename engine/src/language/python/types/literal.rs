//! String literals.

use super::Kinds;
use crate::language::python::Resolver;
use crate::syntax::Node;

/// The letters before a `string`'s first quote.
pub fn prefix(string: Node<'_>) -> &str {
    let text = string.text();
    &text[..text.find(['"', '\'']).unwrap_or(0)]
}

/// What stands between the quotes of a `string`, with its escapes as they are written.
pub fn content(node: Node<'_>) -> Option<&str> {
    let (open, close) = (node.child_of_kind("string_start")?, node.child_of_kind("string_end")?);
    let text = node.tree().text();
    // In a raw string, the closing token takes in the backslashes before it.
    let quotes = open.text().trim_start_matches(|letter| letter != '"' && letter != '\'').len();
    text.get(open.end()..close.end().checked_sub(quotes)?)
}

/// The `string` nodes of a literal, which may be several in a row.
pub fn pieces(literal: Node) -> impl Iterator<Item = Node> + Clone {
    std::iter::once(literal).chain(literal.named_children()).filter(|piece| piece.kind() == "string")
}

pub fn is_literal(node: Node) -> bool {
    matches!(node.kind(), "string" | "concatenated_string")
}

pub(super) fn kinds(resolver: Resolver, literal: Node) -> Kinds {
    let has = |letters: [char; 2]| pieces(literal).any(|piece| prefix(piece).contains(letters));
    let is_unicode = || resolver.scopes(literal).is_some_and(|scopes| scopes.has_future("unicode_literals"));
    match () {
        () if has(['u', 'U']) || has(['f', 'F']) => Kinds::UNICODE,
        () if has(['b', 'B']) => Kinds::BYTES,
        () if is_unicode() => Kinds::UNICODE,
        () => Kinds::NATIVE,
    }
}

/// Whether a literal spells a byte above 127 as an escape, which on Python 3 would be a character instead.
pub fn has_high_escape(literal: Node) -> bool {
    literal.descendants().filter(|node| node.kind() == "escape_sequence").any(|escape| {
        matches!(escape.text().as_bytes(), [_, b'x', b'8'..=b'f', _] | [_, b'2' | b'3', b'0'..=b'7', b'0'..=b'7'])
    })
}

/// Whether the bytes that a literal spells with `\x` escapes are text in UTF-8.
pub(super) fn is_utf8(literal: Node) -> bool {
    let text: String = pieces(literal).filter_map(content).collect();
    let spelled = text.split("\\x").skip(1).flat_map(|part| {
        let byte = part.get(..2).and_then(|code| u8::from_str_radix(code, 16).ok());
        byte.into_iter().chain(part.bytes().skip(2).take(1))
    });
    let bytes: Vec<_> = spelled.collect();
    !has_high_escape(literal) || (!bytes.is_ascii() && str::from_utf8(&bytes).is_ok())
}

/// Whether its high escapes are only the accented letters of words, in Latin-1. Python 3 reads those as they were meant.
pub fn is_latin_prose(literal: Node) -> bool {
    let text: String = pieces(literal).filter_map(content).collect();
    let mut parts = text.split("\\x");
    let mut before = parts.next().unwrap_or("");
    let letters = text.bytes().filter(u8::is_ascii_alphabetic).count();
    let is_accent = |part| {
        let Some((code, after)) = str::split_at_checked(part, 2) else { return false };
        let is_letter = u8::from_str_radix(code, 16).is_ok_and(|code| code >= 0xc0 && code != 0xff);
        let is_in_word = std::mem::replace(&mut before, after).ends_with(|last: char| last.is_ascii_alphabetic())
            || after.starts_with(|next: char| next.is_ascii_lowercase());
        is_letter && is_in_word
    };
    text.contains("\\x") && !text.contains("\\0") && letters > 3 * text.matches("\\x").count() && parts.all(is_accent)
}

/// Whether a literal looks like binary data, or like encoded text.
pub fn is_binary(literal: Node) -> bool {
    has_high_escape(literal) && !is_latin_prose(literal)
}

/// For each value that a `%` format takes, its conversion letter; `None` if it takes them by name.
pub fn conversions(literal: Node) -> Option<Vec<char>> {
    let mut found = Vec::new();
    for mut rest in pieces(literal).filter_map(content) {
        while let Some((_, specifier)) = rest.split_once('%') {
            let letter = specifier.trim_start_matches(|each: char| each.is_ascii_digit() || "#-+ .*lLh".contains(each));
            found.extend(specifier[..specifier.len() - letter.len()].matches('*').map(|_| 'd'));
            let mut after = letter.chars();
            match after.next()? {
                '(' => return None,
                '%' => {}
                letter => found.push(letter),
            }
            rest = after.as_str();
        }
    }
    Some(found)
}

/// Whether a `%` format gives a string a width or a precision.
pub(super) fn pads_strings(format: Node) -> bool {
    format.text().split('%').skip(1).any(|specifier| {
        let letter = specifier.trim_start_matches(|each: char| each.is_ascii_digit() || "-.*".contains(each));
        letter.len() < specifier.len() && letter.starts_with('s')
    })
}

/// For each value that a format of `struct` packs, its code.
pub fn packed_codes(format: &str) -> impl Iterator<Item = char> {
    format.split_inclusive(|code: char| code.is_ascii_alphabetic() || code == '?').flat_map(|field| {
        let count = field.trim_matches(|each: char| !each.is_ascii_digit()).parse().unwrap_or(1);
        let count = if field.ends_with(['s', 'p']) { 1 } else { count * usize::from(!field.ends_with('x')) };
        std::iter::repeat_n(field.chars().next_back().unwrap_or('x'), count)
    })
}

/// The operands of `format % values`, each with its conversion letter.
pub fn formatted(operator: Node) -> Vec<(Node, char)> {
    let format = operator
        .field("left")
        .map(|left| if left.kind() == "parenthesized_expression" { left.named_child(0).unwrap_or(left) } else { left });
    let is_format = operator.field("operator").is_some_and(|token| token.kind() == "%");
    let letters = format.filter(|&format| is_format && is_literal(format)).and_then(conversions);
    match (letters, operator.field("right")) {
        (Some(letters), Some(values)) if values.kind() == "tuple" => values.named_children().zip(letters).collect(),
        (Some(letters), Some(value)) if letters.len() == 1 => vec![(value, letters[0])],
        _ => Vec::new(),
    }
}

/// The conversion letter with which a `%` format takes `value`, and that operator.
pub fn conversion_of(value: Node) -> Option<(char, Node)> {
    let values = value.parent().filter(|parent| parent.kind() == "tuple").unwrap_or(value);
    let operator =
        values.parent().filter(|parent| parent.kind() == "binary_operator" && values.field_name() == "right")?;
    formatted(operator).into_iter().find(|(each, _)| *each == value).map(|(_, letter)| (letter, operator))
}
