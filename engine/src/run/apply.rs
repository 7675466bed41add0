//! Applies changes to a snapshot, and drops those whose output does not parse.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;

use crate::base::{FileId, Refusal};
use crate::edit::{Change, Edit};
use crate::project::history::{Author, History};
use crate::project::{File, Project, embedded};
use crate::source::{Source, Unreadable};
use crate::syntax::skeleton::Stretch;
use crate::syntax::{Tree, skeleton};

pub(super) struct Attempt<'c> {
    pub change: &'c Change,
    pub author: Author,
}

pub(super) enum Failure {
    Refused(Refusal),
    /// It breaks a file only together with other changes, so it is tried again on their result.
    Waits,
}

/// The files after all attempts that succeed, and why each of the others failed.
/// `revisits` says that every edited file is about to be visited again.
pub(super) fn apply(project: &Project, attempts: &[Attempt], revisits: bool) -> (Vec<File>, BTreeMap<usize, Failure>) {
    let mut failures = BTreeMap::new();
    let mut by_file = BTreeMap::<FileId, Vec<usize>>::new();
    for (index, attempt) in attempts.iter().enumerate() {
        for edit in &attempt.change.edits {
            let touching = by_file.entry(edit.file).or_default();
            touching.extend((touching.last() != Some(&index)).then_some(index));
        }
    }
    let mut created = BTreeMap::new();
    for (index, attempt) in attempts.iter().enumerate() {
        for (path, text) in attempt.change.new_files.iter().filter(|(path, _)| project.find(path).is_none()) {
            if let Err(refusal) = created.entry(path).or_insert_with(|| create(project, path, text, &attempt.author)) {
                failures.insert(index, Failure::Refused(refusal.clone()));
            }
        }
    }
    let mut files = BTreeMap::new();
    let mut pending: Vec<_> = by_file.keys().copied().collect();
    while !pending.is_empty() {
        let attempt_file = |&id: &FileId| {
            let live: Vec<_> = by_file[&id].iter().copied().filter(|index| !failures.contains_key(index)).collect();
            let target = Target { file: project.file(id), attempts, revisits };
            (id, (!live.is_empty()).then(|| target.with(&live).map_err(|refusal| target.blame(&live, refusal))))
        };
        let outcomes: Vec<_> = std::mem::take(&mut pending).par_iter().with_max_len(1).map(attempt_file).collect();
        for (id, outcome) in outcomes {
            files.remove(&id);
            match outcome {
                Some(Ok(file)) => drop(files.insert(id, file)),
                Some(Err(blamed)) => {
                    pending.extend(
                        blamed.iter().flat_map(|(index, _)| &attempts[*index].change.edits).map(|edit| edit.file),
                    );
                    failures.extend(blamed);
                }
                None => {}
            }
        }
        pending.sort_unstable();
        pending.dedup();
    }
    let succeeded = attempts.iter().enumerate().filter(|(index, _)| !failures.contains_key(index));
    let needed =
        succeeded.flat_map(|(_, attempt)| &attempt.change.new_files).filter_map(|(path, _)| created.remove(path)?.ok());
    (files.into_values().chain(needed).collect(), failures)
}

fn create(project: &Project, path: &str, text: &str, author: &Author) -> Result<File, Refusal> {
    let blank = project.blank_file(path);
    edited(&blank, &[(&Edit::text(blank.id(), 0..0, text), author.clone())], Next::Rest)
}

/// A file, and the attempts of which some edit it.
struct Target<'a> {
    file: &'a File,
    attempts: &'a [Attempt<'a>],
    revisits: bool,
}

impl Target<'_> {
    fn with(&self, chosen: &[usize]) -> Result<File, Refusal> {
        let mut edits = Vec::new();
        for attempt in chosen.iter().map(|&index| &self.attempts[index]) {
            edits.extend(
                attempt
                    .change
                    .edits
                    .iter()
                    .filter(|edit| edit.file == self.file.id())
                    .map(|edit| (edit, attempt.author.clone())),
            );
        }
        edited(self.file, &edits, if self.revisits { Next::Visit } else { Next::Rest })
    }

    /// Finds by halving which of some attempts that fail together, with `refusal`, are at fault.
    fn blame(&self, chosen: &[usize], refusal: Refusal) -> Vec<(usize, Failure)> {
        if let &[alone] = chosen {
            return vec![(alone, Failure::Refused(refusal))];
        }
        let (first, second) = chosen.split_at(chosen.len() / 2);
        let in_half = |half| self.with(half).err().map(|refusal| self.blame(half, refusal));
        let mut blamed: Vec<_> = [first, second].into_iter().filter_map(in_half).flatten().collect();
        if blamed.is_empty() {
            blamed.extend(second.iter().map(|&index| (index, Failure::Waits)));
        }
        blamed
    }
}

/// What comes for a file after its edits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Next {
    /// The rules look at it again.
    Visit,
    /// It is likely to be left alone.
    Rest,
    /// The same, and its imports are settled by these edits.
    Settled,
}

/// `file` after `edits`, if it can be stored and parses as well as before.
pub(super) fn edited(file: &File, edits: &[(&Edit, Author)], then: Next) -> Result<File, Refusal> {
    let mut ordered: Vec<_> = edits.iter().cloned().enumerate().collect();
    // Insertions at one place keep their order; of wrappers round one node, the later is the outer.
    ordered.sort_by_key(|&(position, (edit, _))| {
        (edit.order(), if edit.range.is_empty() { position } else { usize::MAX - position })
    });
    let mut edits: Vec<(&Edit, Author)> = Vec::with_capacity(ordered.len());
    for (_, (edit, author)) in ordered {
        let mut same_place = edits.iter().rev().take_while(|(other, _)| other.range == edit.range);
        if !(edit.is_shared() && same_place.any(|(other, _)| *other == edit)) {
            edits.push((edit, author));
        }
    }
    let rule = edits.first().map_or("", |(_, author)| &author.rule);
    let unreadable = |cause: Unreadable| Refusal::new("unreadable", format!("after the fix {} {cause}", file.path()));
    let Source { text, encoding } = file.read().map_err(unreadable)?;
    let (output, mut history, touched) = match file.history() {
        Some(history) => history.apply(&text, &edits),
        None => History::new(text.clone()).apply(&text, &edits),
    };
    if !encoding.can_encode(&output) {
        let reason = format!(
            "the rule {rule} writes a character that {} in {} cannot hold",
            file.path(),
            encoding.charset.name()
        );
        return Err(Refusal::new("cannot-encode", reason));
    }
    if then == Next::Settled {
        history.forget_symbols();
    }
    let next = file.edited(Source { text: output.into(), encoding }, history);
    if edits.iter().any(|(edit, _)| edit.removes_file()) {
        return Ok(next.removed());
    }
    // The resolver will want the whole tree again, so the check may as well make it.
    let keeps_tree = file.kept_tree().is_some() && then == Next::Visit;
    match new_fault(file, &next, touched, keeps_tree).map_err(unreadable)? {
        Some(why) => {
            let reason = format!("after the fix of the rule {rule}, {} would not parse{why}", file.path());
            Err(Refusal::new("does-not-parse", reason))
        }
        None => Ok(next),
    }
}

/// For each syntax error nothing, and for each thing that the compiler would refuse a colon and the cause.
fn faults(trees: &[Tree]) -> Vec<String> {
    let mut causes = Vec::from_iter(trees.iter().flat_map(Tree::faults).map(|(_, why)| why));
    causes.sort_by_key(Option::is_some);
    causes.into_iter().map(|why| why.map_or(String::new(), |why| format!(": {why}"))).collect()
}

/// A kind of [fault](faults) of which `after` has more than `before`.
fn new_fault(
    before: &File,
    after: &File,
    touched: Vec<Range<usize>>,
    keeps_tree: bool,
) -> Result<Option<String>, Unreadable> {
    if after.language().is_some() && faults(&[touched_tree(after, touched, keeps_tree)?]).is_empty() {
        return Ok(None);
    }
    let all_faults = |file: &File| {
        let text = file.read()?.text;
        Ok(faults(&match file.language() {
            Some(_) => vec![file.whole_tree(&text)?],
            None => embedded::trees(file, &text)?,
        }))
    };
    let mut surplus = BTreeMap::<String, isize>::new();
    all_faults(after)?.into_iter().for_each(|fault| *surplus.entry(fault).or_default() += 1);
    if !surplus.is_empty() {
        all_faults(before)?.into_iter().for_each(|fault| *surplus.entry(fault).or_default() -= 1);
    }
    Ok(surplus.into_iter().find(|(_, count)| *count > 0).map(|(fault, _)| fault))
}

/// A tree of `after` that has at least the members that were `touched`.
fn touched_tree(after: &File, mut touched: Vec<Range<usize>>, keeps_tree: bool) -> Result<Tree, Unreadable> {
    let tree = if keeps_tree {
        after.tree().map_err(Clone::clone)?.clone()
    } else {
        let text = after.read()?.text;
        let parse = after.parse(&text)?;
        touched.sort_by_key(|range| range.start);
        let mut reach = 0;
        let reaches: Vec<_> = touched
            .iter()
            .map(|range| {
                reach = reach.max(range.end);
                reach
            })
            .collect();
        // An edit at a member's edge can break its neighbour, so that counts as touched.
        let is_touched = |Stretch { range, is_compound, .. }: Stretch| {
            !is_compound
                && touched
                    .partition_point(|edit| edit.start <= range.end)
                    .checked_sub(1)
                    .is_some_and(|last| reaches[last] >= range.start)
        };
        let members = after.language().and_then(|language| language.members(parse.masked()));
        skeleton::parse_or_whole(&parse, members.and_then(|members| skeleton::members(&text, &members, is_touched)))?
    };
    Ok(tree)
}
