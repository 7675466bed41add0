//! Finds the statements of a module and of its classes by their indentation.

use super::lines::{self, Line};
use crate::language::Member;

/// Deeper classes than this are not cut apart.
const MAX_CLASS_DEPTH: usize = 64;

pub(super) fn find(text: &str) -> Option<Vec<Member>> {
    let lines = lines::logical(text)?;
    let mut members = Statements { text }.split(&lines, text.len(), 0)?;
    let head = lines.first().map_or(text.len(), |line| line.range.start);
    members.insert(0, Member { range: 0..head, is_comment: true, ..Member::default() });
    Some(members)
}

struct Statements<'t> {
    text: &'t str,
}

impl Statements<'_> {
    fn indentation(&self, line: &Line) -> &str {
        &self.text[line.range.start..line.code]
    }

    fn first_word(&self, line: &Line) -> &str {
        self.text[line.code..].split(|next: char| !next.is_alphanumeric() && next != '_').next().unwrap_or("")
    }

    fn is_decorator(&self, line: &Line) -> bool {
        self.text[line.code..].starts_with('@')
    }

    /// The statements of one block, which ends at `end`. Comments go with the statement before them.
    fn split(&self, lines: &[Line], end: usize, depth: usize) -> Option<Vec<Member>> {
        let level = lines.first().map_or("", |line| self.indentation(line));
        // Where tabs and spaces are mixed, only the parser knows which block a line is in.
        if !lines.iter().all(|line| self.indentation(line).starts_with(level)) {
            return None;
        }
        let statements = lines.chunk_by(|previous, line| {
            self.indentation(line) != level
                || self.is_decorator(previous)
                || matches!(self.first_word(line), "elif" | "else" | "except" | "finally")
        });
        let mut members = Vec::new();
        let mut next = 0;
        for statement in statements {
            next += statement.len();
            let range = statement[0].range.start..lines.get(next).map_or(end, |line| line.range.start);
            let inner = match &statement[statement.iter().take_while(|line| self.is_decorator(line)).count()..] {
                [header, block @ ..] if self.first_word(header) == "class" && depth < MAX_CLASS_DEPTH => {
                    self.split(block, range.end, depth + 1)
                }
                _ => None,
            };
            members.push(Member { range, members: inner.unwrap_or_default(), ..Member::default() });
        }
        Some(members)
    }
}
