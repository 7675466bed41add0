//! Writes a rewrite to disk: every file is staged before the first is renamed into place.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::journal::{Entry, Journal};
use crate::run::{ChangedFile, Rewrite, Skipped};
use crate::source::{Unreadable, fingerprint};

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("cannot write {path}: {cause}; no file was changed")]
    Untouched { path: PathBuf, cause: io::Error },
    #[error("cannot replace {path}: {cause}; the next `rewrite --write` finishes the remaining files")]
    Interrupted { path: PathBuf, cause: io::Error },
    #[error("another run is writing this project, as {0} shows; no file was changed")]
    Busy(PathBuf),
    #[error("{0} is not a journal that this version wrote; remove it to go on")]
    BadJournal(PathBuf),
}

impl WriteError {
    pub(super) fn untouched(path: &Path, cause: io::Error) -> Self {
        Self::Untouched { path: path.to_owned(), cause }
    }
}

/// Writes the changed files. One that changed on disk meanwhile, or that cannot be replaced, is left alone with every
/// file that shares a change with it: they move from `rewrite.files` to `rewrite.skipped`, and their edits are dropped.
pub fn write(rewrite: &mut Rewrite) -> Result<(), WriteError> {
    if rewrite.files.is_empty() {
        return Ok(());
    }
    let root = rewrite.project.root().to_owned();
    let entry = |file: &ChangedFile| Entry {
        path: file.native_path.clone(),
        before: file.bytes_before().as_deref().map(fingerprint),
    };
    let entries: Vec<_> = rewrite.files.par_iter().map(entry).collect();
    let mut withheld = BTreeMap::new();
    let withhold = |withheld: &mut BTreeMap<_, _>, index: usize, reason: String| {
        withheld.entry(rewrite.files[index].path.clone()).or_insert(reason);
    };
    for (index, entry) in entries.iter().enumerate() {
        if entry.path.to_str().is_none() {
            withhold(&mut withheld, index, "has a name that is not Unicode".to_owned());
        } else if !entry.is_inside(&root) {
            withhold(&mut withheld, index, Unreadable::OutsideLink.to_string());
        }
    }
    let staging: Vec<_> =
        (0..entries.len()).filter(|&index| !withheld.contains_key(&rewrite.files[index].path)).collect();
    let mut journal = Journal::begin(&root, &staging.iter().map(|&index| &entries[index]).collect::<Vec<_>>())?;
    let discard = |index: usize| drop(fs::remove_file(entries[index].staged(&root)));

    let staged: Vec<_> =
        staging.par_iter().map(|&index| stage(&root, &entries[index], &rewrite.files[index])).collect();
    let mut outcome = Ok(());
    for (&index, result) in staging.iter().zip(staged) {
        match result {
            Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied => {
                withhold(&mut withheld, index, format!("cannot be written: {cause}"))
            }
            Err(cause) => outcome = outcome.and(Err(WriteError::untouched(&entries[index].path, cause))),
            Ok(()) => {}
        }
    }
    let changed: Vec<_> = staging.par_iter().copied().filter(|&index| !entries[index].is_unchanged(&root)).collect();
    changed.into_iter().for_each(|index| withhold(&mut withheld, index, Unreadable::Changed.to_string()));
    withhold_linked(rewrite, &mut withheld);
    let (held, ready): (Vec<_>, Vec<_>) =
        staging.into_iter().partition(|&index| withheld.contains_key(&rewrite.files[index].path));
    held.into_iter().for_each(discard);
    if let Err(error) = outcome.and_then(|()| journal.mark_staged()) {
        ready.into_iter().for_each(discard);
        journal.end();
        return Err(error);
    }
    ready.par_iter().map(|&index| &entries[index]).try_for_each(|entry| {
        fs::rename(entry.staged(&root), root.join(&entry.path))
            .map_err(|cause| WriteError::Interrupted { path: entry.path.clone(), cause })
    })?;
    journal.end();

    rewrite.files.retain(|file| !withheld.contains_key(&file.path));
    rewrite.edits.retain(|edit| !withheld.contains_key(&edit.path));
    rewrite.skipped.extend(withheld.into_iter().map(|(path, reason)| Skipped { path, reason }));
    rewrite.skipped.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(())
}

fn withhold_linked(rewrite: &Rewrite, withheld: &mut BTreeMap<String, String>) {
    let mut pending: Vec<_> = withheld.keys().cloned().collect();
    let mut linked: Vec<_> = rewrite.linked.iter().collect();
    while let Some(cause) = pending.pop() {
        for path in linked.extract_if(.., |paths| paths.contains(&cause)).flatten() {
            withheld.entry(path.clone()).or_insert_with(|| {
                pending.push(path.clone());
                format!("changes only together with {cause}, which was not written")
            });
        }
    }
}

fn stage(root: &Path, entry: &Entry, file: &ChangedFile) -> io::Result<()> {
    let (target, staged) = (root.join(&entry.path), entry.staged(root));
    let original = fs::metadata(&target).ok();
    if let (None, Some(folder)) = (&original, target.parent()) {
        fs::create_dir_all(folder)?;
    }
    // Creating it anew never follows a link that was put in its place.
    let mut handle = fs::File::create_new(&staged).or_else(|_| {
        let _ = fs::remove_file(&staged);
        fs::File::create_new(&staged)
    })?;
    if let Some(original) = original {
        #[cfg(unix)]
        {
            use std::os::unix::fs::MetadataExt;
            // Only root may give a file away, and only root needs to.
            let _ = std::os::unix::fs::fchown(&handle, Some(original.uid()), Some(original.gid()));
        }
        handle.set_permissions(original.permissions())?;
    }
    handle.write_all(&file.bytes_after())
}
