//! One search for the rarest literal of every rule.

use std::ops::Range;

use aho_corasick::{Span, packed};
use rustc_hash::FxHashMap;

use super::Literal;

pub(crate) struct Anchors {
    /// The literals and their rules, in the order of their text.
    sorted: Vec<(Literal, usize)>,
    /// The part of `sorted` with each [`head`].
    by_head: FxHashMap<u64, Range<usize>>,
    /// The lengths of the heads, from the shortest.
    widths: Vec<usize>,
    searchers: Vec<Searcher>,
}

enum Searcher {
    /// Several times faster, but it takes few literals, and not on every processor.
    Packed(packed::Searcher),
    Sieve(Sieve),
}

/// Both searchers filter by as many bytes as their shortest literal has, up to this many, so short ones get their own.
const LONG: usize = 4;

/// The first bytes of a text, at most [`LONG`], and their number.
fn head(text: &[u8]) -> u64 {
    text.iter().take(LONG).fold(1, |head, &byte| head << 8 | u64::from(byte))
}

impl Anchors {
    pub fn new(mut sorted: Vec<(Literal, usize)>) -> Self {
        sorted.sort_by(|a, b| a.0.text.cmp(&b.0.text));
        let mut texts: Vec<_> = sorted.iter().map(|(literal, _)| literal.text.as_str()).collect();
        texts.dedup();
        let (long, short): (Vec<_>, Vec<_>) = texts.into_iter().partition(|text| text.len() >= LONG);
        let searcher = |texts: &Vec<&str>| {
            packed::Searcher::new(texts).map_or_else(|| Searcher::Sieve(Sieve::new(texts)), Searcher::Packed)
        };
        let searchers = [long, short].iter().filter(|texts| !texts.is_empty()).map(searcher).collect();
        let mut by_head = FxHashMap::default();
        for (index, (literal, _)) in sorted.iter().enumerate() {
            by_head.entry(head(literal.text.as_bytes())).or_insert(index..index).end = index + 1;
        }
        let widths =
            (1..=LONG).filter(|&width| sorted.iter().any(|(it, _)| it.text.len().min(LONG) == width)).collect();
        Self { sorted, by_head, widths, searchers }
    }

    /// Calls `found` with the start, the literal and the rule of each occurrence, in order.
    pub fn find(&self, text: &[u8], mut found: impl FnMut(usize, &Literal, usize)) {
        let mut starts = Vec::new();
        for searcher in &self.searchers {
            match searcher {
                Searcher::Packed(searcher) => {
                    let next = |from| searcher.find_in(text, Span::from(from..text.len())).map(|found| found.start());
                    starts.extend(std::iter::successors(next(0), |start| next(start + 1)));
                }
                Searcher::Sieve(sieve) => sieve.add_starts(text, &mut starts),
            }
        }
        starts.sort();
        starts.dedup();
        for start in starts {
            for first in self.widths.iter().map_while(|width| text.get(start..start + width)) {
                let Some(alike) = self.by_head.get(&head(first)) else { continue };
                each_at_start(&self.sorted[alike.clone()], &text[start..], first.len(), |(literal, rule)| {
                    if literal.stands_at(text, start) {
                        found(start, literal, *rule);
                    }
                });
            }
        }
    }
}

/// Calls `found` with each of the `sorted` literals that starts `text`. All have its first `same` bytes.
fn each_at_start(
    mut sorted: &[(Literal, usize)],
    text: &[u8],
    mut same: usize,
    mut found: impl FnMut(&(Literal, usize)),
) {
    /// So many are quicker to compare than to search.
    const FEW: usize = 8;
    while sorted.len() > FEW {
        let (whole, longer) = sorted.split_at(sorted.partition_point(|(it, _)| it.text.len() == same));
        whole.iter().for_each(&mut found);
        let Some(&byte) = text.get(same) else { return };
        let from = &longer[longer.partition_point(|(it, _)| it.text.as_bytes()[same] < byte)..];
        sorted = &from[..from.partition_point(|(it, _)| it.text.as_bytes()[same] == byte)];
        same += 1;
    }
    sorted.iter().filter(|(it, _)| text.starts_with(it.text.as_bytes())).for_each(found);
}

/// The hashes of the literals' first bytes. Unlike an automaton it costs next to nothing to build, and searches
/// thousands of literals as fast as a hundred.
struct Sieve {
    /// Keeps as many bytes as the shortest literal has.
    mask: u32,
    holes: Box<[u64; Self::SIZE / 64]>,
}

impl Sieve {
    const SIZE: usize = 1 << 16;

    fn new(texts: &[&str]) -> Self {
        let width = texts.iter().map(|text| text.len()).fold(LONG, usize::min);
        let mut sieve = Self { mask: u32::MAX >> (8 * (LONG - width)), holes: Box::new([0; _]) };
        for text in texts {
            let mut head = [0; LONG];
            head[..width].copy_from_slice(&text.as_bytes()[..width]);
            let hole = sieve.hole(head);
            sieve.holes[hole / 64] |= 1 << (hole % 64);
        }
        sieve
    }

    fn hole(&self, head: [u8; LONG]) -> usize {
        ((u32::from_le_bytes(head) & self.mask).wrapping_mul(0x9e37_79b1) >> 16) as usize
    }

    /// Adds every place where a literal starts, and a few more.
    fn add_starts(&self, text: &[u8], starts: &mut Vec<usize>) {
        for (start, head) in text.array_windows().enumerate() {
            let hole = self.hole(*head);
            if self.holes[hole / 64] & (1 << (hole % 64)) != 0 {
                starts.push(start);
            }
        }
        starts.extend(text.len().saturating_sub(LONG - 1)..text.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn few_and_many_literals_are_found_inside_each_other_and_at_the_end() {
        for padding in [0, 500] {
            let others = (0..padding).flat_map(|number| [format!("long{number}"), format!("{number}")]);
            let texts = ["abcde", "abcd", "bcd", "é", "e", "abcd"].map(str::to_owned).into_iter().chain(others);
            let anchors = Anchors::new(texts.enumerate().map(|(rule, text)| (Literal::text(&text), rule)).collect());
            let mut found = Vec::new();
            anchors.find("é abc abcde".as_bytes(), |start, _, rule| found.push((start, rule)));
            assert_eq!(found, [(0, 3), (7, 1), (7, 5), (7, 0), (8, 2), (11, 4)]);
            found.clear();
            anchors.find(b"long12", |start, _, rule| found.push((start, rule)));
            assert_eq!(found, [(0, 8), (0, 30), (4, 9), (4, 31), (5, 11)][..padding.min(5)]);
        }
    }
}
