//! One search for the rarest literal of every rule.

use aho_corasick::{AhoCorasick, MatchKind, Span, packed};

use super::Literal;

pub(super) struct Anchors {
    /// The literals and their rules, by their first byte.
    by_first_byte: Vec<Vec<(Literal, usize)>>,
    searchers: Vec<Searcher>,
}

enum Searcher {
    /// Several times faster, but it takes few literals, and not on every processor.
    Packed(packed::Searcher),
    Automaton(AhoCorasick),
}

/// The packed searcher filters by as many bytes as its shortest literal has, so short ones get their own.
const LONG: usize = 4;

impl Anchors {
    pub fn new(anchors: Vec<(Literal, usize)>) -> Self {
        let mut texts: Vec<_> = anchors.iter().map(|(literal, _)| literal.text.as_str()).collect();
        texts.sort_unstable();
        texts.dedup();
        let (long, short): (Vec<_>, Vec<_>) = texts.into_iter().partition(|text| text.len() >= LONG);
        let searchers =
            [long, short].iter().filter(|texts| !texts.is_empty()).map(|texts| Searcher::new(texts)).collect();
        let mut by_first_byte = vec![Vec::new(); 256];
        anchors.into_iter().for_each(|anchor| by_first_byte[usize::from(anchor.0.text.as_bytes()[0])].push(anchor));
        Self { by_first_byte, searchers }
    }

    /// Calls `found` with the start, the literal and the rule of each occurrence, in order.
    pub fn find(&self, text: &[u8], mut found: impl FnMut(usize, &Literal, usize)) {
        let mut starts: Vec<_> = self.searchers.iter().flat_map(|searcher| searcher.starts(text)).collect();
        starts.sort();
        starts.dedup();
        for start in starts {
            for (literal, rule) in &self.by_first_byte[usize::from(text[start])] {
                if text[start..].starts_with(literal.text.as_bytes()) && literal.stands_at(text, start) {
                    found(start, literal, *rule);
                }
            }
        }
    }
}

impl Searcher {
    fn new(texts: &[&str]) -> Self {
        packed::Searcher::new(texts).map(Self::Packed).unwrap_or_else(|| {
            let automaton = AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(texts);
            Self::Automaton(automaton.expect("the literals of any rules that fit in memory fit in an automaton"))
        })
    }

    /// Where any literal starts, inside another one too.
    fn starts(&self, text: &[u8]) -> impl Iterator<Item = usize> {
        let next = move |from: usize| {
            let found = match self {
                Self::Packed(searcher) => searcher.find_in(text, Span::from(from..text.len())),
                Self::Automaton(automaton) => automaton.find(aho_corasick::Input::new(text).range(from..)),
            };
            found.map(|found| found.start())
        };
        std::iter::successors(next(0), move |start| next(start + 1))
    }
}
