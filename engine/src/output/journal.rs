//! The record of a write in progress, from which the next run finishes or undoes it.
//!
//! It lists the files before any is staged, and gets a line when all are, and another when each change is whole or
//! taken back. Only between those two lines is there more to do than to remove the staged files.

use std::fs;
use std::io::{Read, Write};
use std::path::{Component, Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::WriteError;
use super::replace::{self, Replaced};
use crate::source::fingerprint;

pub const JOURNAL_FILE: &str = ".portwright-journal";
const STAGED_SUFFIX: &str = ".portwright-new";
const ALL_STAGED: &str = "staged\n";
const SETTLED: &str = "settled\n";

#[derive(Serialize, Deserialize, schemars::JsonSchema)]
pub(super) struct Entry {
    pub path: PathBuf,
    /// The fingerprint of the bytes that it must still have; `None` if it must not exist.
    pub before: Option<u64>,
    /// The fingerprint of its new bytes.
    #[serde(default)]
    pub after: Option<u64>,
    /// Files with the same number only work together.
    #[serde(default)]
    pub change: Option<usize>,
}

impl Entry {
    /// Beside the file, so that the rename stays on one file system. The name is short whatever the file's is.
    pub fn staged(&self, root: &Path) -> PathBuf {
        let hash = fingerprint(self.path.file_name().unwrap_or_default().as_encoded_bytes());
        root.join(&self.path).with_file_name(format!(".{hash:016x}{STAGED_SUFFIX}"))
    }

    /// Whether the path stays in the tree. A repository can bring a journal of its own, so none is trusted.
    pub fn is_inside(&self, root: &Path) -> bool {
        let is_plain = self
            .path
            .components()
            .all(|part| matches!(part, Component::Normal(name) if !name.eq_ignore_ascii_case(".git")));
        let mut steps = self.path.ancestors().filter(|step| !step.as_os_str().is_empty()).peekable();
        is_plain && steps.peek().is_some() && steps.all(|step| !root.join(step).is_symlink())
    }
}

#[derive(Serialize, Deserialize, schemars::JsonSchema)]
struct Header<Entries> {
    version: u32,
    files: Entries,
}

/// That of a journal's first line.
pub fn journal_schema() -> schemars::Schema {
    schemars::schema_for!(Header<Vec<Entry>>)
}

pub(super) struct Journal {
    path: PathBuf,
    /// Locked while a write is under way.
    handle: fs::File,
}

impl Journal {
    pub fn begin(root: &Path, entries: &[Entry]) -> Result<Self, WriteError> {
        let path = root.join(JOURNAL_FILE);
        let handle = fs::File::create_new(&path).map_err(|cause| match cause.kind() {
            std::io::ErrorKind::AlreadyExists => WriteError::Busy(path.clone()),
            _ => WriteError::untouched(&path, cause),
        })?;
        let mut journal = Self { path, handle };
        // Where the file system has no locks, the write is still safe from a kill.
        let _ = journal.handle.try_lock();
        let header = serde_json::to_string(&Header { version: 1, files: entries }).map_err(std::io::Error::from);
        match header.and_then(|header| journal.handle.write_all(format!("{header}\n").as_bytes())) {
            Ok(()) => Ok(journal),
            Err(cause) => {
                let error = WriteError::untouched(&journal.path, cause);
                journal.end(root, &[]);
                Err(error)
            }
        }
    }

    pub fn mark_staged(&mut self) -> Result<(), WriteError> {
        self.handle.write_all(ALL_STAGED.as_bytes()).map_err(|cause| WriteError::untouched(&self.path, cause))
    }

    /// Puts the staged files in place, and ends the journal unless a change is left half made.
    pub fn settle(mut self, root: &Path, entries: &[Entry]) -> Result<Vec<Replaced>, WriteError> {
        let outcomes = replace::all(root, entries)?;
        // Without this line the next run only looks at the files again.
        let _ = self.handle.write_all(SETTLED.as_bytes());
        self.end(root, entries);
        Ok(outcomes)
    }

    pub fn end(self, root: &Path, entries: &[Entry]) {
        entries.par_iter().for_each(|entry| drop(fs::remove_file(entry.staged(root))));
        // A journal that stays behind lists nothing that is staged, and the next run removes it.
        let _ = fs::remove_file(&self.path);
    }
}

pub fn is_interrupted(root: &Path) -> bool {
    root.join(JOURNAL_FILE).symlink_metadata().is_ok()
}

/// What became of a write that was interrupted.
#[derive(Debug, Default, PartialEq)]
pub struct Recovery {
    /// The files that now have their new text.
    pub finished: Vec<PathBuf>,
    /// The files that do not, each with the reason.
    pub taken_back: Vec<(PathBuf, String)>,
}

/// Finishes each change of an interrupted write whole, or takes it back.
pub fn recover(root: &Path) -> Result<Recovery, WriteError> {
    let (path, mut recovery) = (root.join(JOURNAL_FILE), Recovery::default());
    if !is_interrupted(root) {
        return Ok(recovery);
    }
    if path.is_symlink() {
        return Err(WriteError::BadJournal(path));
    }
    let opened = fs::File::options().read(true).append(true).open(&path);
    let mut handle = opened.map_err(|cause| WriteError::untouched(&path, cause))?;
    if matches!(handle.try_lock(), Err(fs::TryLockError::WouldBlock)) {
        return Err(WriteError::Busy(path));
    }
    let mut text = String::new();
    handle.read_to_string(&mut text).map_err(|cause| WriteError::untouched(&path, cause))?;
    // A header without its line end was cut short, before anything was staged.
    let (header, marks) = text.split_once('\n').unwrap_or((r#"{"version":1,"files":[]}"#, ""));
    let header = serde_json::from_str::<Header<Vec<Entry>>>(header).ok().filter(|header| header.version == 1);
    let entries = header.map(|header| header.files).filter(|entries| entries.iter().all(|entry| entry.is_inside(root)));
    let entries = entries.ok_or_else(|| WriteError::BadJournal(path.clone()))?;
    let journal = Journal { path, handle };
    if marks != ALL_STAGED {
        journal.end(root, &entries);
        let unwritten = entries.into_iter().filter(|_| !marks.starts_with(ALL_STAGED));
        recovery.taken_back = unwritten.map(|entry| (entry.path, "was not written yet".to_owned())).collect();
        return Ok(recovery);
    }
    for (outcome, entry) in journal.settle(root, &entries)?.into_iter().zip(entries) {
        match outcome {
            Replaced::Done => recovery.finished.push(entry.path),
            Replaced::Not(reason) => recovery.taken_back.push((entry.path, reason)),
        }
    }
    Ok(recovery)
}
