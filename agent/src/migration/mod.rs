//! The stages of a migration, in order.

mod answered;
mod assertions;
mod attempt;
mod baseline;
mod changes;
mod declared;
mod derived;
mod finish;
mod leftovers;
mod opening;
mod outdated;
mod outside;
mod precautions;
mod raising;
mod repair;
mod results;
mod rules;
mod session;
mod stated;
mod trying;
mod upgrades;
mod verify;
mod watching;

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use portwright_engine::build::Repositories;
use portwright_engine::ecosystem::Requirement;

use attempt::Attempt;
use opening::LazyReleases;
pub use opening::plan;
pub use session::Session;

use crate::forge::Publisher;
use crate::gate::Judgement;
use crate::outcome::{Agent, Outcome, Standing, Upgrade};
use crate::plan::{self, Plan};
use crate::releases::Releases;
use crate::solver::{Classpaths, ReadJars};
use crate::toolchain::{Build, Finding, Runner, Toolchain};
use crate::workspace::Workspace;
use crate::{Settings, Target};

/// Hears a stage's name, and one line about it.
pub type Progress<'p> = &'p (dyn Fn(&str, &str) + Sync);

#[derive(Debug, Clone)]
pub struct Request {
    /// A folder or a git URL.
    pub repository: String,
    pub target: Target,
    /// The commit before the migration. By default that which is checked out.
    pub base: Option<String>,
    pub settings: Settings,
}

/// Migrates the repository on a new branch. An error means that it could not be tried, or not be handed over.
pub fn migrate(request: Request, progress: Progress) -> Result<Outcome> {
    if let Some(mut client) = request.settings.model_client()? {
        let mut session = Session::open(request, &client.model().to_string(), progress, || client.restart_clock())?;
        session.ask_model(&mut client)?;
        return session.finish();
    }
    let mut migration = Migration::open(request, None, progress)?;
    let publisher = migration.publisher()?;
    let judgement = migration.run_without_model(|| ())?;
    migration.finish(judgement, publisher)
}

/// Finds a pack or a rule that is named wrongly.
pub fn check_rules(target: &Target, settings: &Settings) -> Result<()> {
    let (choice, mut packs) = (plan::choice(settings), plan::load_packs(target, settings)?.packs);
    if choice.check(&packs).is_err() {
        // The repository's own settings may add any of these.
        packs.extend(portwright_rules::names().filter_map(portwright_rules::pack));
    }
    Ok(choice.check(&packs)?)
}

fn standing(judgement: &Judgement) -> Standing {
    Standing { class: judgement.verdict(), passing: judgement.passing }
}

/// Runs the gate on `head`, whoever wrote it. Nothing is added to the repository.
pub fn judge(request: Request, head: Option<&str>, progress: Progress) -> Result<Outcome> {
    let mut migration = Migration::open(request, Some(head.unwrap_or("HEAD")), progress)?;
    let head = migration.workspace().resolve(&migration.branch)?;
    let judgement = match migration.take_baseline()? {
        Some(failure) => {
            migration.workspace().switch(&head)?;
            failure
        }
        None => {
            // What the rules make of the base tells which changes to tests are theirs.
            migration.apply_plan()?;
            migration.workspace().switch(&head)?;
            let first = migration.verify()?;
            migration.tell_flakes(first)?
        }
    };
    migration.finish(judgement, None)
}

pub struct Migration<'p> {
    target: Target,
    runner: Runner,
    toolchain: Box<dyn Toolchain>,
    plan: Plan,
    /// The branch that is made, or that is judged.
    branch: String,
    only_judges: bool,
    progress: Progress<'p>,
    baseline: Build,
    attempt: Attempt,
    /// The upgrades of `--upgrade all` that are not on the branch.
    held: Vec<Upgrade>,
    /// Those of the branch that raised versions, if there is one.
    raised: Option<Vec<Requirement>>,
    releases: LazyReleases,
    repositories: OnceCell<Repositories>,
    jars: ReadJars,
    old_classpaths: OnceCell<Rc<Classpaths>>,
    /// The repairs that have not helped.
    futile: Vec<repair::Futile>,
    after_rules: Option<Standing>,
    after_repairs: Option<Standing>,
    agent: Option<Agent>,
    turns: u32,
    cost_usd: f64,
    /// By commit and side.
    findings: RefCell<HashMap<String, Vec<Finding>>>,
    /// Dropped last, so that its lock holds until the workspace is gone.
    results: results::Results,
}

impl Migration<'_> {
    fn releases(&self) -> Result<Arc<Releases>> {
        self.releases.get(&self.runner.settings)
    }

    /// The packs, and then the libraries that were named.
    fn apply_plan(&mut self) -> Result<()> {
        self.apply_rules()?;
        self.forget_replaced_moves()?;
        self.unpin_for_runtime()?;
        if !self.plan.moves.is_empty() || !self.plan.pins.is_empty() {
            self.upgrade(&self.plan.moves.clone())?;
        }
        self.close_mended()
    }

    /// The baseline, the rules, the gate and the repairs. `begin` is called when `max-minutes` start to count.
    fn run_without_model(&mut self, begin: impl FnOnce()) -> Result<Judgement> {
        if let Some(failure) = self.take_baseline()? {
            return Ok(failure);
        }
        begin();
        self.apply_plan()?;
        if self.plan.moves_all && self.plan.steps.is_empty() {
            let judgement = self.upgrade_all(None)?;
            self.after_repairs = Some(standing(&judgement));
            return Ok(judgement);
        }
        let first = self.verify()?;
        self.after_rules = Some(standing(&first));
        let repaired = if self.runner.settings.no_repairs {
            first
        } else {
            let repaired = self.repair(first)?;
            let commits = self.attempt.history.len();
            let rescued = self.rescue(repaired)?;
            let repaired = if self.attempt.history.len() > commits { self.repair(rescued)? } else { rescued };
            self.try_without_precautions(repaired)?
        };
        let mut judgement = self.tell_flakes(repaired)?;
        if self.plan.moves_all && judgement.class.is_none() {
            judgement = self.upgrade_all(Some(judgement))?;
        }
        self.after_repairs = Some(standing(&judgement));
        Ok(judgement)
    }

    pub fn workspace(&self) -> &Workspace {
        &self.runner.workspace
    }

    /// Made before any build, so that a missing token costs none.
    pub fn publisher(&self) -> Result<Option<Publisher>> {
        let (workspace, settings) = (self.workspace(), &self.runner.settings);
        if !settings.pr && !settings.draft {
            return Ok(None);
        }
        anyhow::ensure!(
            workspace.base_branch.is_some(),
            "--pr needs a base branch; check one out, or name it with --base"
        );
        let remote =
            workspace.source.remote().context("--pr needs the remote `origin`; add it with `git remote add`")?;
        let publisher = settings.publisher(&remote)?;
        publisher.warning().inspect(|warning| (self.progress)("warning", &self.runner.secrets.mask(warning)));
        Ok(Some(publisher))
    }

    fn start_clock(&self) {
        self.runner
            .set_deadline(Instant::now().checked_add(Duration::from_secs_f64(self.runner.settings.max_minutes * 60.0)));
    }
}
