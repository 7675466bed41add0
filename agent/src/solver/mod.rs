//! Finds the releases that go together, from what registries publish and without a build.

mod absent;
mod classpath;
mod complaints;
mod maven;
mod outdated;
mod packages;
mod raise;

use anyhow::Result;
use portwright_engine::api::link::Linkage;
use portwright_engine::ecosystem::Ecosystem;

pub use classpath::{Classpaths, fetching};
pub use complaints::demanded;
pub use maven::{Linking, ReadJars, without_patch_release};
pub use outdated::{Outdated, outdated};
pub use packages::{conflicts, no_longer_brought, peers, unbuildable};
pub use raise::{Fix, raising};

use crate::releases::{Component, Missing, Part, Release, Releases};

/// One library, from one release to another.
#[derive(Debug, Clone)]
pub struct Move {
    pub component: Component,
    /// `None` until a build shows it, where no file pins it.
    pub from: Option<String>,
    pub to: String,
    pub reason: String,
}

pub fn component(ecosystem: Ecosystem, name: &str) -> Result<Component> {
    match ecosystem {
        Ecosystem::Maven => Component::maven(name),
        Ecosystem::Python => Component::python(name),
        Ecosystem::Npm => Component::npm(name),
    }
}

/// The runtimes on which a release runs.
pub enum RuntimeNeed {
    Any,
    JavaLevel(u32),
    Range(Ecosystem, String),
}

impl RuntimeNeed {
    pub fn of(releases: &Releases, component: &Component, version: &str) -> Result<Self> {
        let ecosystem = match component {
            Component::Maven { .. } => {
                return match releases.file(component, version, Part::Code) {
                    Ok(jar) => Ok(Linkage::read(&jar.path)?.java_level().map_or(Self::Any, Self::JavaLevel)),
                    // A parent or a BOM has no jar.
                    Err(error) if error.is::<Missing>() => {
                        releases.file(component, version, Part::Pom).map(|_| Self::Any)
                    }
                    Err(error) => Err(error),
                };
            }
            Component::Python(_) => Ecosystem::Python,
            Component::Npm(_) => Ecosystem::Npm,
        };
        Ok(releases.release(component, version)?.requires.map_or(Self::Any, |range| Self::Range(ecosystem, range)))
    }

    pub fn admits(&self, runtime: &str) -> bool {
        match self {
            Self::Any => true,
            Self::JavaLevel(level) => runtime.parse().is_ok_and(|own: u32| own >= *level),
            Self::Range(ecosystem, range) => ecosystem.admits_line(range, runtime) != Some(false),
        }
    }
}

impl std::fmt::Display for RuntimeNeed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Any => f.write_str("no certain runtime"),
            Self::JavaLevel(level) => write!(f, "java >={level}"),
            Self::Range(ecosystem, range) => write!(f, "{} {range}", ecosystem.runtime()),
        }
    }
}

/// `32` of `32.1`, and `0.9` of `0.9.2`: the part that changes when a release may break its users.
pub fn major(version: &str) -> &str {
    let start = if version.starts_with("0.") { 2 } else { 0 };
    &version[..version[start..].find(|letter: char| !letter.is_ascii_digit()).map_or(version.len(), |end| start + end)]
}

/// The stable releases after `present`, from the oldest, that are of its kind.
fn later(releases: &Releases, component: &Component, present: Option<&str>) -> Result<Vec<Release>> {
    // `-android` beside `-jre` is another edition, and old releases that are named by their date only look newer.
    let edition = |version: &str| {
        let words = version.split(|letter: char| !letter.is_alphabetic()).map(str::to_lowercase);
        words.filter(|word| !["final", "release", "ga"].contains(&&**word)).collect::<String>()
    };
    let is_dated = |version: &str| major(version).len() >= 8;
    let all = releases.versions(component)?;
    let mut stable: Vec<_> = all.iter().filter(|it| !it.is_prerelease && it.yanked.is_none()).cloned().collect();
    stable.retain(|it| present.is_none_or(|present| component.compare(present, &it.version).is_lt()));
    if matches!(component, Component::Maven { .. }) {
        let has_numbers = all.iter().any(|it| !is_dated(&it.version));
        stable.retain(|it| !is_dated(&it.version) || present.map_or(!has_numbers, is_dated));
        let own = present.map(edition).unwrap_or_default();
        if stable.iter().any(|it| edition(&it.version) == own)
            && !stable.iter().rev().take(10).all(|it| edition(&it.version) != own)
        {
            stable.retain(|it| edition(&it.version) == own);
        }
    }
    Ok(stable)
}

/// The newest stable release that is of the kind of the present one, which may be that one.
pub fn newest(releases: &Releases, component: &Component, present: Option<&str>) -> Result<Release> {
    match (later(releases, component, present)?.pop(), present) {
        (Some(release), _) => Ok(release),
        (None, Some(present)) => releases.release(component, present).or_else(|_| releases.newest(component)),
        (None, None) => releases.newest(component),
    }
}

/// Those of [`later`] that run on this runtime. Once a Java release needs a later one, all after it are taken to.
fn later_on(releases: &Releases, component: &Component, present: Option<&str>, runtime: &str) -> Result<Vec<Release>> {
    let mut all = later(releases, component, present)?;
    let runs = |it: &Release| RuntimeNeed::of(releases, component, &it.version).is_ok_and(|need| need.admits(runtime));
    match component {
        Component::Maven { .. } if all.last().is_some_and(runs) => {}
        Component::Maven { .. } => all.truncate(all.partition_point(runs)),
        _ => all.retain(runs),
    }
    Ok(all)
}

/// Whether two artifacts of one group have had the same versions, as the parts of one project do.
fn are_released_together(releases: &Releases, a: &Component, b: &Component) -> bool {
    const COMPARED: usize = 8;
    let (Component::Maven { group: own, .. }, Component::Maven { group: other, .. }) = (a, b) else { return false };
    let root = |group: &str| group.split('.').take(3).collect::<Vec<_>>().join(".");
    let within = |a: &[Release], b: &[Release]| {
        let shared = a.iter().rev().take(COMPARED).filter(|it| b.iter().any(|other| other.version == it.version));
        shared.count() + 1 >= COMPARED.min(a.len()).max(3)
    };
    (root(own) == root(other) || own.starts_with(other) || other.starts_with(own))
        && matches!((releases.versions(a), releases.versions(b)), (Ok(a), Ok(b)) if within(&a, &b) || within(&b, &a))
}
