use std::path::PathBuf;

use anyhow::bail;
use portwright_agent::derive::{self, Derived};
use portwright_agent::releases::{self, Component, Missing, Releases};
use portwright_engine::api::Finding;

use crate::format::TextOrJson;
use crate::{Status, format};

/// Write a pack from two releases of a library
#[derive(clap::Args)]
pub struct Derive {
    /// GROUP:ARTIFACT, or a PyPI or npm name. `pypi:NAME` or `npm:NAME` says which
    name: String,

    /// The release that the code is written for
    old: String,

    /// The release to move to
    new: String,

    /// The folder to make
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,

    /// A registry to ask before those of your tools' settings
    #[arg(long = "registry", value_name = "URL")]
    registries: Vec<String>,

    /// Let files come from this host too, as HOST, HOST:PORT or *.DOMAIN
    #[arg(long = "allow-host", value_name = "HOST")]
    allow_hosts: Vec<String>,

    /// Where to take Maven's mirrors and credentials from [default: ~/.m2/settings.xml]
    #[arg(long, value_name = "FILE")]
    maven_settings: Option<PathBuf>,

    /// Where downloads and indexes are kept [default: ~/.cache/portwright]
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
}

#[derive(serde::Serialize, schemars::JsonSchema)]
pub struct Output {
    /// Of this format.
    version: u32,
    #[serde(flatten)]
    derived: Derived,
    /// The number of public names that are gone or changed, and of those that have a rule.
    removed: usize,
    covered: usize,
}

impl Derive {
    pub fn run(self) -> anyhow::Result<Status> {
        super::new::ensure_free(&self.out)?;
        let cache = self.cache.clone().unwrap_or_else(|| portwright_agent::Settings::default().cache);
        let releases = Releases::of_user(releases::Options {
            cache: &cache,
            allowed_hosts: &self.allow_hosts,
            registries: &self.registries,
            maven_settings: self.maven_settings.as_deref(),
        })?;
        let derived = derive::derive(&releases, &self.component(&releases)?, &self.old, &self.new, None)?;
        derived.write(&self.out)?;
        derived.warnings.iter().for_each(|warning| format::note("warning", warning));
        let members = |finding: &Finding| finding.members;
        let (removed, covered) = (derived.findings.iter().map(members).sum(), derived.rules().map(members).sum());
        let (rules, all, out) = (derived.rules().count(), derived.findings.len(), self.out.display());
        match self.format {
            TextOrJson::Json => format::print(|to| {
                writeln!(to, "{:#}", serde_json::json!(Output { version: 1, derived, removed, covered }))
            })?,
            TextOrJson::Text => format::print(|to| {
                writeln!(
                    to,
                    "{} {} lacks or changes {removed} public names of {}.",
                    derived.component, derived.to, derived.from
                )?;
                writeln!(to, "Wrote {out}: {rules} rules for {covered} of them, and {} detectors.", all - rules)
            })?,
        }
        Ok(Status::Done)
    }

    /// A bare name is the one of PyPI and npm that has both releases.
    fn component(&self, releases: &Releases) -> anyhow::Result<Component> {
        match self.name.split_once(':') {
            Some(("pypi", name)) => return Component::python(name),
            Some(("npm", name)) => return Component::npm(name),
            Some(_) => return Component::maven(&self.name),
            None if self.name.starts_with('@') => return Component::npm(&self.name),
            None => {}
        }
        let has_both = |component: Component| {
            [&self.old, &self.new]
                .iter()
                .try_for_each(|it| releases.release(&component, it).map(drop))
                .map(|()| component)
        };
        match (Component::python(&self.name).and_then(has_both), Component::npm(&self.name).and_then(has_both)) {
            (Ok(_), Ok(_)) => bail!("PyPI and npm both have these releases; write pypi:{0} or npm:{0}", self.name),
            (Ok(component), _) | (_, Ok(component)) => Ok(component),
            (Err(error), _) | (_, Err(error)) if !error.is::<Missing>() => Err(error),
            (Err(python), Err(npm)) => bail!("on PyPI, {python:#}; on npm, {npm:#}"),
        }
    }
}
