//! Chooses the changes that can be made in the same pass.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::edit::{Change, Edit};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Goes,
    /// It overlaps this change, which goes.
    WaitsFor(usize),
    /// Its own edits overlap.
    Contradictory,
}

/// Of two changes that overlap, the earlier goes.
pub(super) fn resolve(changes: &[&Change]) -> Vec<Verdict> {
    let mut edits: Vec<(&Edit, usize)> = changes
        .iter()
        .enumerate()
        .flat_map(|(index, change)| change.edits.iter().map(move |edit| (edit, index)))
        .collect();
    edits.sort_by_key(|(edit, _)| (edit.file, edit.claim().start, !edit.claim().is_empty(), Reverse(edit.claim().end)));
    // For each change, those up to it that it overlaps.
    let mut rivals = vec![Vec::new(); changes.len()];
    // Each with the changes that make it: a shared edit may have thousands, which need not be compared with each other.
    let mut open: Vec<(&Edit, Vec<usize>)> = Vec::new();
    for (edit, index) in edits {
        open.retain(|(other, _)| other.file == edit.file && edit.claim().start < other.claim().end);
        let mut is_known = false;
        for (other, makers) in &mut open {
            if edit.is_shared() && edit == *other {
                makers.push(index);
                is_known = true;
            } else if !other.carries(edit) && !edit.carries(other) {
                makers.iter().for_each(|&maker| rivals[index.max(maker)].push(index.min(maker)));
            }
        }
        open.extend((!is_known).then(|| (edit, vec![index])));
    }
    let mut creators = FxHashMap::<&str, (&str, usize)>::default();
    let mut verdicts = Vec::with_capacity(changes.len());
    for (index, change) in changes.iter().enumerate() {
        let creates_otherwise = |(path, text): &(String, String)| {
            creators.get(path.as_str()).filter(|(other, _)| other != text).map(|(_, by)| *by)
        };
        let rival = rivals[index].iter().copied().find(|&rival| rival == index || verdicts[rival] == Verdict::Goes);
        verdicts.push(match rival.or_else(|| change.new_files.iter().find_map(creates_otherwise)) {
            Some(rival) if rival == index => Verdict::Contradictory,
            Some(rival) => Verdict::WaitsFor(rival),
            None => {
                creators.extend(change.new_files.iter().map(|(path, text)| (path.as_str(), (text.as_str(), index))));
                Verdict::Goes
            }
        });
    }
    verdicts
}
