//! The user's own `git`, so that their credentials and settings work.

use std::path::Path;
use std::process::Command;

use anyhow::Context;

pub fn run(folder: &Path, arguments: &[&str]) -> anyhow::Result<Vec<u8>> {
    let output = Command::new("git").arg("-C").arg(folder).args(arguments).output().context("cannot run git")?;
    anyhow::ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(output.stdout)
}

/// The entries of output that `-z` has separated.
pub fn fields(output: &[u8]) -> impl Iterator<Item = String> {
    output
        .split(|&byte| byte == 0)
        .filter(|field| !field.is_empty())
        .map(|field| String::from_utf8_lossy(field).into_owned())
}

/// The id of the commit that `revision` names.
pub fn commit(folder: &Path, revision: &str) -> anyhow::Result<String> {
    let id = run(folder, &["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")])
        .with_context(|| format!("`{revision}` is not a commit of a git repository at {}", folder.display()))?;
    Ok(String::from_utf8_lossy(&id).trim().to_owned())
}

/// The file at `path`, given from `folder`, as `commit` has it.
pub fn file(folder: &Path, commit: &str, path: &str) -> anyhow::Result<Vec<u8>> {
    run(folder, &["cat-file", "blob", &format!("{commit}:./{path}")])
}
