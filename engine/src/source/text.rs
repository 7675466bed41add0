//! A file's text, with its lines and layout.

use std::ops::{Deref, Range};
use std::sync::{Arc, OnceLock, Weak};

use crate::base::Memo;

/// Past this many bytes a line is not scanned but looked up, since a minified file may be one line with many sites.
const LONG_LINE: usize = 512;

/// Lines and columns start at 1, and columns count characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// Immutable text that is cheap to clone. Offsets into it count bytes.
#[derive(Debug, Clone)]
pub struct Text(Arc<Shared>);

/// A [`Text`] for as long as something else holds it.
#[derive(Default)]
pub(crate) struct WeakText(Weak<Shared>);

impl WeakText {
    pub fn of(text: &Text) -> Self {
        Self(Arc::downgrade(&text.0))
    }

    pub fn get(&self) -> Option<Text> {
        self.0.upgrade().map(Text)
    }
}

#[derive(Debug)]
struct Shared {
    content: String,
    line_starts: OnceLock<Vec<u32>>,
    /// At each multiple of [`LONG_LINE`].
    characters_before: OnceLock<Vec<usize>>,
    indent_unit: OnceLock<&'static str>,
    memo: Memo,
}

impl<S: Into<String>> From<S> for Text {
    fn from(content: S) -> Self {
        Self(Arc::new(Shared {
            content: content.into(),
            line_starts: OnceLock::new(),
            characters_before: OnceLock::new(),
            indent_unit: OnceLock::new(),
            memo: Memo::default(),
        }))
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0.content
    }
}

impl Text {
    /// An analysis of this text alone, made on first use.
    pub fn memo<T: Send + Sync + 'static>(&self, make: impl FnOnce() -> T) -> &T {
        self.0.memo.get_or_init(make)
    }

    fn line_starts(&self) -> &[u32] {
        self.0.line_starts.get_or_init(|| {
            let bytes = self.as_bytes();
            let ends = memchr::memchr2_iter(b'\n', b'\r', bytes)
                .filter(|&at| bytes[at] == b'\n' || bytes.get(at + 1) != Some(&b'\n'));
            std::iter::once(0).chain(ends.map(|at| at as u32 + 1)).collect()
        })
    }

    /// From 1.
    fn line(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start as usize <= offset)
    }

    fn characters(&self, range: Range<usize>) -> usize {
        let count = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count();
        if range.len() <= LONG_LINE {
            return count(&self.as_bytes()[range]);
        }
        let totals = self.0.characters_before.get_or_init(|| {
            let totals = self.as_bytes().chunks(LONG_LINE).scan(0, |total, chunk| {
                *total += count(chunk);
                Some(*total)
            });
            std::iter::once(0).chain(totals).collect()
        });
        let before =
            |offset: usize| totals[offset / LONG_LINE] + count(&self.as_bytes()[offset - offset % LONG_LINE..offset]);
        before(range.end) - before(range.start)
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.floor_char_boundary(offset);
        let line = self.line(offset);
        Position { line, column: self.characters(self.line_starts()[line - 1] as usize..offset) + 1 }
    }

    pub fn line_start(&self, offset: usize) -> usize {
        let from = offset.saturating_sub(LONG_LINE);
        match memchr::memrchr2(b'\n', b'\r', &self.as_bytes()[from..offset]) {
            Some(at) => from + at + 1,
            None if from == 0 => 0,
            None => self.line_starts()[self.line(offset) - 1] as usize,
        }
    }

    /// Where the line of `offset` ends, before its line end.
    pub fn line_end(&self, offset: usize) -> usize {
        let find = |range: Range<usize>| {
            memchr::memchr2(b'\n', b'\r', &self.as_bytes()[range.clone()]).map(|at| range.start + at)
        };
        let by_index = || find(*self.line_starts().get(self.line(offset))? as usize - 2..self.len());
        let near = offset..self.len().min(offset + LONG_LINE);
        find(near.clone()).or_else(|| (near.end < self.len()).then(by_index)?).unwrap_or(self.len())
    }

    /// Where the line after that of `offset` starts, or the end of the text.
    pub fn next_line(&self, offset: usize) -> usize {
        let end = self.line_end(offset);
        (end + if self[end..].starts_with("\r\n") { 2 } else { 1 }).min(self.len())
    }

    /// The blanks that begin the line of `offset`.
    pub fn indentation(&self, offset: usize) -> &str {
        let rest = &self[self.line_start(offset)..];
        &rest[..rest.len() - rest.trim_start_matches([' ', '\t']).len()]
    }

    /// Whether only blanks stand before `offset` on its line.
    pub fn starts_line(&self, offset: usize) -> bool {
        self[..offset].trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|last| matches!(last, '\n' | '\r'))
    }

    /// Whether only blanks stand after `offset` on its line.
    pub fn ends_line(&self, offset: usize) -> bool {
        self[offset..].trim_start_matches([' ', '\t']).chars().next().is_none_or(|next| matches!(next, '\n' | '\r'))
    }

    /// The line end to write at `offset`: that of its line, else of the line before.
    pub fn newline(&self, offset: usize) -> &'static str {
        let end = self.line_end(offset);
        let before = &self[..if end < self.len() { self.next_line(offset) } else { self.line_start(offset) }];
        ["\r\n", "\r"].into_iter().find(|newline| before.ends_with(newline)).unwrap_or("\n")
    }

    /// One level of indentation, as most of this text has it.
    pub fn indent_unit(&self) -> &'static str {
        self.0.indent_unit.get_or_init(|| {
            const UNITS: [&str; 5] = ["        ", "   ", "  ", "\t", "    "];
            let mut votes = [0; UNITS.len()];
            let mut previous = "";
            for line in self.split(['\n', '\r']).filter(|line| !line.trim().is_empty()) {
                let indentation = &line[..line.len() - line.trim_start_matches([' ', '\t']).len()];
                if let Some(unit) = UNITS.iter().position(|unit| indentation.strip_prefix(previous) == Some(unit)) {
                    votes[unit] += 1;
                }
                previous = indentation;
            }
            // A tie goes to the last, so text with no indentation gets four spaces.
            UNITS.into_iter().zip(votes).max_by_key(|&(_, count)| count).map_or("    ", |(unit, _)| unit)
        })
    }

    /// `range` grown to whole lines if it stands alone on them, so that deleting it leaves no blank line.
    pub fn with_its_lines(&self, range: Range<usize>) -> Range<usize> {
        if self.starts_line(range.start) && self.ends_line(range.end) {
            self.line_start(range.start)..self.next_line(range.end)
        } else {
            range
        }
    }
}
