//! What the operations make of one file, and how that becomes one change.

use std::ops::Range;

use crate::base::Refusal;
use crate::edit::{Change, Edit, Part};

#[derive(Default)]
pub struct Found {
    /// They only work together, as an import does with its uses.
    pub edits: Vec<Edited>,
    pub leftovers: Vec<(Range<usize>, Refusal)>,
}

pub struct Edited {
    pub site: Range<usize>,
    pub change: Change,
    /// Whether its last edit replaces a whole expression, in which other operations may have found something too.
    is_rewrite: bool,
}

impl Found {
    pub fn add(&mut self, site: Range<usize>, outcome: Result<impl Into<Change>, Refusal>) {
        match outcome {
            Ok(change) => self.edits.push(Edited { site, change: change.into(), is_rewrite: false }),
            Err(refusal) => self.leftovers.push((site, refusal)),
        }
    }

    pub fn edit(&mut self, site: Range<usize>, change: impl Into<Change>) {
        self.add(site, Ok(change));
    }

    pub fn rewrite(&mut self, site: Range<usize>, change: Change) {
        self.edits.push(Edited { site, change, is_rewrite: true });
    }

    pub fn leave(&mut self, site: Range<usize>, code: &str, reason: impl Into<String>) {
        self.leftovers.push((site, Refusal::new(code, reason)));
    }

    /// Drops what was found in text that a rewrite overwrites, and fits the rest into the text that it keeps.
    pub fn nest(&mut self) {
        if !self.edits.iter().any(|edited| edited.is_rewrite) {
            return;
        }
        self.edits.sort_by_key(|edited| (edited.change.edits.last().map(Edit::order), !edited.is_rewrite));
        let (mut open, mut overwritten) = (Vec::<Edit>::new(), Vec::new());
        self.edits.retain_mut(|Edited { change, is_rewrite, .. }| {
            let Some(edit) = change.edits.last_mut() else { return true };
            while open.pop_if(|outer| outer.range.end <= edit.range.start).is_some() {}
            if let Some(outer) = open.last().filter(|outer| !outer.carries(edit)) {
                let whole = Part::Kept(edit.range.clone());
                if !outer.parts.contains(&whole) {
                    return false;
                }
                if *is_rewrite && !is_only_an_argument(outer, &whole) {
                    edit.parts = [&["(".into()], &edit.parts[..], &[")".into()]].concat();
                }
                *edit = edit.clone().keeping_shape();
            }
            if *is_rewrite {
                overwritten.extend(edit.overwritten());
                open.push(edit.clone());
            }
            true
        });
        overwritten.sort_by_key(|range| range.start);
        self.leftovers.retain(|(site, _)| {
            let before = &overwritten[..overwritten.partition_point(|range| range.start <= site.start)];
            before.last().is_none_or(|range| range.end < site.end)
        });
    }
}

/// Whether `part` stands only between parentheses and commas, where any expression fits.
fn is_only_an_argument(edit: &Edit, part: &Part) -> bool {
    let text_at = |at: Option<usize>| match edit.parts.get(at?)? {
        Part::Text(text) => Some(text.trim()),
        _ => None,
    };
    (0..edit.parts.len()).filter(|&at| edit.parts[at] == *part).all(|at| {
        text_at(at.checked_sub(1)).is_some_and(|text| text.ends_with(['(', ',']))
            && text_at(Some(at + 1)).is_some_and(|text| text.starts_with([')', ',']))
    })
}
