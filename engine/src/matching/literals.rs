//! Text that must be present for a rule to match.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use regex::Regex;
use regex_syntax::hir::literal::Extractor;
use regex_syntax::hir::{Hir, HirKind, Repetition};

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
#[derive(Debug, Clone, Default)]
pub struct Literals {
    /// One literal of each must occur. The rarest comes first.
    clauses: Vec<Vec<Literal>>,
    /// Each must match somewhere.
    shapes: Vec<Arc<Shape>>,
}

/// A regular expression that is compiled when first needed, which for most is never.
#[derive(Debug)]
struct Shape {
    source: String,
    compiled: OnceLock<Option<Regex>>,
    /// It may match outside the node.
    is_file_wide: bool,
}

impl Shape {
    fn new(source: String, is_file_wide: bool) -> Arc<Self> {
        Arc::new(Self { source, compiled: OnceLock::new(), is_file_wide })
    }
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
        Self { clauses: Vec::from_iter(is_sound.then_some(clause)), shapes: Vec::new() }
    }

    /// What every text holds in which `regex` matches.
    pub fn of_regex(regex: &str) -> Self {
        let Ok(hir) = regex_syntax::parse(regex) else { return Self::none() };
        let shape = without_assertions(&hir);
        let is_plain = shape.properties().is_alternation_literal();
        Self { shapes: Vec::from_iter((!is_plain).then(|| Shape::new(shape.to_string(), false))), ..required_by(&hir) }
    }

    /// One of these, anywhere in the file.
    pub fn anywhere_in_file<S: AsRef<str>>(texts: impl IntoIterator<Item = S>) -> Self {
        let source = texts.into_iter().map(|text| regex::escape(text.as_ref())).collect::<Vec<_>>().join("|");
        Self { clauses: Vec::new(), shapes: vec![Shape::new(source, true)] }
    }

    pub fn and(mut self, other: Self) -> Self {
        self.shapes.extend(other.shapes);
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
        let has_shape = |shape: &Arc<Shape>| {
            let regex = shape.compiled.get_or_init(|| Regex::new(&shape.source).ok());
            regex.as_ref().zip(text.get(range.clone())).is_none_or(|(regex, text)| regex.is_match(text))
        };
        self.clauses
            .iter()
            .skip(first)
            .all(|clause| clause.iter().any(|literal| literal.occurs(text.as_bytes(), range.clone())))
            // A part of a file is only asked about once the whole has passed.
            && self.shapes.iter().filter(|shape| !shape.is_file_wide || range.len() == text.len()).all(has_shape)
    }
}

fn required_by(hir: &Hir) -> Literals {
    let prefixes = || {
        let found = Extractor::new().limit_class(4).extract(hir);
        let texts = found
            .literals()
            .and_then(|all| all.iter().map(|one| str::from_utf8(one.as_bytes()).ok()).collect::<Option<Vec<_>>>());
        texts.map_or(Literals::none(), Literals::any_text)
    };
    match hir.kind() {
        HirKind::Concat(parts) => parts.iter().map(required_by).fold(prefixes(), Literals::and),
        HirKind::Alternation(branches) => branches.iter().map(required_by).reduce(Literals::or).unwrap_or_default(),
        HirKind::Capture(group) => required_by(&group.sub),
        HirKind::Repetition(repeated) if repeated.min > 0 => required_by(&repeated.sub),
        HirKind::Literal(_) => prefixes(),
        _ => Literals::none(),
    }
}

/// `^`, `$` and `\b` speak of a node's edges, which are not known before the parse.
fn without_assertions(hir: &Hir) -> Hir {
    match hir.kind() {
        HirKind::Look(_) => Hir::empty(),
        HirKind::Concat(parts) => Hir::concat(parts.iter().map(without_assertions).collect()),
        HirKind::Alternation(branches) => Hir::alternation(branches.iter().map(without_assertions).collect()),
        HirKind::Capture(group) => without_assertions(&group.sub),
        HirKind::Repetition(repeated) => {
            Hir::repetition(Repetition { sub: Box::new(without_assertions(&repeated.sub)), ..*repeated })
        }
        _ => hir.clone(),
    }
}
