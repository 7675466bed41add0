//! The tokens of a Gradle script, in Groovy or in Kotlin.

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Number,
    String,
    /// One character of punctuation.
    Mark,
    LineEnd,
}

#[derive(Debug, Clone)]
pub(super) struct Token {
    pub kind: Kind,
    pub range: Range<usize>,
    /// Without quotes or backticks.
    pub content: Range<usize>,
}

/// Strings inside `${…}` inside strings: deeper than this, it is no script that a person wrote.
const MAX_NESTING: usize = 16;

/// Fails with the offset of a string or comment that does not end.
pub(super) fn tokenize(text: &str, is_kotlin: bool) -> Result<Vec<Token>, usize> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut at = if text.starts_with("#!") { text.find('\n').unwrap_or(text.len()) } else { 0 };
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let run = |holds: fn(char) -> bool| rest.find(|character| !holds(character)).unwrap_or(rest.len());
        let awaits_value = || {
            tokens.last().is_some_and(|last| last.kind == Kind::Mark && "(,=~:[".contains(&text[last.range.clone()]))
        };
        let (kind, length, quote) = match first {
            '\n' | '\r' => (Some(Kind::LineEnd), 1, 0),
            _ if first.is_whitespace() => (None, first.len_utf8(), 0),
            '\\' => (None, 1 + rest[1..].len() - rest[1..].trim_start().len(), 0),
            '/' if rest.starts_with("//") => (None, run(|character| !matches!(character, '\n' | '\r')), 0),
            '/' if rest.starts_with("/*") => (None, comment_length(rest, is_kotlin).ok_or(at)?, 0),
            '$' if !is_kotlin && rest.starts_with("$/") => (Some(Kind::String), rest[2..].find("/$").ok_or(at)? + 4, 2),
            '\'' | '"' | '`' | '/' if first != '/' || (!is_kotlin && awaits_value()) => {
                let (length, quote) = string_length(rest, is_kotlin, 0).ok_or(at)?;
                (Some(if first == '`' { Kind::Word } else { Kind::String }), length, quote)
            }
            '0'..='9' => {
                let digits =
                    rest[..run(|character| character.is_ascii_digit() || character == '.')].trim_end_matches('.');
                (Some(Kind::Number), digits.len(), 0)
            }
            _ if is_word(first) => (Some(Kind::Word), run(is_word), 0),
            _ => (Some(Kind::Mark), first.len_utf8(), 0),
        };
        tokens.extend(kind.map(|kind| Token {
            kind,
            range: at..at + length,
            content: at + quote..at + length - quote,
        }));
        at += length;
    }
    Ok(tokens)
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// Kotlin's comments nest.
fn comment_length(text: &str, nests: bool) -> Option<usize> {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 {
        match text.as_bytes().get(at..at + 2)? {
            b"*/" => (at, depth) = (at + 2, depth - 1),
            b"/*" if nests => (at, depth) = (at + 2, depth + 1),
            _ => at += 1,
        }
    }
    Some(at)
}

/// The length of the string that `text` starts with, and that of its quote.
fn string_length(text: &str, is_kotlin: bool, nesting: usize) -> Option<(usize, usize)> {
    let quote = ["\"\"\"", "'''"].into_iter().find(|quote| text.starts_with(quote)).unwrap_or(&text[..1]);
    let (bytes, mut at, mut braces) = (text.as_bytes(), quote.len(), 0);
    if nesting >= MAX_NESTING {
        return None;
    }
    loop {
        match (*bytes.get(at)?, braces) {
            (_, 0) if bytes[at..].starts_with(quote.as_bytes()) => return Some((at + quote.len(), quote.len())),
            (b'\\', 0) if !(is_kotlin && quote.len() == 3) => at += 1,
            (b'\n', 0) if quote.len() == 1 && quote != "/" => return None,
            (b'$', 0) if quote.starts_with('"') && bytes.get(at + 1) == Some(&b'{') => (at, braces) = (at + 1, 1),
            (b'{', 1..) => braces += 1,
            (b'}', 1..) => braces -= 1,
            (b'"' | b'\'', 1..) => at += string_length(&text[at..], is_kotlin, nesting + 1)?.0 - 1,
            _ => {}
        }
        at += 1;
    }
}
