//! `scan --since`: reads the files as a git revision has them.

use std::collections::{HashMap, HashSet};

use anyhow::Context;
use portwright_agent::host::Git;
use portwright_engine::run::Scan;
use portwright_engine::{FileId, Project};
use rayon::prelude::*;

pub struct Earlier {
    /// The paths whose content is the same as then.
    unchanged: HashSet<String>,
    /// What the other files held, if they existed under any name.
    contents: Vec<(FileId, Vec<u8>)>,
}

impl Earlier {
    pub fn read(project: &Project, revision: &str) -> anyhow::Result<Self> {
        let git = Git::at(project.root());
        let commit = git.named_commit(revision).context("--since")?;
        let mut unchanged = HashSet::from_iter(git.entries(["ls-tree", "-r", "-z", "--name-only", &commit])?);
        let mut differences =
            git.diff_entries(&["--name-status", "--find-renames", "--relative", &commit])?.into_iter();
        let mut earlier_names = HashMap::new();
        while let (Some(status), Some(old)) = (differences.next(), differences.next()) {
            let new = if status.starts_with(['R', 'C']) { differences.next() } else { Some(old.clone()) };
            if let Some(file) = new.and_then(|new| project.find(&new)).filter(|_| unchanged.remove(&old)) {
                earlier_names.insert(file.id(), old);
            }
        }
        let content = |(id, path): (FileId, String)| Some((id, git.file_at(&commit, &path).ok()?));
        Ok(Self { unchanged, contents: earlier_names.into_par_iter().filter_map(content).collect() })
    }

    pub fn keep_new(self, scan: &mut Scan, project: &Project, run: impl FnOnce(&Project) -> Scan) {
        scan.matches.retain(|found| !self.unchanged.contains(&found.path));
        scan.skipped.retain(|skipped| !self.unchanged.contains(&skipped.path));
        scan.remove_known(&run(&project.as_before(self.contents)));
    }
}
