//! The one way to run git. It is the user's own, so that their credentials work, but its output is the same for everyone.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use crate::host::process;
use crate::secrets::without_url_credentials;

/// The committer of our commits, by which a later run knows them from a person's.
pub const EMAIL: &str = "portwright@localhost";
const NAME: &str = "Portwright";

/// The variables that say how to reach a remote, and where git and the user's settings are. Every other `GIT_*` is
/// dropped: a hook's `GIT_DIR` would aim our commands at the user's checkout, and others change what git prints.
const KEPT_VARIABLES: [&str; 11] = [
    "GIT_ALLOW_PROTOCOL",
    "GIT_ASKPASS",
    "GIT_CONFIG_",
    "GIT_DISCOVERY_ACROSS_FILESYSTEM",
    "GIT_EXEC_PATH",
    "GIT_HTTP_",
    "GIT_LFS_",
    "GIT_PROXY_",
    "GIT_SSH",
    "GIT_SSL_",
    "GIT_TERMINAL_PROMPT",
];

/// Git's defaults for the settings that change what it prints or stores, and none of the user's hooks or monitors.
const PLAIN_SETTINGS: [&str; 24] = [
    "color.ui=never",
    "color.diff=never",
    "color.status=never",
    "commit.cleanup=whitespace",
    "commit.gpgSign=false",
    "core.fsmonitor=false",
    "core.hooksPath=/dev/null",
    "core.quotePath=false",
    "diff.algorithm=myers",
    "diff.context=3",
    "diff.ignoreSubmodules=none",
    "diff.indentHeuristic=true",
    "diff.interHunkContext=0",
    "diff.orderFile=/dev/null",
    "diff.relative=false",
    "diff.renames=false",
    "diff.submodule=short",
    "diff.suppressBlankEmpty=false",
    "i18n.commitEncoding=UTF-8",
    "i18n.logOutputEncoding=UTF-8",
    "log.showSignature=false",
    "status.branch=false",
    "status.showStash=false",
    "submodule.recurse=false",
];

/// What no setting can pin.
const PLAIN_DIFF: [&str; 5] = ["diff", "--no-ext-diff", "--no-textconv", "--src-prefix=a/", "--dst-prefix=b/"];

#[derive(Debug, Clone)]
pub struct Git {
    folder: PathBuf,
    /// Handed over in the environment, where other users cannot read them.
    settings: Vec<(String, String)>,
}

impl Git {
    pub fn at(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), settings: Vec::new() }
    }

    /// For a repository of our own, whose files must have the bytes that were committed.
    pub fn private(folder: &Path) -> Self {
        Self::at(folder)
            .with("core.attributesFile", "/dev/null")
            .with("core.autocrlf", "false")
            .with("core.eol", "lf")
            .with("core.safecrlf", "false")
            .with("gc.auto", "0")
    }

    pub fn with(mut self, key: &str, value: &str) -> Self {
        self.settings.push((key.to_owned(), value.to_owned()));
        self
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn bytes<S: AsRef<OsStr>>(&self, arguments: impl IntoIterator<Item = S>) -> Result<Vec<u8>> {
        let mut command = Command::new("git");
        let arguments: Vec<_> = arguments.into_iter().collect();
        command.args(PLAIN_SETTINGS.iter().flat_map(|setting| ["-c", setting]));
        command.args(&arguments).current_dir(&self.folder).stdin(Stdio::null()).env("LANGUAGE", "en");
        for (name, _) in std::env::vars_os() {
            let text = name.to_string_lossy();
            if text.starts_with("GIT_") && !KEPT_VARIABLES.iter().any(|kept| text.starts_with(kept)) {
                command.env_remove(&name);
            }
        }
        for role in ["AUTHOR", "COMMITTER"] {
            command.env(format!("GIT_{role}_NAME"), NAME).env(format!("GIT_{role}_EMAIL"), EMAIL);
        }
        let first = crate::files::variable("GIT_CONFIG_COUNT").and_then(|count| count.parse().ok()).unwrap_or(0);
        for (index, (key, value)) in (first..).zip(&self.settings) {
            command.env(format!("GIT_CONFIG_KEY_{index}"), key).env(format!("GIT_CONFIG_VALUE_{index}"), value);
        }
        command.env("GIT_CONFIG_COUNT", (first + self.settings.len()).to_string()).env("GIT_OPTIONAL_LOCKS", "0");
        let words = || arguments.iter().map(|word| word.as_ref().to_string_lossy());
        tracing::debug!("git {} in {}", without_url_credentials(&process::shell_line(words())), self.folder.display());
        let output = command.output().context("cannot run git; install it")?;
        process::check_interrupt()?;
        let verb = arguments.first().map(AsRef::as_ref).unwrap_or_default().display();
        let complaint = without_url_credentials(String::from_utf8_lossy(&output.stderr).trim());
        anyhow::ensure!(output.status.success(), "git {verb} failed: {complaint}");
        Ok(output.stdout)
    }

    /// What it prints, without the last line end.
    pub fn run<S: AsRef<OsStr>>(&self, arguments: impl IntoIterator<Item = S>) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.bytes(arguments)?).trim_end_matches('\n').to_owned())
    }

    /// The entries that a command prints with `-z`.
    pub fn entries<S: AsRef<OsStr>>(&self, arguments: impl IntoIterator<Item = S>) -> Result<Vec<String>> {
        Ok(entries(&self.bytes(arguments)?))
    }

    pub fn diff(&self, arguments: &[&str]) -> Result<Vec<u8>> {
        self.bytes(PLAIN_DIFF.iter().chain(arguments).chain(&["--"]))
    }

    /// The entries of a diff with `--name-only` or `--name-status`.
    pub fn diff_entries(&self, arguments: &[&str]) -> Result<Vec<String>> {
        Ok(entries(&self.diff(&[&["-z"], arguments].concat())?))
    }

    /// The file at `path`, given from the folder, as `commit` has it.
    pub fn file_at(&self, commit: &str, path: &str) -> Result<Vec<u8>> {
        self.bytes(["cat-file", "blob", &format!("{commit}:./{path}")])
    }

    /// The same as [`Self::commit_of`], for a name that the user gave.
    pub fn named_commit(&self, name: &str) -> Result<String> {
        self.commit_of(name)
            .with_context(|| format!("`{name}` is not a commit of a git repository at {}", self.folder.display()))
    }

    /// The commit that a name stands for.
    pub fn commit_of(&self, name: &str) -> Option<String> {
        self.run(["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{name}^{{commit}}")]).ok()
    }

    pub fn is_ancestor(&self, commit: &str, of: &str) -> bool {
        self.run(["merge-base", "--is-ancestor", "--end-of-options", commit, of]).is_ok()
    }

    /// Whether all that `tip` adds to `base` was committed by us, `tip` itself included.
    pub fn is_ours(&self, base: &str, tip: &str) -> Result<bool> {
        let added = self.run(["log", "--format=%ce", &format!("{base}..{tip}"), "--"])?;
        Ok(added.lines().all(|email| email == EMAIL) && self.run(["log", "-1", "--format=%ce", tip, "--"])? == EMAIL)
    }
}

fn entries(output: &[u8]) -> Vec<String> {
    String::from_utf8_lossy(output).split_terminator('\0').map(str::to_owned).collect()
}
