//! Runs a manifest's repositories side by side, each in a process of its own.

mod machine;
mod order;
mod plan;
mod schedule;
mod worker;

use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use portwright_agent::{Settings, files};
use serde::Serialize;

pub use plan::{Planned, Retry};
pub use worker::{Task, work};

use crate::manifest::Row;
use crate::results::Run;
use crate::shard::Shard;
use crate::{Arm, oracle};

pub struct Batch {
    pub rows: Vec<Row>,
    pub arms: Vec<Arm>,
    /// For every row, unless it overrides them.
    pub settings: Settings,
    pub oracles: oracle::Options,
    pub out: PathBuf,
    pub shard: Option<Shard>,
    pub retry: Vec<Retry>,
    /// If it is given, only these run, by their id and arm.
    pub remake: Option<BTreeMap<(String, Arm), Remake>>,
    pub limits: Limits,
}

/// Where to take a repository from, so that its pull request is made again on today's base.
pub struct Remake {
    pub remote: String,
    pub branch: String,
    /// The project's, in the repository.
    pub folder: String,
}

#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub jobs: usize,
    /// In MiB. No further run starts with less free.
    pub memory: u64,
    /// In MiB. No run starts with less free.
    pub disk: u64,
    /// For one run, from clone to result.
    pub minutes: f64,
    /// In dollars, for all runs of all shards, those of earlier attempts included.
    pub cost: Option<f64>,
}

pub enum Event<'e> {
    Planned { due: usize, kept: usize },
    Started,
    Ended { run: &'e Run, seconds: f64 },
}

/// What `batch --format json` prints.
#[derive(Serialize, schemars::JsonSchema)]
pub struct Summary {
    pub version: u32,
    pub out: PathBuf,
    /// Why some are still pending.
    pub held_back: Option<String>,
    /// In the manifest's order. The files of each are in `out/id/arm`.
    pub runs: Vec<Run>,
}

impl Batch {
    /// `worker` gives a command that calls [`work`] with this batch's settings.
    pub fn run(&self, worker: &dyn Fn() -> Command, hear: &dyn Fn(Event)) -> Result<Summary> {
        let _lock = self.claim()?;
        let mut plan = self.plan()?;
        // A report on a batch that was cut off then says what is missing.
        plan.iter().try_for_each(Planned::store)?;
        let due = plan.iter().filter(|planned| planned.is_due).count();
        hear(Event::Planned { due, kept: plan.len() - due });
        let rows: BTreeMap<_, _> =
            plan.iter().filter(|it| it.is_due).map(|it| (&it.run.id, it.task.row.clone())).collect();
        let rows: Vec<_> = rows.into_iter().map(|(id, row)| (id.clone(), row)).collect();
        let uses = if rows.len() > 1 { order::uses(rows) } else { BTreeMap::new() };
        let held_back = schedule::run(self, &mut plan, &uses, worker, hear)?;
        let runs = plan.into_iter().map(|planned| planned.run).collect();
        Ok(Summary { version: 1, out: self.out.clone(), held_back, runs })
    }

    /// Shards may share a folder.
    fn claim(&self) -> Result<File> {
        files::create_folder(&self.settings.cache)?;
        let part = self.shard.map_or(String::new(), |shard| format!("-{}-of-{}", shard.index, shard.count));
        files::claim(&self.out, &format!(".batch-lock{part}"))
    }
}
