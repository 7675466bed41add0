//! What a run gives back. Paths are from the project's root, and positions refer to the input.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::pass::Unit;
use super::phase::State;
use crate::base::{Refusal, Safety};
use crate::project::{File, LOCK_FILE, Project};
use crate::rule::{Finding, Pack, Place};
use crate::source::{Encoding, Text};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Match {
    pub rule: Arc<str>,
    pub path: String,
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
    pub message: String,
    /// The line where it starts, cut to a length that can be shown.
    #[serde(skip)]
    pub excerpt: String,
    /// Whether the rule's `severity` says that this is no failure.
    #[serde(skip)]
    pub is_advice: bool,
    #[serde(skip)]
    pub(crate) fingerprint: u64,
}

impl Match {
    pub(super) fn new(project: &Project, pack: &Pack, finding: Finding) -> Self {
        let (meta, Place { file, start, end, line, fingerprint, .. }) =
            (pack.rules[finding.rule].meta(), finding.place);
        Self {
            rule: meta.id.clone(),
            path: project.file(file).path().to_owned(),
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
            message: finding.message.unwrap_or_else(|| meta.message.clone()),
            excerpt: line,
            is_advice: meta.is_advice,
            fingerprint,
        }
    }
}

/// One replacement in the input. Those of a file are in order and do not overlap; the end is exclusive.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Edited {
    pub rule: Arc<str>,
    pub path: String,
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
    pub replacement: String,
    /// Edits with the same number only work together.
    pub change: usize,
    pub safety: Safety,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Leftover {
    pub rule: Arc<str>,
    pub path: String,
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
    pub code: String,
    pub reason: String,
}

impl Leftover {
    pub(super) fn new(project: &Project, rule: &Arc<str>, place: &Place, Refusal { code, reason }: Refusal) -> Self {
        let (path, Place { start, end, .. }) = (project.file(place.file).path().to_owned(), place);
        Self {
            rule: rule.clone(),
            path,
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
            code,
            reason,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Skipped {
    pub path: String,
    /// Reads on from the path: "is binary".
    pub reason: String,
}

impl Skipped {
    pub(super) fn list(project: &Project, skipped: BTreeMap<Unit, String>) -> Vec<Self> {
        let path = |unit: Unit| unit.map_or(".", |file| project.file(file).path()).to_owned();
        skipped.into_iter().map(|(unit, reason)| Self { path: path(unit), reason }).collect()
    }
}

#[derive(Debug)]
pub struct Scan {
    pub matches: Vec<Match>,
    pub skipped: Vec<Skipped>,
}

impl Scan {
    pub(super) fn new(mut matches: Vec<Match>, skipped: Vec<Skipped>) -> Self {
        matches.sort_by(|a, b| (&a.path, a.line, a.column).cmp(&(&b.path, b.line, b.column)));
        Self { matches, skipped }
    }

    /// Adds the results for other files of `project`.
    pub(crate) fn merge(&mut self, other: Self, project: &Project) {
        self.matches.extend(other.matches);
        self.skipped.extend(other.skipped);
        self.skipped.sort_by_key(|skipped| project.find(&skipped.path).map(File::id));
        *self = Self::new(std::mem::take(&mut self.matches), std::mem::take(&mut self.skipped));
    }

    /// Removes a match for each one of `earlier` with the same rule, file and code, wherever in the file it is now.
    pub fn remove_known(&mut self, earlier: &Self) {
        let mut known = rustc_hash::FxHashMap::<_, Vec<&str>>::default();
        let key = |found: &Match| (found.rule.clone(), found.path.clone(), found.fingerprint);
        earlier.matches.iter().for_each(|found| known.entry(key(found)).or_default().push(found.excerpt.trim()));
        // Of several alike, those on lines that did not change are the old ones.
        for needs_same_line in [true, false] {
            self.matches.retain(|found| {
                let Some(lines) = known.get_mut(&key(found)) else { return true };
                lines
                    .iter()
                    .position(|&line| !needs_same_line || line == found.excerpt.trim())
                    .map(|at| lines.swap_remove(at))
                    .is_none()
            });
        }
    }
}

#[derive(Debug, Clone)]
pub struct ChangedFile {
    pub path: String,
    pub(crate) native_path: PathBuf,
    /// `None` for a new file.
    pub before: Option<Text>,
    pub after: Text,
    /// Whether the file is deleted. `after` is then empty.
    pub is_removed: bool,
    encoding: Encoding,
}

impl ChangedFile {
    fn of(file: &File) -> Option<Self> {
        let (history, source) = (file.history()?, file.read().ok()?);
        let before = (!file.is_new()).then(|| history.input().clone());
        let changed = Self {
            path: file.path().to_owned(),
            native_path: file.native_path().to_owned(),
            before,
            after: source.text,
            is_removed: file.is_removed(),
            encoding: source.encoding,
        };
        changed.differs().then_some(changed)
    }

    fn lock(project: &Project, text: String) -> Option<Self> {
        let present = project.find(LOCK_FILE).and_then(|file| file.read().ok());
        let encoding = present.as_ref().map_or(Encoding::default(), |source| source.encoding);
        let lock = Self {
            path: LOCK_FILE.into(),
            native_path: LOCK_FILE.into(),
            before: present.map(|source| source.text),
            after: text.into(),
            is_removed: false,
            encoding,
        };
        (lock.differs() && encoding.can_encode(&lock.after)).then_some(lock)
    }

    fn differs(&self) -> bool {
        self.before.as_deref() != (!self.is_removed).then_some(&self.after)
    }

    fn encoded(&self, text: &str) -> Vec<u8> {
        self.encoding.encode(text).expect("text that cannot be encoded is refused when it is made")
    }

    pub fn bytes_before(&self) -> Option<Vec<u8>> {
        self.before.as_ref().map(|text| self.encoded(text))
    }

    pub fn bytes_after(&self) -> Vec<u8> {
        if self.is_removed { Vec::new() } else { self.encoded(&self.after) }
    }
}

pub struct Rewrite {
    pub edits: Vec<Edited>,
    pub leftovers: Vec<Leftover>,
    pub skipped: Vec<Skipped>,
    /// By path. The lock file is among them if it changes, though it has no edits.
    pub files: Vec<ChangedFile>,
    /// The last snapshot.
    pub project: Project,
    /// The paths of each change that touches several.
    pub(crate) linked: Vec<BTreeSet<String>>,
}

impl Rewrite {
    pub(super) fn new(State { project, mut leftovers, skipped, mut changes }: State, lock: Option<String>) -> Self {
        let mut edited: Vec<_> = project.files().filter(|file| file.history().is_some()).collect();
        edited.sort_by_key(|file| file.path());
        let (mut files, edits): (Vec<_>, Vec<_>) =
            edited.into_par_iter().filter_map(|file| Some((ChangedFile::of(file)?, edits_of(file)))).unzip();
        if let Some(lock) = lock.and_then(|text| ChangedFile::lock(&project, text)) {
            // The lock speaks for all files, so it and they are written together or not at all.
            changes.push(files.iter().chain([&lock]).map(|file| file.path.clone()).collect());
            files.insert(files.partition_point(|file| file.path < lock.path), lock);
        }
        leftovers.sort_by(|a, b| (&a.path, a.line, a.column, &a.rule).cmp(&(&b.path, b.line, b.column, &b.rule)));
        leftovers.dedup();
        changes.retain(|paths| paths.len() > 1);
        Self {
            edits: edits.concat(),
            leftovers,
            skipped: Skipped::list(&project, skipped),
            files,
            project,
            linked: changes,
        }
    }

    /// The text of a file afterwards, changed or not.
    pub fn text_of(&self, path: &str) -> Option<&str> {
        match self.files.iter().find(|file| file.path == path) {
            Some(file) => (!file.is_removed).then_some(&file.after),
            None => self.project.find(path).filter(|file| !file.is_removed())?.text().ok().map(|text| &**text),
        }
    }
}

fn edits_of(file: &File) -> Vec<Edited> {
    let (Some(history), Ok(text)) = (file.history(), file.text()) else { return Vec::new() };
    let edits = history.replacements().into_iter().map(|replacement| {
        let (start, end) =
            (history.input().position(replacement.input.start), history.input().position(replacement.input.end));
        Edited {
            rule: replacement.author.rule.clone(),
            path: file.path().to_owned(),
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
            replacement: text[replacement.output].to_owned(),
            change: replacement.author.change,
            safety: replacement.author.safety,
        }
    });
    edits.collect()
}
