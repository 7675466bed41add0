//! A library's name in its registry, and the order of its versions there.

use std::cmp::Ordering;
use std::fmt;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use portwright_engine::base::version;
use regex::Regex;

use crate::text::regex;

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Component {
    Maven { group: String, artifact: String },
    Python(String),
    Npm(String),
}

/// Maven has no flag for it, only these customs.
static EARLY: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"(?i)(^|[^a-z])(alpha|beta|milestone|rc|cr|snapshot|preview|pre|dev|ea|pr|pfd|nightly|[abm]\d+)($|[^a-z])")
});

impl Component {
    /// From `GROUP:ARTIFACT`.
    pub fn maven(name: &str) -> Result<Self> {
        let (group, artifact) = name.split_once(':').unwrap_or_default();
        ensure!(is_word(group) && is_word(artifact), "`{name}` is not GROUP:ARTIFACT");
        Ok(Self::Maven { group: group.to_owned(), artifact: artifact.to_owned() })
    }

    /// The name is normalised as in PEP 503.
    pub fn python(name: &str) -> Result<Self> {
        ensure!(is_word(name), "`{name}` is not the name of a Python package");
        let parts: Vec<_> = name.split(['-', '_', '.']).filter(|part| !part.is_empty()).collect();
        Ok(Self::Python(parts.join("-").to_lowercase()))
    }

    pub fn npm(name: &str) -> Result<Self> {
        let scoped = name.strip_prefix('@').and_then(|name| name.split_once('/'));
        let is_valid = scoped.map_or(is_word(name), |(scope, name)| is_word(scope) && is_word(name));
        ensure!(is_valid, "`{name}` is not the name of an npm package");
        Ok(Self::Npm(name.to_owned()))
    }

    /// A version that the ecosystem cannot read comes before all others.
    pub fn compare(&self, a: &str, b: &str) -> Ordering {
        let python = |text: &str| text.parse::<pep440_rs::Version>().ok();
        let npm = |text: &str| nodejs_semver::Version::parse(text).ok();
        let order = match self {
            Self::Maven { .. } => return version::compare(a, b),
            Self::Python(_) => python(a).map(|a| Some(a).cmp(&python(b))).or(python(b).map(|_| Ordering::Less)),
            Self::Npm(_) => npm(a).map(|a| Some(a).cmp(&npm(b))).or(npm(b).map(|_| Ordering::Less)),
        };
        order.unwrap_or_else(|| a.cmp(b))
    }

    pub fn is_prerelease(&self, version: &str) -> bool {
        match self {
            Self::Maven { .. } => EARLY.is_match(version),
            Self::Python(_) => version.parse().ok().is_none_or(|it: pep440_rs::Version| it.any_prerelease()),
            Self::Npm(_) => nodejs_semver::Version::parse(version).ok().is_none_or(|it| it.is_prerelease()),
        }
    }
}

/// Whether `text` can be one part of an address's path.
pub(super) fn is_word(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphanumeric() || first == '_')
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "._-+~".contains(letter))
}

impl fmt::Display for Component {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Maven { group, artifact } => write!(f, "{group}:{artifact}"),
            Self::Python(name) | Self::Npm(name) => f.write_str(name),
        }
    }
}
