//! Paths as the user would type them.

use std::path::{Path, PathBuf};

use anyhow::Context;

pub struct Paths {
    root: PathBuf,
    working: PathBuf,
    /// Whether the user names files outside the working folder by absolute paths.
    prefers_absolute: bool,
}

impl Paths {
    pub fn new(root: &Path, given: &[PathBuf]) -> anyhow::Result<Self> {
        let working = Path::new(".").canonicalize().context("cannot read the working folder")?;
        Ok(Self { root: root.to_owned(), working, prefers_absolute: given.iter().any(|path| path.is_absolute()) })
    }

    /// `path` is given from the project's root.
    pub fn shown(&self, path: &str) -> String {
        let absolute = self.root.join(path);
        let shared = self
            .working
            .ancestors()
            .enumerate()
            .find_map(|(ups, folder)| Some((ups, absolute.strip_prefix(folder).ok()?)));
        let shown = match shared {
            Some((ups, rest)) if ups == 0 || !self.prefers_absolute => "../".repeat(ups) + &rest.to_string_lossy(),
            _ => absolute.to_string_lossy().into_owned(),
        };
        if shown.is_empty() { ".".to_owned() } else { shown }
    }

    pub fn is_below_working_folder(&self, path: &str) -> bool {
        self.root.join(path).starts_with(&self.working)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }
}
