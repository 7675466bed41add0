//! What a project is on: its runtimes and its direct dependencies, as its own files state them. Nothing is run.

mod npm;
mod python;
mod requirement;
mod role;
mod runtimes;

use std::cmp::Ordering;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

pub use requirement::Requirement;
pub use role::Role;
pub use runtimes::{RunsOn, Statement, lowest_runtime, statements};

use crate::base::version::Range;
use crate::base::{regex, version};
use crate::build::Build;
use crate::project::{Access, File, Project};
use crate::syntax::PYTHON;

/// The library whose rules are running, which a run has moved from one release to another.
#[derive(Debug, Default)]
pub struct Upgraded {
    pub name: String,
    pub from: String,
    pub to: String,
    /// The rules that edit something add the versions that they are written for.
    pub relied_on: Mutex<Vec<Range>>,
}

impl Upgraded {
    pub fn relied_on(&self) -> Vec<Range> {
        self.relied_on.lock().expect("no panic holds the lock").clone()
    }
}

/// Where a library comes from. Gradle's come from Maven's registries.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Ecosystem {
    Maven,
    Python,
    Npm,
}

impl Ecosystem {
    pub const ALL: [Self; 3] = [Self::Maven, Self::Python, Self::Npm];

    /// Those that a project has. The first is the likeliest to be its main one.
    pub fn of(project: &Project) -> Vec<Self> {
        let has = |names: &[&str]| names.iter().any(|name| project.find(name).is_some());
        let modules = Build::of(project).modules();
        let has_python = project.files().any(|file| file.language() == Some(PYTHON) && is_own(file));
        let at_top = [
            modules.iter().any(|module| module.folder().is_empty()),
            has_python && has(&["setup.py", "setup.cfg", "pyproject.toml", "requirements.txt", "Pipfile"]),
            has(&["package.json"]),
        ];
        let ranked = Self::ALL.into_iter().zip(at_top).zip([!modules.is_empty(), has_python, at_top[2]]);
        let mut found: Vec<_> = ranked.filter(|(_, is_there)| *is_there).map(|(ranked, _)| ranked).collect();
        found.sort_by_key(|(_, is_at_top)| !is_at_top);
        found.into_iter().map(|(ecosystem, _)| ecosystem).collect()
    }

    /// The component that runs its code.
    pub fn runtime(self) -> &'static str {
        match self {
            Self::Maven => "java",
            Self::Python => "python",
            Self::Npm => "node",
        }
    }

    pub fn of_runtime(runtime: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|ecosystem| ecosystem.runtime() == runtime)
    }

    /// The one spelling of a name that has several.
    pub fn normal(self, name: &str) -> String {
        if self == Self::Python { name.to_lowercase().replace(['_', '.'], "-") } else { name.to_owned() }
    }

    pub fn compare(self, a: &str, b: &str) -> Ordering {
        fn parsed<V: std::str::FromStr + Ord>(a: &str, b: &str) -> Option<Ordering> {
            Some(a.parse::<V>().ok()?.cmp(&b.parse().ok()?))
        }
        let own = match self {
            Self::Maven => None,
            Self::Python => parsed::<pep440_rs::Version>(a, b),
            Self::Npm => parsed::<nodejs_semver::Version>(a, b),
        };
        own.unwrap_or_else(|| version::compare(a, b))
    }

    /// Whether a range, such as that of `requires-python` or `engines`, holds a version. `None` if it cannot be read.
    pub fn admits(self, range: &str, version: &str) -> Option<bool> {
        if self == Self::Python
            && let Ok(specifiers) = range.parse::<pep440_rs::VersionSpecifiers>()
        {
            return Some(specifiers.contains(&version.parse().ok()?));
        }
        // Poetry writes npm's ranges with commas.
        let range: nodejs_semver::Range = range.replace(',', " ").parse().ok()?;
        let padding = ".0".repeat(2usize.saturating_sub(version.matches('.').count()));
        Some(range.satisfies(&format!("{version}{padding}").parse().ok()?))
    }

    /// Whether a range holds some release of a runtime's line, such as Python 3.9 or Node 20.
    pub fn admits_line(self, range: &str, line: &str) -> Option<bool> {
        let is_pinned = range.trim_start_matches(['=', 'v', ' ', '~']).starts_with(&format!("{line}."));
        Some(is_pinned || self.admits(range, line)? || self.admits(range, &format!("{line}.99"))?)
    }

    /// Each place where the project asks for a library of this ecosystem.
    pub fn requirements(self, project: &Project) -> Vec<Requirement> {
        match self {
            Self::Maven => requirement::of_build(Build::of(project)),
            Self::Python => python::requirements(project),
            Self::Npm => npm::requirements(project),
        }
    }
}

/// Whether a file speaks for the project, and is no copy, sample or data for tests.
fn is_own(file: &File) -> bool {
    const ASIDE: &str = "example examples sample samples demo demos fixtures __fixtures__ testdata node_modules";
    let is_aside = |folder: &str| ASIDE.split(' ').any(|name| name == folder);
    !matches!(file.access(), Access::Vendored | Access::Submodule) && !file.folder().split('/').any(is_aside)
}

fn text_of<'p>(project: &'p Project, path: &str) -> Option<&'p str> {
    Some(project.find(path)?.text().ok()?)
}
