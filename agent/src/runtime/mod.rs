//! The JDKs, Pythons, Nodes and build tools that a migration needs: found on this machine, or installed from conda-forge.

mod find;
mod install;

use std::path::{Path, PathBuf};

use anyhow::Result;

pub use find::find;
pub use install::{install, installer};

use crate::host::plain_paths;
use crate::sandbox::Sandbox;
use crate::settings::Settings;
use crate::{Side, Target};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Need {
    Jdk(u16),
    Python2,
    Python3,
    Maven,
    Gradle,
    Uv,
    Node(u16),
}

impl Need {
    pub const ALL: [Self; 10] = [
        Self::Jdk(8),
        Self::Jdk(17),
        Self::Jdk(21),
        Self::Maven,
        Self::Gradle,
        Self::Python2,
        Self::Python3,
        Self::Uv,
        Self::Node(18),
        Self::Node(22),
    ];

    pub fn runtime_of(target: Target, side: Side) -> Self {
        match (target.java_release(), side) {
            (Some(_), Side::Old) => Self::Jdk(8),
            (Some(release), Side::New) => Self::Jdk(release),
            (None, Side::Old) if target == Target::Node22 => Self::Node(18),
            (None, Side::New) if target == Target::Node22 => Self::Node(22),
            (None, Side::Old) => Self::Python2,
            (None, Side::New) => Self::Python3,
        }
    }

    /// The programs that meet it, the best first.
    fn programs(self) -> &'static [&'static str] {
        match self {
            Self::Jdk(_) => &["javac"],
            Self::Python2 => &["python2.7"],
            Self::Python3 => &["python3.12", "python3.13", "python3.14"],
            Self::Maven => &["mvn"],
            Self::Gradle => &["gradle"],
            Self::Uv => &["uv"],
            Self::Node(_) => &["node"],
        }
    }
}

impl std::fmt::Display for Need {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Jdk(release) => write!(f, "JDK {release}"),
            Self::Python2 => f.write_str("Python 2.7"),
            Self::Python3 => f.write_str("Python 3.12"),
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
pub fn provide(need: Need, settings: &Settings, sandbox: &dyn Sandbox, progress: &dyn Fn(&str)) -> Result<Runtime> {
    if sandbox.runs_host_programs() {
        if let Some(found) = find(need, settings) {
            return found.at_plain_path();
        }
        anyhow::ensure!(
            settings.install,
            "{need} was not found; pass --install to get it from conda-forge, or name its folder with --runtimes"
        );
    }
    progress(&format!("installing {need} from conda-forge"));
    let installed = install(need, settings, sandbox)?;
    if sandbox.runs_host_programs() { installed.at_plain_path() } else { Ok(installed) }
}
