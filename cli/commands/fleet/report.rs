use std::path::{Path, PathBuf};

use portwright_agent::{Settings, files, plan};
use portwright_corpus::{publish, report, results};

use super::forge::ForgeFlags;
use crate::{Status, format};

/// Sum up stored results: what passed, what broke and why, and what it cost
#[derive(clap::Args)]
pub struct Report {
    /// The --out folders of `batch` or `migrate`, those of several shards too
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,

    /// Write this file: .html for the dashboard, .json or .md. Can be repeated
    #[arg(long, value_name = "FILE")]
    out: Vec<PathBuf>,

    /// The heading [default: from the targets]
    #[arg(long)]
    title: Option<String>,

    /// What to print [default: text with --out, else markdown]
    #[arg(long)]
    format: Option<Printed>,

    /// Also count by MigrationBench's maximal criterion, for these wanted versions: rows of a name and a version
    #[arg(long, value_name = "FILE")]
    versions: Option<PathBuf>,

    /// Ask the forge which pull requests are open, merged, closed, red or stale
    #[arg(long, help_heading = "Forge")]
    pull_requests: bool,

    #[command(flatten)]
    forge: ForgeFlags,

    /// Your own settings [default: ~/.config/portwright/portwright.toml]
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Printed {
    Text,
    Json,
    Markdown,
}

enum Kind {
    Html,
    Json,
    Markdown,
}

fn kind_of(file: &Path) -> anyhow::Result<Kind> {
    match file.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "html" | "htm" => Ok(Kind::Html),
        "json" => Ok(Kind::Json),
        "md" | "markdown" => Ok(Kind::Markdown),
        _ => anyhow::bail!("{} must end in .html, .json or .md", file.display()),
    }
}

impl Report {
    pub fn run(self) -> anyhow::Result<Status> {
        let kinds = self.out.iter().map(|file| kind_of(file)).collect::<anyhow::Result<Vec<_>>>()?;
        let warnings = std::cell::RefCell::new(Vec::new());
        let stored = results::load(&self.folders, &|warning| warnings.borrow_mut().push(warning))?;
        let wanted = self.versions.as_deref().map(plan::read_versions).transpose()?;
        if self.pull_requests {
            let mut settings = Settings::of_user(self.settings.as_deref())?;
            self.forge.lay_over(&mut settings);
            publish::fates::ask(&stored, &settings, &|warning| warnings.borrow_mut().push(warning))?;
        }
        let report = report::Report::of(&stored, self.title, wanted.as_ref(), warnings.take());
        report.warnings.iter().for_each(|warning| format::note("warning", warning));
        let json = || serde_json::to_string(&report).map(|text| text + "\n");
        for (file, kind) in self.out.iter().zip(kinds) {
            let text = match kind {
                Kind::Html => report::html(&report, &stored)?,
                Kind::Json => json()?,
                Kind::Markdown => report::markdown(&report),
            };
            files::write(&std::path::absolute(file)?, text)?;
        }
        let printed = match self.format.unwrap_or(if self.out.is_empty() { Printed::Markdown } else { Printed::Text }) {
            Printed::Json => json()?,
            Printed::Markdown => report::markdown(&report),
            Printed::Text => {
                let arms = report.arms.iter().map(|arm| format!("{}: {} passed\n", arm.arm.name(), arm.pass_at_1));
                let pulls = report.arms.iter().filter_map(|arm| arm.pull_requests);
                arms.chain(pulls.map(|pulls| format!("Pull requests: {pulls}\n")))
                    .chain(self.out.iter().map(|file| format!("Wrote {}\n", file.display())))
                    .collect()
            }
        };
        format::print(|out| out.write_all(printed.as_bytes()))?;
        Ok(Status::Done)
    }
}
