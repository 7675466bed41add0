//! How a command gets its dependencies without the network, a credential or a shared file that it could write to.
//!
//! Its tools are pointed at a [proxy](Door) of ours, which is open for the length of one step.

mod certificates;
mod credentials;
mod hosts;
mod provision;
mod proxy;
mod settings;
pub mod store;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

pub use certificates::Certificates;
pub use hosts::Reach;
pub use provision::Route;
pub use proxy::{Address, Door, Kind as TroubleKind, Page, Reader, TooLarge, Trouble};
pub use settings::{Sources, proxy_variables};

use crate::secrets::Secrets;
use proxy::{Authority, Proxy};
use settings::{Found, ToolSettings};
use store::Store;

pub struct Options<'o> {
    pub allowed_hosts: &'o [String],
    /// The addresses of more registries than the tools' settings name.
    pub registries: &'o [String],
    /// `None` if the project is not Java's, whose settings are then not read.
    pub java: Option<JavaOptions<'o>>,
    /// For the downloads of all runs.
    pub shared: Store,
    /// For those of this run alone.
    pub of_run: Store,
}

pub struct JavaOptions<'o> {
    pub maven_settings: Option<&'o Path>,
    pub keytool: &'o dyn Fn() -> Option<PathBuf>,
}

pub struct Registries {
    proxy: Arc<Proxy>,
    tools: ToolSettings,
    sources: Sources,
    /// The user's, and the proxy's own.
    trusted: Certificates,
}

impl Registries {
    /// Each credential that is found is added to `secrets`.
    pub fn of_user(options: Options, secrets: &mut Secrets) -> Result<Self> {
        let Found { hosts, credentials, upstream, tools, sources, .. } = Found::of_user(&options, secrets)?;
        let (authority, mut trusted) = (Authority::new()?, upstream.certificates.clone());
        trusted.add_der(authority.certificate());
        let Options { shared, of_run, .. } = options;
        let proxy = Proxy { hosts: Arc::new(hosts), credentials, upstream, authority, shared, of_run };
        Ok(Self { proxy: Arc::new(proxy), tools, sources, trusted })
    }

    /// `is_on_host` says that the command shares this machine's loopback.
    pub fn open(&self, reach: Reach, is_on_host: bool) -> Result<Door> {
        Door::open(self.proxy.clone(), reach, is_on_host)
    }

    /// For our own requests, which get the same hosts, credentials and store as a command's.
    pub fn reader(&self) -> Result<Reader> {
        Reader::new(self.proxy.clone())
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    pub fn store(&self) -> &Store {
        &self.proxy.shared
    }

    /// The user's Gradle init scripts, by their paths from the home.
    pub fn gradle_scripts(&self) -> impl Iterator<Item = &String> {
        self.tools.files.keys().filter(|path| path.starts_with("gradle-init/"))
    }
}
