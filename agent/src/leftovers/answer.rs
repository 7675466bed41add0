//! Checks a model's new text for a region, and hands it to the engine as a rule's change.

use std::ops::Range;
use std::sync::Arc;

use portwright_engine::run::Leftover;
use portwright_engine::{Change, Context, Edit, FileId, Meta, Pack, Rule, Safety, Site, Text, Tree, Trigger};
use similar::{Algorithm, DiffTag};

use super::forms::{Proposal, indentation};
use super::region::{Region, trimmed};
use crate::code::{self, Suite};
use crate::gate::Expected;
use crate::tools::edit;

/// The id under which a model's edits are listed.
const RULE: &str = "model";

#[derive(Clone)]
pub(super) struct Answer {
    pub file: FileId,
    pub why: String,
    /// That which the edits refer to.
    text: Text,
    region: Range<usize>,
    change: Change,
    /// The leftovers whose lines it changes.
    pub closed: Vec<Leftover>,
}

impl Answer {
    /// `None` unless the proposal changes the region, and may be applied.
    pub fn check(Proposal { text: written, why }: Proposal, region: &Region) -> Option<Self> {
        let Region { file, text, range, sites, .. } = region;
        let old: Vec<_> = text[range.clone()].split_inclusive('\n').collect();
        let new: Vec<_> = written.trim_end().lines().skip_while(|line| line.trim().is_empty()).collect();
        if indentation(new.first()?).len() != text.indentation(range.start).len() {
            return None;
        }
        // Lines that differ only in what ends them keep their bytes.
        let [old_keys, new_keys] =
            [&old, &new].map(|lines| lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>());
        let offset = |line: usize| range.start + old[..line].iter().map(|line| line.len()).sum::<usize>();
        let newline = text.newline(range.start);
        let operations = similar::capture_diff_slices(Algorithm::Patience, &old_keys, &new_keys);
        let edits = operations.iter().filter(|operation| operation.tag() != DiffTag::Equal).map(|operation| {
            let replaced = offset(operation.old_range().start)..offset(operation.old_range().end);
            let lines = new[operation.new_range()].iter();
            let lacks_end = replaced.end == text.len() && !text.ends_with('\n');
            let lines = match (lacks_end, replaced.is_empty()) {
                (true, true) => lines.map(|line| format!("{newline}{line}")).collect(),
                (true, false) => lines.copied().collect::<Vec<_>>().join(newline),
                (false, _) => lines.map(|line| format!("{line}{newline}")).collect(),
            };
            (replaced, lines)
        });
        let edits: Vec<(Range<usize>, String)> = edits.collect();
        let mut after = text.to_string();
        edits.iter().rev().for_each(|(replaced, lines)| after.replace_range(replaced.clone(), lines));
        if edits.is_empty() || !is_sound(region, &after) {
            return None;
        }
        let closed = sites.iter().filter(|(_, start)| edits.iter().any(|(replaced, _)| replaced.contains(start)));
        Some(Self {
            file: file.id(),
            why,
            text: (*text).clone(),
            region: range.clone(),
            closed: closed.map(|&(leftover, _)| leftover.clone()).collect(),
            change: edits.into_iter().map(|(replaced, lines)| Edit::text(file.id(), replaced, lines)).collect(),
        })
    }
}

/// Whether the file can become `after`: it parses, the code after the region stays where it was in the tree, and no
/// test asserts less.
fn is_sound(Region { file, text, range, .. }: &Region, after: &str) -> bool {
    let suite = |text: &str| Suite::of(&[(file.path().to_owned(), text.to_owned())]);
    let keeps_tests = || Expected::of(&suite(text)).check(&suite(after), |_| true).is_empty();
    let keeps_rest = |old: &Tree| {
        let rest = trimmed(text, range.end..text.len());
        let (start, from_end) = (trimmed(text, range.clone()).start, text.len() - rest.start);
        let is_same = |new: Tree| holders(&new, start, from_end) == holders(old, start, from_end);
        rest.is_empty() || Tree::parse(old.language(), after).is_ok_and(is_same)
    };
    file.read().is_ok_and(|source| source.encoding.can_encode(after))
        && edit::check_syntax(file.path(), text, after).is_ok()
        && file.tree().ok().is_none_or(keeps_rest)
        && (!code::is_test_path(file.path()) || keeps_tests())
}

/// The nodes round the first code in the last `from_end` bytes: each one's kind, and whether it starts past `start`.
fn holders(tree: &Tree, start: usize, from_end: usize) -> Vec<(&'static str, bool)> {
    let at = tree.text().len() - from_end;
    let first = tree.root().descendants().find(|node| node.start() >= at && node.is_leaf() && !node.is_comment());
    let holders = first.into_iter().flat_map(|leaf| leaf.ancestors());
    holders.map(|node| (node.kind(), node.start() > start && node.start() < at)).collect()
}

struct Answered {
    meta: Meta,
    answers: Vec<Answer>,
}

pub(super) fn pack(answers: Vec<Answer>) -> Pack {
    let meta = Meta::new(RULE, Safety::Review, "A model's answer to a leftover.").corner("A model wrote this.");
    Pack { repeats: false, ..Pack::new(RULE, "", vec![Arc::new(Answered { meta, answers })]) }
}

impl Rule for Answered {
    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn trigger(&self) -> Trigger {
        Trigger::Project
    }

    fn check_project(&self, context: &mut Context) {
        for Answer { file, text, region, change, .. } in &self.answers {
            // In a later pass the offsets no longer hold.
            if context.project().file(*file).text().is_ok_and(|present| **present == **text) {
                context.rewrite(Site { file: *file, text, range: region.clone() }, change.clone());
            }
        }
    }
}
