//! What `start_migration` takes.

use std::path::PathBuf;

use anyhow::Result;
use portwright_engine::ecosystem::Role;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::migration::Request;
use crate::{Settings, Target};

/// The sandbox, the network, a push and the acceptance of assertions stay the user's to choose.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Start {
    /// A folder in a git repository, or a git URL. By default the server's folder.
    repository: Option<String>,
    /// A built-in pack that declares an upgrade, such as java21 or python3, or the folder of one.
    target: Option<Target>,
    /// Libraries to upgrade: NAME, NAME@VERSION or all.
    #[serde(default)]
    upgrades: Vec<String>,
    /// More targets, such as spring-boot3 after java21.
    #[serde(default)]
    more_targets: Vec<Target>,
    /// A file that lists libraries to upgrade, in rows of a name and a version.
    versions: Option<PathBuf>,
    /// Libraries to keep back unless they are named: a name or a glob, perhaps with versions, as in `django <5`.
    #[serde(default)]
    hold: Vec<String>,
    /// A library keeps its lowest runtime. By default the project's files tell.
    role: Option<Role>,
    /// The day, YYYY-MM-DD, as on which the baseline's unpinned dependencies are resolved.
    #[schemars(with = "Option<String>")]
    as_of: Option<jiff::civil::Date>,
    /// A branch that has raised versions and fails, to be mended.
    head: Option<String>,
    /// The runtime that the project is on, such as java11.
    from: Option<String>,
    /// More packs: built-in ones such as junit5, or folders.
    #[serde(default)]
    packs: Vec<String>,
    /// Also edit generated and vendored code.
    #[serde(default)]
    edit_generated: bool,
    /// Rules not to run.
    #[serde(default)]
    skip: Vec<String>,
    /// Of the packs' rules, run only these.
    #[serde(default)]
    only: Vec<String>,
    /// Globs of files not to edit.
    #[serde(default)]
    exclude: Vec<String>,
    /// Also run the rules that only modernise.
    #[serde(default)]
    style: bool,
    /// Make leftovers of the fixes that are graded `review`.
    #[serde(default)]
    safe_only: bool,
    /// Do not try the repairs that a failed build triggers.
    #[serde(default)]
    no_repairs: bool,
    /// The branch to make, if not portwright/TARGET.
    branch: Option<String>,
    /// The branch or commit to migrate, if not the one that is checked out.
    base: Option<String>,
    /// The project's folder, from the repository's top.
    folder: Option<String>,
    /// A shell command that installs the dependencies, if the usual ones do not.
    setup: Option<String>,
    /// A shell command that builds, if the usual one does not.
    build: Option<String>,
    /// Globs of the JUnit XML files that `test` writes.
    #[serde(default)]
    reports: Vec<String>,
    /// A shell command that runs the tests and writes JUnit XML, if the usual one does not.
    test: Option<String>,
    /// The folder for the results.
    out: Option<PathBuf>,
}

impl Start {
    /// `settings` are the server's.
    pub fn request(self, mut settings: Settings) -> Result<Request> {
        anyhow::ensure!(
            self.target.is_some() || !self.upgrades.is_empty() || self.versions.is_some() || self.head.is_some(),
            "say what to do with `target`, `upgrades`, `versions` or `head`"
        );
        (settings.more_targets, settings.upgrades) = (self.more_targets, self.upgrades);
        (settings.versions, settings.head) = (self.versions, self.head);
        for (list, more) in [
            (&mut settings.packs, self.packs),
            (&mut settings.skip, self.skip),
            (&mut settings.only, self.only),
            (&mut settings.exclude, self.exclude),
            (&mut settings.hold, self.hold),
            (&mut settings.reports, self.reports),
        ] {
            list.extend(more);
        }
        for (own, given) in [
            (&mut settings.from, self.from),
            (&mut settings.folder, self.folder),
            (&mut settings.setup, self.setup),
            (&mut settings.build, self.build),
            (&mut settings.test, self.test),
            (&mut settings.branch, self.branch),
        ] {
            *own = given.or(own.take());
        }
        settings.edit_generated |= self.edit_generated;
        settings.style |= self.style;
        settings.safe_only |= self.safe_only;
        settings.no_repairs |= self.no_repairs;
        settings.role = self.role.or(settings.role);
        settings.as_of = self.as_of.or(settings.as_of);
        settings.out = self.out.or(settings.out);
        let (repository, target) =
            (self.repository.unwrap_or(".".to_owned()), self.target.unwrap_or(Target::dependencies()));
        Ok(Request { repository, target, base: self.base, settings })
    }
}
