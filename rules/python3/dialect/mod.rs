//! Which files are Python 2, how they are parsed, and the record of those that no longer are.

mod evidence;
mod lock;
mod mask;
mod metadata;
mod signs;
mod survey;
mod trace;
pub(super) mod undecided;

use std::collections::BTreeSet;
use std::str::FromStr;
use std::sync::Arc;

use portwright_engine::ecosystem::{self, Ecosystem, RunsOn};
use portwright_engine::language::PYTHON;
use portwright_engine::language::python::Scopes;
use portwright_engine::project::{Access, Dialect, LOCK_FILE};
use portwright_engine::{File, Lang, Project};
use rayon::prelude::*;

pub(super) use evidence::Evidence;
use lock::{Lock, State};
pub use lock::{LockError, lock_schema};
pub use survey::Census;
use survey::Verdict;
use trace::Trace;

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

/// [Supply](Project::supply) it if the project's tests have run on 2.7. A file is then on 2 unless it cannot be, or
/// its package declares 3 and has code that allows for it.
pub struct RunsOn2;

/// Says why the project's lock cannot be used. The pack then takes every file as ported, which does no harm.
pub fn check_lock(project: &Project) -> Result<(), LockError> {
    Lock::of(project).map(drop)
}

/// Whether a file has `from __future__ import feature`.
pub(super) fn has_future(file: &File, feature: &str) -> bool {
    Scopes::of(file).is_some_and(|scopes| scopes.has_future(feature))
}

struct OnPython3;

/// Whether the whole project was on Python 3 before this run, so that nothing is ported from 2.
pub(super) fn is_on_3(project: &Project) -> bool {
    project.supplied::<OnPython3>().is_some()
}

/// Whether this run ports most of the project's files from Python 2.
pub(super) fn is_port(project: &Project) -> bool {
    let (old, new): (Vec<_>, Vec<_>) = own_files(project).partition(|file| file.is_old_dialect());
    old.len() > new.len()
}

/// Whether a later run would take every file for ported without the project's lock too.
pub fn is_lock_needless(project: &Project) -> bool {
    Lock::of(project).is_ok_and(|lock| lock.has_all_ported()) && has_left_2(project, &survey::survey(project, false))
}

fn own_files(project: &Project) -> impl Iterator<Item = &File> {
    project.files().filter(|file| super::is_python(file) && file.access() != Access::Vendored)
}

/// Whether the project states a Python 3, and its code agrees. One that requires 3 may hold a few old scripts.
fn has_left_2(project: &Project, verdicts: &[Verdict]) -> bool {
    let stated = ecosystem::statements(project, Ecosystem::Python);
    let of_3 = || stated.iter().filter(|statement| super::minor_of(&statement.version).is_some());
    let verdicts: Vec<_> = own_files(project).map(|file| verdicts[file.id().index()]).collect();
    let count = |version| verdicts.iter().filter(|it| it.own.or(it.inferred) == Some(version)).count();
    match count(Version::Two) {
        0 => of_3().any(|statement| statement.is_floor || count(Version::Three) > 0),
        old => of_3().any(|statement| statement.is_floor) && old * survey::WIDE_SHARE < verdicts.len(),
    }
}

pub(super) struct Python2 {
    stated: Option<Version>,
    lock: Result<Lock, LockError>,
    /// By file.
    verdicts: Vec<Verdict>,
    input: Project,
}

impl Python2 {
    pub fn of(project: &Project) -> Arc<dyn Dialect> {
        let runs_on_3 = project.supplied().is_some_and(|RunsOn(_, version)| super::minor_of(version).is_some());
        let stated = project.supplied().copied().or(runs_on_3.then_some(Version::Three));
        // What is not on disk is a rule's example, and those are written in Python 2.
        let runs_on_2 = project.supplied::<RunsOn2>().is_some() || project.root().as_os_str().is_empty();
        let verdicts = if stated.is_some() { Vec::new() } else { survey::survey(project, runs_on_2) };
        // A port in steps raises the stated version first.
        let is_under_way = project.find(LOCK_FILE).is_some() || project.supplied::<RunsOn2>().is_some();
        let stated = stated.or_else(|| (!is_under_way && has_left_2(project, &verdicts)).then_some(Version::Three));
        if stated == Some(Version::Three) {
            project.supply(OnPython3);
        }
        Arc::new(Self { stated, lock: Lock::of(project), verdicts, input: project.clone() })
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

    fn version(&self, file: &File) -> Option<Version> {
        let recorded = self.recorded(file);
        let Verdict { own, inferred } = self.verdicts.get(file.id().index()).copied().unwrap_or_default();
        match recorded {
            _ if self.stated.is_some() => self.stated,
            _ if file.is_new() => Some(Version::Three),
            Some(State::Ported) => Some(Version::Three),
            Some(State::Unported(rules)) if !rules.is_empty() => Some(Version::Two),
            Some(State::Unported(_)) => own.or(Some(Version::Two)),
            // The files round it have been ported since, so they no longer show what it is.
            Some(State::Undecided) if self.input.supplied::<RunsOn2>().is_none() => own,
            Some(State::Undecided) | None => own.or(inferred),
        }
    }
}

impl Dialect for Python2 {
    fn language(&self) -> Lang {
        PYTHON
    }

    fn covers(&self, file: &File, _: &str) -> bool {
        self.version(file) == Some(Version::Two)
    }

    fn is_unknown(&self, file: &File) -> bool {
        self.version(file).is_none()
    }

    fn mask(&self, text: &str) -> Option<String> {
        mask::mask(text)
    }

    fn has_applied(&self, file: &File, rule: &str) -> bool {
        self.applied(file).is_some_and(|rules| rules.contains(rule))
    }

    fn record(&self, project: &Project, ran: &[&str], skipped: &[&str]) -> Option<String> {
        let ids = |rules: &[&str]| -> BTreeSet<String> { rules.iter().map(|&id| id.to_owned()).collect() };
        let (ran, skipped) = (ids(ran), ids(skipped));
        if ran.is_empty() || self.lock.is_err() {
            return None;
        }
        // Each file's state after this run, and whether the run moved it on.
        let progress = |file: &File| match file.is_old_dialect() {
            false if file.read().is_err() => {
                (self.recorded(file).cloned().unwrap_or(State::Unported([].into())), false)
            }
            false if self.is_unknown(file) => (State::Undecided, false),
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
        if !moved.contains(&true) {
            return None;
        }
        let mut lock = Lock::summing_up(&states);
        lock.edits = self.lock.as_ref().ok()?.edits.clone();
        let traced = files.par_iter().zip(moved).filter(|(_, moved)| *moved).filter_map(|(file, _)| {
            let before = self.input.find(file.path())?.read().ok()?.text;
            Some((file, Trace::between(&before, &file.read().ok()?.text)?))
        });
        for (file, trace) in traced.collect::<Vec<_>>() {
            let applied = self.applied(file).cloned().unwrap_or_default();
            lock.edits.entry(file.path().to_owned()).or_default().push((applied, trace));
        }
        Some(lock.text())
    }
}

/// A path, then each folder that holds it, the last being the root's empty one.
fn path_and_folders(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| {
        (!path.is_empty()).then(|| path.rsplit_once('/').map_or("", |(folder, _)| folder))
    })
}
