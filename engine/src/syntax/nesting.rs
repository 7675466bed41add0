//! Tells without a parse that text is nested far too deeply, since megabytes of it cost the parser gigabytes.

use memchr::memmem;

/// The estimates are rough. Nearer the limit than this factor, the tree decides.
const MARGIN: usize = 10;
const OPERATORS: &[u8] = b"+-*/%&|^~!<>=?:.";
const JOINING_WORDS: [&[u8]; 4] = [b"and ", b"or ", b"not ", b"else "];

/// What makes a language's trees deep.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Nesting {
    Brackets,
    /// Brackets, and chains of operators, calls and `else`.
    Expressions,
    Tags,
}

impl Nesting {
    pub(super) fn far_exceeds(self, text: &[u8], limit: usize) -> bool {
        let limit = limit.saturating_mul(MARGIN);
        text.len() > limit
            && match self {
                Self::Tags => tags_exceed(text, limit),
                _ => code_exceeds(text, limit, self == Self::Expressions),
            }
    }
}

fn tags_exceed(text: &[u8], limit: usize) -> bool {
    let mut depth = 0_usize;
    text.windows(2).any(|pair| {
        match pair {
            b"</" | b"/>" => depth = depth.saturating_sub(1),
            [b'<', name] if name.is_ascii_alphabetic() => depth += 1,
            _ => {}
        }
        depth > limit
    })
}

fn code_exceeds(mut rest: &[u8], limit: usize, has_chains: bool) -> bool {
    let (mut depth, mut last) = (0, b' ');
    // The depth just inside each open bracket.
    let mut open = Vec::new();
    while let Some(&byte) = rest.first() {
        if let Some(after) = after_string_or_comment(rest) {
            (rest, last) = (after, b'"');
            continue;
        }
        rest = &rest[1..];
        let floor = open.last().copied().unwrap_or(0);
        match byte {
            b'(' | b'[' | b'{' => {
                depth += 1;
                open.push(depth);
            }
            b')' | b']' | b'}' => depth = open.pop().map_or(0, |inside| inside - usize::from(!has_chains)),
            _ if !has_chains => {}
            b',' | b';' => depth = floor,
            b'\n' => {
                rest = rest.trim_ascii_start();
                if rest.starts_with(b"#") || rest.starts_with(b"//") {
                    rest = &rest[memchr::memchr(b'\n', rest).unwrap_or(rest.len())..];
                } else if starts_with_word(rest) {
                    depth += 1;
                } else if ![last].iter().chain(rest.first()).any(|edge| OPERATORS.contains(edge)) && last != b'\\' {
                    depth = floor;
                }
            }
            b' ' => depth += usize::from(starts_with_word(rest)),
            _ => depth += usize::from(OPERATORS.contains(&byte)),
        }
        if depth > limit {
            return true;
        }
        last = if byte.is_ascii_whitespace() { last } else { byte };
    }
    false
}

fn starts_with_word(text: &[u8]) -> bool {
    JOINING_WORDS.iter().any(|word| text.starts_with(word))
}

/// A lone quote may be an apostrophe in a comment, so its string ends with the line.
fn after_string_or_comment(text: &[u8]) -> Option<&[u8]> {
    let through =
        |from: usize, end: &[u8]| memmem::find(&text[from..], end).map_or(&[][..], |at| &text[from + at + end.len()..]);
    match text {
        [b'/', b'*', ..] => Some(through(2, b"*/")),
        [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..] => Some(through(3, &text[..3])),
        [b'`', ..] => Some(through(1, b"`")),
        [quote @ (b'"' | b'\''), inside @ ..] => {
            let mut is_escaped = false;
            let end = inside.iter().position(|byte| {
                let is_end = !is_escaped && (byte == quote || *byte == b'\n');
                is_escaped = !is_escaped && *byte == b'\\';
                is_end
            });
            Some(end.map_or(&[], |at| &inside[at + usize::from(inside[at] == *quote)..]))
        }
        _ => None,
    }
}
