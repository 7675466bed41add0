//! Follows each line of the final diff to the commit, and the rules, that wrote or removed it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use portwright_engine::run::Edited;
use serde::{Deserialize, Serialize};

use crate::host::patch;
use crate::outcome::{Author, Fixes};

/// Line numbers. An empty range stands before its start.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hunk {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

/// By path.
pub type Diff = BTreeMap<String, Vec<Hunk>>;

/// One commit of the branch.
pub struct Layer {
    pub author: Author,
    pub diff: Diff,
    /// With positions in the commit's parent.
    pub edits: Vec<Edited>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Attributed {
    pub path: String,
    pub old_line: usize,
    pub removed: usize,
    pub new_line: usize,
    pub added: usize,
    pub authors: Vec<Author>,
    pub rules: BTreeSet<String>,
}

/// Reads `git diff --unified=0`.
pub fn parse(diff: &str) -> Diff {
    let range = |(start, count): (usize, usize)| start + usize::from(count == 0)..start + count.max(1);
    let mut files = Diff::new();
    for file in patch::of_git(diff.as_bytes()).flatten().filter(|file| !file.hunks.is_empty()) {
        let hunks = file.hunks.iter().map(|hunk| Hunk { old: range(hunk.old), new: range(hunk.new) });
        files.entry(file.path).or_default().extend(hunks);
    }
    files
}

/// The hunk that holds `line` on one side, or else the line's number on the other side.
pub fn follow(hunks: &[Hunk], line: usize, forwards: bool) -> Result<&Hunk, usize> {
    let sides = |hunk: &Hunk| {
        if forwards { (hunk.old.clone(), hunk.new.clone()) } else { (hunk.new.clone(), hunk.old.clone()) }
    };
    let Some(last) = hunks[..hunks.partition_point(|hunk| sides(hunk).0.start <= line)].last() else {
        return Err(line);
    };
    let (here, there) = sides(last);
    if here.contains(&line) { Ok(last) } else { Err(there.end + line - here.end) }
}

/// Where a line is after these hunks. In a hunk it keeps its distance from the top.
pub fn moved(hunks: &[Hunk], line: usize) -> usize {
    let inside = |hunk: &Hunk| hunk.new.start + (line - hunk.old.start).min(hunk.new.len().saturating_sub(1));
    follow(hunks, line, true).map_or_else(|moved| moved, inside)
}

fn toucher<'l>(
    layers: impl Iterator<Item = &'l Layer>,
    path: &str,
    mut line: usize,
    forwards: bool,
) -> Option<(&'l Layer, &'l Hunk)> {
    for layer in layers {
        match follow(layer.diff.get(path).map_or(&[], Vec::as_slice), line, forwards) {
            Ok(hunk) => return Some((layer, hunk)),
            Err(moved) => line = moved,
        }
    }
    None
}

/// The place among `layers` of the last that wrote or removed a line of a hunk of their whole diff.
pub fn last_toucher(layers: &[&Layer], path: &str, Hunk { old, new }: &Hunk) -> Option<usize> {
    let removers = old.clone().filter_map(|line| toucher(layers.iter().copied(), path, line, true));
    let writers = new.clone().filter_map(|line| toucher(layers.iter().copied().rev(), path, line, false));
    removers.chain(writers).filter_map(|(layer, _)| layers.iter().position(|other| std::ptr::eq(*other, layer))).max()
}

impl Layer {
    fn rules_of(&self, path: &str, hunk: &Hunk) -> Vec<String> {
        let of_file = &self.edits[self.edits.partition_point(|edit| edit.path.as_str() < path)..];
        let of_file = of_file.iter().take_while(|edit| edit.path == path);
        // git may place a hunk a few lines from the edit that caused it.
        let distance = |edit: &Edited| {
            hunk.old.start.saturating_sub(edit.end_line).max((edit.line + 1).saturating_sub(hunk.old.end))
        };
        let least = of_file.clone().map(distance).min();
        of_file.filter(|edit| Some(distance(edit)) == least).map(|edit| edit.rule.to_string()).collect()
    }
}

pub fn attribute(whole: &Diff, layers: &[&Layer]) -> (Vec<Attributed>, Fixes) {
    let (mut attributed, mut fixes) = (Vec::new(), Fixes::default());
    for (path, Hunk { old, new }) in whole.iter().flat_map(|(path, hunks)| hunks.iter().map(move |hunk| (path, hunk))) {
        let removers = old.clone().map(|line| toucher(layers.iter().copied(), path, line, true));
        let writers = new.clone().map(|line| toucher(layers.iter().copied().rev(), path, line, false));
        // Among equal lines, git may pair others in the whole diff than in a commit's.
        let nearest = layers.iter().rev().find_map(|&layer| {
            Some((layer, layer.diff.get(path)?.iter().min_by_key(|hunk| hunk.new.start.abs_diff(new.start))?))
        });
        let (mut authors, mut rules, mut previous) = (Vec::new(), BTreeSet::new(), None);
        for (layer, hunk) in removers.chain(writers).filter_map(|found| found.or(nearest)) {
            *match layer.author {
                Author::Rules { .. } => &mut fixes.rules,
                Author::Derived { .. } => &mut fixes.derived,
                Author::Repair { .. } => &mut fixes.repairs,
                Author::Shared { .. } => &mut fixes.shared,
                Author::Agent { .. } => &mut fixes.agent,
            } += 1;
            if !authors.contains(&layer.author) {
                authors.push(layer.author.clone());
            }
            if previous.replace(std::ptr::from_ref(hunk)) != Some(std::ptr::from_ref(hunk)) {
                rules.extend(layer.rules_of(path, hunk));
            }
        }
        attributed.push(Attributed {
            path: path.clone(),
            old_line: old.start,
            removed: old.len(),
            new_line: new.start,
            added: new.len(),
            authors,
            rules,
        });
    }
    (attributed, fixes)
}
