//! The JDKs, Pythons, Nodes and build tools that a migration needs: found on this machine, or installed from conda-forge.

mod find;
mod install;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use portwright_engine::base::version::java_level;

pub use find::find;
pub use install::{install, installer};

use crate::host::plain_paths;
use crate::host::process::Limits;
use crate::host::sandbox::Sandbox;

/// The minor version of Python 3 that coverage.py, as we pin it, needs.
const OLDEST_PYTHON: u16 = 9;

pub struct Options {
    /// Folders that are, or that hold, runtimes. They are searched first.
    pub folders: Vec<PathBuf>,
    /// Whether what is not found may be installed.
    pub install: bool,
    pub cache: PathBuf,
    pub limits: Limits,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Need {
    Jdk(u16),
    Maven,
    Gradle,
    Python2,
    /// 3.12, or else a later one.
    Python3,
    /// This minor version of Python 3.
    Python(u16),
    Uv,
    Node(u16),
}

impl Need {
    /// A runtime as `--from` names it: `java11`, `python2`, `python3`, `python3.11` or `node20`.
    pub fn named(name: &str) -> Result<Self> {
        let (component, version) = name.split_at(name.find(|letter: char| letter.is_ascii_digit()).unwrap_or(0));
        let need = match (&*component.to_lowercase(), version) {
            ("java", _) => java_level(version).and_then(|level| level.try_into().ok()).map(Self::Jdk),
            ("node", _) => version.parse().ok().map(Self::Node),
            ("python", "2" | "2.7") => Some(Self::Python2),
            ("python", "3") => Some(Self::Python3),
            ("python", _) => version.strip_prefix("3.").and_then(|minor| minor.parse().ok()).map(Self::Python),
            _ => None,
        };
        let need =
            need.with_context(|| format!("`{name}` is no runtime, such as java11, python2, python3.11 or node20"))?;
        anyhow::ensure!(
            !matches!(need, Self::Python(..OLDEST_PYTHON)),
            "our test tools need Python 2.7, or 3.{OLDEST_PYTHON} and later"
        );
        Ok(need)
    }

    /// The component and its version, as a pack names them.
    pub fn version(self) -> (&'static str, String) {
        match self {
            Self::Jdk(release) => ("java", release.to_string()),
            Self::Node(major) => ("node", major.to_string()),
            Self::Python2 => ("python", "2.7".to_owned()),
            Self::Python3 => ("python", "3.12".to_owned()),
            Self::Python(minor) => ("python", format!("3.{minor}")),
            Self::Maven | Self::Gradle | Self::Uv => ("tool", String::new()),
        }
    }

    /// The programs that meet it, the best first.
    fn programs(self) -> Vec<String> {
        let names: &[&str] = match self {
            Self::Python(minor) => return vec![format!("python3.{minor}")],
            Self::Jdk(_) => &["javac"],
            Self::Python2 => &["python2.7"],
            Self::Python3 => &["python3.12", "python3.13", "python3.14"],
            Self::Maven => &["mvn"],
            Self::Gradle => &["gradle"],
            Self::Uv => &["uv"],
            Self::Node(_) => &["node"],
        };
        names.iter().map(|&name| name.to_owned()).collect()
    }
}

impl std::fmt::Display for Need {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Jdk(release) => write!(f, "JDK {release}"),
            Self::Python2 => f.write_str("Python 2.7"),
            Self::Python3 => f.write_str("Python 3.12"),
            Self::Python(minor) => write!(f, "Python 3.{minor}"),
            Self::Maven => f.write_str("Maven"),
            Self::Gradle => f.write_str("Gradle"),
            Self::Uv => f.write_str("uv"),
            Self::Node(major) => write!(f, "Node {major}"),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Runtime {
    pub need: Need,
    /// With no link in its path.
    pub program: PathBuf,
    /// What a sandbox must see for it to run.
    pub files: PathBuf,
}

impl Runtime {
    pub fn bin(&self) -> &Path {
        self.program.parent().unwrap_or(&self.program)
    }

    /// pytest on Python 2 fails if a folder of the interpreter has an accent in its path.
    fn at_plain_path(self) -> Result<Self> {
        let inner = self.program.strip_prefix(&self.files).ok().filter(|_| self.need == Need::Python2);
        let Some(inner) = inner else { return Ok(self) };
        let files = plain_paths::link_to(&self.files)?;
        Ok(Self { need: self.need, program: files.join(inner), files })
    }

    pub fn home(&self) -> &Path {
        self.bin().parent().unwrap_or(&self.program)
    }
}

/// Finds what is needed, or installs it if the user allows that or the sandbox cannot use this machine's.
pub fn provide(need: Need, options: &Options, sandbox: &dyn Sandbox, progress: &dyn Fn(&str)) -> Result<Runtime> {
    if sandbox.runs_host_programs() {
        if let Some(found) = find(need, options) {
            tracing::debug!("{need} is {}", found.program.display());
            return found.at_plain_path();
        }
        anyhow::ensure!(
            options.install,
            "{need} was not found; pass --install to get it from conda-forge, or name its folder with --runtimes"
        );
    }
    progress(&format!("installing {need} from conda-forge"));
    let installed = install(need, options, sandbox)?;
    if sandbox.runs_host_programs() { installed.at_plain_path() } else { Ok(installed) }
}
