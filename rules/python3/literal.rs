//! String literals as they are written.

use std::ops::Range;

use portwright_engine::Node;

/// A `string` node.
#[derive(Clone, Copy)]
pub(super) struct Literal<'t> {
    pub node: Node<'t>,
    /// The prefix and the opening quotes.
    pub opening: Node<'t>,
    pub prefix: &'t str,
    /// What stands between the quotes.
    pub body: &'t str,
}

impl<'t> Literal<'t> {
    pub fn of(node: Node<'t>) -> Option<Self> {
        let opening = node.named_child(0).filter(|_| node.kind() == "string" && !node.has_error())?;
        let prefix = super::tokens::string_prefix(opening.text());
        let quotes = opening.text().len() - prefix.len();
        let body = node.text().get(opening.text().len()..node.text().len().checked_sub(quotes)?)?;
        Some(Self { node, opening, prefix, body })
    }

    /// Whether the prefix has this lower-case letter, in either case.
    pub fn has(self, letter: char) -> bool {
        self.prefix.contains([letter, letter.to_ascii_uppercase()])
    }

    pub fn quotes(self) -> &'t str {
        &self.opening.text()[self.prefix.len()..]
    }

    /// Where a part of the body is in the file.
    pub fn place(self, range: Range<usize>) -> Range<usize> {
        self.opening.end() + range.start..self.opening.end() + range.end
    }

    /// The offset in the body of each backslash that is not itself escaped, with the character after it.
    pub fn escapes(self) -> impl Iterator<Item = (usize, char)> + Clone {
        let mut from = 0;
        std::iter::from_fn(move || {
            let at = from + self.body[from..].find('\\')?;
            let next = self.body[at + 1..].chars().next()?;
            from = at + 1 + next.len_utf8();
            Some((at, next))
        })
    }
}

/// Whether a backslash before `next` is an escape in every kind of literal that is not raw.
pub(super) fn is_escape(next: char) -> bool {
    matches!(next, '\n' | '\r' | '\\' | '\'' | '"' | 'a' | 'b' | 'f' | 'n' | 'r' | 't' | 'v' | 'x' | '0'..='7')
}
