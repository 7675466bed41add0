//! The right answer to a row, from its patch.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use portwright_engine::navigation::{self, ItemKind};
use portwright_engine::{File, Project};
use schemars::JsonSchema;
use serde::Serialize;

use super::patch;

/// What the patch changes of that which exists at the base commit, since nothing else can be named.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct Truth {
    pub files: BTreeSet<String>,
    /// As `path::Class.method`. A function inside a function counts as the outer one.
    pub functions: BTreeSet<String>,
}

impl Truth {
    pub fn of(project: &Project, patch: &str) -> Result<Self> {
        let mut truth = Self::default();
        for change in patch::parse(patch)? {
            let path = change.path.as_str();
            let file =
                project.find(path).with_context(|| format!("the patch changes {path}, which the commit lacks"))?;
            truth.files.insert(path.to_owned());
            let (true, Ok(text)) = (navigation::is_navigable(file), file.text()) else { continue };
            let patched = patch::apply(&change, text)?;
            let after = Project::in_memory([(path, patched.text.as_str())]);
            let grown = after.files().flat_map(|file| functions_at(file, &patched.added));
            let existed = |name: &&str| navigation::outline(file).iter().any(|item| item.name == *name);
            let names = functions_at(file, &patched.removed).chain(grown.filter(existed));
            truth.functions.extend(names.map(|name| format!("{path}::{name}")));
        }
        anyhow::ensure!(!truth.files.is_empty(), "the patch changes no file that exists");
        Ok(truth)
    }
}

fn functions_at<'a>(file: &'a File, offsets: &'a [usize]) -> impl Iterator<Item = &'a str> {
    let items = offsets.iter().filter_map(|&offset| navigation::item_at(file, offset));
    items.filter(|item| item.kind == ItemKind::Function).map(|item| item.name.as_str())
}
