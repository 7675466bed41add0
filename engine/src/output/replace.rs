//! Puts staged files in place, so that each change is made whole or not at all, and nothing that a person saves is lost.
//!
//! A file and its staged copy swap places. What was displaced can then be checked at leisure, and swapped back. Each
//! file's state is read from the disk, so the same code finishes the work of a run that was killed.

use std::collections::HashMap;
use std::path::Path;
use std::{fs, io};

use rayon::prelude::*;

use super::WriteError;
use super::journal::Entry;
use crate::source::{Unreadable, fingerprint};

pub(super) enum Replaced {
    Done,
    Not(String),
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// The file is as it was read, and its new text is staged.
    Ready,
    /// The file has its new text.
    Swapped,
    /// The same, but what it displaced is not what was read.
    SwappedOverSave,
    /// A person has edited the new text.
    EditedSince,
    /// The file has changed and was not replaced, or nothing is staged.
    Blocked,
}

/// The fingerprint of a regular file.
fn content(path: &Path) -> Option<u64> {
    path.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
    fs::read(path).ok().map(|bytes| fingerprint(&bytes))
}

fn state(root: &Path, entry: &Entry) -> State {
    let (file, staged) = (content(&root.join(&entry.path)), content(&entry.staged(root)));
    // The journal need not state the new text. It is then the staged file's or, if that is gone, the file's own.
    let after = entry.after.or(staged).or(file.filter(|_| file != entry.before));
    match (file, staged) {
        (_, Some(_)) if staged == after && file == entry.before => State::Ready,
        (Some(_), _) if file == after && (staged.is_none() || staged == entry.before) => State::Swapped,
        (Some(_), _) if file == after => State::SwappedOverSave,
        (Some(_), _) if staged == entry.before => State::EditedSince,
        _ => State::Blocked,
    }
}

/// The outcome for each entry. An error means that a change is left half made.
pub(super) fn all(root: &Path, entries: &[Entry]) -> Result<Vec<Replaced>, WriteError> {
    let states = || entries.par_iter().map(|entry| state(root, entry)).collect::<Vec<_>>();
    let conflict = |state: &State| {
        matches!(state, State::Blocked | State::SwappedOverSave).then(|| Unreadable::Changed.to_string())
    };
    let before = states();
    let mut reasons: Vec<_> = before.iter().map(conflict).collect();
    spread(entries, &mut reasons);
    (&mut reasons, entries, before).into_par_iter().for_each(|(reason, entry, state)| {
        if reason.is_none() && state == State::Ready {
            *reason = put_in_place(root, entry).err().map(|cause| format!("cannot be replaced: {cause}"));
        }
    });
    let after = states();
    reasons.iter_mut().zip(&after).for_each(|(reason, state)| *reason = reason.take().or(conflict(state)));
    spread(entries, &mut reasons);
    let settle = |((entry, state), reason): ((&Entry, State), Option<String>)| {
        let Some(reason) = reason else { return Ok(Replaced::Done) };
        if matches!(state, State::Swapped | State::SwappedOverSave) {
            take_back(root, entry).map_err(|cause| WriteError::Interrupted { path: entry.path.clone(), cause })?;
        }
        let rest = if state == State::EditedSince { "; it was edited after the rewrite, and keeps both" } else { "" };
        Ok(Replaced::Not(reason + rest))
    };
    entries.iter().zip(after).zip(reasons).map(settle).collect()
}

/// Gives a reason to each file that shares a change with one that has a reason not to be written.
pub(super) fn spread(entries: &[Entry], reasons: &mut [Option<String>]) {
    let held = entries.iter().zip(&*reasons).rev().filter(|(_, reason)| reason.is_some());
    let causes: HashMap<_, _> = held.filter_map(|(entry, _)| Some((entry.change?, &entry.path))).collect();
    for (entry, reason) in entries.iter().zip(reasons) {
        if let Some(cause) = entry.change.and_then(|change| causes.get(&change)) {
            reason.get_or_insert_with(|| {
                format!("changes only together with {}, which was not written", cause.display())
            });
        }
    }
}

fn put_in_place(root: &Path, entry: &Entry) -> io::Result<()> {
    let (file, staged) = (root.join(&entry.path), entry.staged(root));
    if entry.before.is_some() {
        return swap(&staged, &file);
    }
    // Unlike a rename, a link fails if the name was taken meanwhile. Some file systems have no links.
    match fs::hard_link(&staged, &file) {
        Ok(()) => fs::remove_file(&staged),
        Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => Err(cause),
        Err(_) => fs::rename(&staged, &file),
    }
}

fn take_back(root: &Path, entry: &Entry) -> io::Result<()> {
    let (file, staged) = (root.join(&entry.path), entry.staged(root));
    if entry.before.is_some() { swap(&staged, &file) } else { fs::rename(&file, &staged) }
}

/// `file` exists at every moment.
fn swap(staged: &Path, file: &Path) -> io::Result<()> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        if renameat_with(CWD, staged, CWD, file, RenameFlags::EXCHANGE).is_ok() {
            return Ok(());
        }
    }
    // Where the system cannot exchange two files, a save can still be lost between the first two of these steps.
    let displaced = staged.with_extension("portwright-old");
    let _ = fs::remove_file(&displaced);
    fs::hard_link(file, &displaced).or_else(|_| fs::copy(file, &displaced).map(drop))?;
    fs::rename(staged, file).inspect_err(|_| drop(fs::remove_file(&displaced)))?;
    fs::rename(&displaced, staged)
}
