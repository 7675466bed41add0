//! Runs one pack: its phases in order, each in passes until nothing waits.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::apply::{self, Attempt, Failure};
use super::conflicts::{self, Verdict};
use super::imports::Unsettled;
use super::pass::{Pass, Scope, Unit, Visit};
use super::results::Leftover;
use super::{Options, admit, suppression};
use crate::base::{FileId, Refusal, Safety};
use crate::edit::Change;
use crate::project::history::Author;
use crate::project::{Access, Project};
use crate::rule::{Finding, Meta, Pack, Place};

/// Changes that still wait after this many passes are leftovers.
const MAX_PASSES: usize = 100;

/// What a run has done so far.
#[derive(Clone)]
pub(super) struct State {
    pub project: Project,
    pub leftovers: Vec<Leftover>,
    pub skipped: BTreeMap<Unit, String>,
    /// For each change, by its number from 1, the paths that it touches.
    pub changes: Vec<BTreeSet<String>>,
}

impl State {
    pub fn new(project: Project) -> Self {
        Self { project, leftovers: Vec::new(), skipped: BTreeMap::new(), changes: Vec::new() }
    }
}

/// A rule and a place in the input.
type SiteKey = (usize, FileId, Range<usize>);

fn site_key(finding: &Finding) -> SiteKey {
    (finding.rule, finding.place.file, finding.place.input.clone())
}

/// The groups that may not change, each with the site that holds it back.
type Held = FxHashMap<String, String>;

pub(super) struct PackRun<'a> {
    pack: &'a Pack,
    options: &'a Options<'a>,
    state: State,
    held: Held,
    /// The number of each group's change.
    groups: FxHashMap<String, usize>,
    /// Where a rule has made its change.
    fired: FxHashSet<SiteKey>,
    /// The refused findings of the present phase, by what was visited. A later visit replaces them.
    refused: BTreeMap<Unit, Vec<Finding>>,
    /// The groups and files that have a leftover already.
    reported: FxHashSet<(String, FileId)>,
}

impl<'a> PackRun<'a> {
    fn new(pack: &'a Pack, options: &'a Options, state: State, held: Held) -> Self {
        let (groups, fired, refused, reported) = Default::default();
        Self { pack, options, state, held, groups, fired, refused, reported }
    }

    pub fn rewrite(pack: &'a Pack, options: &'a Options, state: State) -> State {
        let runs = |meta: &Meta| {
            !meta.is_detector()
                && (options.choice.includes(meta) || (meta.joins_groups && meta.safety != Some(Safety::Style)))
        };
        let mut phases = BTreeMap::<i32, Vec<usize>>::new();
        for (index, meta) in pack.rules.iter().map(|rule| rule.meta()).enumerate().filter(|(_, meta)| runs(meta)) {
            phases.entry(meta.phase).or_default().push(index);
        }
        let passes: Vec<_> =
            phases.into_values().map(|rules| Pass::new(pack, rules.into_iter(), true, options)).collect();
        // Only a group can make the pack start over, and keeping the first snapshot for that costs memory.
        let start = pack.rules.iter().any(|rule| rule.meta().joins_groups).then(|| state.clone());
        let mut run = Self::new(pack, options, state, Held::default());
        loop {
            passes.iter().for_each(|pass| run.phase(pass));
            // A group that was held back after part of it was applied is undone by running again without it.
            match &start {
                Some(start) if run.held.keys().any(|group| run.groups.contains_key(group)) => {
                    run = Self::new(pack, options, start.clone(), run.held);
                }
                _ => return run.state,
            }
        }
    }

    pub fn detect(pack: &'a Pack, options: &'a Options, state: State) -> State {
        let is_detector = |&index: &usize| {
            pack.rules[index].meta().is_detector() && options.choice.includes(pack.rules[index].meta())
        };
        let mut run = Self::new(pack, options, state, Held::default());
        let pass = Pass::new(pack, (0..pack.rules.len()).filter(is_detector), false, options);
        let visits = pass.run(&run.state.project, &Scope::Everything, &mut run.state.skipped);
        run.refused = visits.into_iter().map(|visit| (visit.unit, visit.findings)).collect();
        run.report_refused();
        run.state
    }

    fn meta(&self, finding: &Finding) -> &'a Meta {
        self.pack.rules[finding.rule].meta()
    }

    fn phase(&mut self, pass: &Pass) {
        let mut unsettled = Unsettled::default();
        let mut scope = Scope::Everything;
        for number in 1..=MAX_PASSES {
            let visits = pass.run(&self.state.project, &scope, &mut self.state.skipped);
            let proposals = self.admit(visits, number == MAX_PASSES);
            let again = self.attempt(proposals, &mut unsettled);
            if again.is_empty() {
                break;
            }
            // A rule does not look again where it has fired, so what it said there stands.
            for unit in &again {
                self.refused
                    .entry(*unit)
                    .or_default()
                    .retain(|finding| finding.is_lasting || self.fired.contains(&site_key(finding)));
            }
            scope = Scope::Only(again);
        }
        self.report_refused();
        let (project, failures) = unsettled.settle(&self.state.project);
        let leftovers = failures
            .into_iter()
            .map(|(cause, refusal)| Leftover::new(&project, &cause.author.rule, &cause.place, refusal));
        self.state.leftovers.extend(leftovers);
        self.state.project = project;
    }

    /// The findings whose changes may be tried, outer sites first. The rest are refused or forgotten.
    fn admit(&mut self, visits: Vec<Visit>, is_last: bool) -> Vec<(Unit, Finding)> {
        let project = &self.state.project;
        let judge = |mut finding: Finding| {
            let meta = self.meta(&finding);
            if self.fired.contains(&site_key(&finding)) {
                return None;
            }
            if let Ok(change) = &finding.outcome {
                if admit::is_idle(project, change) || admit::rewrites_own_text(project, meta, change) {
                    return None;
                }
                let unsettled = || {
                    Refusal::new("did-not-settle", format!("the rules still changed this after {MAX_PASSES} passes"))
                };
                if let Some(refusal) = admit::check(project, self.pack, &self.options.choice, meta, change)
                    .err()
                    .or(is_last.then(unsettled))
                {
                    finding.outcome = Err(refusal);
                }
            }
            Some(finding)
        };
        let judged = visits.into_par_iter().flat_map_iter(|Visit { unit, findings }| {
            findings.into_iter().filter_map(judge).map(move |finding| (unit, finding))
        });
        let (mut proposals, refused): (Vec<_>, Vec<_>) = judged.partition(|(_, finding)| finding.outcome.is_ok());
        refused.into_iter().for_each(|(unit, finding)| self.refuse(unit, finding));
        for (unit, mut finding) in std::mem::take(&mut proposals) {
            match finding.group.as_ref().and_then(|group| self.held.get(group)) {
                Some(cause) => {
                    finding.outcome = Err(Refusal::new(HELD_BACK, format!("this changes only together with {cause}")));
                    self.refuse(unit, finding);
                }
                None => proposals.push((unit, finding)),
            }
        }
        proposals.sort_by_key(|(_, Finding { place, rule, .. })| {
            (place.file, place.range.start, Reverse(place.range.end), *rule)
        });
        proposals
    }

    fn refuse(&mut self, unit: Unit, finding: Finding) {
        if let (Some(group), Err(refusal)) = (&finding.group, &finding.outcome) {
            let Place { file, start, .. } = finding.place;
            let cause = || format!("{}:{}, where {}", self.state.project.file(file).path(), start.line, refusal.reason);
            self.held.entry(group.clone()).or_insert_with(cause);
        }
        self.refused.entry(unit).or_default().push(finding);
    }

    /// Applies the proposals that can go together. Gives what must be visited again.
    fn attempt(&mut self, proposals: Vec<(Unit, Finding)>, unsettled: &mut Unsettled) -> BTreeSet<Unit> {
        let changes: Vec<&Change> = proposals.iter().filter_map(|(_, finding)| finding.outcome.as_ref().ok()).collect();
        let verdicts = conflicts::resolve(&changes);
        let going: Vec<_> = (0..changes.len()).filter(|&index| verdicts[index] == Verdict::Goes).collect();
        let authors: Vec<_> = going.iter().map(|&index| self.author(&proposals[index].1, changes[index])).collect();
        let attempts: Vec<_> =
            going.iter().zip(authors).map(|(&index, author)| Attempt { change: changes[index], author }).collect();
        let (files, mut failures) = apply::apply(&self.state.project, &attempts, self.pack.repeats);

        let mut again = BTreeSet::new();
        let mut refusals = BTreeMap::new();
        for (position, (&index, attempt)) in going.iter().zip(&attempts).enumerate() {
            let (unit, finding) = &proposals[index];
            match failures.remove(&position) {
                Some(Failure::Refused(refusal)) => drop(refusals.insert(index, refusal)),
                Some(Failure::Waits) => drop(again.insert(*unit)),
                None => {
                    self.fired.insert(site_key(finding));
                    unsettled.note(attempt.change, &attempt.author, &finding.place);
                    let edited = attempt.change.edits.iter().map(|edit| self.state.project.file(edit.file).path());
                    let created = attempt.change.new_files.iter().map(|(path, _)| path.as_str());
                    self.state.changes[attempt.author.change - 1].extend(edited.chain(created).map(str::to_owned));
                }
            }
        }
        // What was refused for breaking its file would be again, and would starve the changes that wait for it.
        self.fired.extend(refusals.keys().map(|&index| site_key(&proposals[index].1)));
        for (index, verdict) in verdicts.into_iter().enumerate() {
            let (unit, finding) = &proposals[index];
            match verdict {
                Verdict::Goes => {}
                Verdict::Contradictory => {
                    refusals.insert(
                        index,
                        Refusal::new("rule-fault", format!("the edits of the rule {} overlap", self.meta(finding).id)),
                    );
                }
                Verdict::WaitsFor(rival)
                    if !refusals.contains_key(&rival) && self.is_swallowed(finding, &proposals[rival].1) =>
                {
                    self.fired.insert(site_key(finding));
                    refusals.insert(
                        index,
                        Refusal::new("nested-match", "this lies in text that the same rule computes; run it again"),
                    );
                }
                Verdict::WaitsFor(_) => drop(again.insert(*unit)),
            }
        }
        if !files.is_empty() {
            let known = self.state.project.files().len();
            let edited: Vec<_> = files.iter().map(|file| file.id()).filter(|id| id.index() < known).collect();
            self.state.project = self.state.project.with_files(files);
            if self.pack.repeats {
                let created = self.state.project.files().skip(known).map(|file| file.id());
                again.extend(edited.into_iter().chain(created).map(Some).chain([None]));
            }
        }
        for (index, (unit, mut finding)) in proposals.into_iter().enumerate() {
            if let Some(refusal) = refusals.remove(&index) {
                finding.outcome = Err(refusal);
                self.refuse(unit, finding);
            }
        }
        again
    }

    fn author(&mut self, finding: &Finding, change: &Change) -> Author {
        let meta = self.meta(finding);
        let mut next = || {
            self.state.changes.push(BTreeSet::new());
            self.state.changes.len()
        };
        let number = match &finding.group {
            Some(group) => *self.groups.entry(group.clone()).or_insert_with(next),
            None => next(),
        };
        Author {
            rule: meta.id.clone(),
            change: number,
            safety: change.safety.or(meta.safety).unwrap_or(Safety::Review),
        }
    }

    /// Whether `outer` copies the site of `inner` as text of its own, on which their rule will not fire again.
    fn is_swallowed(&self, inner: &Finding, outer: &Finding) -> bool {
        let (Ok(change), Ok(text)) = (&outer.outcome, self.state.project.file(inner.place.file).text()) else {
            return false;
        };
        let site = &text[inner.place.range.clone()];
        let copies =
            |part: &crate::edit::Part| matches!(part, crate::edit::Part::Text(written) if written.contains(site));
        let overwrites =
            |range: Range<usize>| range.start <= inner.place.range.start && inner.place.range.end <= range.end;
        inner.rule == outer.rule
            && inner.place.range != outer.place.range
            && change.edits.iter().any(|edit| {
                edit.file == inner.place.file
                    && edit.overwritten().into_iter().any(overwrites)
                    && edit.parts.iter().any(copies)
            })
    }

    fn report_refused(&mut self) {
        let mut refused: Vec<_> = std::mem::take(&mut self.refused).into_values().flatten().collect();
        let is_held_back = |finding: &Finding| finding.outcome.as_ref().is_err_and(|refusal| refusal.code == HELD_BACK);
        refused.sort_by_key(|finding| (is_held_back(finding), finding.place.file, finding.place.input.start));
        for finding in refused {
            let meta = self.meta(&finding);
            let is_hidden = suppression::is_marked(&finding)
                || !self.options.choice.includes(meta)
                || self.state.project.file(finding.place.file).access() == Access::OutsidePaths;
            if is_hidden {
                continue;
            }
            // One leftover in a file is enough to say that its group stays.
            let is_first = finding.group.clone().is_none_or(|group| self.reported.insert((group, finding.place.file)));
            if (is_first || !is_held_back(&finding))
                && let Err(refusal) = finding.outcome
            {
                let new = Leftover::new(&self.state.project, &meta.id, &finding.place, refusal);
                let is_there = |old: &Leftover| (old.line, old.column, &old.path) == (new.line, new.column, &new.path);
                if !(meta.is_catch_all && self.state.leftovers.iter().any(is_there)) {
                    self.state.leftovers.push(new);
                }
            }
        }
    }
}

const HELD_BACK: &str = "held-back";
