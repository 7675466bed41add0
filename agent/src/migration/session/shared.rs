//! The folder in which the runs of a batch leave each other the rules that a model wrote. It is also a pack.

use std::collections::BTreeSet;
use std::fs::{File, TryLockError};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::files;
use crate::host::process;
use crate::leftovers::LibraryChange;

const POLL: Duration = Duration::from_millis(200);

pub(super) struct SharedRules(pub PathBuf);

impl SharedRules {
    fn file(&self, id: &str) -> PathBuf {
        self.0.join(format!("{id}.yml"))
    }

    pub fn read(&self, change: &LibraryChange) -> Option<String> {
        std::fs::read_to_string(self.file(&change.rule_id())).ok()
    }

    /// Whether it was added. The first rule for a change stays, since others may have passed with it.
    pub fn add(&self, change: &LibraryChange, text: &str) -> Result<bool> {
        let file = self.file(&change.rule_id());
        if file.exists() { Ok(false) } else { files::write(&file, text).map(|()| true) }
    }

    /// Waits for the runs that are asking a model about these changes, for `patience` at most.
    /// Gives a lock for each change that still has no rule, so that others wait for this run's.
    pub fn claim_unwritten(&self, changes: &[LibraryChange], patience: Duration) -> Result<Vec<File>> {
        files::create_folder(&self.0)?;
        let (started, mut locks) = (Instant::now(), Vec::new());
        // All runs take them in one order, so that no two wait for each other.
        for id in changes.iter().map(LibraryChange::rule_id).collect::<BTreeSet<_>>() {
            let path = self.0.join(format!(".{id}.lock"));
            let lock = File::create(&path).with_context(|| format!("cannot write {}", path.display()))?;
            while matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) && started.elapsed() < patience {
                process::check_interrupt()?;
                std::thread::sleep(POLL);
            }
            locks.extend((!self.file(&id).exists()).then_some(lock));
        }
        Ok(locks)
    }
}
