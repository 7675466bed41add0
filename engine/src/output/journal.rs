//! The record of a write in progress, from which the next run finishes or undoes it.
//!
//! It lists the files before any is staged, and gets its last line when all are. Without that line the staged
//! files are removed; with it they are renamed into place.

use std::fs;
use std::io::{Read, Write};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::WriteError;
use crate::source::fingerprint;

pub const JOURNAL_FILE: &str = ".portwright-journal";
const STAGED_SUFFIX: &str = ".portwright-new";
const ALL_STAGED: &str = "staged\n";

#[derive(Serialize, Deserialize, schemars::JsonSchema)]
pub(super) struct Entry {
    pub path: PathBuf,
    /// The fingerprint of the bytes that it must still have; `None` if it must not exist.
    pub before: Option<u64>,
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

    pub fn is_unchanged(&self, root: &Path) -> bool {
        match fs::read(root.join(&self.path)) {
            Ok(bytes) => self.before == Some(fingerprint(&bytes)),
            Err(error) => self.before.is_none() && error.kind() == std::io::ErrorKind::NotFound,
        }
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
    pub fn begin(root: &Path, entries: &[&Entry]) -> Result<Self, WriteError> {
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
                journal.end();
                Err(error)
            }
        }
    }

    pub fn mark_staged(&mut self) -> Result<(), WriteError> {
        self.handle.write_all(ALL_STAGED.as_bytes()).map_err(|cause| WriteError::untouched(&self.path, cause))
    }

    pub fn end(self) {
        // A journal that stays behind lists nothing that is staged, and the next run removes it.
        let _ = fs::remove_file(&self.path);
    }
}

pub fn is_interrupted(root: &Path) -> bool {
    root.join(JOURNAL_FILE).symlink_metadata().is_ok()
}

/// Finishes or undoes a write that was interrupted. Gives the files that it finished.
pub fn recover(root: &Path) -> Result<Vec<PathBuf>, WriteError> {
    let path = root.join(JOURNAL_FILE);
    if !is_interrupted(root) {
        return Ok(Vec::new());
    }
    if path.is_symlink() {
        return Err(WriteError::BadJournal(path));
    }
    let mut handle = fs::File::open(&path).map_err(|cause| WriteError::untouched(&path, cause))?;
    if matches!(handle.try_lock(), Err(fs::TryLockError::WouldBlock)) {
        return Err(WriteError::Busy(path));
    }
    let mut text = String::new();
    handle.read_to_string(&mut text).map_err(|cause| WriteError::untouched(&path, cause))?;
    let mut finished = Vec::new();
    // A header without its line end was cut short, before anything was staged.
    if let Some((header, rest)) = text.split_once('\n') {
        let header = serde_json::from_str::<Header<Vec<Entry>>>(header).ok().filter(|header| header.version == 1);
        let entries =
            header.map(|header| header.files).filter(|entries| entries.iter().all(|entry| entry.is_inside(root)));
        for entry in entries.ok_or_else(|| WriteError::BadJournal(path.clone()))? {
            let staged = entry.staged(root);
            let is_file = staged.symlink_metadata().is_ok_and(|metadata| metadata.is_file());
            if is_file && rest == ALL_STAGED && entry.is_unchanged(root) {
                fs::rename(&staged, root.join(&entry.path))
                    .map_err(|cause| WriteError::Interrupted { path: entry.path.clone(), cause })?;
                finished.push(entry.path);
            } else if is_file {
                fs::remove_file(&staged).map_err(|cause| WriteError::untouched(&staged, cause))?;
            }
        }
    }
    Journal { path, handle }.end();
    Ok(finished)
}
