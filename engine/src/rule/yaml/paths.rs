//! The files that a rule applies to.

use std::path::PathBuf;

use globset::{GlobBuilder, GlobSet};
use serde_json::Value as Json;

use super::document::{Document, LoadError};
use super::load::Shared;
use crate::project::File;

/// A rule's `files` and `ignores`.
pub(super) struct Paths {
    files: Option<GlobSet>,
    ignores: Option<GlobSet>,
    base: Option<PathBuf>,
}

fn glob_set(document: &Document, key: &str) -> Result<Option<GlobSet>, LoadError> {
    let build = |entry: &Json| {
        let glob = entry.get("glob").unwrap_or(entry).as_str().unwrap_or("");
        GlobBuilder::new(glob.strip_prefix("./").unwrap_or(glob))
            .case_insensitive(entry["caseInsensitive"] == true)
            .build()
    };
    let entries = document.fields.get(key).and_then(Json::as_array);
    let set = entries.map(|entries| entries.iter().map(build).collect::<Result<Vec<_>, _>>().and_then(GlobSet::new));
    set.transpose().map_err(|error| document.error(key, error.to_string()))
}

impl Paths {
    pub fn new(document: &Document, shared: &Shared) -> Result<Self, LoadError> {
        Ok(Self {
            files: glob_set(document, "files")?,
            ignores: glob_set(document, "ignores")?,
            base: shared.base.clone(),
        })
    }

    pub fn admit(&self, file: &File) -> bool {
        let Paths { files, ignores, base } = self;
        let matches = |globs: &GlobSet| {
            let from_base = |base| file.absolute_path().strip_prefix(base).is_ok_and(|path| globs.is_match(path));
            globs.is_match(file.path()) || base.as_ref().is_some_and(from_base)
        };
        files.as_ref().is_none_or(matches) && !ignores.as_ref().is_some_and(matches)
    }
}
