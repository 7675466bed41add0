use std::path::PathBuf;
use std::time::Duration;

use portwright_agent::Settings;
use portwright_agent::host::process;
use portwright_corpus::manifest::Manifest;
use portwright_corpus::publish::{self, Entry, Options, State};
use portwright_corpus::{Arm, results};

use super::forge::ForgeFlags;
use crate::commands::migration;
use crate::format::Format;
use crate::format::text::{count, one_line};
use crate::{Status, format};

/// Open the pull requests of stored results. Run again, it opens only those that are missing
#[derive(clap::Args)]
pub struct Publish {
    /// The --out folders of `batch` or `migrate`
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,

    /// Only the repositories whose name matches this glob
    #[arg(long = "repo", value_name = "GLOB", help_heading = "Selection")]
    only: Vec<String>,

    /// Not the repositories whose name matches this glob
    #[arg(long, value_name = "GLOB", help_heading = "Selection")]
    skip: Vec<String>,

    /// Only the repositories of this manifest, such as the CSV that the report's table saves
    #[arg(long, value_name = "FILE", help_heading = "Selection")]
    list: Option<PathBuf>,

    /// rules, repairs or agent [default: the last of these that passed]
    #[arg(long, value_name = "NAME", help_heading = "Selection")]
    arm: Option<Arm>,

    /// Also publish failed migrations, as drafts
    #[arg(long, help_heading = "Selection")]
    draft: bool,

    /// Publish at most this many more
    #[arg(long, value_name = "N", help_heading = "Selection")]
    limit: Option<usize>,

    /// List what would be published, and send nothing
    #[arg(long, help_heading = "Selection")]
    dry_run: bool,

    /// Give each pull request this label
    #[arg(long = "label", value_name = "NAME", help_heading = "Forge")]
    labels: Vec<String>,

    /// Ask this user, or this ORGANISATION/TEAM, for a review
    #[arg(long = "reviewer", value_name = "NAME", value_delimiter = ',', help_heading = "Forge")]
    reviewers: Vec<String>,

    /// The pause between two pull requests [default: within the forge's limits]
    #[arg(long, value_name = "SECONDS", value_parser = super::batch::not_negative, help_heading = "Forge")]
    interval: Option<f64>,

    #[command(flatten)]
    forge: ForgeFlags,

    /// Your own settings [default: ~/.config/portwright/portwright.toml]
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,

    /// text or json [default: text]
    #[arg(long, hide_possible_values = true)]
    format: Option<Format>,
}

impl Publish {
    pub fn run(self) -> anyhow::Result<Status> {
        anyhow::ensure!(self.format != Some(Format::Sarif), "`publish` has the formats text and json");
        let mut settings = Settings::of_user(self.settings.as_deref())?;
        self.forge.lay_over(&mut settings);
        let options = Options {
            settings,
            only: self.only,
            skip: self.skip,
            listed: self.list.map(|file| Manifest::names(&file)).transpose()?,
            arm: self.arm,
            draft: self.draft,
            dry_run: self.dry_run,
            limit: self.limit,
            interval: self.interval.map(Duration::try_from_secs_f64).transpose()?,
            labels: self.labels,
            reviewers: self.reviewers,
        };
        let stored = results::load(&self.folders, &|warning| format::note("warning", warning))?;
        process::catch_interrupts()?;
        let hear = |entry: &Entry| {
            if !options.dry_run {
                format::note("publish", line(entry));
            }
        };
        let entries = publish::publish(stored, &options, &hear, &|note| format::note("waiting", note))?;
        let all = &entries.pull_requests;
        let number = |state| all.iter().filter(|entry| entry.state == state).count();
        let mut lines: Vec<_> = all.iter().filter(|entry| entry.state != State::Waiting).map(line).collect();
        if all.is_empty() {
            lines.push(
                "Nothing to publish: no chosen result has passed with a commit. --draft takes failed ones.".into(),
            );
        } else if number(State::Waiting) > 0 {
            lines.push(format!("Left for the next run: {}", count(number(State::Waiting), "pull request")));
        }
        migration::print(self.format.unwrap_or(Format::Text), &entries, lines)?;
        Ok(if number(State::Error) == 0 { Status::Done } else { Status::NeedsAttention })
    }
}

pub(super) fn line(
    Entry { repository, remote, branch, head, draft, state, url, error, lacks_workflows, .. }: &Entry,
) -> String {
    let (url, kind) = (url.as_deref().unwrap_or(""), if *draft { "a draft" } else { "a pull request" });
    let what = match state {
        State::Opened => format!("opened {url}"),
        State::Updated => format!("updated {url}"),
        State::Declined => format!("{url} was declined, and stays closed"),
        State::Unchanged => format!("published earlier, {url}"),
        State::WouldPublish | State::Waiting => {
            format!("would push {head:.10} to {branch} of {}, as {kind}", remote.as_deref().unwrap_or(""))
        }
        State::Error => one_line(&format!("error: {} {url}", error.as_deref().unwrap_or(""))),
    };
    let note =
        if *lacks_workflows { "; its text has the edits of workflows, which the token may not push" } else { "" };
    format!("{repository}: {what}{note}")
}
