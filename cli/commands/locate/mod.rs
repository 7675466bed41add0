//! `locate`, and its subcommands for rows of SWE-bench.

mod rows;

use std::path::{Path, PathBuf};

use anyhow::Context;
use portwright_agent::Settings;
use portwright_agent::locate::{self, Located, Source, Tool, Tools};
use portwright_agent::model::Client;
use portwright_engine::build::Repositories;
use portwright_engine::project::Options;
use portwright_engine::{Project, navigation};

use crate::Status;
use crate::format::{self, TextOrJson, json, text};
use crate::model::ModelFlags;
use crate::paths::Paths;
use crate::session::start_threads;

/// Find the files and functions that an issue is about
#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub struct Locate {
    #[command(subcommand)]
    command: Option<rows::Command>,

    /// The repository's folder
    #[arg(default_value = ".")]
    repo: PathBuf,

    /// The issue's text, with its title first; - is standard input
    #[arg(long, value_name = "FILE", required = true)]
    issue: Option<PathBuf>,

    #[command(flatten)]
    method: Method,

    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
}

#[derive(clap::Args)]
struct ToolFlags {
    /// Tools to give the model beside jump: search-class, search-function, outline
    #[arg(long, value_name = "TOOL", value_delimiter = ',', help_heading = "Model")]
    tools: Vec<Tool>,
}

#[derive(clap::Args)]
struct Method {
    #[command(flatten)]
    model: ModelFlags,

    #[command(flatten)]
    tools: ToolFlags,

    /// The most turns that the model gets, its answer included
    #[arg(long, value_name = "N", default_value_t = locate::DEFAULT_TURNS, help_heading = "Model")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    max_turns: u32,

    /// Stop the model after this long [default: 30]
    #[arg(long, value_name = "N", help_heading = "Model")]
    max_minutes: Option<f64>,

    /// Your own settings [default: ~/.config/portwright/portwright.toml]
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
}

impl Method {
    /// A missing key or price is reported here, before any work.
    fn open(self) -> anyhow::Result<(Settings, Option<Client>, Tools)> {
        let mut settings = Settings::of_user(self.settings.as_deref())?;
        self.model.lay_over(&mut settings);
        settings.max_turns = self.max_turns;
        settings.max_minutes = self.max_minutes.unwrap_or(settings.max_minutes);
        let client = settings.model_client()?;
        anyhow::ensure!(client.is_some() || self.tools.tools.is_empty(), "--tools are for a model; give --model too");
        Ok((settings, client, Tools::with(&self.tools.tools)))
    }
}

impl Locate {
    pub fn run(self) -> anyhow::Result<Status> {
        if let Some(command) = self.command {
            return command.run();
        }
        let path = self.issue.context("give --issue")?;
        let issue = locate::read_text(&path)?;
        anyhow::ensure!(!issue.trim().is_empty(), "the issue in {} is empty", path.display());
        let (_, mut client, tools) = self.method.open()?;
        let project = open(&self.repo)?;
        start_threads(1, Default::default())?;
        let mut found =
            rayon::scope(|_| locate::locate(&project, &issue, client.as_mut().map(|client| (client, &tools))));
        let shown = Paths::new(project.root(), &[self.repo])?;
        let paths = found.answer.files.iter_mut().chain(found.answer.functions.iter_mut().map(|each| &mut each.path));
        paths
            .chain(found.entry_points.iter_mut().map(|each| &mut each.path))
            .for_each(|path| *path = shown.shown(path));
        format::print(|out| match self.format {
            TextOrJson::Json => json::line(out, &found),
            TextOrJson::Text => {
                found.answer.lines().iter().try_for_each(|line| writeln!(out, "{}", text::printable(line)))
            }
        })?;
        explain(&found);
        let is_whole = !found.answer.files.is_empty() && found.model.is_none_or(|used| !used.failed);
        Ok(if is_whole { Status::Done } else { Status::NeedsAttention })
    }
}

fn open(repo: &Path) -> anyhow::Result<Project> {
    anyhow::ensure!(repo.is_dir(), "{} is no folder; name a repository that is checked out", repo.display());
    let project = Project::open(repo, &Options::default())?;
    anyhow::ensure!(
        project.files().any(navigation::is_navigable),
        "{} has no source in a language with a resolver",
        repo.display()
    );
    project.supply(Repositories::of_user());
    Ok(project)
}

fn explain(Located { answer, source, model, .. }: &Located) {
    let unknown = [&answer.unknown_files[..], &answer.unknown_functions].concat();
    if !unknown.is_empty() {
        format::note("warning", format!("the model also named what does not exist: {}", unknown.join(", ")));
    }
    if let Some(used) = model {
        if *source == Source::EntryPoints {
            let why = used.stopped.as_deref().unwrap_or("the model named nothing that exists");
            format::note("warning", format!("{why}; this answer is from the entry points"));
        }
        let calls = format!("{} of {} tool calls succeeded", used.successful_tool_calls, used.tool_calls);
        format::note("model", format!("{} turns, {calls}, ${:.2}", used.spent.turns, used.spent.cost_usd));
    }
    if answer.files.is_empty() {
        format::note("note", "no code shares a name or a word with the issue");
    }
}
