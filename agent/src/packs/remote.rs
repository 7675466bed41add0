//! Packs from git, written `URL#COMMIT` or `URL#COMMIT:FOLDER`. A commit is fetched once, into the user's cache.

use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::host::Git;

pub fn is_url(name: &str) -> bool {
    name.contains("://") || name.starts_with("git@")
}

fn cache() -> anyhow::Result<PathBuf> {
    let folder = crate::files::own_folder("XDG_CACHE_HOME", ".cache").join("packs");
    std::fs::create_dir_all(&folder)
        .and_then(|()| folder.canonicalize())
        .with_context(|| format!("cannot make {}", folder.display()))
}

/// The checkout, and the pack's folder in it.
pub(super) fn fetch(name: &str) -> anyhow::Result<(PathBuf, PathBuf)> {
    let (url, pin) = name.rsplit_once('#').unwrap_or((name, ""));
    let (commit, folder) = pin.split_once(':').unwrap_or((pin, ""));
    let is_commit = matches!(commit.len(), 40 | 64) && commit.bytes().all(|byte| byte.is_ascii_hexdigit());
    anyhow::ensure!(
        is_commit,
        "a pack from git must be pinned: add # and the full id of a commit, since a branch or a tag can move"
    );
    let cache = cache()?;
    let checkout = cache.join(commit.to_ascii_lowercase());
    if !checkout.is_dir() {
        let staging = tempfile::tempdir_in(&cache)?;
        check_out(staging.path(), url, commit)?;
        // Another run may have been faster, with the same content.
        std::fs::rename(staging.path(), &checkout)
            .or_else(|error| if checkout.is_dir() { Ok(()) } else { Err(error) })?;
    }
    Ok((checkout.clone(), checkout.join(folder)))
}

fn check_out(folder: &Path, url: &str, commit: &str) -> anyhow::Result<()> {
    let git = Git::private(folder).with("core.symlinks", "false");
    let format = if commit.len() == 64 { "--object-format=sha256" } else { "--object-format=sha1" };
    git.run(["init", "--quiet", "--template=", format])?;
    // Not every server gives out a commit by its id.
    git.run(["fetch", "--quiet", "--depth=1", "--end-of-options", url, commit])
        .or_else(|_| git.run(["fetch", "--quiet", "--end-of-options", url, "+refs/*:refs/fetched/*"]))?;
    git.commit_of(commit).with_context(|| format!("the repository has no commit {commit}"))?;
    // A pack is data: it gets no links, and none of the user's filters or hooks runs on it.
    std::fs::create_dir_all(folder.join(".git/info"))?;
    std::fs::write(folder.join(".git/info/attributes"), "* -text -filter -ident\n")?;
    git.run(["checkout", "--quiet", "--detach", commit]).map(drop)
}
