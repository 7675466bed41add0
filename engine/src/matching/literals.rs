//! Text that must be present for a rule to match.

use std::ops::Range;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Literal {
    pub text: String,
    /// A whole token of code, so not part of a longer name and not in a comment.
    pub is_word: bool,
    /// The next token is an opening parenthesis.
    pub is_called: bool,
    /// A keyword or an operator, which is likely to be common.
    pub is_common: bool,
}

impl Literal {
    pub fn text(text: &str) -> Self {
        Self { text: text.to_owned(), is_word: false, is_called: false, is_common: false }
    }

    pub fn word(text: &str) -> Self {
        Self { is_word: true, ..Self::text(text) }
    }

    pub fn token(text: &str) -> Self {
        Self { is_word: text.bytes().all(|byte| byte.is_ascii_alphabetic()), is_common: true, ..Self::text(text) }
    }

    /// Whether an occurrence at `start` counts.
    pub fn stands_at(&self, text: &[u8], start: usize) -> bool {
        let after = &text[start + self.text.len()..];
        let continues = |byte: Option<&u8>| byte.is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
        // A keyword may follow a number at once, as in `1if x else 2`.
        let mut before = text[..start].iter().rev().take_while(|byte| continues(Some(byte)));
        let is_joined = if self.is_common {
            before.last().is_some_and(|first| !first.is_ascii_digit())
        } else {
            before.next().is_some()
        };
        // A comment or a backslash may come first, and so may blanks that are not ASCII.
        let is_called = || matches!(after.trim_ascii_start().first(), Some(b'(' | b'/' | b'#' | b'\\' | 0x0b | 0x80..));
        !(self.is_word && (is_joined || continues(after.first()))) && (!self.is_called || is_called())
    }

    fn occurs(&self, text: &[u8], range: Range<usize>) -> bool {
        let mut from = range.start;
        while let Some(at) = memchr::memmem::find(&text[from..range.end], self.text.as_bytes()) {
            if self.stands_at(text, from + at) {
                return true;
            }
            from += at + 1;
        }
        false
    }

    fn rarity(&self) -> usize {
        if self.is_common { self.text.len() } else { self.text.len() * 3 }
    }
}

/// What the text of a matching node must hold. The engine skips whatever lacks it, so it must never ask too much.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Literals {
    /// One literal of each must occur. The rarest comes first.
    clauses: Vec<Vec<Literal>>,
}

impl Literals {
    /// Asks for nothing, which turns the shortcuts off for the rule's language.
    pub fn none() -> Self {
        Self::default()
    }

    /// One of these names or keywords, as a whole token.
    pub fn any_word<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> Self {
        Self::any(words.into_iter().map(|word| Literal::word(word.as_ref())).collect())
    }

    /// One of these, anywhere.
    pub fn any_text<S: AsRef<str>>(texts: impl IntoIterator<Item = S>) -> Self {
        Self::any(texts.into_iter().map(|text| Literal::text(text.as_ref())).collect())
    }

    pub(crate) fn any(clause: Vec<Literal>) -> Self {
        let is_sound = !clause.is_empty() && clause.iter().all(|literal| !literal.text.is_empty());
        Self { clauses: Vec::from_iter(is_sound.then_some(clause)) }
    }

    pub fn and(mut self, other: Self) -> Self {
        for clause in other.clauses {
            if !self.clauses.contains(&clause) {
                self.clauses.push(clause);
            }
        }
        self.clauses.sort_by_key(|clause| std::cmp::Reverse(clause.iter().map(Literal::rarity).min()));
        self
    }

    pub fn or(self, other: Self) -> Self {
        match (self.anchor(), other.anchor()) {
            ([], _) | (_, []) => Self::none(),
            (ours, theirs) => Self::any([ours, theirs].concat()),
        }
    }

    /// The rarest clause, which the gate searches for.
    pub(crate) fn anchor(&self) -> &[Literal] {
        self.clauses.first().map_or(&[], Vec::as_slice)
    }

    pub(crate) fn occur_in(&self, text: &str) -> bool {
        self.hold_from(0, text, 0..text.len())
    }

    /// Whether the clauses other than the anchor hold in `range`.
    pub(crate) fn rest_occur_in(&self, text: &str, range: Range<usize>) -> bool {
        self.hold_from(1, text, range)
    }

    fn hold_from(&self, first: usize, text: &str, range: Range<usize>) -> bool {
        self.clauses
            .iter()
            .skip(first)
            .all(|clause| clause.iter().any(|literal| literal.occurs(text.as_bytes(), range.clone())))
    }
}
