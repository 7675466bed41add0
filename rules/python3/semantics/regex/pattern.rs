//! The text of a pattern or a replacement, as `re` gets it from a literal.

use std::ops::Range;

use portwright_engine::Edit;

use crate::python3::literal::{Literal, is_escape};

/// Stands for a character that the literal writes with an escape, which `re` sees only as itself.
const OPAQUE: char = '\0';

pub(super) struct Pattern<'t> {
    literal: Literal<'t>,
    /// Each character, with where the literal's body has it.
    characters: Vec<(char, Range<usize>)>,
}

impl<'t> Pattern<'t> {
    pub fn of(literal: Literal<'t>) -> Self {
        let (mut characters, mut rest) = (Vec::new(), literal.body.char_indices().peekable());
        while let Some((at, character)) = rest.next() {
            let is_taken =
                |&(_, next): &(usize, char)| is_escape(next) || (literal.has('u') && matches!(next, 'u' | 'U' | 'N'));
            characters.push(match (character == '\\' && !literal.has('r')).then(|| rest.next_if(is_taken)).flatten() {
                Some((_, '\\')) => ('\\', at..at + 2),
                Some((_, letter)) => {
                    let (most, radix) = match letter {
                        'x' => (2, 16),
                        'u' => (4, 16),
                        'U' => (8, 16),
                        '0'..='7' => (2, 8),
                        _ => (0, 8),
                    };
                    let digits = std::iter::from_fn(|| rest.next_if(|(_, next)| next.is_digit(radix)));
                    (OPAQUE, at..at + 2 + digits.take(most).count())
                }
                None => (character, at..at + character.len_utf8()),
            });
        }
        Self { literal, characters }
    }

    pub fn text(&self) -> String {
        // One byte for each character, so that offsets in the text are indices.
        self.characters.iter().map(|&(character, _)| if character.is_ascii() { character } else { OPAQUE }).collect()
    }

    /// Puts `new`, whose backslashes are those that `re` sees, in place of some characters.
    pub fn edit(&self, range: Range<usize>, new: &str) -> Edit {
        let written = if self.literal.has('r') { new.to_owned() } else { new.replace('\\', r"\\") };
        Edit::text(self.literal.node.file(), self.literal.place(self.source(range)), written)
    }

    /// Some characters, as the literal writes them.
    pub fn spelling(&self, range: Range<usize>) -> &'t str {
        &self.literal.body[self.source(range)]
    }

    fn source(&self, range: Range<usize>) -> Range<usize> {
        let offset =
            |index: usize| self.characters.get(index).map_or(self.literal.body.len(), |(_, source)| source.start);
        offset(range.start)..offset(range.end)
    }

    pub fn literal(&self) -> Literal<'t> {
        self.literal
    }
}

/// One piece of a pattern: an escape, or a single character.
pub(super) struct Piece {
    pub at: usize,
    pub character: u8,
    pub is_escaped: bool,
    pub in_set: bool,
}

pub(super) fn pieces(text: &str, is_verbose: bool) -> Vec<Piece> {
    let (bytes, mut at, mut set_start, mut found) = (text.as_bytes(), 0, None, Vec::new());
    while let Some(&byte) = bytes.get(at) {
        let escaped = bytes.get(at + 1).filter(|_| byte == b'\\');
        found.push(Piece {
            at,
            character: *escaped.unwrap_or(&byte),
            is_escaped: escaped.is_some(),
            in_set: set_start.is_some(),
        });
        match (byte, set_start) {
            (b'[', None) => set_start = Some(at + 1 + usize::from(bytes.get(at + 1) == Some(&b'^'))),
            (b']', Some(start)) if at > start => set_start = None,
            (b'#', None) if is_verbose => at += text[at..].find(['\n', OPAQUE]).unwrap_or(text.len()),
            _ => {}
        }
        at += 1 + usize::from(escaped.is_some());
    }
    found
}
