//! The stages of a migration, in order.

mod assertions;
mod attempt;
mod baseline;
mod declared;
mod finish;
mod leftovers;
mod outside;
mod precautions;
mod repair;
mod results;
mod rules;
mod session;
mod verify;

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use portwright_engine::project::SETTINGS_FILE;

use attempt::Attempt;
pub use session::Session;

use crate::code::Family;
use crate::forge::Publisher;
use crate::gate::Judgement;
use crate::host::sandbox;
use crate::outcome::{Agent, Outcome, Standing};
use crate::plan::{self, Plan};
use crate::toolchain::{self, Build, Finding, Runner, Toolchain};
use crate::trace::{Kind, Trace};
use crate::workspace::{Source, Workspace};
use crate::{Settings, Target, files, runtime};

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
    let (choice, (mut packs, _)) = (plan::choice(settings), plan::load_packs(target, settings, &|_| ())?);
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
            migration.apply_rules()?;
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

impl<'p> Migration<'p> {
    /// Clones, and checks all that can be checked before any build. `judged` names a branch to judge.
    pub fn open(request: Request, judged: Option<&str>, progress: Progress<'p>) -> Result<Self> {
        let Request { repository, target, base, mut settings } = request;
        settings.check()?;
        let source = Source::named(&repository)?;
        if judged.map_or(base.is_none(), |head| head == "HEAD") {
            source.check_clean()?;
        }
        files::create_folder(&settings.cache)?;
        settings.cache = settings.cache.canonicalize()?;
        let verb = if judged.is_some() { "gate" } else { "migrate" };
        let name = format!("{}-{verb}-{}-{}", source.short_name(), target.name(), &files::key(source.shown())[..6]);
        let results = results::Results::claim(&settings.out.clone().unwrap_or(settings.cache.join("runs").join(name)))?;

        let trace = Trace::new(&format!("{verb} {} to {}", source.short_name(), target.name()));
        let stage = trace.begin(Kind::Stage, "clone");
        let mut workspace =
            Workspace::new(source, base.as_deref(), &crate::workspace::root(&settings.cache, &results.folder)?)?;
        for line in workspace.missing_submodules() {
            progress("warning", &format!("{line}; if the build needs it, migrate a local clone that has it"));
        }
        read_project_settings(&mut workspace, &mut settings, progress)?;
        let branch =
            judged.map(str::to_owned).or(settings.branch.clone()).unwrap_or(format!("portwright/{}", target.name()));
        if judged.is_none() {
            let is_valid = workspace.git().run(["check-ref-format", "--branch", &branch]).is_ok();
            anyhow::ensure!(is_valid, "`{branch}` cannot be the name of a branch");
            if !settings.only_bundle {
                workspace.source.check_branch_is_free(&branch, &workspace.base)?;
            }
        }
        let plan = Plan::new(&target, &settings, &workspace.project(), &|line| progress("warning", line))?;
        drop(stage);

        let sandbox = sandbox::open(&settings.for_sandbox())?;
        let runner = Runner::new(workspace, settings, sandbox, trace, results.begin()?, plan.family == Family::Java)?;
        let provide = |need| {
            runtime::provide(need, &runner.settings.for_runtimes(), &*runner.sandbox, &|line| {
                progress("runtimes", line)
            })
        };
        let toolchain = toolchain::detect(&plan, &runner, &provide)?;
        let Workspace { source, base, .. } = &runner.workspace;
        progress(
            "clone",
            &format!(
                "{} at {base:.10}; {}, sandbox {}",
                source.shown(),
                toolchain.name(),
                runner.sandbox.kind().name()
            ),
        );
        Ok(Self {
            target,
            runner,
            toolchain,
            plan,
            branch,
            only_judges: judged.is_some(),
            progress,
            baseline: Build::default(),
            attempt: Attempt::default(),
            after_rules: None,
            after_repairs: None,
            agent: None,
            turns: 0,
            cost_usd: 0.0,
            findings: RefCell::default(),
            results,
        })
    }

    /// The baseline, the rules, the gate and the repairs. `begin` is called when `max-minutes` start to count.
    fn run_without_model(&mut self, begin: impl FnOnce()) -> Result<Judgement> {
        if let Some(failure) = self.take_baseline()? {
            return Ok(failure);
        }
        begin();
        self.apply_rules()?;
        let first = self.verify()?;
        self.after_rules = Some(standing(&first));
        let repaired = if self.runner.settings.no_repairs {
            first
        } else {
            let repaired = self.repair(first)?;
            self.try_without_precautions(repaired)?
        };
        let judgement = self.tell_flakes(repaired)?;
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
        settings.publisher(&remote).map(Some)
    }

    fn start_clock(&self) {
        self.runner
            .set_deadline(Instant::now().checked_add(Duration::from_secs_f64(self.runner.settings.max_minutes * 60.0)));
    }
}

/// Reads the base's settings file in the folder that was named, and then in the project's if that is another.
fn read_project_settings(workspace: &mut Workspace, settings: &mut Settings, progress: Progress) -> Result<()> {
    for _ in 0..2 {
        if let Some(file) = workspace.bytes_at(&workspace.base, SETTINGS_FILE) {
            if settings.repository_packs.packs.is_empty() && settings.repository_packs.rules.is_empty() {
                settings.repository_packs.place = (workspace.git().folder().to_owned(), workspace.project());
            }
            let ignored =
                settings.take_from_repository(file).with_context(|| format!("the repository's {SETTINGS_FILE}"))?;
            if !ignored.is_empty() {
                progress(
                    "warning",
                    &format!("a repository cannot set {}; use a flag or your own settings", ignored.join(", ")),
                );
            }
        }
        settings.check()?;
        let parts = settings.folder.as_ref().map(|folder| folder.split('/').filter(|part| !["", "."].contains(part)));
        match parts.map(|parts| parts.collect::<Vec<_>>().join("/")) {
            Some(folder) if folder != workspace.folder => workspace.folder = folder,
            _ => break,
        }
    }
    let project = workspace.project();
    anyhow::ensure!(
        project.is_dir() && project.canonicalize().is_ok_and(|real| real == project),
        "the commit {:.10} has no folder {}; commit it, or check --folder",
        workspace.base,
        workspace.folder
    );
    Ok(())
}
