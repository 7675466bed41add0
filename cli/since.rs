//! `scan --since`: reads the files as a git revision has them.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::process::Command;

use anyhow::Context;
use portwright_engine::run::Scan;
use portwright_engine::{FileId, Project};
use rayon::prelude::*;

pub struct Earlier {
    /// The paths whose content is the same as then.
    unchanged: HashSet<String>,
    /// What the other files held, if they existed under any name.
    contents: Vec<(FileId, Vec<u8>)>,
}

fn git(folder: &Path, arguments: &[&str]) -> anyhow::Result<Vec<u8>> {
    let output = Command::new("git").arg("-C").arg(folder).args(arguments).output().context("--since needs git")?;
    anyhow::ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(output.stdout)
}

fn fields(output: &[u8]) -> impl Iterator<Item = String> {
    output
        .split(|&byte| byte == 0)
        .filter(|field| !field.is_empty())
        .map(|field| String::from_utf8_lossy(field).into_owned())
}

impl Earlier {
    pub fn read(project: &Project, revision: &str) -> anyhow::Result<Self> {
        let root = project.root();
        let commit = git(root, &["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")])
            .with_context(|| {
                format!("--since: `{revision}` is not a commit of a git repository at {}", root.display())
            })?;
        let commit = String::from_utf8_lossy(&commit).trim().to_owned();
        let mut unchanged: HashSet<_> = fields(&git(root, &["ls-tree", "-r", "-z", "--name-only", &commit])?).collect();
        let differences = git(root, &["diff", "--name-status", "-z", "--find-renames", "--relative", &commit, "--"])?;
        let mut differences = fields(&differences);
        let mut earlier_names = HashMap::new();
        while let (Some(status), Some(old)) = (differences.next(), differences.next()) {
            let new = if status.starts_with(['R', 'C']) { differences.next() } else { Some(old.clone()) };
            if let Some(file) = new.and_then(|new| project.find(&new)).filter(|_| unchanged.remove(&old)) {
                earlier_names.insert(file.id(), old);
            }
        }
        let content = |(id, path)| Some((id, git(root, &["cat-file", "blob", &format!("{commit}:./{path}")]).ok()?));
        Ok(Self { unchanged, contents: earlier_names.into_par_iter().filter_map(content).collect() })
    }

    pub fn keep_new(self, scan: &mut Scan, project: &Project, run: impl FnOnce(&Project) -> Scan) {
        scan.matches.retain(|found| !self.unchanged.contains(&found.path));
        scan.skipped.retain(|skipped| !self.unchanged.contains(&skipped.path));
        scan.remove_known(&run(&project.as_before(self.contents)));
    }
}
