//! Where a repository's code runs.

mod bubblewrap;
mod container;
mod daytona;
mod host;
pub mod relay;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::host::process::{Finished, Limits, Output};

/// It has a shell, git and mamba, which is all that installing the runtimes takes.
const DEFAULT_IMAGE: &str = "condaforge/miniforge3:24.11.3-2";

pub struct Options {
    /// `None` takes the first that works.
    pub kind: Option<Kind>,
    pub image: Option<String>,
    pub container_arguments: Vec<String>,
    pub cache: PathBuf,
    pub limits: Limits,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Kind {
    Bubblewrap,
    /// Podman or Docker, whichever works.
    Container,
    Podman,
    Docker,
    Daytona,
    None,
}

impl Kind {
    const ALL: [Self; 6] = [Self::Bubblewrap, Self::Container, Self::Podman, Self::Docker, Self::Daytona, Self::None];

    pub fn name(self) -> &'static str {
        match self {
            Self::Bubblewrap => "bubblewrap",
            Self::Container => "container",
            Self::Podman => "podman",
            Self::Docker => "docker",
            Self::Daytona => "daytona",
            Self::None => "none",
        }
    }
}

impl FromStr for Kind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = || format!("the sandboxes are {}", Self::ALL.map(Self::name).join(", "));
        Self::ALL.into_iter().find(|kind| kind.name() == name).ok_or_else(known)
    }
}

impl TryFrom<String> for Kind {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

/// One command, and all that it may see. Each path is the same inside the sandbox as outside.
#[derive(Debug, Clone, Default)]
pub struct Job {
    pub words: Vec<String>,
    pub folder: PathBuf,
    /// Its whole environment.
    pub variables: BTreeMap<String, String>,
    pub readable: Vec<PathBuf>,
    /// Folders whose contents we read afterwards.
    pub writable: Vec<PathBuf>,
    /// Folders that only commands use, such as runtimes and downloads. A remote sandbox keeps its own.
    pub stores: Vec<Store>,
    /// Whether it gets the network of the machine that it runs on.
    pub network: bool,
    /// The registry proxy's socket, which the command finds at [`relay::PORT`] of its own loopback.
    pub proxy: Option<PathBuf>,
    /// Filled while it runs, unless it does so on another machine.
    pub output: Output,
}

#[derive(Debug, Clone)]
pub struct Store {
    pub path: PathBuf,
    pub is_writable: bool,
}

impl Job {
    /// Each path, and whether it may be written. A folder comes before what is in it.
    fn mounts(&self) -> BTreeMap<&PathBuf, bool> {
        let stores = self.stores.iter().map(|store| (&store.path, store.is_writable));
        self.readable
            .iter()
            .map(|path| (path, false))
            .chain(stores)
            .chain(self.writable.iter().map(|path| (path, true)))
            .collect()
    }
}

pub trait Sandbox: Send + Sync {
    fn kind(&self) -> Kind;

    /// Whether this machine's runtimes and our registry proxy work inside. If not, runtimes are installed there.
    fn runs_host_programs(&self) -> bool {
        true
    }

    /// An error means that the sandbox failed, not the command.
    fn run(&self, job: &Job, limits: Limits) -> Result<Finished>;
}

/// The sandbox that the user named, else the first that works here. It is never `none` unless named.
pub fn open(options: &Options) -> Result<Box<dyn Sandbox>> {
    match options.kind {
        Some(kind) => open_kind(kind, options).with_context(|| format!("the sandbox {} cannot be used", kind.name())),
        None => open_kind(Kind::Bubblewrap, options).or_else(|first| {
            open_kind(Kind::Container, options).map_err(|second| {
                anyhow::anyhow!(
                    "there is no sandbox to run the repository's code in: {first:#}; {second:#}. \
                     Install one, or pass --sandbox none if you trust the repository"
                )
            })
        }),
    }
}

pub fn open_kind(kind: Kind, options: &Options) -> Result<Box<dyn Sandbox>> {
    Ok(match kind {
        Kind::Bubblewrap => Box::new(bubblewrap::Bubblewrap::new()?),
        Kind::Container => open_kind(Kind::Podman, options).or_else(|first| {
            open_kind(Kind::Docker, options).map_err(|second| anyhow::anyhow!("{first:#}; {second:#}"))
        })?,
        Kind::Podman | Kind::Docker => Box::new(container::Container::new(kind, options)?),
        Kind::Daytona => Box::new(daytona::Daytona::new(options)?),
        Kind::None => Box::new(host::Host),
    })
}
