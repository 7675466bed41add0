//! Finds the statements of a module, and those inside them, by their indentation.

use std::ops::Range;

use super::lines::{self, Line};
use crate::syntax::Member;

/// Deeper blocks than this are not cut apart.
const MAX_DEPTH: usize = 64;

/// By their first word.
pub(super) const COMPOUND_STATEMENTS: &[(&str, &[&str])] = &[
    ("def", &["function_definition"]),
    ("if", &["if_statement", "elif_clause", "else_clause"]),
    ("for", &["for_statement", "else_clause"]),
    ("while", &["while_statement", "else_clause"]),
    ("try", &["try_statement", "except_clause", "else_clause", "finally_clause"]),
    ("with", &["with_statement"]),
    ("async", &["function_definition", "for_statement", "else_clause", "with_statement"]),
];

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
            members.push(self.statement(statement, range, depth));
        }
        Some(members)
    }

    fn statement(&self, lines: &[Line], range: Range<usize>, depth: usize) -> Member {
        let header =
            lines.iter().find(|line| !self.is_decorator(line)).filter(|_| lines.len() > 1 && depth < MAX_DEPTH);
        let keyword = header.map_or("", |header| self.first_word(header));
        let compound = COMPOUND_STATEMENTS.iter().find(|(first, _)| *first == keyword).map(|(_, kinds)| *kinds);
        let members =
            (keyword == "class" || compound.is_some()).then(|| self.blocks(lines, range.end, depth)).flatten();
        Member {
            range,
            members: members.unwrap_or_default(),
            compound_kinds: compound.unwrap_or_default(),
            ..Member::default()
        }
    }

    /// The statements of all blocks of one statement.
    fn blocks(&self, lines: &[Line], end: usize, depth: usize) -> Option<Vec<Member>> {
        let is_header = |line: &Line| self.indentation(line) == self.indentation(&lines[0]);
        let mut members = Vec::new();
        let mut next = 0;
        for run in lines.chunk_by(|a, b| is_header(a) == is_header(b)) {
            next += run.len();
            if !is_header(&run[0]) {
                let mut block = self.split(run, lines.get(next).map_or(end, |line| line.range.start), depth + 1)?;
                block[0].opens_block = Some(run[0].code);
                members.append(&mut block);
            }
        }
        Some(members)
    }
}
