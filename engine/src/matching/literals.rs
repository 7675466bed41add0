//! Text that must be present for a rule to match.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use regex::Regex;
use regex_syntax::hir::literal::Extractor;
use regex_syntax::hir::{Hir, HirKind, Repetition};

use crate::project::{File, Project};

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
    /// One literal of each must occur in the file, perhaps outside the node.
    file_clauses: Vec<Vec<Literal>>,
    file_shapes: Vec<Arc<Shape>>,
    file_tests: Vec<fn(&File, &str) -> bool>,
    hit_test: Option<HitTest>,
}

/// Takes a file's text, and where a literal starts in it.
type HitTest = fn(&Project, &File, &str, usize) -> bool;

/// A regular expression that is compiled when first needed, which for most is never.
#[derive(Debug)]
struct Shape {
    hir: Hir,
    compiled: OnceLock<Option<Regex>>,
}

impl Shape {
    fn occurs_in(&self, text: &str) -> bool {
        let compile = || {
            let shape = without_assertions(&self.hir);
            // The clauses have said all that there is to say of plain words.
            (!shape.properties().is_alternation_literal()).then(|| Regex::new(&shape.to_string()).ok())?
        };
        self.compiled.get_or_init(compile).as_ref().is_none_or(|regex| regex.is_match(text))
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

    /// One of these names, with a parenthesis after it.
    pub fn any_call<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> Self {
        Self::any(names.into_iter().map(|name| Literal { is_called: true, ..Literal::word(name.as_ref()) }).collect())
    }

    /// One of these, anywhere.
    pub fn any_text<S: AsRef<str>>(texts: impl IntoIterator<Item = S>) -> Self {
        Self::any(texts.into_iter().map(|text| Literal::text(text.as_ref())).collect())
    }

    pub(crate) fn any(clause: Vec<Literal>) -> Self {
        let is_sound = !clause.is_empty() && clause.iter().all(|literal| !literal.text.is_empty());
        Self { clauses: Vec::from_iter(is_sound.then_some(clause)), ..Self::none() }
    }

    /// What every text holds in which `regex` matches.
    pub fn of_regex(regex: &str) -> Self {
        let Ok(hir) = regex_syntax::parse(regex) else { return Self::none() };
        let required = required_by(&hir);
        Self { shapes: vec![Arc::new(Shape { hir, compiled: OnceLock::new() })], ..required }
    }

    /// One of these, anywhere in the file.
    pub fn anywhere_in_file<S: AsRef<str>>(texts: impl IntoIterator<Item = S>) -> Self {
        Self::any_text(texts).in_file()
    }

    /// The same, asked of the file and not of the node.
    pub(crate) fn in_file(self) -> Self {
        let file_clauses = [self.clauses, self.file_clauses].concat();
        let file_shapes = [self.shapes, self.file_shapes].concat();
        Self { file_clauses, file_shapes, file_tests: self.file_tests, ..Self::none() }
    }

    /// Adds a test of a file and its text that costs less than a parse. It is asked last, and only to spare one.
    pub fn passing(mut self, test: fn(&File, &str) -> bool) -> Self {
        self.file_tests.push(test);
        self
    }

    /// For a rule on nodes: passes over the occurrences of the rarest literals that fail `test`. It must come after
    /// any `and` or `or`, and is only there to spare a parse.
    pub fn counting_only(self, test: HitTest) -> Self {
        Self { hit_test: Some(test), ..self }
    }

    pub fn and(mut self, other: Self) -> Self {
        self.hit_test = None;
        self.shapes.extend(other.shapes);
        self.file_clauses.extend(other.file_clauses);
        self.file_shapes.extend(other.file_shapes);
        self.file_tests.extend(other.file_tests);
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

    /// Whether the occurrence of the anchor at `start` can be part of a match.
    pub(crate) fn counts(&self, project: &Project, file: &File, text: &str, start: usize) -> bool {
        self.hit_test.is_none_or(|test| test(project, file, text, start))
    }

    pub(crate) fn is_none(&self) -> bool {
        let Self { clauses, shapes, file_clauses, file_shapes, file_tests, .. } = self;
        clauses.len() + shapes.len() + file_clauses.len() + file_shapes.len() + file_tests.len() == 0
    }

    /// Whether a file passes the checks that need no regular expression.
    pub(crate) fn may_occur_in(&self, text: &str) -> bool {
        hold(&self.clauses, text, 0..text.len()) && hold(&self.file_clauses, text, 0..text.len())
    }

    /// Whether all but the anchor holds in a file, whose text is `text`.
    pub(crate) fn rest_occur_in_file(&self, file: &File, text: &str) -> bool {
        hold(&self.file_clauses, text, 0..text.len())
            && self.rest_occur_in(text, 0..text.len())
            && self.file_shapes.iter().all(|shape| shape.occurs_in(text))
            && (file.kept_tree().is_some() || self.file_tests.iter().all(|test| test(file, text)))
    }

    /// Whether all that is asked of a node, but the anchor, holds in `range`.
    pub(crate) fn rest_occur_in(&self, text: &str, range: Range<usize>) -> bool {
        hold(self.clauses.get(1..).unwrap_or_default(), text, range.clone())
            && text.get(range).is_none_or(|text| self.shapes.iter().all(|shape| shape.occurs_in(text)))
    }
}

fn hold(clauses: &[Vec<Literal>], text: &str, range: Range<usize>) -> bool {
    clauses.iter().all(|clause| clause.iter().any(|literal| literal.occurs(text.as_bytes(), range.clone())))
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
