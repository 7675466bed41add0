//! The record of what has been ported. `docs/python3.md` describes the format.

use std::collections::{BTreeMap, BTreeSet};

use portwright_engine::Project;
use portwright_engine::project::LOCK_FILE;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::trace::Trace;

const FORMAT: u32 = 1;
const HEADER: &str = "# Written by portwright, so that no file is ported twice. Commit it.\n";
const ROOT: &str = ".";

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum State {
    Ported,
    /// On Python 2, apart from what these rules have done.
    Unported(BTreeSet<String>),
    /// Nothing showed its version.
    Undecided,
}

#[derive(Debug, thiserror::Error)]
pub enum LockError {
    #[error("{LOCK_FILE} cannot be read: {0}; restore it from version control")]
    Broken(String),
    #[error("{LOCK_FILE} has format {0}, and this portwright reads format {FORMAT}; upgrade portwright")]
    Format(u32),
}

#[derive(Serialize, Deserialize, schemars::JsonSchema)]
struct Document {
    version: u32,
    #[serde(default)]
    python3: Section,
    #[serde(default)]
    evidence: Evidence,
}

/// What tells whether `python3` still holds for a file. A lock without it is believed as it is.
#[derive(Serialize, Deserialize, Default, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Evidence {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    undecided: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    runs: Vec<Run>,
}

#[derive(Serialize, Deserialize, Default, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Section {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ported: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unported: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    partly: Vec<Partly>,
}

/// The files that were edited when they had had these rules, and no others.
#[derive(Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct Run {
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    after: BTreeSet<String>,
    edited: BTreeMap<String, Trace>,
}

#[derive(Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
struct Partly {
    paths: Vec<String>,
    rules: BTreeSet<String>,
}

pub fn lock_schema() -> schemars::Schema {
    schemars::schema_for!(Document)
}

#[derive(Default)]
pub(super) struct Lock {
    /// The state of files and folders by path. The longest path that fits a file counts.
    states: BTreeMap<String, State>,
    /// By file, oldest first: the rules that it had had before a run edited it, and the trace of that run.
    pub edits: BTreeMap<String, Vec<(BTreeSet<String>, Trace)>>,
}

impl Lock {
    pub fn of(project: &Project) -> Result<Self, LockError> {
        let text = match project.find(LOCK_FILE) {
            Some(file) => file.read().map_err(|cause| LockError::Broken(format!("it {cause}")))?.text.to_string(),
            None => return Ok(Self::default()),
        };
        let broken = |error: toml::de::Error| LockError::Broken(error.to_string().trim_end().to_owned());
        #[derive(Deserialize)]
        struct Head {
            version: u32,
        }
        match toml::from_str(&text).map_err(broken)? {
            Head { version: FORMAT } => {}
            Head { version } => return Err(LockError::Format(version)),
        }
        let Document { python3, evidence, .. } = toml::from_str(&text).map_err(broken)?;
        let (Section { ported, unported, partly }, Evidence { undecided, runs }) = (python3, evidence);
        let groups =
            [(ported, State::Ported), (unported, State::Unported(BTreeSet::new())), (undecided, State::Undecided)]
                .into_iter();
        let groups = groups.chain(partly.into_iter().map(|Partly { paths, rules }| (paths, State::Unported(rules))));
        let key = |path: String| if path == ROOT { String::new() } else { path.trim_end_matches('/').to_owned() };
        let entries = groups.flat_map(|(paths, state)| paths.into_iter().map(move |path| (key(path), state.clone())));
        let mut lock = Self { states: entries.collect(), edits: BTreeMap::new() };
        for Run { after, edited } in runs {
            edited
                .into_iter()
                .for_each(|(path, trace)| lock.edits.entry(path).or_default().push((after.clone(), trace)));
        }
        Ok(lock.without_undone(project))
    }

    /// Forgets the edits that the files no longer hold, as after `git checkout .`, which leaves a new lock in place.
    fn without_undone(mut self, project: &Project) -> Self {
        self.edits.retain(|path, _| project.find(path).is_some());
        let undone = self.edits.par_iter_mut().filter_map(|(path, runs)| {
            let text = project.find(path)?.read().ok()?.text;
            let first = runs.iter().position(|(_, trace)| trace.is_undone_in(&text))?;
            Some((path.clone(), State::Unported(runs.drain(first..).next()?.0)))
        });
        let undone: Vec<_> = undone.collect();
        self.edits.retain(|_, runs| !runs.is_empty());
        // With every edit gone, the files that needed none are as they were too.
        if !undone.is_empty() && self.edits.is_empty() {
            self.states.clear();
        }
        self.states.extend(undone);
        self
    }

    pub fn state(&self, path: &str) -> Option<&State> {
        super::path_and_folders(path).find_map(|path| self.states.get(path))
    }

    pub fn has_all_ported(&self) -> bool {
        self.states.values().all(|state| *state == State::Ported)
    }

    /// A short lock that gives these files these states: each folder has that of most of its files.
    pub fn summing_up(files: &[(&str, State)]) -> Self {
        let mut votes = BTreeMap::<&str, BTreeMap<&State, usize>>::new();
        for (path, state) in files {
            super::path_and_folders(path)
                .for_each(|path| *votes.entry(path).or_default().entry(state).or_default() += 1);
        }
        let mut lock = Self::default();
        // A folder sorts before what it holds.
        for (path, votes) in votes {
            let inherited = lock.state(path);
            let commonest = votes.into_iter().max_by_key(|&(state, count)| (count, Some(state) == inherited));
            if let Some((state, _)) = commonest.filter(|&(state, _)| Some(state) != inherited) {
                lock.states.insert(path.to_owned(), state.clone());
            }
        }
        lock
    }

    pub fn text(self) -> String {
        let mut by_state = BTreeMap::<_, Vec<_>>::new();
        for (path, state) in self.states {
            by_state.entry(state).or_default().push(if path.is_empty() { ROOT.to_owned() } else { path });
        }
        let (mut section, mut evidence) = (Section::default(), Evidence::default());
        for (state, paths) in by_state {
            match state {
                State::Ported => section.ported = paths,
                State::Undecided => evidence.undecided = paths,
                State::Unported(rules) if rules.is_empty() => section.unported = paths,
                State::Unported(rules) => section.partly.push(Partly { paths, rules }),
            }
        }
        let mut runs = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (path, edits) in self.edits {
            edits.into_iter().for_each(|(after, trace)| {
                drop(runs.entry((after.len(), after)).or_default().insert(path.clone(), trace))
            });
        }
        evidence.runs = runs.into_iter().map(|((_, after), edited)| Run { after, edited }).collect();
        let document = toml::to_string_pretty(&Document { version: FORMAT, python3: section, evidence });
        HEADER.to_owned() + &document.expect("lists of strings are always TOML")
    }
}
