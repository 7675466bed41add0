//! The results folder. A run writes beside the earlier results, and replaces them only when it has its own.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files;
use crate::text::regex;

pub(super) const RESULT: &str = "result.json";
pub(super) const TRACE: &str = "trace.json";
pub(super) const PATCH: &str = "diff.patch";
pub(super) const BUNDLE: &str = "branch.bundle";
pub(super) const DESCRIPTION: &str = "pull-request.md";
/// The agent's edits that are not on the branch.
pub(super) const DROPPED: &str = "dropped.patch";
/// It is written in place, since it must outlast a run that is killed.
pub(super) const SPENT: &str = "spent.json";
const UNFINISHED: &str = "portwright-unfinished";
const EARLIER: &str = "earlier";
/// `RESULT` is the first to go and the last to come, so it never stands beside the files of another run.
const FILES: [&str; 8] = [RESULT, TRACE, PATCH, BUNDLE, DESCRIPTION, DROPPED, "parity.json", "learned.json"];

pub(super) struct Results {
    pub folder: PathBuf,
    /// Keeps other runs out.
    _lock: File,
}

impl Results {
    pub fn claim(folder: &Path) -> Result<Self> {
        Ok(Self { _lock: files::claim(folder, ".portwright-lock")?, folder: folder.canonicalize()? })
    }

    /// Gives the folder in which the run writes until it has a result, cleared of a run that never got one.
    pub fn begin(&self) -> Result<PathBuf> {
        let own = if self.folder.join(RESULT).exists() { self.folder.join(UNFINISHED) } else { self.folder.clone() };
        written_in(&own).into_iter().try_for_each(|path| fs::remove_file(own.join(path)))?;
        Ok(own)
    }

    /// `own` is what [`Self::begin`] gave.
    pub fn replace_earlier(&self, own: &Path, has_spent: bool) -> Result<()> {
        if !has_spent {
            let _ = fs::remove_file(self.folder.join(SPENT));
        }
        if own == self.folder {
            return Ok(());
        }
        // The bundle may be the only copy of a branch, which an outage must not cost.
        let loses_branch = self.folder.join(BUNDLE).exists() && !own.join(BUNDLE).exists();
        let aside = if loses_branch { self.folder.join(EARLIER) } else { own.join(EARLIER) };
        let replace = || {
            move_all(&self.folder, &aside, written_in(&self.folder))?;
            move_all(own, &self.folder, written_in(own).into_iter().rev())?;
            files::remove_folder(own)
        };
        replace().with_context(|| format!("cannot replace the results in {}", self.folder.display()))
    }
}

/// The results folder of a run that writes in `own`.
pub(super) fn folder_of(own: &Path) -> &Path {
    own.parent().filter(|_| own.ends_with(UNFINISHED)).unwrap_or(own)
}

/// The files of a run. The folder may hold others, which are the user's.
fn written_in(folder: &Path) -> Vec<String> {
    let is_log = regex(r"^\d{2,}-[a-z]+\.log$");
    let logs = files::list(&folder.join("logs")).into_iter().filter(|name| is_log.is_match(name));
    let own = FILES.into_iter().filter(|name| folder.join(name).exists()).map(str::to_owned);
    own.chain(logs.map(|name| format!("logs/{name}"))).collect()
}

fn move_all(from: &Path, to: &Path, paths: impl IntoIterator<Item = String>) -> Result<()> {
    files::create_folder(&to.join("logs"))?;
    Ok(paths.into_iter().try_for_each(|path| fs::rename(from.join(&path), to.join(&path)))?)
}
