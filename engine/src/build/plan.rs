//! Collects what several actions want, and makes edits of it that are safe beside those of other changes.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::{Coordinates, gradle, maven};
use crate::base::{FileId, version};
use crate::edit::{Change, Edit};
use crate::source::Text;

#[derive(Default)]
pub(super) struct Plan {
    replacements: BTreeMap<(FileId, usize, usize), String>,
    /// By their place: what is inserted, and the character there.
    insertions: BTreeMap<(FileId, usize), (Vec<String>, Range<usize>)>,
    pub elements: maven::Additions,
    pub lines: gradle::Additions,
    /// The lines of each, by its path.
    pub new_files: BTreeMap<String, BTreeSet<String>>,
    /// For an artifact and a list of dependencies, the entry that turns into it.
    successors: BTreeMap<(Coordinates, (FileId, usize)), usize>,
}

impl Plan {
    /// The first entry of a list that this change turns into `new`, which is `entry` unless there was one before it.
    pub fn first_to_become(&mut self, new: &Coordinates, list: (FileId, usize), entry: usize) -> usize {
        *self.successors.entry((Coordinates::new(&new.group, &new.artifact), list)).or_insert(entry)
    }

    /// Of two versions for one place, the higher stays.
    pub fn replace(&mut self, file: FileId, range: Range<usize>, with: &str) {
        let present = self.replacements.entry((file, range.start, range.end)).or_insert_with(|| with.to_owned());
        if version::is_below(present, with) {
            with.clone_into(present);
        }
    }

    pub fn insert(&mut self, file: FileId, text: &Text, at: usize, new: String) {
        let claim = if at < text.len() {
            at..text.ceil_char_boundary(at + 1)
        } else {
            text.floor_char_boundary(at.saturating_sub(1))..at
        };
        let (pieces, _) = self.insertions.entry((file, at)).or_insert_with(|| (Vec::new(), claim));
        if !pieces.contains(&new) {
            pieces.push(new);
        }
    }

    /// Deletes `range`, with its line if it stands alone there. The line end before it goes and the one after it stays,
    /// so that what is inserted after it is not in the way.
    pub fn delete(&mut self, file: FileId, text: &Text, range: Range<usize>) {
        let line = text.line_start(range.start);
        let range = match (text.starts_line(range.start) && text.ends_line(range.end), line) {
            (true, 0) => text.with_its_lines(range),
            (true, _) => line - text.newline(line - 1).len().min(line)..range.end,
            (false, _) => range,
        };
        self.replace(file, range, "");
    }

    pub fn finish(mut self) -> Change {
        std::mem::take(&mut self.elements).write(&mut self);
        std::mem::take(&mut self.lines).write(&mut self);
        // For each replacement in order, its start and the furthest end so far.
        let mut furthest = None;
        let reaches = self.replacements.keys().map(|&(file, start, end)| {
            furthest = furthest.max(Some((file, end)));
            ((file, start), furthest)
        });
        let reaches: Vec<_> = reaches.collect();
        // Whether a replacement starts before the first offset and ends after the second.
        let is_spanned = |file: FileId, start: usize, end: usize| {
            let earlier = &reaches[..reaches.partition_point(|(place, _)| *place < (file, start))];
            earlier.last().is_some_and(|(_, reach)| *reach > Some((file, end)))
        };
        let is_swallowed = |(file, start, end)| is_spanned(file, start, end);
        let replacements = self.replacements.into_iter().filter(|(place, _)| !is_swallowed(*place));
        let replacements = replacements.map(|((file, start, end), with)| Edit::text(file, start..end, with));
        let insertions = self.insertions.into_iter().filter(|((file, at), _)| !is_swallowed((*file, *at, *at)));
        // The claim makes a change that inserts something else here wait, and so see what this one wrote.
        let insertions = insertions.map(|((file, at), (pieces, claim))| {
            let edit = Edit::text(file, at..at, pieces.concat());
            if is_spanned(file, claim.end, claim.start) { edit } else { edit.claiming(claim) }
        });
        let new_files = self.new_files.into_iter().map(|(path, lines)| (path, lines.into_iter().collect())).collect();
        Change { new_files, ..replacements.chain(insertions).map(Edit::shared).collect() }
    }
}
