//! Patterns that can match nothing. Python 2 passed over some such matches.

use std::iter::Peekable;
use std::ops::Range;
use std::vec::IntoIter;

use portwright_engine::{Edit, Refusal};

use super::pattern::{Pattern, Piece, pieces};

/// A character, a set, an assertion or a group, with what repeats it.
struct Term {
    atom: Range<usize>,
    /// Such as `*?`, or empty.
    repeat: Range<usize>,
    is_character: bool,
    may_be_empty: bool,
    may_take_text: bool,
}

/// The terms of each alternative.
type Branches = Vec<Vec<Term>>;

fn may_be_empty(branches: &Branches) -> bool {
    branches.iter().any(|terms| terms.iter().all(|term| term.may_be_empty))
}

fn may_take_text(branches: &Branches) -> bool {
    branches.iter().flatten().any(|term| term.may_take_text)
}

/// Python 2 refuses more groups than this, so deeper ones are no pattern.
const MAX_DEPTH: usize = 100;

struct Parser<'t> {
    text: &'t str,
    rest: Peekable<IntoIter<Piece>>,
    is_verbose: bool,
}

impl<'t> Parser<'t> {
    fn parse(text: &'t str, is_verbose: bool) -> Branches {
        Self { text, rest: pieces(text, is_verbose).into_iter().peekable(), is_verbose }.branches(0)
    }

    fn position(&mut self) -> usize {
        self.rest.peek().map_or(self.text.len(), |piece| piece.at)
    }

    fn skip_to(&mut self, end: usize) {
        while self.rest.next_if(|piece| piece.at < end).is_some() {}
    }

    /// Reads up to the end of the group.
    fn branches(&mut self, depth: usize) -> Branches {
        let (mut branches, mut terms) = (Vec::new(), Vec::new());
        while let Some(piece) = self.rest.next() {
            let (is_empty, takes_text, is_character) = match (piece.is_escaped, piece.character) {
                (false, b')') => break,
                (false, b'|') => {
                    branches.push(std::mem::take(&mut terms));
                    continue;
                }
                (false, b' ' | b'\t' | b'\r' | b'\n' | b'#') if self.is_verbose => continue,
                (false, b'(') if depth < MAX_DEPTH => {
                    let (is_empty, takes_text) = self.group(piece.at + 1, depth + 1);
                    (is_empty, takes_text, false)
                }
                (false, b'^' | b'$') | (true, b'A' | b'b' | b'B' | b'Z') => (true, false, false),
                (true, b'1'..=b'9') => (false, true, false),
                (true, b'x') => {
                    self.skip_to(piece.at + r"\x00".len());
                    (false, true, true)
                }
                _ => {
                    while self.rest.next_if(|piece| piece.in_set).is_some() {}
                    (false, true, true)
                }
            };
            let atom = piece.at..self.position();
            let repeat = self.repeat();
            let is_optional = ["*", "?", "{0", "{,"].iter().any(|sign| self.text[repeat.clone()].starts_with(sign));
            terms.push(Term {
                atom,
                repeat,
                is_character,
                may_be_empty: is_empty || is_optional,
                may_take_text: takes_text,
            });
        }
        branches.push(terms);
        branches
    }

    /// Whether the group whose inside starts here may match nothing, and whether it may match something.
    fn group(&mut self, start: usize, depth: usize) -> (bool, bool) {
        let inside = &self.text[start..];
        let opening = match inside.as_bytes() {
            [b'?', b':', ..] => 2,
            [b'?', b'P', b'<', ..] => inside.find('>').map_or(0, |end| end + 1),
            _ => 0,
        };
        self.skip_to(start + opening);
        let branches = self.branches(depth);
        // Flags, a comment, or a look ahead or behind.
        let is_assertion = opening == 0 && inside.starts_with('?') && !inside[1..].starts_with(['P', '(']);
        (is_assertion || may_be_empty(&branches), !is_assertion && may_take_text(&branches))
    }

    fn repeat(&mut self) -> Range<usize> {
        let start = self.position();
        let rest = &self.text[start..];
        let length = match rest.strip_prefix('{') {
            Some(bounds) => {
                let after = bounds.trim_start_matches(|each: char| each.is_ascii_digit() || each == ',');
                if after.starts_with('}') { rest.len() - after.len() + 1 } else { 0 }
            }
            None => usize::from(rest.starts_with(['*', '+', '?'])),
        };
        let end = start + length + usize::from(length > 0 && rest[length..].starts_with('?'));
        self.skip_to(end);
        start..end
    }
}

fn joined(patterns: &[Pattern]) -> String {
    patterns.iter().map(Pattern::text).collect()
}

/// Python 2 did not split at an empty match.
pub(super) fn never_empty(patterns: &[Pattern], is_verbose: bool) -> Result<Option<Edit>, Refusal> {
    let text = joined(patterns);
    let branches = Parser::parse(&text, is_verbose);
    if !may_be_empty(&branches) {
        return Ok(None);
    }
    let edit = match (patterns, &branches[..]) {
        ([pattern], [terms]) if !is_verbose => needing_a_character(pattern, &text, terms),
        _ => None,
    };
    let reason = "`split` now also splits where this pattern matches nothing; make it need a character";
    edit.map(Some).ok_or_else(|| Refusal::new("empty-split", reason))
}

fn needing_a_character(pattern: &Pattern, text: &str, terms: &[Term]) -> Option<Edit> {
    let repeat = |term: &Term| &text[term.repeat.clone()];
    match terms.iter().filter(|term| term.may_take_text).collect::<Vec<_>>()[..] {
        [only] if repeat(only) == "*" && !may_be_empty(&Parser::parse(&text[only.atom.clone()], false)) => {
            Some(pattern.edit(only.repeat.clone(), "+"))
        }
        // A group round the one repeated character, which keeps the separators.
        [only] if only.repeat.is_empty() && text[only.atom.clone()].ends_with("*)") => {
            let inside = text[only.atom.clone()].strip_prefix('(')?.strip_suffix("*)")?;
            let is_one = matches!(&Parser::parse(inside, false)[..], [terms] if matches!(&terms[..], [term] if term.is_character));
            is_one.then(|| pattern.edit(only.atom.end - 2..only.atom.end - 1, "+"))
        }
        // Optional characters take something exactly where one of them comes next.
        [_, ..] if terms.iter().all(|term| term.is_character && matches!(repeat(term), "*" | "?")) => {
            let firsts: Vec<_> = terms.iter().map(|term| pattern.spelling(term.atom.clone())).collect();
            let literal = pattern.literal();
            Some(Edit::text(literal.node.file(), literal.place(0..0), format!("(?={})", firsts.join("|"))))
        }
        _ => None,
    }
}

/// Python 2 did not replace an empty match right after another match.
pub(super) fn check_sub(patterns: &[Pattern], replacements: &[Pattern], is_verbose: bool) -> Result<(), Refusal> {
    let (text, replacement) = (joined(patterns), joined(replacements));
    let branches = Parser::parse(&text, is_verbose);
    let is_anchored = |terms: &[Term]| terms.iter().any(|term| matches!(&text[term.atom.clone()], "^" | r"\A"));
    let may_follow = branches.iter().any(|terms| !is_anchored(terms) && terms.iter().all(|term| term.may_be_empty));
    let adds_text = replacements.is_empty()
        || pieces(&replacement, false).iter().any(|piece| !(piece.is_escaped && piece.character.is_ascii_digit()));
    let reason = "`sub` now also replaces where this pattern matches nothing right after a match; give a count, or make it need a character";
    if may_follow && may_take_text(&branches) && adds_text { Err(Refusal::new("empty-sub", reason)) } else { Ok(()) }
}
