//! Where each byte of an edited file came from.
//!
//! The text is a row of pieces, each copied from the input or written by an edit. That gives positions in the
//! input after any number of passes, and tells a rule's own text from the user's.

use std::ops::Range;
use std::sync::Arc;

use crate::base::Safety;
use crate::edit::{Edit, Part};
use crate::source::Text;

/// Who made an edit.
#[derive(Debug, Clone)]
pub(crate) struct Author {
    pub rule: Arc<str>,
    pub change: usize,
    pub safety: Safety,
}

#[derive(Clone)]
struct Record {
    author: Author,
    input: Range<usize>,
    /// The rules that wrote what this edit overwrote. Remembering them ends cycles between rules.
    forebears: Vec<Arc<str>>,
}

#[derive(Clone)]
struct Piece {
    /// In the present text.
    range: Range<usize>,
    /// Where in the input it was copied from; `None` if it was written.
    copy_of: Option<usize>,
    /// The record of the edit that wrote or moved it.
    record: Option<usize>,
    /// The symbol that it spells, until its import is settled.
    symbol: Option<Arc<str>>,
}

#[derive(Clone)]
pub(crate) struct History {
    input: Text,
    pieces: Vec<Piece>,
    records: Vec<Record>,
}

/// A replacement in the input. A file's are in order and do not overlap.
pub(crate) struct Replacement<'h> {
    pub author: &'h Author,
    pub input: Range<usize>,
    pub output: Range<usize>,
}

impl History {
    pub fn new(input: Text) -> Self {
        let whole = Piece { range: 0..input.len(), copy_of: Some(0), record: None, symbol: None };
        Self { pieces: Vec::from_iter((!input.is_empty()).then_some(whole)), input, records: Vec::new() }
    }

    pub fn input(&self) -> &Text {
        &self.input
    }

    fn overlapping(&self, range: Range<usize>) -> impl Iterator<Item = &Piece> {
        let first = self.pieces.partition_point(|piece| piece.range.end <= range.start);
        self.pieces[first..].iter().take_while(move |piece| !range.is_empty() && piece.range.start < range.end)
    }

    fn writers(&self, range: Range<usize>) -> impl Iterator<Item = &Record> {
        self.overlapping(range)
            .filter(|piece| piece.copy_of.is_none())
            .filter_map(|piece| Some(&self.records[piece.record?]))
    }

    pub fn author(&self, offset: usize) -> Option<&str> {
        self.writers(offset..offset + 1).next().map(|record| &*record.author.rule)
    }

    /// The author of the edit that wrote or moved the byte at `offset`.
    pub fn editor(&self, offset: usize) -> Option<&Author> {
        Some(&self.records[self.overlapping(offset..offset + 1).next()?.record?].author)
    }

    /// Whether `rule` wrote any of `range`, or text that it was rewritten from.
    pub fn descends_from(&self, range: Range<usize>, rule: &str) -> bool {
        self.writers(range)
            .any(|record| &*record.author.rule == rule || record.forebears.iter().any(|id| &**id == rule))
    }

    /// Where the byte at `offset` stands in the input; for a written byte, what its edit replaced.
    fn input_of(&self, offset: usize) -> Range<usize> {
        match self.overlapping(offset..offset + 1).next() {
            Some(Piece { range, copy_of: Some(from), .. }) => {
                from + offset - range.start..from + offset - range.start + 1
            }
            Some(Piece { record: Some(record), .. }) => self.records[*record].input.clone(),
            _ => self.input.len()..self.input.len(),
        }
    }

    pub fn input_range(&self, range: Range<usize>) -> Range<usize> {
        let first = self.input_of(range.start);
        if range.is_empty() {
            return first.start..first.start;
        }
        let last = self.input_of(range.end - 1);
        first.start.min(last.start)..first.end.max(last.end)
    }

    /// The symbols whose imports are not settled yet, with their places in the present text.
    pub fn symbols(&self) -> impl Iterator<Item = (Range<usize>, &Arc<str>)> {
        self.pieces.iter().filter_map(|piece| Some((piece.range.clone(), piece.symbol.as_ref()?)))
    }

    /// Applies `edits` to `text`. They are in [`Edit::order`], and one overlaps another only inside what that one keeps.
    /// Also gives the ranges of the new text that differ.
    pub fn apply(&self, text: &str, edits: &[(&Edit, Author)]) -> (String, Self, Vec<Range<usize>>) {
        let next = Self { input: self.input.clone(), pieces: Vec::new(), records: self.records.clone() };
        let mut splice =
            Splice { old: self, text, next, output: String::with_capacity(text.len() + 64), touched: Vec::new() };
        splice.render(0..text.len(), edits, None);
        (splice.output, splice.next, splice.touched)
    }

    pub fn forget_symbols(&mut self) {
        self.pieces.iter_mut().for_each(|piece| piece.symbol = None);
    }

    /// The edits so far, as replacements that turn the input into the present text.
    pub fn replacements(&self) -> Vec<Replacement<'_>> {
        let mut has_text = vec![false; self.records.len()];
        self.pieces.iter().filter_map(|piece| piece.record).for_each(|record| has_text[record] = true);
        let mut deletions: Vec<_> = (0..self.records.len()).filter(|&record| !has_text[record]).collect();
        deletions.sort_by_key(|&record| self.records[record].input.start);
        let mut deletions = deletions.into_iter().peekable();

        let end = self.pieces.last().map_or(0, |piece| piece.range.end);
        let last = Piece { range: end..end, copy_of: Some(self.input.len()), record: None, symbol: None };
        let mut result = Vec::new();
        let mut runs: Vec<(usize, Range<usize>)> = Vec::new();
        let mut gap_start = 0;
        for piece in self.pieces.iter().chain([&last]) {
            match (piece.record, runs.last_mut()) {
                (Some(record), Some((previous, output))) if *previous == record => output.end = piece.range.end,
                (Some(record), _) => runs.push((record, piece.range.clone())),
                (None, _) => {
                    let gap_end = piece.copy_of.expect("an untouched piece is a copy");
                    while let Some(record) = deletions.next_if(|&record| self.records[record].input.start <= gap_end) {
                        let start = self.records[record].input.start;
                        let at = runs.iter().position(|(other, _)| self.records[*other].input.start > start);
                        let offset = at.map_or(piece.range.start, |at| runs[at].1.start);
                        runs.insert(at.unwrap_or(runs.len()), (record, offset..offset));
                    }
                    self.share_gap(gap_start..gap_end, std::mem::take(&mut runs), &mut result);
                    gap_start = gap_end + piece.range.len();
                }
            }
        }
        result
    }

    /// Divides replaced input among the edits that replaced it. An edit with another inside it has several runs.
    fn share_gap<'h>(&'h self, gap: Range<usize>, runs: Vec<(usize, Range<usize>)>, result: &mut Vec<Replacement<'h>>) {
        let mut seen = rustc_hash::FxHashSet::default();
        let mut start = gap.start;
        for (index, (record, output)) in runs.iter().enumerate() {
            seen.insert(*record);
            let end = match runs.get(index + 1) {
                Some((next, _)) if seen.contains(next) => self.records[*record].input.end,
                Some((next, _)) => self.records[*next].input.start,
                None => gap.end,
            };
            let end = self.input.floor_char_boundary(end).clamp(start, gap.end);
            result.push(Replacement {
                author: &self.records[*record].author,
                input: start..end,
                output: output.clone(),
            });
            start = end;
        }
    }
}

/// One application of edits.
struct Splice<'a> {
    old: &'a History,
    text: &'a str,
    next: History,
    output: String,
    touched: Vec<Range<usize>>,
}

impl Splice<'_> {
    fn render(&mut self, range: Range<usize>, mut edits: &[(&Edit, Author)], mover: Option<usize>) {
        let mut from = range.start;
        while let Some(((edit, author), rest)) = edits.split_first() {
            let (inner, later) = rest.split_at(rest.partition_point(|(other, _)| other.range.start < edit.range.end));
            edits = later;
            if range.start <= edit.range.start && edit.range.end <= range.end {
                self.copy(from..edit.range.start, mover);
                self.replace(edit, author, inner);
                from = edit.range.end;
            }
        }
        self.copy(from..range.end, mover);
    }

    fn replace(&mut self, edit: &Edit, author: &Author, inner: &[(&Edit, Author)]) {
        let record = self.record(edit, author);
        let start = self.output.len();
        for part in &edit.parts {
            match part {
                Part::Text(text) => self.push(text, None, Some(record), None),
                Part::Symbol { text, name } => self.push(text, None, Some(record), Some(name.clone())),
                Part::Kept(kept) => {
                    let first = inner.partition_point(|(other, _)| other.range.start < kept.start);
                    let after = inner.partition_point(|(other, _)| other.range.start <= kept.end);
                    self.render(kept.clone(), &inner[first..after], Some(record));
                }
            }
        }
        self.touched.push(start..self.output.len());
    }

    fn record(&mut self, edit: &Edit, author: &Author) -> usize {
        let mut overwritten = self.old.overlapping(edit.range.clone());
        // A change that goes over its own text again, as when a name is shortened, still makes one edit.
        if let (Some(Piece { record: Some(record), copy_of: None, .. }), None) =
            (overwritten.next(), overwritten.next())
            && self.old.records[*record].author.change == author.change
        {
            return *record;
        }
        let writers = edit.overwritten().into_iter().flat_map(|range| self.old.writers(range));
        let mut forebears: Vec<_> =
            writers.flat_map(|record| record.forebears.iter().chain([&record.author.rule])).cloned().collect();
        forebears.sort_unstable();
        forebears.dedup();
        let input = self.old.input_range(edit.range.clone());
        self.next.records.push(Record { author: author.clone(), input, forebears });
        self.next.records.len() - 1
    }

    fn copy(&mut self, range: Range<usize>, mover: Option<usize>) {
        for piece in self.old.overlapping(range.clone()) {
            let part = piece.range.start.max(range.start)..piece.range.end.min(range.end);
            let copy_of = piece.copy_of.map(|from| from + part.start - piece.range.start);
            let symbol = piece.symbol.clone().filter(|_| part == piece.range);
            self.push(&self.text[part], copy_of, piece.record.or(mover), symbol);
        }
    }

    fn push(&mut self, text: &str, copy_of: Option<usize>, record: Option<usize>, symbol: Option<Arc<str>>) {
        if !text.is_empty() {
            let range = self.output.len()..self.output.len() + text.len();
            self.output.push_str(text);
            self.next.pieces.push(Piece { range, copy_of, record, symbol });
        }
    }
}
