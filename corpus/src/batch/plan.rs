//! What there is to do: each row in each arm, less what an earlier run has done.

use std::collections::HashSet;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result};
use portwright_agent::{Class, Settings, files, migration, packs};

use super::{Batch, Remake, Task};
use crate::Arm;
use crate::manifest::Row;
use crate::results::{self, Run, Status};

/// Which finished runs to do again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Retry {
    All,
    Failed,
    Class(Class),
}

impl FromStr for Retry {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "all" => Ok(Self::All),
            "failed" => Ok(Self::Failed),
            class => serde_json::from_value(class.into())
                .map(Self::Class)
                .map_err(|_| "expected all, failed, or a failure class such as test_flake".to_owned()),
        }
    }
}

impl Retry {
    fn picks(self, run: &Run) -> bool {
        match self {
            Self::All => true,
            Self::Failed => run.status == Status::Failed,
            Self::Class(class) => run.class == Some(class),
        }
    }
}

pub struct Planned {
    pub task: Task,
    pub run: Run,
    /// The verdict of an earlier attempt whose results are still in the folder.
    earlier: Option<Run>,
    pub is_due: bool,
    /// `None` if it calls no model.
    pub max_cost: Option<f64>,
}

impl Planned {
    /// Until this attempt has a verdict, an earlier one stays, so that its branch can still be published.
    pub fn store(&self) -> Result<()> {
        let Run { cost_usd, unsettled, error, .. } = &self.run;
        match &self.earlier {
            Some(earlier) if !self.run.has_verdict() => {
                let error = Some(error.clone().unwrap_or_else(|| "it has not ended".to_owned()));
                Run { cost_usd: *cost_usd, unsettled: *unsettled, error, ..earlier.clone() }.store(&self.task.folder)
            }
            _ => self.run.store(&self.task.folder),
        }
    }
}

impl Batch {
    /// Finds the faults that every repository would run into.
    pub fn check(&self) -> Result<()> {
        self.settings.check()?;
        let mut rules = HashSet::new();
        for row in &self.rows {
            let mut settings = self.settings.clone();
            row.overrides.lay_over(&mut settings)?;
            settings.check().with_context(|| format!("line {}", row.line))?;
            if rules.insert((row.target.source(), settings.packs.clone(), settings.only.clone(), settings.skip.clone()))
            {
                migration::check_rules(&row.target, &settings).with_context(|| format!("line {}", row.line))?;
            }
        }
        for arm in &self.arms {
            let is_used = self.rows.iter().any(|row| arm.serves(&row.target));
            anyhow::ensure!(is_used, "the arm {} cannot migrate to {}", arm.name(), self.rows[0].target.title());
            let mut settings = self.settings.clone();
            arm.restrict(&mut settings)?;
            if settings.model.is_some() {
                settings.model_client()?;
            }
        }
        Ok(())
    }

    /// Reads the results folder, and writes nothing.
    pub fn plan(&self) -> Result<Vec<Planned>> {
        let own = self.rows.iter().enumerate().filter(|(place, _)| self.shard.is_none_or(|shard| shard.has(*place)));
        let pairs = own.flat_map(|(_, row)| self.arms.iter().map(move |&arm| (row, arm)));
        pairs
            .filter(|(row, arm)| arm.serves(&row.target))
            .map(|(row, arm)| self.plan_one(row, arm).with_context(|| format!("line {}", row.line)))
            .collect()
    }

    fn plan_one(&self, row: &Row, arm: Arm) -> Result<Planned> {
        let folder = self.out.join(row.id()).join(arm.name());
        let mut task = Task { row: row.clone(), arm, folder, threads: 0, allowance: None };
        let settings = task.settings(&self.settings)?;
        let key = self.key(row, arm, &settings);
        let mut earlier = results::read::<Run>(&task.folder.join(results::RUN)).ok();
        earlier.iter_mut().for_each(|run| run.settle(&task.folder));
        let cost_usd = earlier.as_ref().map_or(0.0, |run| run.cost_usd);
        let earlier = earlier.filter(|run| is_whole(run, &task.folder));
        let run = match earlier.clone().filter(|run| run.key == key) {
            Some(run) if run.has_verdict() => {
                Run { error: None, shard: self.shard, base_branch: row.base_branch.clone(), ..run }
            }
            Some(run) => Run { shard: self.shard, base_branch: row.base_branch.clone(), ..run },
            None => Run {
                version: 1,
                id: row.id(),
                repository: row.name.clone(),
                target: row.target.clone(),
                arm,
                status: Status::Pending,
                class: None,
                error: None,
                cost_usd,
                unsettled: false,
                remote: None,
                base_branch: row.base_branch.clone(),
                shard: self.shard,
                key,
            },
        };
        // These say nothing about the repository.
        let is_open = !run.has_verdict() || run.class == Some(Class::Environment);
        let mut is_due = is_open || self.retry.iter().any(|retry| retry.picks(&run));
        if let Some(remakes) = &self.remake {
            let remake = remakes.get(&(row.id(), arm));
            is_due = remake.is_some();
            if let Some(Remake { remote, branch, folder }) = remake {
                task.row = row.on_remote(remote, branch, folder);
            }
        }
        let earlier = earlier.filter(Run::has_verdict);
        Ok(Planned { task, run, earlier, is_due, max_cost: settings.model.is_some().then_some(settings.max_cost) })
    }

    /// Limits are not part of it: raising one and retrying the failures must leave the passes alone.
    fn key(&self, row: &Row, arm: Arm, settings: &Settings) -> String {
        let Settings { packs, only, skip, exclude, style, safe_only, setup, build, test, reports, .. } = settings;
        let rules = (packs, only, skip, exclude, style, safe_only);
        let oracles = arm.is_oracle().then_some(&self.oracles);
        let model = settings.model.as_ref().map(ToString::to_string);
        let key = files::key((rules, &settings.folder, setup, build, test, reports, &settings.branch, oracles, model));
        let folders = packs.iter().map(String::as_str).chain([row.target.source()]).map(Path::new);
        let is_own_pack = |folder: &&Path| folder.is_dir() && !packs::is_built_in(&files::text_of(folder));
        let texts = |folder: &Path| {
            files::list(folder).iter().map(|path| files::read_lossy(folder.join(path))).collect::<Vec<_>>()
        };
        let own_packs: Vec<_> = folders.filter(is_own_pack).map(texts).collect();
        // These are added only where they are set, so that they make no stored run stale.
        let has_more = settings.edit_generated || settings.from.is_some() || !own_packs.is_empty();
        let key = if has_more { files::key((key, settings.edit_generated, &settings.from, own_packs)) } else { key };
        let is_of_upgrades = |flag: &String| {
            ["--target=", "--upgrade=", "--hold=", "--role=", "--as-of="].iter().any(|it| flag.starts_with(it))
        };
        let upgrades = settings.flags().into_iter().filter(is_of_upgrades);
        let upgrades: Vec<_> = upgrades.chain(settings.versions.iter().filter_map(files::read_lossy)).collect();
        if upgrades.is_empty() { key } else { files::key((key, upgrades)) }
    }
}

fn is_whole(run: &Run, folder: &Path) -> bool {
    !run.has_verdict() || results::read::<portwright_agent::Outcome>(&folder.join(results::RESULT)).is_ok()
}
