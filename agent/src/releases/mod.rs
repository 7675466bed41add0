//! What registries publish: a component's versions, and a release's files.
//!
//! All is read through the user's own mirrors and credentials, and kept in the cache folder.

mod component;
mod listing;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashMap;

pub use component::Component;
pub use listing::{Published, Release};

use crate::files;
use crate::registry::store::{self, Store};
use crate::registry::{self, Page, Reader, Registries, Sources};
use crate::secrets::Secrets;

const LARGEST_FILE: usize = 200 << 20;
/// A stored list of versions is believed for this long.
const FRESH: Duration = Duration::from_secs(600);
const SIMPLE_INDEX: &str = "application/vnd.pypi.simple.v1+json, text/html;q=0.1";
const PACKUMENT: &str = "application/vnd.npm.install-v1+json, application/json;q=0.8";

#[derive(Clone, Copy)]
pub struct Options<'o> {
    pub cache: &'o Path,
    pub allowed_hosts: &'o [String],
    /// The addresses of more registries than the tools' settings name. They are asked first.
    pub registries: &'o [String],
    pub maven_settings: Option<&'o Path>,
}

/// Which of a release's files is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// The jar; a wheel, or else the sdist; the tarball.
    Code,
    /// Maven's sources jar.
    Sources,
    Pom,
}

#[derive(Debug, Clone)]
pub struct Download {
    /// As the registry names it.
    pub name: String,
    /// In the cache, named by its SHA-256. Do not write to it.
    pub path: PathBuf,
}

/// The registries answered, and do not have it. Any other error means that they could not be asked.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Missing(pub(crate) String);

/// It blocks, and any number of threads can use it at once.
pub struct Releases {
    reader: Reader,
    sources: Sources,
    store: Store,
    cache: PathBuf,
    listings: Mutex<FxHashMap<Component, Arc<[Release]>>>,
}

impl Releases {
    /// Reads the user's settings. Nothing is asked of a registry yet.
    pub fn of_user(options: Options) -> Result<Self> {
        let Options { cache, allowed_hosts, registries, maven_settings } = options;
        let java = Some(registry::JavaOptions { maven_settings, keytool: &|| files::on_path("keytool") });
        let shared = Store::at(cache.join("downloads/registry"));
        let of_run = Store::at(cache.join("downloads/other-hosts"));
        let options = registry::Options { allowed_hosts, registries, java, shared, of_run };
        Self::through(&Registries::of_user(options, &mut Secrets::default())?, cache)
    }

    /// For a run that has read the user's settings already.
    pub fn through(registries: &Registries, cache: &Path) -> Result<Self> {
        let (reader, sources, store) = (registries.reader()?, registries.sources().clone(), registries.store().clone());
        Ok(Self { reader, sources, store, cache: cache.to_owned(), listings: Mutex::default() })
    }

    /// A path in the cache for something that is made from a component's releases, as these registries have them.
    pub fn cached(&self, folder: &str, component: &Component, what: &str) -> PathBuf {
        self.cache.join(folder).join(files::key((self.addresses(component), what)))
    }

    /// All of them, from the oldest.
    pub fn versions(&self, component: &Component) -> Result<Arc<[Release]>> {
        let listings = || self.listings.lock().expect("no panic holds the lock");
        if let Some(known) = listings().get(component) {
            return Ok(known.clone());
        }
        let releases: Arc<[Release]> = match self.stored_listing(component, FRESH) {
            Some(stored) => stored.into(),
            None => self.list(component).with_context(|| format!("cannot list the releases of {component}"))?.into(),
        };
        listings().insert(component.clone(), releases.clone());
        Ok(releases)
    }

    /// The newest that is not a pre-release, nor yanked.
    pub fn newest(&self, component: &Component) -> Result<Release> {
        let versions = self.versions(component)?;
        let newest = versions.iter().rfind(|release| !release.is_prerelease && release.yanked.is_none());
        Ok(newest.ok_or_else(|| Missing(format!("{component} has no stable release")))?.clone())
    }

    /// `1.0` finds `1.0.0`. A stored list of any age that has the release will do.
    pub fn release(&self, component: &Component, version: &str) -> Result<Release> {
        let find = |all: &[Release]| {
            let exact = all.iter().find(|release| release.version == version);
            exact.or_else(|| all.iter().find(|it| component.compare(&it.version, version).is_eq())).cloned()
        };
        if let Some(release) = self.stored_listing(component, Duration::MAX).as_deref().and_then(find) {
            return Ok(release);
        }
        let all = self.versions(component)?;
        find(&all).ok_or_else(|| {
            let next = all.partition_point(|release| component.compare(&release.version, version).is_lt());
            let near = all[next.saturating_sub(1)..].iter().take(2).map(|release| release.version.as_str());
            let near = near.collect::<Vec<_>>().join(" and ");
            Missing(format!("{component} has no release {version}; nearest to it: {near}")).into()
        })
    }

    /// A yanked release's files are still given, as pip gives them for an exact version.
    pub fn file(&self, component: &Component, version: &str, part: Part) -> Result<Download> {
        let (name, page) = match component {
            Component::Maven { artifact, .. } => {
                ensure!(component::is_word(version), "`{version}` is not one version of {component}");
                let (end, what) = match part {
                    Part::Code => (".jar", "jar"),
                    Part::Sources => ("-sources.jar", "sources jar"),
                    Part::Pom => (".pom", "pom"),
                };
                let name = format!("{artifact}-{version}{end}");
                let page = self.first_page(component, &format!("{version}/{name}"), "*/*")?;
                (name, page.ok_or_else(|| self.why_missing(component, version, what))?)
            }
            _ => {
                ensure!(part == Part::Code, "{component} is not a Maven artifact");
                let files = self.release(component, version)?.files;
                let missing = || Missing(format!("{component} {version} has no wheel, zip or tarball to read"));
                let ranked = files.into_iter().filter_map(|file| Some((preference(&file.name)?, file)));
                let (_, file) = ranked.max_by_key(|(rank, _)| *rank).ok_or_else(missing)?;
                let page = self.reader.get(&file.url, "*/*", LARGEST_FILE)?.ok_or_else(missing)?;
                let is_whole = file.sha256.is_none_or(|wanted| wanted == store::digest(&page.body));
                ensure!(is_whole, "{} does not have the SHA-256 that its index gives", file.name);
                (file.name, page)
            }
        };
        Ok(Download { name, path: self.store.place_of(&page.body)? })
    }

    pub fn bytes(&self, component: &Component, version: &str, part: Part) -> Result<Vec<u8>> {
        Ok(std::fs::read(self.file(component, version, part)?.path)?)
    }

    fn why_missing(&self, component: &Component, version: &str, what: &str) -> anyhow::Error {
        match self.release(component, version) {
            Err(error) if error.is::<Missing>() => error,
            _ => Missing(format!("{component} {version} has no {what}")).into(),
        }
    }

    /// Where each registry keeps the component.
    fn addresses(&self, component: &Component) -> Vec<String> {
        let (registries, path) = match component {
            Component::Maven { group, artifact } => {
                (self.sources.maven(), format!("{}/{artifact}/", group.replace('.', "/")))
            }
            Component::Python(name) => (self.sources.python(), format!("{name}/")),
            Component::Npm(name) => (self.sources.npm(name), name.replace('/', "%2f")),
        };
        registries.into_iter().map(|registry| format!("{registry}/{path}")).collect()
    }

    /// A registry that fails is an error, lest a stranger's package of the same name be taken from the next one.
    fn first_page(&self, component: &Component, path: &str, accept: &str) -> Result<Option<Page>> {
        let get = |address: &String| self.reader.get(&format!("{address}{path}"), accept, LARGEST_FILE).transpose();
        self.addresses(component).iter().find_map(get).transpose()
    }

    fn stored_listing(&self, component: &Component, longest: Duration) -> Option<Vec<Release>> {
        let path = self.cached("releases", component, "versions");
        path.metadata().ok()?.modified().ok()?.elapsed().ok().filter(|age| *age < longest)?;
        serde_json::from_slice(&std::fs::read(path).ok()?).ok()
    }

    fn list(&self, component: &Component) -> Result<Vec<Release>> {
        let mut releases = Vec::new();
        match component {
            // Maven joins the lists of all its repositories.
            Component::Maven { .. } => {
                for address in self.addresses(component) {
                    let page = self.reader.get(&format!("{address}maven-metadata.xml"), "*/*", LARGEST_FILE)?;
                    releases.extend(page.as_ref().map(listing::maven).transpose()?.unwrap_or_default());
                }
            }
            Component::Python(name) => {
                let page = self.first_page(component, "", SIMPLE_INDEX)?;
                releases = page.map(|page| listing::python(&page, name)).transpose()?.unwrap_or_default();
            }
            Component::Npm(_) => {
                let page = self.first_page(component, "", PACKUMENT)?;
                releases = page.as_ref().map(listing::npm).transpose()?.unwrap_or_default();
            }
        }
        ensure!(!releases.is_empty(), Missing(format!("there are none at {}", self.addresses(component).join(" or "))));
        releases.iter_mut().for_each(|release| release.is_prerelease |= component.is_prerelease(&release.version));
        releases.sort_by(|a, b| component.compare(&a.version, &b.version).then_with(|| a.version.cmp(&b.version)));
        releases.dedup_by(|a, b| a.version == b.version);
        files::write(&self.cached("releases", component, "versions"), serde_json::to_vec(&releases)?)?;
        Ok(releases)
    }
}

/// Higher for the file that says more of what a user on Linux and Python 3 gets. `None` if we cannot open it.
fn preference(file: &str) -> Option<[bool; 4]> {
    let is_wheel = file.ends_with(".whl");
    let is_for_python3 = is_wheel && ["py3", "-cp3"].iter().any(|tag| file.contains(tag));
    let is_usual = file.contains("manylinux") && file.contains("x86_64");
    (!file.ends_with(".bz2")).then_some([is_for_python3, file.ends_with("-any.whl"), is_usual, is_wheel])
}
