//! The tools of a model or a coding agent: what they take, and how they read and change a project.
//!
//! Their results are short. A [`Session`](crate::migration::Session) runs them on a migration's clone.

pub(crate) mod edit;
pub(crate) mod read;
pub(crate) mod rule;
pub(crate) mod verdict;

use anyhow::{Context, Result};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::files;
use crate::model::Tool;

/// The bytes that a result may take.
pub(crate) const ROOM: usize = 12_000;

pub fn definitions() -> Vec<Tool> {
    vec![
        Tool::new::<verdict::RunBuild>(
            "run_build",
            "Builds the project on the new runtime, and gives the errors with root causes first.",
        ),
        Tool::new::<verdict::RunTest>(
            "run_test",
            "Runs the tests that `test` names, or else builds, runs all tests and gives the gate's verdict. Without a new edit it answers at once.",
        ),
        Tool::new::<read::ReadFile>(
            "read_file",
            "Shows numbered lines of a file, lists a folder, or searches either with a regular expression.",
        ),
        Tool::new::<edit::EditFile>(
            "edit_file",
            "Replaces exact text in a file, or creates or deletes a file. An edit that does not parse is refused.",
        ),
        Tool::new::<GitDiff>("git_diff", "Shows your edits so far."),
        Tool::new::<read::Jump>("jump", "Gives the code that defines a symbol, as a file uses it."),
        Tool::new::<rule::ApplyRule>(
            "apply_rule",
            "Rewrites the whole project at once, by a pack's rule or by an ast-grep pattern. Without `fix` it lists the matches.",
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct GitDiff {
    /// Only this file or folder.
    #[serde(alias = "path")]
    pub file_path: Option<String>,
    /// Also show what the rules changed.
    #[serde(default)]
    pub with_rules: bool,
}

/// What a model takes a failure for.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Dependency,
    Syntax,
    Test,
    #[serde(alias = "build tool", alias = "build-tool")]
    BuildTool,
    Lint,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dependency => "dependency",
            Self::Syntax => "syntax",
            Self::Test => "test",
            Self::BuildTool => "build tool",
            Self::Lint => "lint",
        }
    }
}

/// A call's arguments. A null stands for one that is left out.
pub(crate) fn arguments<T: DeserializeOwned>(given: &Value) -> Result<T> {
    let mut given = if given.is_null() { json!({}) } else { given.clone() };
    given.as_object_mut().context("the arguments must be a JSON object")?.retain(|_, value| !value.is_null());
    serde_json::from_value(given).context("bad arguments")
}

/// Marks text that comes from the repository. The tag holds the text's hash, so the text cannot close it.
pub(crate) fn as_data(text: &str) -> String {
    let tag = format!("data-{:.8}", files::key(text));
    format!("<{tag}>\n{}\n</{tag}>", text.trim_end())
}
