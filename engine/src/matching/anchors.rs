//! One search for the rarest literal of every rule.

use aho_corasick::{Span, packed};

use super::Literal;

pub(crate) struct Anchors {
    /// The literals and their rules, in the order of their text.
    sorted: Vec<(Literal, usize)>,
    searchers: Vec<Searcher>,
}

enum Searcher {
    /// Several times faster, but it takes few literals, and not on every processor.
    Packed(packed::Searcher),
    Sieve(Sieve),
}

/// Both searchers filter by as many bytes as their shortest literal has, up to this many, so short ones get their own.
const LONG: usize = 4;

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
        Self { sorted, searchers }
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
            // Each byte narrows the literals to those that start as the text does.
            let mut rest = &self.sorted[..];
            for (at, byte) in text[start..].iter().enumerate() {
                rest = &rest[rest.partition_point(|(it, _)| it.text.as_bytes().get(at) < Some(byte))..];
                rest = &rest[..rest.partition_point(|(it, _)| it.text.as_bytes()[at] == *byte)];
                if rest.is_empty() {
                    break;
                }
                let whole = rest.iter().take_while(|(literal, _)| literal.text.len() == at + 1);
                whole.filter(|(it, _)| it.stands_at(text, start)).for_each(|(it, rule)| found(start, it, *rule));
            }
        }
    }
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
        }
    }
}
