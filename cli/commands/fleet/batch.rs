use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use portwright_agent::Settings;
use portwright_agent::host::{process, sandbox};
use portwright_corpus::batch::{self, Event, Limits, Retry, Summary};
use portwright_corpus::manifest::Manifest;
use portwright_corpus::shard::Shard;
use portwright_corpus::{Arm, oracle, results};

use super::forge::ForgeFlags;
use super::stale;
use crate::commands::migration::{self, Goal, Machine, Project};
use crate::format::text::{count, one_line};
use crate::model::ModelFlags;
use crate::{Status, format};

const WORKER: &str = "--worker";

/// Migrate every repository of a list. Run again, it carries on where it was
#[derive(clap::Parser)]
#[command(
    mut_arg("jobs", |jobs| jobs.help("How many repositories run at once [default: one for each core]").help_heading("Batch")),
    mut_arg("out", |out| out.required(true).help("Where each repository gets its folder of results"))
)]
pub struct Batch {
    /// CSV, TSV or JSON Lines with the column `repo`, and optionally `base_commit` and settings
    manifest: PathBuf,

    #[command(flatten)]
    pub(super) goal: Goal,

    /// rules, repairs, agent, or an oracle: openrewrite, 2to3, fissix, libcst [default: agent with a model, else repairs]
    #[arg(long = "arm", value_name = "NAME", value_delimiter = ',', help_heading = "Batch")]
    arms: Vec<Arm>,

    /// Run only this part of the list
    #[arg(long, value_name = "I/N", help_heading = "Batch")]
    pub(super) shard: Option<Shard>,

    /// Run these again although they are finished: failed, a failure class, or all
    #[arg(long, value_name = "WHICH", value_delimiter = ',', help_heading = "Batch")]
    retry: Vec<Retry>,

    /// Only make the open pull requests whose base branch has moved again, on its newest commit, and update them
    #[arg(long, conflicts_with_all = ["retry", "shard"], help_heading = "Batch")]
    remake_stale: bool,

    /// List what would run, and run nothing
    #[arg(long, help_heading = "Batch")]
    dry_run: bool,

    /// End with status 0 if every repository has a result, passed or not
    #[arg(long, help_heading = "Batch")]
    exit_zero: bool,

    /// Start another repository only with this much memory free
    #[arg(long, value_name = "MIB", default_value_t = 2048, help_heading = "Batch")]
    min_free_memory: u64,

    /// Start a repository only with this much disk free
    #[arg(long, value_name = "MIB", default_value_t = 1024, help_heading = "Batch")]
    min_free_disk: u64,

    /// Stop a repository this long after its start, whatever it is doing
    #[arg(long, value_name = "N", default_value_t = 180.0, value_parser = not_negative, help_heading = "Batch")]
    max_run_minutes: f64,

    /// The most that all repositories together may cost, earlier attempts included
    #[arg(long, value_name = "USD", value_parser = not_negative, help_heading = "Batch")]
    max_total_cost: Option<f64>,

    /// The branch that `publish` will push [default: portwright/TARGET]
    #[arg(long, value_name = "NAME", help_heading = "Batch")]
    branch: Option<String>,

    /// An OpenRewrite recipe to run in the place of its upgrade to the target
    #[arg(long = "recipe", value_name = "NAME", help_heading = "Oracles")]
    recipes: Vec<String>,

    /// A Maven artifact with more of OpenRewrite's recipes
    #[arg(long = "recipe-artifact", value_name = "GROUP:NAME:VERSION", help_heading = "Oracles")]
    recipe_artifacts: Vec<String>,

    /// Let this libcst codemod do the work of this rule, and compare the two
    #[arg(long = "codemod", value_name = "RULE=CODEMOD", help_heading = "Oracles")]
    codemods: Vec<oracle::Codemod>,

    #[command(flatten)]
    model: ModelFlags,

    /// The most turns that the model gets after the leftovers [default: 20]
    #[arg(long, value_name = "N", help_heading = "Model")]
    max_turns: Option<u32>,

    #[command(flatten)]
    project: Project,

    #[command(flatten)]
    machine: Machine,

    #[command(flatten)]
    forge: ForgeFlags,

    /// Be the process of one repository
    #[arg(long, hide = true)]
    worker: bool,
}

pub(super) fn not_negative(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number| *number >= 0.0).ok_or("expected a number that is not negative")
}

impl Batch {
    pub fn run(self) -> anyhow::Result<Status> {
        let (mut settings, output) = self.machine.settings()?;
        self.project.lay_over(&mut settings);
        self.goal.lay_over(&mut settings);
        self.model.lay_over(&mut settings);
        self.forge.lay_over(&mut settings);
        settings.max_turns = self.max_turns.unwrap_or(settings.max_turns);
        settings.branch = self.branch.or(settings.branch.take());
        let oracles =
            oracle::Options { recipes: self.recipes, recipe_artifacts: self.recipe_artifacts, codemods: self.codemods };
        process::catch_interrupts()?;
        if self.worker {
            return batch::work(&settings, &oracles, &|stage, line| format::note(stage, line)).map(|()| Status::Done);
        }

        let manifest = Manifest::read(&self.manifest, self.goal.target())?;
        manifest.notes.iter().for_each(|note| format::note("manifest", note));
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let limits = Limits {
            jobs: if settings.jobs == 0 { cores } else { settings.jobs },
            memory: self.min_free_memory,
            disk: self.min_free_disk,
            minutes: self.max_run_minutes,
            cost: self.max_total_cost,
        };
        let mut batch = batch::Batch {
            rows: manifest.rows,
            arms: arms(self.arms, &settings),
            out: settings.out.clone().context("pass --out")?,
            shard: self.shard,
            retry: self.retry,
            remake: None,
            settings,
            oracles,
            limits,
        };
        batch.check()?;
        batch.remake = self.remake_stale.then(|| stale::find(&batch)).transpose()?;
        if self.dry_run {
            return list(&batch, output);
        }
        // Without one, every repository would fail alike.
        sandbox::open(&batch.settings.for_sandbox())?;
        let program = own_program()?;
        let progress = Progress::new();
        let summary = batch.run(&|| worker(&program), &|event| progress.show(event))?;
        drop(progress);
        if self.remake_stale {
            return stale::update(&batch, summary, output);
        }
        migration::print(output, &summary, lines(&summary))?;
        let is_fine = |run: &results::Run| match run.status {
            results::Status::Passed => true,
            results::Status::Pending => false,
            results::Status::Failed | results::Status::Error => self.exit_zero,
        };
        Ok(if summary.runs.iter().all(is_fine) { Status::Done } else { Status::NeedsAttention })
    }
}

fn arms(mut named: Vec<Arm>, settings: &Settings) -> Vec<Arm> {
    named.sort_unstable();
    named.dedup();
    if named.is_empty() { vec![Arm::default_for(settings)] } else { named }
}

/// On Linux it stays the same program when its file is replaced during a long batch.
fn own_program() -> anyhow::Result<PathBuf> {
    let pinned = PathBuf::from("/proc/self/exe");
    if pinned.exists() { Ok(pinned) } else { std::env::current_exe().context("cannot find this program's file") }
}

/// Our own command line, so that a worker comes to the same settings.
fn worker(program: &Path) -> Command {
    let mut command = Command::new(program);
    command.args(["batch", WORKER]).args(std::env::args_os().skip(2));
    command
}

fn list(batch: &batch::Batch, output: format::Format) -> anyhow::Result<Status> {
    let due: Vec<_> = batch.plan()?.into_iter().filter(|planned| planned.is_due).collect();
    let lines = due.iter().map(|planned| planned.task.to_string()).collect();
    let runs = due.into_iter().map(|planned| planned.run).collect();
    migration::print(output, &Summary { version: 1, out: batch.out.clone(), held_back: None, runs }, lines)?;
    Ok(Status::Done)
}

/// A line for each run that ends, and below them on a terminal a bar.
struct Progress {
    bar: ProgressBar,
    running: Cell<usize>,
}

impl Progress {
    fn new() -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}").expect("the template is fixed");
        Self {
            bar: ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear),
            running: 0.into(),
        }
    }

    fn show(&self, event: Event) {
        match event {
            Event::Planned { due, kept } => {
                format::note("batch", format!("{} to do, {kept} finished earlier", count(due, "run")));
                self.bar.set_length(due as u64);
            }
            Event::Started => self.running.update(|running| running + 1),
            Event::Ended { run, seconds } => {
                self.running.update(|running| running - 1);
                self.bar.inc(1);
                let cause = run.error.as_ref().map_or(String::new(), |error| format!(": {}", one_line(error)));
                let line =
                    format!("{} ({}) {} in {seconds:.0} s{cause}", run.repository, run.arm.name(), run.verdict());
                let place = format!("{}/{}", self.bar.position(), self.bar.length().unwrap_or(0));
                self.bar.suspend(|| format::note(&place, line));
            }
        }
        self.bar.set_message(format!("done, {} running", self.running.get()));
    }
}

fn lines(summary: &Summary) -> Vec<String> {
    let mut by_arm = BTreeMap::<_, BTreeMap<_, usize>>::new();
    summary.runs.iter().for_each(|run| *by_arm.entry(run.arm).or_default().entry(run.verdict()).or_default() += 1);
    let mut lines = Vec::new();
    for (arm, mut verdicts) in by_arm {
        let total: usize = verdicts.values().sum();
        lines.push(format!("{}: {} of {total} passed", arm.name(), verdicts.remove("passed").unwrap_or(0)));
        lines.extend(verdicts.iter().map(|(verdict, number)| format!("  {number:5} {verdict}")));
    }
    let cost: f64 = summary.runs.iter().map(|run| run.cost_usd).sum();
    lines.extend((cost > 0.0).then(|| format!("Cost: ${cost:.2}")));
    lines.extend(summary.held_back.iter().map(|reason| format!("Not finished: {reason}")));
    let report = ["portwright", "report", &summary.out.to_string_lossy(), "--out", "report.html"].map(str::to_owned);
    lines.push(format!("Next: {}", process::shell_line(report)));
    lines
}
