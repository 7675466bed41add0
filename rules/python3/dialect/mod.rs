//! Which files are Python 2, how they are parsed, and the record of those that no longer are.

mod evidence;
mod lock;
mod mask;
mod metadata;

use std::collections::BTreeSet;
use std::str::FromStr;
use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::Scopes;
use portwright_engine::project::Dialect;
use portwright_engine::{File, Lang, Meta, Project, Safety};
use rayon::prelude::*;

pub(super) use evidence::Evidence;
use lock::{Lock, State};
pub use lock::{LockError, lock_schema};
use metadata::Declared;

/// The version that the user says all files are on. [Supply](Project::supply) it to overrule all evidence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[serde(try_from = "toml::Value")]
pub enum Version {
    Two,
    Three,
}

impl FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = text.strip_prefix("python").or(text.strip_prefix("py")).unwrap_or(text);
        match number.as_bytes() {
            [b'2'] | [b'2', b'.', b'0'..=b'7'] | b"27" => Ok(Self::Two),
            [b'3', minor @ ..] if minor.iter().all(|&byte| byte.is_ascii_digit() || byte == b'.') => Ok(Self::Three),
            _ => Err(format!("`{text}` is no version of Python; give python2 or python3")),
        }
    }
}

impl TryFrom<toml::Value> for Version {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        value.as_str().map_or_else(|| value.to_string().parse(), str::parse)
    }
}

/// Says why the project's lock cannot be used. The pack then takes every file as ported, which does no harm.
pub fn check_lock(project: &Project) -> Result<(), LockError> {
    Lock::of(project).map(drop)
}

/// Whether a file has `from __future__ import feature`.
pub(super) fn has_future(file: &File, feature: &str) -> bool {
    Scopes::of(file).is_some_and(|scopes| scopes.has_future(feature))
}

pub(super) struct Python2 {
    stated: Option<Version>,
    lock: Result<Lock, LockError>,
    declared: Declared,
}

impl Python2 {
    pub fn of(project: &Project) -> Arc<dyn Dialect> {
        Arc::new(Self { stated: project.supplied().copied(), lock: Lock::of(project), declared: Declared::of(project) })
    }

    fn recorded(&self, file: &File) -> Option<&State> {
        self.lock.as_ref().map_or(Some(&State::Ported), |lock| lock.state(file.path()))
    }

    /// The rules that earlier runs have applied to a file that is still on 2.
    fn applied(&self, file: &File) -> Option<&BTreeSet<String>> {
        match self.recorded(file)? {
            State::Unported(rules) if !rules.is_empty() => Some(rules),
            _ => None,
        }
    }

    fn version(&self, file: &File, input: &str) -> Version {
        if let Some(stated) = self.stated {
            return stated;
        }
        let recorded = self.recorded(file);
        if file.is_new() || recorded == Some(&State::Ported) || file.name().ends_with(".pyi") {
            return Version::Three;
        }
        if self.applied(file).is_some() {
            return Version::Two;
        }
        match Evidence::of(input) {
            Evidence { only_3: Some(_), .. } => Version::Three,
            // Whatever is declared, this cannot run on 3.
            Evidence { only_2: Some(_), .. } | Evidence { imports_only_2: true, .. } => Version::Two,
            _ => evidence::shebang(input)
                .or(recorded.map(|_| Version::Two))
                .or_else(|| self.declared.version(file.path()))
                .unwrap_or(Version::Two),
        }
    }
}

impl Dialect for Python2 {
    fn language(&self) -> Lang {
        PYTHON
    }

    fn covers(&self, file: &File, input: &str) -> bool {
        self.version(file, input) == Version::Two
    }

    fn mask(&self, text: &str) -> Option<String> {
        mask::mask(text)
    }

    fn has_applied(&self, file: &File, rule: &str) -> bool {
        self.applied(file).is_some_and(|rules| rules.contains(rule))
    }

    fn record(&self, project: &Project, ran: &[&Meta], skipped: &[&Meta]) -> Option<String> {
        let ids = |rules: &[&Meta]| -> BTreeSet<String> {
            let needed = rules.iter().filter(|rule| rule.safety.is_some_and(|safety| safety != Safety::Style));
            needed.map(|rule| rule.id.to_string()).collect()
        };
        let (ran, skipped) = (ids(ran), ids(skipped));
        if ran.is_empty() || self.lock.is_err() {
            return None;
        }
        // Each file's state after this run, and whether the run moved it on.
        let progress = |file: &File| match file.is_old_dialect() {
            false if file.read().is_err() => {
                (self.recorded(file).cloned().unwrap_or(State::Unported([].into())), false)
            }
            false => (State::Ported, false),
            true => {
                let mut applied = self.applied(file).cloned().unwrap_or_default();
                if file.protection().is_some() {
                    let was_ported = self.recorded(file) == Some(&State::Ported);
                    return (if was_ported { State::Ported } else { State::Unported(applied) }, false);
                }
                if skipped.is_subset(&applied) {
                    return (State::Ported, true);
                }
                applied.extend(ran.iter().cloned());
                (State::Unported(applied), true)
            }
        };
        let files: Vec<_> = project.files().filter(|file| file.language() == Some(PYTHON)).collect();
        let (states, moved): (Vec<_>, Vec<_>) = files.par_iter().map(|file| progress(file)).unzip();
        let states: Vec<_> = files.iter().map(|file| file.path()).zip(states).collect();
        moved.contains(&true).then(|| Lock::summing_up(&states).text())
    }
}

/// A path, then each folder that holds it, the last being the root's empty one.
fn path_and_folders(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| {
        (!path.is_empty()).then(|| path.rsplit_once('/').map_or("", |(folder, _)| folder))
    })
}
