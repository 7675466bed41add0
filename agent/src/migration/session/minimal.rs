//! After a pass, drops the agent's hunks that the gate does not need and that close no leftover or that nothing vouches for.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Range;
use std::time::Instant;

use anyhow::{Context, Result};
use serde_json::json;

use super::steps::Step;
use super::{Judged, Session};
use crate::model::Provider;
use crate::outcome::MinimalDiff;
use crate::trace::Kind;
use crate::trace::hunks::{self, Hunk};
use crate::{files, gate};

const COMMENT_STARTS: [&str; 5] = ["#", "//", "/*", "*", "<!--"];
/// The most lines between a comment and the edit that it explains.
const COMMENT_REACH: usize = 5;

/// A part of the agent's whole diff.
struct Piece {
    path: String,
    /// `None` for a whole file: one that is new, gone or not lines of text.
    hunk: Option<Hunk>,
    /// The last step that touched it.
    step: usize,
}

/// The agent's work, from which branches with fewer pieces are made.
struct Work {
    steps: Vec<Step>,
    pieces: Vec<Piece>,
    /// The bytes of each file before and after.
    versions: BTreeMap<String, [Option<Vec<u8>>; 2]>,
}

/// These lines, without their indentation and without the blank ones.
fn code_lines<'b>(bytes: &'b [u8], lines: &Range<usize>) -> Vec<&'b [u8]> {
    let all = bytes.split(|&byte| byte == b'\n').skip(lines.start - 1).take(lines.len());
    all.map(<[u8]>::trim_ascii).filter(|line| !line.is_empty()).collect()
}

impl Work {
    /// The piece whose fate this one shares: for a comment the edit just below it, and for lines that moved their new place.
    fn leader(&self, index: usize) -> usize {
        let Piece { path, hunk: Some(hunk), .. } = &self.pieces[index] else { return index };
        let [before, after] = self.versions[path].each_ref().map(|bytes| bytes.as_deref().unwrap_or_default());
        let mut others = self.pieces.iter().enumerate().filter(|(other, it)| *other != index && it.path == *path);
        let (removed, added) = (code_lines(before, &hunk.old), code_lines(after, &hunk.new));
        if added.is_empty() {
            let has_them = |other: &Hunk| !removed.is_empty() && code_lines(after, &other.new) == removed;
            return others.find(|(_, it)| it.hunk.as_ref().is_some_and(has_them)).map_or(index, |(other, _)| other);
        }
        let is_comment = added.iter().all(|line| COMMENT_STARTS.iter().any(|it| line.starts_with(it.as_bytes())));
        let below = others.find(|(other, _)| *other > index).and_then(|(_, it)| it.hunk.as_ref());
        let explains = is_comment && below.is_some_and(|it| it.new.start - hunk.new.end <= COMMENT_REACH);
        if explains { self.leader(index + 1) } else { index }
    }

    /// A file with only the chosen pieces.
    fn bytes(&self, path: &str, is_chosen: impl Fn(usize) -> bool) -> Option<Vec<u8>> {
        let [before, after] = &self.versions[path];
        let [old, new] = [before, after].map(|bytes| {
            bytes.as_deref().unwrap_or_default().split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>()
        });
        let mut lines = old;
        for (_, piece) in
            self.pieces.iter().enumerate().rev().filter(|(index, piece)| piece.path == path && is_chosen(*index))
        {
            let Some(hunk) = &piece.hunk else { return after.clone() };
            lines.splice(
                hunk.old.start - 1..hunk.old.end - 1,
                new[hunk.new.start - 1..hunk.new.end - 1].iter().copied(),
            );
        }
        before.as_ref().map(|_| lines.concat())
    }
}

impl Session<'_> {
    pub(super) fn minimize(&mut self) -> Result<()> {
        if self.steps.is_empty() {
            return Ok(());
        }
        let trace = self.migration.runner.trace.clone();
        let stage = trace.begin(Kind::Stage, "minimal diff");
        let most_builds = self.migration.runner.settings.max_minimize_builds;
        let mut report = MinimalDiff { before: self.size()?, ..MinimalDiff::default() };
        let work = self.work()?;
        let (unvouched, units): (Vec<_>, Vec<_>) =
            self.units(&work)?.into_iter().partition(|unit| self.is_unvouched(&work, unit));
        // With more units than builds, several are tried at once, and apart only if the gate needs one of them.
        let together = if units.len() > most_builds { (2 * units.len()).div_ceil(most_builds.max(1)) } else { 1 };
        let first = Some(&unvouched[..]).filter(|all| !all.is_empty());
        let mut pending: VecDeque<_> = first.into_iter().chain(units.chunks(together)).collect();
        let mut dropped = BTreeSet::<usize>::new();
        // A slow model may have used up the time, and what nothing vouches for must still go.
        let mut put_off = first.and(self.migration.runner.time_left()).map(|left| Instant::now() + left);
        put_off.iter().for_each(|_| self.stop_clock());
        while report.builds < most_builds
            && !self.migration.runner.is_past_deadline()
            && let Some(group) = pending.pop_front()
        {
            let without: BTreeSet<_> = dropped.iter().chain(group.iter().flatten()).copied().collect();
            let drops_all = without.len() == work.pieces.len();
            report.builds += usize::from(!drops_all);
            // The verdict without any piece is known.
            if (!drops_all || self.start.judgement.class.is_none()) && self.try_without(&work, &without)? {
                dropped = without;
            } else if self.migration.runner.is_past_deadline() {
                pending.push_back(group);
            } else if group.len() > 1 {
                pending.extend(group.chunks(group.len().div_ceil(2)));
            }
            put_off.take().into_iter().for_each(|deadline| self.migration.runner.set_deadline(Some(deadline)));
        }
        (report.after, report.complete) = (self.size()?, pending.is_empty());
        stage.end(json!(report));
        (self.migration.progress)(
            "minimal",
            &format!("the agent's {} lines come down to {}", report.before, report.after),
        );
        self.report.minimal_diff = Some(report);
        Ok(())
    }

    fn size(&self) -> Result<usize> {
        let diff = self.migration.hunks(&self.start.commit, &self.latest.commit)?;
        Ok(diff.values().flatten().map(|hunk| hunk.old.len() + hunk.new.len()).sum())
    }

    fn work(&self) -> Result<Work> {
        let (migration, from, to) = (&self.migration, &self.start.commit, &self.latest.commit);
        let diff = migration.hunks(from, to)?;
        let layers: Vec<_> = migration.attempt.history.iter().map(|(_, layer)| &**layer).collect();
        let layers = &layers[layers.len() - self.steps.len()..];
        let mut work = Work { steps: self.steps.clone(), pieces: Vec::new(), versions: BTreeMap::new() };
        for path in migration.workspace().changed_paths(from, to)? {
            // A lock file is in no step. It follows from the other files.
            let edits_file = |step: &usize| self.steps[*step].notes.iter().any(|note| note.path == path);
            let Some(last) = (0..self.steps.len()).rfind(edits_file) else { continue };
            let versions = [from, to].map(|commit| migration.workspace().bytes_at(commit, &path));
            match diff.get(&path).filter(|_| versions.iter().all(Option::is_some)) {
                Some(hunks) => work.pieces.extend(hunks.iter().map(|hunk| Piece {
                    path: path.clone(),
                    hunk: Some(hunk.clone()),
                    step: hunks::last_toucher(layers, &path, hunk).filter(edits_file).unwrap_or(last),
                })),
                None => work.pieces.push(Piece { path: path.clone(), hunk: None, step: last }),
            }
            work.versions.insert(path, versions);
        }
        Ok(work)
    }

    /// Whether a local model wrote these pieces, and no test ran any of them. A small one is wrong more often than right.
    fn is_unvouched(&self, work: &Work, unit: &[usize]) -> bool {
        let is_local = self.migration.runner.settings.model.as_ref().is_some_and(|it| it.provider == Provider::Local);
        let is_unrun = |Piece { path, hunk, .. }: &Piece| {
            let lines = hunk.iter().flat_map(|hunk| hunk.new.clone()).map(|line| (path.as_str(), line));
            lines.clone().next().is_none() || !gate::unrun_lines(&self.latest.judgement.build, lines).is_empty()
        };
        is_local && unit.iter().all(|&index| is_unrun(&work.pieces[index]))
    }

    /// The pieces that may go, in groups that go whole. A use comes before the import above it.
    fn units(&self, work: &Work) -> Result<Vec<Vec<usize>>> {
        let leftovers = self.migration.open_leftovers(&self.start.commit)?;
        let closes_leftover = |piece: &Piece| {
            work.steps[piece.step].turn == 0
                || leftovers.iter().filter(|(leftover, _)| leftover.path == piece.path).any(|(leftover, line)| {
                    let last = line + leftover.end_line - leftover.line;
                    piece.hunk.as_ref().is_none_or(|hunk| hunk.old.start <= last && *line < hunk.old.end)
                })
        };
        let mut units = BTreeMap::<_, Vec<usize>>::new();
        for index in 0..work.pieces.len() {
            // The sites of a rule stay or go together: those that no test runs need it as much as the others.
            let leader = work.leader(index);
            let step = work.pieces[leader].step;
            units.entry((step, work.steps[step].edits.is_empty().then_some(leader))).or_default().push(index);
        }
        Ok(units
            .into_values()
            .rev()
            .filter(|unit| {
                self.is_unvouched(work, unit) || !unit.iter().any(|&index| closes_leftover(&work.pieces[index]))
            })
            .collect())
    }

    /// Makes the commits anew without these pieces, and keeps them if they pass the gate.
    fn try_without(&mut self, work: &Work, without: &BTreeSet<usize>) -> Result<bool> {
        let kept = self.migration.attempt.clone();
        let steps = std::mem::take(&mut self.steps);
        self.rewind()?;
        match self.replay(work, without) {
            Ok(mut trial) if trial.judgement.class.is_none() => {
                trial.judgement.reached_at = self.latest.judgement.reached_at;
                self.latest = trial;
                return Ok(true);
            }
            // A trial that cannot be made costs only itself. An interrupt comes back with the next command.
            _ => self.steps = steps,
        }
        self.migration.go_back(kept)?;
        Ok(false)
    }

    fn replay(&mut self, work: &Work, without: &BTreeSet<usize>) -> Result<Judged> {
        for (number, step) in work.steps.iter().enumerate() {
            let is_chosen = |index: usize| !without.contains(&index) && work.pieces[index].step <= number;
            let is_own = |index: &usize| is_chosen(*index) && work.pieces[*index].step == number;
            let mut paths: Vec<_> =
                (0..work.pieces.len()).filter(is_own).map(|index| work.pieces[index].path.clone()).collect();
            paths.dedup();
            for path in &paths {
                let file = self.migration.workspace().project().join(path);
                match work.bytes(path, is_chosen) {
                    // Writing in place keeps the file's mode.
                    Some(bytes) if file.exists() => std::fs::write(&file, bytes).with_context(|| path.clone())?,
                    Some(bytes) => files::write(&file, bytes)?,
                    None => std::fs::remove_file(&file).with_context(|| path.clone())?,
                }
            }
            let notes: Vec<_> = step.notes.iter().filter(|note| paths.contains(&note.path)).cloned().collect();
            if !notes.is_empty() {
                self.commit(Step { notes, ..step.clone() }, &paths)?;
            }
        }
        let commit = self.migration.workspace().head()?;
        if commit == self.start.commit {
            return Ok(self.start.clone());
        }
        Ok(Judged { judgement: self.migration.try_then_verify(&self.start.judgement)?, commit })
    }
}
