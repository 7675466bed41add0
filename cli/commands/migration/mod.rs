//! `migrate`, `gate` and `doctor`, which share their flags and their output.

mod doctor;
mod flags;
mod mcp;
mod plan;
mod plan_list;
mod summary;

use portwright_agent::host::process;
use portwright_agent::migration::Request;
use portwright_agent::{Outcome, Target, forge};

pub use doctor::Doctor;
pub use flags::{Goal, Machine, Project};
pub use mcp::Mcp;
pub use plan::Plan;
pub use plan_list::Plans;

use crate::Status;
use crate::format::{self, Format};
use crate::model::ModelFlags;

#[derive(clap::Args)]
struct Shared {
    /// A folder in a git repository, or a git URL
    #[arg(value_name = "REPO")]
    repository: String,

    #[command(flatten)]
    goal: Goal,

    /// Accept the changed assertions of this function, by the name that a failed gate gives it. Can be repeated
    #[arg(long, value_name = "NAME")]
    accept_assertion: Vec<String>,

    #[command(flatten)]
    project: Project,

    #[command(flatten)]
    machine: Machine,
}

/// Migrate a repository on a new branch, and judge the result by the repository's own tests
#[derive(clap::Args)]
pub struct Migrate {
    #[command(flatten)]
    shared: Shared,

    #[command(flatten)]
    model: ModelFlags,

    /// The most turns that the model gets after the leftovers [default: 20]
    #[arg(long, value_name = "N", help_heading = "Model")]
    max_turns: Option<u32>,

    /// The most calls for leftovers, which are no turns [default: 20]
    #[arg(long, value_name = "N", help_heading = "Model")]
    max_leftover_calls: Option<u32>,

    /// The most builds for finding the model's needless hunks; 0 keeps all [default: 16]
    #[arg(long, value_name = "N", help_heading = "Model")]
    max_minimize_builds: Option<usize>,

    /// Do not try the repairs that a failed build triggers
    #[arg(long, help_heading = "Rules")]
    no_repairs: bool,

    /// The branch or commit to migrate [default: the one that is checked out]
    #[arg(long, value_name = "REF", help_heading = "Branch")]
    base: Option<String>,

    /// Mend this branch of the base, which has only raised versions. Our commits go on top of it
    #[arg(long, value_name = "REF", help_heading = "Branch")]
    head: Option<String>,

    /// The branch to make [default: portwright/TARGET]
    #[arg(long, value_name = "NAME", help_heading = "Branch")]
    branch: Option<String>,

    /// Push the branch and open a pull request, if it passes the gate
    #[arg(long, help_heading = "Branch")]
    pr: bool,

    /// Like --pr, but also publish a failed migration, as a draft
    #[arg(long, help_heading = "Branch")]
    draft: bool,

    /// github, gitlab, gitea or forgejo, for a host of your own
    #[arg(long, value_name = "KIND", help_heading = "Branch")]
    forge: Option<forge::Kind>,

    /// The root of the forge's API [default: from the remote's address]
    #[arg(long, value_name = "URL", help_heading = "Branch")]
    forge_url: Option<String>,
}

/// Judge any branch as a migration of its base
#[derive(clap::Args)]
pub struct Gate {
    #[command(flatten)]
    shared: Shared,

    /// The branch or commit before the migration
    #[arg(long, value_name = "REF", help_heading = "Branch")]
    base: String,

    /// The branch or commit to judge [default: the one that is checked out]
    #[arg(long, value_name = "REF", help_heading = "Branch")]
    head: Option<String>,
}

impl Shared {
    fn request(self, base: Option<String>) -> anyhow::Result<(Request, Format)> {
        let (mut settings, format) = self.machine.settings()?;
        self.project.lay_over(&mut settings);
        self.goal.lay_over(&mut settings);
        settings.accepted_assertions = self.accept_assertion;
        process::catch_interrupts()?;
        let target = self.goal.target().unwrap_or(Target::dependencies());
        Ok((Request { repository: self.repository, target, base, settings }, format))
    }
}

impl Migrate {
    pub fn run(self) -> anyhow::Result<Status> {
        anyhow::ensure!(
            self.shared.goal.target().is_some() || self.head.is_some(),
            "say what to do with --target, --upgrade, --versions or --head; `portwright plan` shows what is due"
        );
        let (mut request, format) = self.shared.request(self.base)?;
        let settings = &mut request.settings;
        settings.head = self.head;
        self.model.lay_over(settings);
        settings.max_turns = self.max_turns.unwrap_or(settings.max_turns);
        settings.max_leftover_calls = self.max_leftover_calls.unwrap_or(settings.max_leftover_calls);
        settings.max_minimize_builds = self.max_minimize_builds.unwrap_or(settings.max_minimize_builds);
        settings.no_repairs |= self.no_repairs;
        settings.branch = self.branch.or(settings.branch.take());
        settings.pr |= self.pr;
        settings.draft |= self.draft;
        settings.forge = self.forge.or(settings.forge);
        settings.forge_url = self.forge_url.or(settings.forge_url.take());
        report(&portwright_agent::migrate(request, &show_progress)?, format)
    }
}

impl Gate {
    pub fn run(self) -> anyhow::Result<Status> {
        let (request, format) = self.shared.request(Some(self.base))?;
        report(&portwright_agent::judge(request, self.head.as_deref(), &show_progress)?, format)
    }
}

fn show_progress(stage: &str, line: &str) {
    format::note(stage, line);
}

pub fn print(format: Format, value: &impl serde::Serialize, lines: Vec<String>) -> std::io::Result<()> {
    format::print(|out| match format {
        Format::Json => writeln!(out, "{}", serde_json::to_string(value)?),
        _ => lines.iter().try_for_each(|line| writeln!(out, "{}", format::text::printable(line))),
    })
}

fn report(outcome: &Outcome, format: Format) -> anyhow::Result<Status> {
    print(format, outcome, summary::lines(outcome))?;
    Ok(if outcome.class.is_none() { Status::Done } else { Status::NeedsAttention })
}
