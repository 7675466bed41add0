//! What the user chooses, and the smaller part of it that a repository may choose for itself.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use jiff::civil::Date;
use portwright_engine::base::version::Range;
use portwright_engine::ecosystem::Role;
use portwright_engine::project::SETTINGS_FILE;
use portwright_engine::source::Encoding;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::host::{process, sandbox};
use crate::model::{self, Model, Price};
use crate::releases::{self, Releases};
use crate::{Target, files, forge, packs, runtime};

/// The table of a settings file that is ours.
const TABLE: &str = "migrate";

/// The `[migrate]` table of the user's settings, with the flags laid over it.
#[derive(Debug, Clone, Deserialize, schemars::JsonSchema)]
#[schemars(rename = "Migrate")]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// Run after the target's own.
    pub packs: Vec<String>,
    #[serde(skip)]
    pub repository_packs: packs::OfRepository,
    /// The runtime that the project is on, such as `java11`.
    pub from: Option<String>,
    /// Overrules what the project's files show.
    pub role: Option<Role>,
    /// The baseline's dependencies that are not pinned are resolved as on this day, YYYY-MM-DD.
    #[schemars(with = "Option<String>")]
    pub as_of: Option<Date>,
    /// The targets after the first.
    #[serde(skip)]
    pub more_targets: Vec<Target>,
    /// The libraries to upgrade: `NAME`, `NAME@VERSION` or `all`.
    #[serde(skip)]
    pub upgrades: Vec<String>,
    /// A file of libraries and the versions that they are to have.
    #[serde(skip)]
    pub versions: Option<PathBuf>,
    /// A branch that has raised versions, on which our commits go.
    #[serde(skip)]
    pub head: Option<String>,
    /// Libraries that move only when they are named: a name or a glob, and perhaps the versions to keep to, as in `django <5`.
    pub hold: Vec<String>,
    pub skip: Vec<String>,
    pub only: Vec<String>,
    pub exclude: Vec<String>,
    /// Also edit generated and vendored code. Submodules stay as they are.
    pub edit_generated: bool,
    pub style: bool,
    pub safe_only: bool,
    /// Stop after the rules, without trying the repairs.
    pub no_repairs: bool,
    /// The threads for the rules; 0 is one for each core.
    pub jobs: usize,

    /// The project's folder in the repository.
    pub folder: Option<String>,
    /// Shell commands that take the place of the toolchain's.
    pub setup: Option<String>,
    pub build: Option<String>,
    pub test: Option<String>,
    /// Globs of the JUnit XML files that the tests write.
    pub reports: Vec<String>,
    pub no_wrapper: bool,

    #[schemars(with = "Option<String>")]
    pub sandbox: Option<sandbox::Kind>,
    pub image: Option<String>,
    /// More arguments for `docker run` or `podman run`.
    pub container_arguments: Vec<String>,
    /// Variables for the tests, as `NAME` or `NAME=VALUE`.
    pub env: Vec<String>,
    pub network: bool,
    /// More hosts that a step may read in which no test runs: `HOST`, `HOST:PORT`, `*.DOMAIN` or `*`.
    pub allow_hosts: Vec<String>,
    /// The addresses of your registries that only a project's own files name.
    pub registries: Vec<String>,
    /// Seconds for one command.
    pub timeout: u64,
    /// In MiB.
    pub max_memory: u64,
    /// In MiB.
    pub max_output: usize,
    /// For all that follows the baseline.
    pub max_minutes: f64,

    #[schemars(with = "Option<String>")]
    pub model: Option<Model>,
    pub base_url: Option<String>,
    pub max_turns: u32,
    /// In dollars.
    pub max_cost: f64,
    pub max_leftover_calls: u32,
    /// The builds that may be spent on finding needless hunks.
    pub max_minimize_builds: usize,
    pub max_reply_tokens: u32,
    /// Seconds for one request.
    pub model_timeout: u64,
    /// That of `model`.
    #[schemars(with = "Option<String>")]
    pub price: Option<Price>,
    /// By `PROVIDER/NAME`.
    #[schemars(with = "BTreeMap<String, String>")]
    pub prices: BTreeMap<String, Price>,

    /// Folders that are, or that hold, runtimes and build tools.
    #[schemars(transform = without_default)]
    pub runtimes: Vec<PathBuf>,
    pub install: bool,
    pub maven_settings: Option<PathBuf>,
    #[schemars(transform = without_default)]
    pub cache: PathBuf,
    pub out: Option<PathBuf>,
    pub branch: Option<String>,
    /// Keep the branch in the results folder, and add nothing to the repository.
    #[serde(skip)]
    pub only_bundle: bool,
    /// Where the runs of a batch leave each other the rules that a model wrote.
    #[serde(skip)]
    pub shared_rules: Option<PathBuf>,
    /// The functions whose changed assertions a person has accepted. Only the flag sets this, and no file.
    #[serde(skip)]
    pub accepted_assertions: Vec<String>,

    pub pr: bool,
    pub draft: bool,
    pub forge: Option<forge::Kind>,
    pub forge_url: Option<String>,
    pub trace_endpoint: Option<String>,
    pub trace_headers: BTreeMap<String, String>,
}

impl Default for Settings {
    fn default() -> Self {
        let runtimes = files::variable("PORTWRIGHT_RUNTIMES").map(|list| std::env::split_paths(&list).collect());
        let limits = process::Limits::default();
        Self {
            packs: Vec::new(),
            repository_packs: Default::default(),
            from: None,
            role: None,
            as_of: None,
            more_targets: Vec::new(),
            upgrades: Vec::new(),
            versions: None,
            head: None,
            hold: Vec::new(),
            skip: Vec::new(),
            only: Vec::new(),
            exclude: Vec::new(),
            edit_generated: false,
            style: false,
            safe_only: false,
            no_repairs: false,
            jobs: 0,
            folder: None,
            setup: None,
            build: None,
            test: None,
            reports: Vec::new(),
            no_wrapper: false,
            sandbox: None,
            image: None,
            container_arguments: Vec::new(),
            env: Vec::new(),
            network: false,
            allow_hosts: Vec::new(),
            registries: Vec::new(),
            timeout: limits.time.as_secs(),
            max_memory: limits.memory >> 20,
            max_output: limits.output >> 20,
            max_minutes: 30.0,
            model: None,
            base_url: None,
            max_turns: 20,
            max_cost: 8.0,
            max_leftover_calls: 20,
            max_minimize_builds: 16,
            max_reply_tokens: 8192,
            model_timeout: 300,
            price: None,
            prices: BTreeMap::new(),
            runtimes: runtimes.unwrap_or_default(),
            install: false,
            maven_settings: None,
            cache: files::variable("PORTWRIGHT_CACHE")
                .map_or_else(|| files::own_folder("XDG_CACHE_HOME", ".cache"), PathBuf::from),
            out: None,
            branch: None,
            only_bundle: false,
            shared_rules: None,
            accepted_assertions: Vec::new(),
            pr: false,
            draft: false,
            forge: None,
            forge_url: None,
            trace_endpoint: None,
            trace_headers: BTreeMap::new(),
        }
    }
}

/// For a default that depends on the machine.
fn without_default(schema: &mut schemars::Schema) {
    schema.remove("default");
}

/// Reads a settings file, however an editor has encoded it.
pub fn parse<T: DeserializeOwned>(bytes: Vec<u8>) -> Result<T> {
    let (text, _) = Encoding::guess(bytes)?;
    if let Some(version) = text.parse::<toml::Table>()?.get("version").filter(|found| found.as_integer() != Some(1)) {
        anyhow::bail!("it has the format {version}, and this Portwright reads 1");
    }
    Ok(toml::from_str(&text)?)
}

impl Settings {
    /// Those of `file`, else of the user's own settings file if there is one.
    pub fn of_user(file: Option<&Path>) -> Result<Self> {
        let default = files::own_folder("XDG_CONFIG_HOME", ".config").join(SETTINGS_FILE);
        let Some(file) = file.or(default.exists().then_some(&default)) else { return Ok(Self::default()) };
        let read = || -> Result<Self> {
            let table = parse::<toml::Table>(std::fs::read(file)?)?.remove(TABLE);
            Ok(table.map(toml::Value::try_into).transpose()?.unwrap_or_default())
        };
        read().with_context(|| file.display().to_string())
    }

    /// Fills what the user left open from a repository's settings file.
    /// Gives the keys that were passed over, because they are not a repository's to choose.
    pub fn take_from_repository(&mut self, file: impl AsRef<[u8]>) -> Result<Vec<String>> {
        let mut top: toml::Table = parse(file.as_ref().to_vec())?;
        let mut table: toml::Table = top.remove(TABLE).map(toml::Value::try_into).transpose()?.unwrap_or_default();
        for (key, command) in [
            ("from", &mut self.from),
            ("folder", &mut self.folder),
            ("setup", &mut self.setup),
            ("build", &mut self.build),
            ("test", &mut self.test),
        ] {
            let written =
                table.remove(key).map(toml::Value::try_into).transpose().with_context(|| format!("`{key}`"))?;
            *command = command.take().or(written);
        }
        self.hold.extend(take_list(&mut table, "hold")?);
        self.role = self.role.or(table.remove("role").map(toml::Value::try_into).transpose().context("`role`")?);
        let reports = take_list(&mut table, "reports")?;
        if self.reports.is_empty() {
            self.reports = reports;
        }
        if self.packs.is_empty() && self.repository_packs.packs.is_empty() && self.repository_packs.rules.is_empty() {
            let own = &mut self.repository_packs;
            own.packs = [take_list(&mut top, "packs")?, take_list(&mut top, "pack")?].concat();
            own.rules = take_list(&mut top, "rules")?;
            let values: toml::Table =
                top.remove("parameters").map(toml::Value::try_into).transpose()?.unwrap_or_default();
            let as_text = |value: toml::Value| value.as_str().map_or(value.to_string(), str::to_owned);
            own.parameters = values.into_iter().map(|(name, value)| (name, as_text(value))).collect();
        }
        self.skip.extend(take_list(&mut top, "skip")?.into_iter().filter(|rule| !self.only.contains(rule)));
        self.exclude.extend(take_list(&mut top, "exclude")?);
        self.style |= top.get("style").and_then(toml::Value::as_bool) == Some(true);
        self.edit_generated |= top.get("edit-generated").and_then(toml::Value::as_bool) == Some(true);
        self.safe_only |= top.get("safety").and_then(toml::Value::as_str) == Some("safe");
        let is_of_model =
            |key: &String| ["model", "base-url", "max-turns", "max-cost", "max-minutes"].contains(&&**key);
        Ok(table
            .into_iter()
            .map(|(key, _)| key)
            .chain(top.into_iter().map(|(key, _)| key).filter(is_of_model))
            .collect())
    }

    pub fn check(&self) -> Result<()> {
        let stays_inside = |folder: &String| {
            Path::new(folder).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        };
        anyhow::ensure!(
            self.folder.iter().all(stays_inside),
            "`folder` must be a path inside the repository, from its top"
        );
        self.hold.iter().try_for_each(|entry| held(entry).map(drop))?;
        self.from.as_deref().map(runtime::Need::split_name).transpose()?;
        self.check_budgets()?;
        self.granted_variables().map(drop)
    }

    pub fn check_budgets(&self) -> Result<()> {
        anyhow::ensure!(
            Duration::try_from_secs_f64(self.max_minutes * 60.0).is_ok(),
            "`max-minutes` must be a number that is not negative"
        );
        anyhow::ensure!(self.max_cost >= 0.0, "`max-cost` must be a number that is not negative");
        anyhow::ensure!(
            self.max_reply_tokens > 0 && self.model_timeout > 0,
            "`max-reply-tokens` and `model-timeout` must be more than 0"
        );
        Ok(())
    }

    pub fn limits(&self) -> process::Limits {
        process::Limits {
            time: Duration::from_secs(self.timeout),
            memory: self.max_memory.saturating_mul(1 << 20),
            output: self.max_output.min(2048) << 20,
        }
    }

    /// Whether `hold` keeps a library from this release.
    pub fn holds(&self, library: &str, version: &str) -> bool {
        let mut entries = self.hold.iter().filter_map(|entry| held(entry).ok());
        entries
            .any(|(name, kept)| name.is_match(library) && kept.is_none_or(|kept| kept.contains(version) != Some(true)))
    }

    pub fn releases(&self) -> Result<Releases> {
        let (cache, maven_settings) = (&*self.cache, self.maven_settings.as_deref());
        let (allowed_hosts, registries) = (&*self.allow_hosts, &*self.registries);
        Releases::of_user(releases::Options { cache, allowed_hosts, registries, maven_settings })
    }

    pub fn for_sandbox(&self) -> sandbox::Options {
        sandbox::Options {
            kind: self.sandbox,
            image: self.image.clone(),
            container_arguments: self.container_arguments.clone(),
            cache: self.cache.clone(),
            limits: self.limits(),
        }
    }

    pub fn for_runtimes(&self) -> runtime::Options {
        let (folders, cache) = (self.runtimes.clone(), self.cache.clone());
        runtime::Options { folders, install: self.install, cache, limits: self.limits() }
    }

    /// A client of the model, if one is named.
    pub fn model_client(&self) -> Result<Option<model::Client>> {
        let Some(model) = self.model.clone() else { return Ok(None) };
        self.check_budgets()?;
        let listed = [&model.to_string(), &model.name].iter().find_map(|name| self.prices.get(*name).copied());
        let options = model::Options {
            model,
            base_url: self.base_url.clone(),
            price: self.price.or(listed),
            turns: self.max_turns,
            dollars: self.max_cost,
            time: Duration::from_secs_f64(self.max_minutes * 60.0),
            request_time: Duration::from_secs(self.model_timeout),
            reply_tokens: self.max_reply_tokens,
            granted: self.env.clone(),
        };
        model::Client::open(&options).map(Some)
    }

    pub fn publisher(&self, remote: &str) -> Result<forge::Publisher> {
        forge::Publisher::new(remote, self.forge, self.forge_url.as_deref())
    }

    /// The flags for those of these settings that can change a verdict. A variable is given by its name alone.
    pub fn flags(&self) -> Vec<String> {
        let paths = |paths: &[PathBuf]| {
            paths.iter().map(|path| files::text_of(&std::path::absolute(path).unwrap_or(path.clone()))).collect()
        };
        let default = Self::default();
        let unusual = |value: u64, usual: u64| Vec::from_iter((value != usual).then(|| value.to_string()));
        let valued: [(&str, Vec<String>); 27] = [
            ("accept-assertion", self.accepted_assertions.clone()),
            ("pack", self.packs.clone()),
            ("from", self.from.as_slice().into()),
            ("target", self.more_targets.iter().map(|target| target.source().to_owned()).collect()),
            ("upgrade", self.upgrades.clone()),
            ("versions", paths(self.versions.as_slice())),
            ("hold", self.hold.clone()),
            ("role", self.role.iter().map(Role::to_string).collect()),
            ("as-of", self.as_of.iter().map(Date::to_string).collect()),
            ("only", self.only.clone()),
            ("skip", self.skip.clone()),
            ("exclude", self.exclude.clone()),
            ("folder", self.folder.as_slice().into()),
            ("setup", self.setup.as_slice().into()),
            ("build", self.build.as_slice().into()),
            ("test", self.test.as_slice().into()),
            ("reports", self.reports.clone()),
            ("sandbox", self.sandbox.iter().map(|kind| kind.name().to_owned()).collect()),
            ("image", self.image.as_slice().into()),
            ("container-argument", self.container_arguments.clone()),
            ("env", self.env.iter().filter_map(|entry| entry.split('=').next()).map(str::to_owned).collect()),
            ("allow-host", self.allow_hosts.clone()),
            ("registry", self.registries.clone()),
            ("timeout", unusual(self.timeout, default.timeout)),
            ("max-memory", unusual(self.max_memory, default.max_memory)),
            ("runtimes", paths(&self.runtimes)),
            ("maven-settings", paths(self.maven_settings.as_slice())),
        ];
        let switches = [
            ("--edit-generated", self.edit_generated),
            ("--style", self.style),
            ("--safety=safe", self.safe_only),
            ("--network", self.network),
            ("--no-wrapper", self.no_wrapper),
        ];
        let valued = valued
            .into_iter()
            .flat_map(|(name, values)| values.into_iter().map(move |value| format!("--{name}={value}")));
        valued.chain(switches.into_iter().filter(|(_, is_on)| *is_on).map(|(flag, _)| flag.to_owned())).collect()
    }

    pub fn granted_variables(&self) -> Result<BTreeMap<String, String>> {
        let grant = |entry: &String| match entry.split_once('=') {
            Some((name, value)) => Ok((name.to_owned(), value.to_owned())),
            None => std::env::var(entry)
                .map(|value| (entry.clone(), value))
                .with_context(|| format!("--env {entry}: set the variable, or give {entry}=VALUE")),
        };
        self.env.iter().map(grant).collect()
    }
}

fn held(entry: &str) -> Result<(globset::GlobMatcher, Option<Range>)> {
    let (name, kept) = entry.split_at(entry.find([' ', '<']).unwrap_or(entry.len()));
    let name = if name.contains([':', '/']) { name.to_owned() } else { name.replace(['-', '_', '.'], "[-_.]") };
    let name = globset::GlobBuilder::new(&name).case_insensitive(true).build().context("`hold`")?.compile_matcher();
    let kept = Some(kept).filter(|kept| !kept.trim().is_empty()).map(str::parse).transpose();
    Ok((name, kept.map_err(anyhow::Error::msg).context("`hold`")?))
}

fn take_list(table: &mut toml::Table, key: &str) -> Result<Vec<String>> {
    match table.remove(key) {
        None => Ok(Vec::new()),
        Some(toml::Value::String(one)) => Ok(vec![one]),
        Some(list) => list.try_into().with_context(|| format!("`{key}`")),
    }
}
