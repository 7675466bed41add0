//! The JDKs, Pythons, Nodes and build tools that a migration needs: found on this machine, or installed from conda-forge.

mod find;
mod install;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use portwright_engine::base::version::java_level;
use portwright_engine::ecosystem::Ecosystem;

pub use find::find;
pub use install::{install, installer};

use crate::host::plain_paths;
use crate::host::process::Limits;
use crate::host::sandbox::Sandbox;

/// The oldest minor version of Python 3 for which we have test tools.
const OLDEST_PYTHON: u16 = 6;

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
    /// This version or a later one, as far as [`gradle_line`].
    Gradle(&'static str),
    Python2,
    /// This minor version of Python 3.
    Python(u16),
    Uv,
    Node(u16),
}

/// The highest major version to take for `least`. 8 is the last that runs on JDK 8, and reads most older scripts.
fn gradle_line(least: &str) -> u32 {
    least.split('.').next().and_then(|major| major.parse().ok()).unwrap_or(0).max(8)
}

impl Need {
    /// A Gradle that runs on this JDK.
    pub fn gradle(self) -> Self {
        Self::Gradle(if let Self::Jdk(release) = self { portwright_rules::gradle_for(release.into()) } else { "0" })
    }

    /// A runtime as `--from` names it: `java11`, `python2`, `python3.11` or `node20`.
    pub fn named(name: &str) -> Result<Self> {
        let (ecosystem, version) = Self::split_name(name)?;
        let number = version.trim_start_matches("3.").parse().ok();
        let need = match ecosystem {
            Ecosystem::Maven => number.map(Self::Jdk),
            Ecosystem::Npm => number.map(Self::Node),
            Ecosystem::Python if version == "2.7" => Some(Self::Python2),
            Ecosystem::Python => number.filter(|&minor| minor >= OLDEST_PYTHON).map(Self::Python),
        };
        need.with_context(|| {
            format!("`{name}` cannot be run; our test tools need Python 2.7, or 3.{OLDEST_PYTHON} and later")
        })
    }

    /// The same names, and `python3`, as an ecosystem and a line of releases.
    pub fn split_name(name: &str) -> Result<(Ecosystem, String)> {
        let (component, version) = name.split_at(name.find(|letter: char| letter.is_ascii_digit()).unwrap_or(0));
        let numbers: Option<Vec<u16>> = version.split('.').map(|number| number.parse().ok()).collect();
        let split = Ecosystem::of_runtime(&component.to_lowercase()).zip(numbers).and_then(|(ecosystem, numbers)| {
            let line = match (ecosystem, &numbers[..]) {
                (Ecosystem::Maven, _) => java_level(version)?.to_string(),
                (Ecosystem::Python, [2, ..]) => "2.7".to_owned(),
                (Ecosystem::Python, [3, minor, ..]) => format!("3.{minor}"),
                (Ecosystem::Python, [3]) | (Ecosystem::Npm, _) => numbers[0].to_string(),
                (Ecosystem::Python, _) => return None,
            };
            Some((ecosystem, line))
        });
        split.with_context(|| format!("`{name}` is no runtime, such as java11, python2, python3.11 or node20"))
    }

    /// The component and its version, as a pack names them.
    pub fn version(self) -> (&'static str, String) {
        match self {
            Self::Jdk(release) => ("java", release.to_string()),
            Self::Node(major) => ("node", major.to_string()),
            Self::Python2 => ("python", "2.7".to_owned()),
            Self::Python(minor) => ("python", format!("3.{minor}")),
            Self::Maven | Self::Gradle(_) | Self::Uv => ("tool", String::new()),
        }
    }

    /// The programs that meet it, the best first.
    fn programs(self) -> Vec<String> {
        let names: &[&str] = match self {
            Self::Python(minor) => return vec![format!("python3.{minor}")],
            Self::Jdk(_) => &["javac"],
            Self::Python2 => &["python2.7"],
            Self::Maven => &["mvn"],
            Self::Gradle(_) => &["gradle"],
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
            Self::Python(minor) => write!(f, "Python 3.{minor}"),
            Self::Maven => f.write_str("Maven"),
            Self::Gradle("0") => f.write_str("Gradle"),
            Self::Gradle(least) => write!(f, "Gradle {least}+"),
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
