//! The settings that flags and `portwright.toml` share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Context;
use portwright_rules::python3;
use serde::{Deserialize, Deserializer};

use crate::format::Format;

#[derive(clap::Args, Deserialize, Default, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// Run a pack: a built-in one, a folder, or a git URL with #COMMIT
    #[arg(long = "pack", value_name = "PACK", help_heading = "Rules")]
    #[serde(alias = "pack", deserialize_with = "one_or_more")]
    #[schemars(with = "OneOrMore<String>")]
    pub packs: Vec<String>,

    /// Run a rule file, a folder of them, or an sgconfig.yml
    #[arg(long, value_name = "PATH", help_heading = "Rules")]
    #[serde(deserialize_with = "one_or_more")]
    #[schemars(with = "OneOrMore<String>")]
    pub rules: Vec<PathBuf>,

    /// Give a pack's parameter a value
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = assignment, help_heading = "Rules")]
    #[serde(deserialize_with = "table")]
    #[schemars(with = "std::collections::BTreeMap<String, String>")]
    pub parameters: Vec<(String, String)>,

    /// Run only this rule
    #[arg(long, value_name = "RULE", value_delimiter = ',', help_heading = "Rules")]
    #[serde(deserialize_with = "one_or_more")]
    #[schemars(with = "OneOrMore<String>")]
    pub only: Vec<String>,

    /// Do not run this rule
    #[arg(long, value_name = "RULE", value_delimiter = ',', help_heading = "Rules")]
    #[serde(deserialize_with = "one_or_more")]
    #[schemars(with = "OneOrMore<String>")]
    pub skip: Vec<String>,

    /// Also run the rules that only modernise
    #[arg(long, help_heading = "Rules")]
    pub style: bool,

    /// With `safe`, fixes graded `review` become leftovers
    #[arg(long, help_heading = "Rules")]
    pub safety: Option<SafetyLimit>,

    /// The version that the code is on, python2 or python3, where it should not be worked out
    #[arg(long, value_name = "VERSION", help_heading = "Rules")]
    #[schemars(with = "Option<u8>", range(min = 2, max = 3))]
    pub from: Option<python3::Version>,

    /// Select only the files that match this glob, written as in .gitignore
    #[arg(long, value_name = "GLOB", help_heading = "Files")]
    #[serde(deserialize_with = "one_or_more")]
    #[schemars(with = "OneOrMore<String>")]
    pub include: Vec<String>,

    /// Leave out the files that match this glob
    #[arg(long, value_name = "GLOB", help_heading = "Files")]
    #[serde(deserialize_with = "one_or_more")]
    #[schemars(with = "OneOrMore<String>")]
    pub exclude: Vec<String>,

    /// Also read the files that git ignores
    #[arg(long, help_heading = "Files")]
    pub no_ignore: bool,

    /// Also edit generated code, vendored code and submodules
    #[arg(long, help_heading = "Files")]
    pub edit_generated: bool,

    /// Skip larger files [default: 10485760]
    #[arg(long, value_name = "BYTES", help_heading = "Files")]
    pub max_file_size: Option<u64>,

    /// Skip files that are nested more deeply [default: 10000]
    #[arg(long, value_name = "LEVELS", help_heading = "Files")]
    pub max_depth: Option<usize>,

    /// How to print the results [default: text]
    #[arg(long)]
    pub format: Option<Format>,

    /// How many threads to use [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,

    /// The table that `migrate` and `gate` read.
    #[arg(skip)]
    #[allow(dead_code, reason = "it is only accepted here")]
    #[schemars(with = "Option<portwright_agent::Settings>")]
    pub migrate: Option<toml::Table>,

    /// The version of this format, which is 1.
    #[arg(skip)]
    #[allow(dead_code, reason = "it is checked as the file is read")]
    pub version: Option<u32>,
}

#[derive(clap::ValueEnum, Deserialize, Clone, Copy, PartialEq, Eq, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum SafetyLimit {
    Safe,
    Review,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(untagged, expecting = "expected a string or a list of strings")]
enum OneOrMore<T> {
    One(T),
    More(Vec<T>),
}

fn one_or_more<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    Ok(match OneOrMore::deserialize(deserializer)? {
        OneOrMore::One(one) => vec![one],
        OneOrMore::More(more) => more,
    })
}

pub fn assignment(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or("expected NAME=VALUE")
}

fn table<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(String, String)>, D::Error> {
    Ok(std::collections::BTreeMap::<String, String>::deserialize(deserializer)?.into_iter().collect())
}

impl Settings {
    pub fn names_no_rules(&self) -> bool {
        self.packs.is_empty() && self.rules.is_empty()
    }

    /// Those of `file`, or none if there is no such file. Its paths are relative to its folder.
    pub fn read(file: &Path) -> anyhow::Result<Self> {
        let read = || portwright_agent::settings::parse::<Self>(std::fs::read(file)?);
        let mut settings =
            if file.exists() { read().with_context(|| file.display().to_string())? } else { Self::default() };
        let folder = file.parent().unwrap_or(file);
        settings.rules = settings.rules.iter().map(|path| folder.join(path)).collect();
        let is_folder = |pack: &&mut String| {
            portwright_rules::names().all(|name| name != *pack) && folder.join(pack.as_str()).is_dir()
        };
        settings.packs.iter_mut().filter(is_folder).for_each(|pack| *pack = folder.join(&pack).display().to_string());
        Ok(settings)
    }

    /// These, with what they leave open taken from `fallback`.
    pub fn or(mut self, fallback: Self) -> Self {
        // A file's choice of rules speaks of the file's packs.
        if self.names_no_rules() {
            self.parameters = [fallback.parameters, self.parameters].concat();
            (self.packs, self.rules) = (fallback.packs, fallback.rules);
            if self.only.is_empty() {
                self.only = fallback.only;
            }
        }
        let skipped = fallback.skip.into_iter().filter(|rule| !self.only.contains(rule));
        Self {
            skip: self.skip.into_iter().chain(skipped).collect(),
            style: self.style || fallback.style,
            safety: self.safety.or(fallback.safety),
            from: self.from.or(fallback.from),
            include: if self.include.is_empty() { fallback.include } else { self.include },
            exclude: [fallback.exclude, self.exclude].concat(),
            no_ignore: self.no_ignore || fallback.no_ignore,
            edit_generated: self.edit_generated || fallback.edit_generated,
            max_file_size: self.max_file_size.or(fallback.max_file_size),
            max_depth: self.max_depth.or(fallback.max_depth),
            format: self.format.or(fallback.format),
            jobs: self.jobs.or(fallback.jobs),
            ..self
        }
    }
}
