//! Commands for people who write rules.

pub mod derive;
pub mod explain;
mod learn;
pub mod list;
mod new;
pub mod test;

use std::path::{Path, PathBuf};

use portwright_engine::project::{self, SETTINGS_FILE};
use portwright_engine::rule::Choice;

use crate::Status;
use crate::format::TextOrJson;
use crate::packs::{self, Packs};
use crate::settings::{self, Settings};

/// List, start, test, explain, learn and derive rules
#[derive(clap::Args)]
pub struct Rule {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    List(list::List),
    New(new::New),
    Test(test::Test),
    Explain(explain::Explain),
    Learn(learn::Learn),
    Derive(derive::Derive),
}

impl Rule {
    pub fn run(self) -> anyhow::Result<Status> {
        match self.command {
            Command::List(command) => command.run(),
            Command::New(command) => command.run(),
            Command::Test(command) => command.run(),
            Command::Explain(command) => command.run(),
            Command::Learn(command) => command.run(),
            Command::Derive(command) => command.run(),
        }
    }
}

/// The rules that a command is about. By default, those of the working folder's pack or settings.
#[derive(clap::Args)]
struct Sources {
    /// A pack's folder, a rule file, a folder of them, or an sgconfig.yml
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The same as PATH
    #[arg(long, value_name = "PATH")]
    rules: Vec<PathBuf>,

    /// A built-in pack, a pack's folder, or a git URL with #COMMIT
    #[arg(long = "pack", value_name = "PACK")]
    packs: Vec<String>,

    /// Give a pack's parameter a value
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = settings::assignment)]
    values: Vec<(String, String)>,

    /// Only this rule
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    only: Vec<String>,
}

/// Whether the working folder is itself a pack or an ast-grep project.
fn is_in_pack() -> bool {
    [portwright_engine::rule::yaml::MANIFEST_FILE, "sgconfig.yml"].iter().any(|name| Path::new(name).is_file())
}

impl Sources {
    fn load(&self) -> anyhow::Result<Packs> {
        let mut flags = Settings {
            packs: self.packs.clone(),
            rules: [&self.paths[..], &self.rules].concat(),
            parameters: self.values.clone(),
            ..Settings::default()
        };
        if flags.names_no_rules() && is_in_pack() {
            flags.rules.push(".".into());
        }
        let settings = flags.or(Settings::read(&project::find_root(&[])?.join(SETTINGS_FILE))?);
        packs::load(&settings.packs, &settings.rules, &settings.parameters)
    }

    fn check(&self, packs: &[portwright_engine::Pack]) -> anyhow::Result<()> {
        Ok(Choice { only: self.only.clone(), ..Choice::default() }.check(packs)?)
    }

    fn includes(&self, rule: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|id| id == rule)
    }
}
