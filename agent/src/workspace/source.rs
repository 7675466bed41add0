//! The repository that the user named, which we read and to which we add one branch.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files::text_of;
use crate::host::Git;
use crate::secrets::without_url_credentials;

#[derive(Debug, Clone)]
pub enum Source {
    Folder {
        top: PathBuf,
        /// The folder that was named, from the top.
        inner: String,
    },
    Url(String),
}

impl Source {
    pub fn named(name: &str) -> Result<Self> {
        let path = Path::new(name);
        if !path.exists() {
            let is_url = !name.starts_with('-') && name.split_once(':').is_some_and(|(start, _)| !start.contains('/'));
            anyhow::ensure!(is_url, "{name} is neither a folder nor a git URL");
            return Ok(Self::Url(name.to_owned()));
        }
        anyhow::ensure!(path.is_dir(), "{name} is a file; name the repository's folder");
        let git = Git::at(path);
        let is_bare = git.run(["rev-parse", "--is-bare-repository"]).with_context(|| {
            format!("{name} is not a git repository; run `git init` there and commit, or use `portwright rewrite`")
        })?;
        if is_bare == "true" {
            return Ok(Self::Folder { top: path.canonicalize()?, inner: String::new() });
        }
        let inner = git.run(["rev-parse", "--show-prefix"])?.trim_end_matches('/').to_owned();
        Ok(Self::Folder { top: git.run(["rev-parse", "--show-toplevel"])?.into(), inner })
    }

    /// What `git clone` takes.
    pub fn address(&self) -> String {
        match self {
            Self::Folder { top, .. } => text_of(top),
            Self::Url(url) => url.clone(),
        }
    }

    /// How the user can name it again.
    pub fn shown(&self) -> String {
        match self {
            Self::Folder { top, inner } if !inner.is_empty() => text_of(&top.join(inner)),
            _ => without_url_credentials(&self.address()),
        }
    }

    pub fn short_name(&self) -> String {
        let shown = self.shown();
        let last = shown.trim_end_matches('/').rsplit(['/', ':']).next().unwrap_or_default();
        last.trim_end_matches(".git").replace(|character: char| !character.is_alphanumeric(), "-")
    }

    pub(super) fn git(&self) -> Option<Git> {
        match self {
            Self::Folder { top, .. } => Some(Git::at(top)),
            Self::Url(_) => None,
        }
    }

    /// Where its pull requests go.
    pub fn remote(&self) -> Option<String> {
        self.git().map_or(Some(self.address()), |git| git.run(["config", "--get", "remote.origin.url"]).ok())
    }

    /// Work that is not committed would be missing from the clone, unnoticed.
    pub fn check_clean(&self) -> Result<()> {
        let Self::Folder { top, inner } = self else { return Ok(()) };
        // A bare repository has no status.
        let status = Git::at(&top.join(inner)).run(["status", "--short", "--untracked-files=no", "--", "."]);
        match status.unwrap_or_default().lines().next() {
            Some(first) => anyhow::bail!(
                "{} has changes that are not committed ({}); commit or stash them, or name a commit with --base",
                self.shown(),
                first.trim()
            ),
            None => Ok(()),
        }
    }

    /// A branch of this name may be replaced only if an earlier run made it, and nobody has worked on it.
    pub fn check_branch_is_free(&self, branch: &str, base: &str) -> Result<()> {
        let Some(git) = self.git() else { return Ok(()) };
        let reference = format!("refs/heads/{branch}");
        let Some(tip) = git.commit_of(&reference) else {
            let parents = branch.match_indices('/').map(|(at, _)| &branch[..at]);
            let mut obstacles = parents.filter(|parent| git.commit_of(&format!("refs/heads/{parent}")).is_some());
            return obstacles.next().map_or(Ok(()), |parent| {
                anyhow::bail!("git cannot have {branch} beside the branch {parent}; name another with --branch")
            });
        };
        let is_checked_out =
            git.run(["worktree", "list", "--porcelain"])?.lines().any(|line| line == format!("branch {reference}"));
        anyhow::ensure!(
            !is_checked_out,
            "the branch {branch} exists and is checked out; switch to the branch to migrate, or name another with --branch"
        );
        anyhow::ensure!(
            git.is_ours(base, &tip)?,
            "the branch {branch} exists and holds work that is not Portwright's; judge it with `portwright gate`, \
             delete it, or name another with --branch"
        );
        Ok(())
    }
}
