//! Writes a rewrite to disk: every file is staged before the first is put in place.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::journal::{Entry, Journal};
use super::replace::{self, Replaced};
use crate::run::{ChangedFile, Rewrite, Skipped};
use crate::source::{Unreadable, fingerprint};

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("cannot write {path}: {cause}; no file was changed")]
    Untouched { path: PathBuf, cause: io::Error },
    #[error("cannot put {path} back as it was: {cause}; the next `rewrite --write` tries again")]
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
    let entry = |(file, change): (&ChangedFile, usize)| Entry {
        path: file.native_path.clone(),
        before: file.bytes_before().as_deref().map(fingerprint),
        after: Some(fingerprint(&file.bytes_after())),
        change: Some(change),
    };
    let entries: Vec<_> = rewrite.files.par_iter().zip(change_numbers(rewrite)).map(entry).collect();
    let refusal = |entry: &Entry| match entry.path.to_str() {
        None => Some("has a name that is not Unicode".to_owned()),
        Some(_) => (!entry.is_inside(&root)).then(|| Unreadable::OutsideLink.to_string()),
    };
    let mut reasons: Vec<_> = entries.par_iter().map(refusal).collect();
    replace::spread(&entries, &mut reasons);
    let (mut withheld, mut files, mut staging) = (BTreeMap::new(), Vec::new(), Vec::new());
    for ((file, entry), reason) in rewrite.files.iter().zip(entries).zip(reasons) {
        match reason {
            Some(reason) => _ = withheld.insert(file.path.clone(), reason),
            None => _ = (files.push(file), staging.push(entry)),
        }
    }

    let mut journal = Journal::begin(&root, &staging)?;
    let stage_one = |(file, entry): (&&ChangedFile, &Entry)| match stage(&root, entry, file) {
        // With nothing staged it cannot be replaced, which holds back its whole change.
        Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied => {
            Ok(Some(format!("cannot be written: {cause}")))
        }
        staged => staged.map(|()| None).map_err(|cause| WriteError::untouched(&entry.path, cause)),
    };
    let staged: Result<Vec<_>, _> = files.par_iter().zip(&staging).map(stage_one).collect();
    let denials = match staged.and_then(|denials| journal.mark_staged().map(|()| denials)) {
        Ok(denials) => denials,
        Err(error) => {
            journal.end(&root, &staging);
            return Err(error);
        }
    };
    for ((file, outcome), denial) in files.iter().zip(journal.settle(&root, &staging)?).zip(denials) {
        // The journal only empties a file that is to go, so a kill at this point leaves an empty file and loses nothing.
        let reason = match outcome {
            Replaced::Not(reason) => Some(denial.unwrap_or(reason)),
            Replaced::Done if file.is_removed => fs::remove_file(root.join(&file.native_path))
                .err()
                .map(|cause| format!("was emptied, and cannot be deleted: {cause}")),
            Replaced::Done => None,
        };
        withheld.extend(reason.map(|reason| (file.path.clone(), reason)));
    }

    rewrite.files.retain(|file| !withheld.contains_key(&file.path));
    rewrite.edits.retain(|edit| !withheld.contains_key(&edit.path));
    rewrite.skipped.extend(withheld.into_iter().map(|(path, reason)| Skipped { path, reason }));
    rewrite.skipped.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(())
}

/// A number for each file, which it shares with those that a change joins it to, directly or through others.
fn change_numbers(rewrite: &Rewrite) -> Vec<usize> {
    fn leader(leaders: &mut [usize], mut file: usize) -> usize {
        while leaders[file] != file {
            leaders[file] = leaders[leaders[file]];
            file = leaders[file];
        }
        file
    }
    let places: HashMap<_, _> = rewrite.files.iter().enumerate().map(|(place, file)| (&file.path, place)).collect();
    let mut leaders: Vec<_> = (0..places.len()).collect();
    for paths in &rewrite.linked {
        let members: Vec<_> = paths.iter().filter_map(|path| places.get(path).copied()).collect();
        for pair in members.windows(2) {
            let joined = leader(&mut leaders, pair[1]);
            leaders[joined] = leader(&mut leaders, pair[0]);
        }
    }
    (0..places.len()).map(|file| leader(&mut leaders, file)).collect()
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
