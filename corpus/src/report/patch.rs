//! A stored diff as files and hunks, each hunk with its authors.

use std::collections::BTreeSet;
use std::path::Path;

use portwright_agent::Outcome;
use portwright_agent::host::patch;
use portwright_agent::outcome::Author;
use portwright_agent::trace::hunks::Attributed;
use serde::Serialize;

use crate::results;

const LONGEST_LINE: usize = 1000;
const LINES_OF_EXAMPLE: usize = 24;

#[derive(Serialize)]
pub struct File {
    /// From the project's folder.
    pub path: String,
    /// None if it is binary.
    pub hunks: Vec<Hunk>,
}

#[derive(Serialize, schemars::JsonSchema)]
pub struct Hunk {
    pub old_line: usize,
    pub new_line: usize,
    /// Each starts with a blank, `-` or `+`.
    pub lines: Vec<String>,
    pub authors: Vec<Author>,
    pub rules: BTreeSet<String>,
}

impl Hunk {
    fn new_end(&self) -> usize {
        self.new_line + self.lines.iter().filter(|line| !line.starts_with('-')).count()
    }

    pub fn holds(&self, new_line: usize) -> bool {
        (self.new_line..self.new_end()).contains(&new_line)
    }

    pub fn shorten_around(&mut self, new_line: usize) {
        let mut kept = self.lines.iter().enumerate().filter(|(_, line)| !line.starts_with('-'));
        let place = kept.nth(new_line - self.new_line).map_or(0, |(place, _)| place);
        for line in self.lines.drain(..place.saturating_sub(LINES_OF_EXAMPLE / 2)) {
            self.old_line += usize::from(!line.starts_with('+'));
            self.new_line += usize::from(!line.starts_with('-'));
        }
        self.lines.truncate(LINES_OF_EXAMPLE);
    }

    pub fn size(&self) -> usize {
        self.lines.iter().map(|line| line.len() + 4).sum()
    }
}

/// Where a line of the base is on the branch. One that was removed gives the line that took its place.
pub fn branch_line(files: &[File], path: &str, line: usize) -> usize {
    let hunks = files.iter().find(|file| file.path == path).map_or(&[][..], |file| &file.hunks);
    let Some(hunk) = hunks.iter().rfind(|hunk| hunk.old_line <= line) else { return line };
    let (mut old, mut new) = (hunk.old_line, hunk.new_line);
    for text in &hunk.lines {
        if old == line && !text.starts_with('+') {
            break;
        }
        old += usize::from(!text.starts_with('+'));
        new += usize::from(!text.starts_with('-'));
    }
    new + line - old
}

/// The files that a diagnostic names come first, then those that a model or a repair changed. Hidden ones come last.
pub fn read(folder: &Path, outcome: &Outcome, attributed: &[Attributed]) -> Vec<File> {
    let bytes = std::fs::read(folder.join(results::PATCH)).unwrap_or_default();
    let mut files = Vec::from_iter(patch::of_git(&bytes).flatten().map(shown));
    for file in &mut files {
        if let Some(inner) = file.path.strip_prefix(&format!("{}/", outcome.folder)) {
            file.path = inner.to_owned();
        }
        for part in attributed.iter().filter(|part| part.path == file.path) {
            let after = file.hunks.partition_point(|hunk| hunk.new_line <= part.new_line);
            let Some(hunk) = file.hunks.get_mut(after.saturating_sub(1)) else { continue };
            let unnamed: Vec<_> =
                part.authors.iter().filter(|author| !hunk.authors.contains(author)).cloned().collect();
            hunk.authors.extend(unnamed);
            hunk.rules.extend(part.rules.iter().cloned());
        }
    }
    files.sort_by_cached_key(|file| {
        let cause = outcome.diagnostics.iter().position(|cause| cause.path.as_ref() == Some(&file.path));
        let by_rules =
            file.hunks.iter().flat_map(|hunk| &hunk.authors).all(|author| matches!(author, Author::Rules { .. }));
        let is_aside = file.path.starts_with('.') || file.path == portwright_engine::project::LOCK_FILE;
        (cause.unwrap_or(usize::MAX), by_rules, is_aside)
    });
    files
}

fn shown(file: patch::FilePatch) -> File {
    let line = |(sign, text): &(char, String)| {
        let kept = &text[..text.floor_char_boundary(LONGEST_LINE - 1)];
        format!("{sign}{kept}{}", if kept.len() < text.len() { "…" } else { "" })
    };
    let hunks = file.hunks.iter().map(|hunk| Hunk {
        old_line: hunk.old.0,
        new_line: hunk.new.0,
        lines: hunk.lines.iter().map(line).collect(),
        authors: Vec::new(),
        rules: BTreeSet::new(),
    });
    File { path: file.path, hunks: hunks.collect() }
}
