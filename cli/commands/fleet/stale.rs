//! `batch --remake-stale`: finds the pull requests whose base has moved, and updates them once they are made again.

use std::collections::{BTreeMap, BTreeSet};

use portwright_corpus::Arm;
use portwright_corpus::batch::{Batch, Remake, Summary};
use portwright_corpus::manifest::Row;
use portwright_corpus::publish::{self, Options, Receipt, State, fates};
use portwright_corpus::results::{self, Stored};

use crate::commands::migration;
use crate::format::Format;
use crate::{Status, format};

fn warn(warning: String) {
    format::note("warning", warning);
}

fn key(stored: &Stored) -> (String, Arm) {
    (stored.run.id.clone(), stored.run.arm)
}

pub fn find(batch: &Batch) -> anyhow::Result<BTreeMap<(String, Arm), Remake>> {
    // A row with `head` mends another's branch, which is for its author to move.
    let own = batch.rows.iter().filter(|row| row.overrides.cells().all(|(column, _)| column != "head"));
    let ids: BTreeSet<_> = own.map(Row::id).collect();
    let mut stored = results::load(std::slice::from_ref(&batch.out), &warn)?;
    stored.retain(|it| ids.contains(&it.run.id) && batch.arms.contains(&it.run.arm));
    anyhow::ensure!(
        !stored.is_empty(),
        "{} has no result of this command; give it as it was first run",
        batch.out.display()
    );
    fates::ask(&stored, &batch.settings, &warn)?;
    let remake = |stored: &Stored| {
        let fate = Receipt::of(stored)?.fate.filter(|fate| fate.stale)?;
        let folder = stored.outcome.as_ref()?.folder.clone();
        Some((key(stored), Remake { remote: stored.remote()?, branch: fate.base_branch, folder }))
    };
    Ok(stored.iter().filter_map(remake).collect())
}

/// One that no longer passes becomes a draft.
pub fn update(batch: &Batch, mut summary: Summary, output: Format) -> anyhow::Result<Status> {
    let is_remade = |key: &(String, Arm)| batch.remake.as_ref().is_some_and(|all| all.contains_key(key));
    summary.runs.retain(|run| is_remade(&(run.id.clone(), run.arm)));
    let mut stored = results::load(std::slice::from_ref(&batch.out), &drop)?;
    // If the machine or a registry failed, that says nothing about the pull request.
    let is_judged = |it: &Stored| it.run.error.is_none() && it.run.class != Some(portwright_agent::Class::Environment);
    stored.retain(|it| is_remade(&key(it)) && is_judged(it));
    let options = Options { settings: batch.settings.clone(), draft: true, ..Options::default() };
    let entries = publish::publish(stored, &options, &|_| (), &|note| format::note("waiting", note))?.pull_requests;
    let mut lines: Vec<_> = entries.iter().map(super::publish::line).collect();
    let unsent = summary.runs.iter().filter(|run| entries.iter().all(|entry| entry.repository != run.repository));
    lines.extend(unsent.map(|run| {
        format!("{}: not updated, since its new result ({}) has no branch to send", run.repository, run.verdict())
    }));
    if summary.runs.is_empty() {
        lines.push("No pull request is stale.".to_owned());
    }
    migration::print(output, &summary, lines)?;
    let has_passed = summary.runs.iter().all(|run| run.status == results::Status::Passed);
    Ok(if has_passed && entries.iter().all(|entry| entry.state != State::Error) {
        Status::Done
    } else {
        Status::NeedsAttention
    })
}
