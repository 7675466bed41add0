//! All that comes before the first build: the clone, the repository's settings, the plan and the toolchain.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use anyhow::{Context, Result};
use portwright_engine::ecosystem::Requirement;
use portwright_engine::project::SETTINGS_FILE;

use super::{Attempt, Migration, Progress, Request, results};
use crate::code::Family;
use crate::host::sandbox;
use crate::plan::{self, Facts, Plan};
use crate::releases::Releases;
use crate::runtime::{self, Need};
use crate::solver::ReadJars;
use crate::toolchain::{self, Build, Runner};
use crate::trace::{Kind, Trace};
use crate::workspace::{Source, Workspace};
use crate::{Settings, Side, Target, files};

/// The user's registries, whose settings are read only by a run that asks them.
#[derive(Default)]
pub(super) struct LazyReleases(OnceCell<Arc<Releases>>);

impl LazyReleases {
    pub fn get(&self, settings: &Settings) -> Result<Arc<Releases>> {
        let releases = self.0.get().cloned().map_or_else(|| settings.releases().map(Arc::new), Ok)?;
        Ok(self.0.get_or_init(|| releases).clone())
    }
}

impl<'p> Migration<'p> {
    /// Clones, and checks all that can be checked before any build. `judged` names a branch to judge.
    pub fn open(request: Request, judged: Option<&str>, progress: Progress<'p>) -> Result<Self> {
        let Request { repository, target, base, mut settings } = request;
        settings.check()?;
        let source = Source::named(&repository)?;
        if judged.or(settings.head.as_deref()).map_or(base.is_none(), |head| head == "HEAD") {
            source.check_clean()?;
        }
        files::create_folder(&settings.cache)?;
        settings.cache = settings.cache.canonicalize()?;
        let verb = if judged.is_some() { "gate" } else { "migrate" };
        let goal = goal_name(&target, &settings);
        let name = format!("{}-{verb}-{goal}-{}", source.short_name(), &files::key(source.shown())[..6]);
        let results = results::Results::claim(&settings.out.clone().unwrap_or(settings.cache.join("runs").join(name)))?;

        let trace = Trace::new(&format!("{verb} {} to {}", source.short_name(), target.name()));
        let stage = trace.begin(Kind::Stage, "clone");
        let mut workspace =
            Workspace::new(source, base.as_deref(), &crate::workspace::root(&settings.cache, &results.folder)?)?;
        for line in workspace.missing_submodules() {
            progress("warning", &format!("{line}; if the build needs it, migrate a local clone that has it"));
        }
        let asks_nothing = !target.is_pack() && settings.upgrades.is_empty() && settings.versions.is_none();
        let head =
            settings.head.as_deref().or(judged.filter(|_| asks_nothing)).map(|it| workspace.resolve(it)).transpose()?;
        if let Some(head) = &head {
            // What the base has gained since the branch left it is none of the branch's doing.
            let shared = workspace.git().run(["merge-base", &workspace.base, head]);
            workspace.base = shared.context("the base and the head have no commit in common")?;
            workspace.start = if judged.is_some() { workspace.base.clone() } else { head.clone() };
            workspace.switch(&workspace.base)?;
        }
        read_project_settings(&mut workspace, &mut settings, progress)?;
        let raised = head.map(|head| requirements_at(&workspace, &head)).transpose()?;
        let branch = judged.map(str::to_owned).or(settings.branch.clone()).unwrap_or(format!("portwright/{goal}"));
        if judged.is_none() {
            let is_valid = workspace.git().run(["check-ref-format", "--branch", &branch]).is_ok();
            anyhow::ensure!(is_valid, "`{branch}` cannot be the name of a branch");
            if !settings.only_bundle {
                workspace.source.check_branch_is_free(&branch, &workspace.start)?;
            }
        }
        let releases = LazyReleases::default();
        let facts = Facts {
            project: &workspace.project(),
            head: raised.as_deref(),
            runtime: None,
            releases: &|| releases.get(&settings),
            warn: &|line| progress("warning", line),
        };
        let mut plan = Plan::new(&target, &settings, &facts)?;
        // A bot also raises plugins and images, whose failures a repair or a model may mend.
        let has_other_work = judged.is_some() || workspace.start != workspace.base;
        if plan.steps.is_empty() && !plan.moves_all && plan.pins.is_empty() && !has_other_work {
            let why = if raised.is_some() { "the head raises no dependency" } else { "nothing is to be upgraded" };
            anyhow::bail!("{}", plan.needless.first().map_or(why, String::as_str));
        }
        plan.needless.iter().for_each(|line| progress("plan", line));
        drop(stage);

        let sandbox = sandbox::open(&settings.for_sandbox())?;
        let runner = Runner::new(workspace, settings, sandbox, trace, results.begin()?, plan.family == Family::Java)?;
        let provide = |need| {
            runtime::provide(need, &runner.settings.for_runtimes(), &*runner.sandbox, &|line| {
                progress("runtimes", line)
            })
        };
        // Of the runtimes that the project may be on, one that this machine has will do.
        let is_missing = |need: Need| {
            runner.sandbox.runs_host_programs()
                && !runner.settings.install
                && runtime::find(need, &runner.settings.for_runtimes()).is_none()
        };
        if is_missing(plan.runtime(Side::Old))
            && let Some(&other) =
                plan.other_runtimes.iter().find(|&&other| other != Need::Python2 && !is_missing(other))
        {
            progress(
                "runtimes",
                &format!("{} was not found, so the baseline runs on {other}", plan.runtime(Side::Old)),
            );
            plan = plan_from(other, &target, &runner, raised.as_deref(), &releases)?;
        }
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
            held: Vec::new(),
            raised,
            releases,
            repositories: OnceCell::new(),
            jars: ReadJars::default(),
            old_classpaths: OnceCell::new(),
            futile: Vec::new(),
            after_rules: None,
            after_repairs: None,
            agent: None,
            turns: 0,
            cost_usd: 0.0,
            findings: RefCell::default(),
            results,
        })
    }

    /// Plans again, with the baseline on another runtime.
    pub(super) fn start_from(&mut self, other: Need) -> Result<()> {
        let runner = &self.runner;
        let plan = plan_from(other, &self.target, runner, self.raised.as_deref(), &self.releases)?;
        let options = runner.settings.for_runtimes();
        let provide =
            |need| runtime::provide(need, &options, &*runner.sandbox, &|line| (self.progress)("runtimes", line));
        self.toolchain = toolchain::detect(&plan, runner, &provide)?;
        self.plan = plan;
        Ok(())
    }
}

/// Short, and fit for the name of a branch or a folder.
fn goal_name(target: &Target, settings: &Settings) -> String {
    let plain = |name: &str| name.replace(|letter: char| !letter.is_alphanumeric(), "-").trim_matches('-').to_owned();
    match (&settings.upgrades[..], &settings.head) {
        _ if target.is_pack() => target.name(),
        ([only], _) if only != plan::ALL => plain(plan::split(only).0.rsplit(':').next().unwrap_or(only)),
        ([], Some(head)) => plain(files::file_name(head)),
        _ => target.name(),
    }
}

fn requirements_at(workspace: &Workspace, commit: &str) -> Result<Vec<Requirement>> {
    workspace.switch(commit)?;
    let requirements = plan::requirements(&workspace.project());
    workspace.switch(&workspace.base)?;
    requirements
}

fn plan_from(
    runtime: Need,
    target: &Target,
    runner: &Runner,
    head: Option<&[Requirement]>,
    releases: &LazyReleases,
) -> Result<Plan> {
    let (project, releases) = (&runner.workspace.project(), &|| releases.get(&runner.settings));
    Plan::new(target, &runner.settings, &Facts { project, head, runtime: Some(runtime), releases, warn: &|_| () })
}

/// What `migrate` would do. A folder is read as it is, with what is not committed.
pub fn plan(Request { repository, target, base, mut settings }: Request, progress: Progress) -> Result<Plan> {
    let (scratch, folder) = (tempfile::tempdir()?, std::path::Path::new(&repository));
    let is_bare = folder.join("objects").is_dir() && folder.join("HEAD").is_file();
    let (mut clone, mut head) = (None, None);
    let project = if folder.is_dir() && base.is_none() && settings.head.is_none() && !is_bare {
        let folder = folder.canonicalize()?;
        if let Ok(file) = std::fs::read(folder.join(SETTINGS_FILE)) {
            settings.repository_packs.place = (folder.clone(), folder.clone());
            settings.take_from_repository(file).with_context(|| format!("the repository's {SETTINGS_FILE}"))?;
        }
        settings.check()?;
        folder.join(settings.folder.as_deref().unwrap_or(""))
    } else {
        let workspace = Workspace::new(Source::named(&repository)?, base.as_deref(), &scratch.path().canonicalize()?)?;
        let workspace = clone.insert(workspace);
        read_project_settings(workspace, &mut settings, progress)?;
        head = settings.head.as_ref().map(|head| requirements_at(workspace, &workspace.resolve(head)?)).transpose()?;
        workspace.project()
    };
    let (releases, warn) = (LazyReleases::default(), &|line: &str| progress("warning", line));
    let releases = &|| releases.get(&settings);
    Plan::new(&target, &settings, &Facts { project: &project, head: head.as_deref(), runtime: None, releases, warn })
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
