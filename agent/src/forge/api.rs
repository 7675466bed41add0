//! What we need of a forge, in terms that are the same for all of them.

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub struct Proposal<'a> {
    pub title: String,
    pub body: String,
    pub branch: &'a str,
    pub base: &'a str,
    pub is_draft: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum PullState {
    Open,
    Merged,
    /// Without a merge.
    Closed,
}

/// A pull request, or GitLab's merge request.
pub struct Pull {
    pub number: u64,
    pub url: String,
    pub title: String,
    pub state: PullState,
    /// The branch that it is for.
    pub base: String,
    /// Its last commit.
    pub head: String,
}

pub trait Forge {
    /// Those from `branch` of the repository itself, in any state.
    fn pulls(&self, branch: &str) -> Result<Vec<Pull>>;

    fn open(&self, proposal: &Proposal) -> Result<Pull>;

    /// Keeps the title, which a person may have changed.
    fn update(&self, pull: &Pull, proposal: &Proposal) -> Result<()>;

    fn add_labels(&self, number: u64, labels: &[String]) -> Result<()>;

    /// A team is `organisation/team`.
    fn request_reviews(&self, number: u64, users: &[&str], teams: &[&str]) -> Result<()>;

    /// Whether a check of its last commit has failed.
    fn is_red(&self, pull: &Pull) -> Result<bool>;

    /// Why the token cannot push edits of CI's workflows, if that can be known beforehand.
    fn workflow_limit(&self) -> Result<Option<&'static str>> {
        Ok(None)
    }
}

pub fn read<T: DeserializeOwned>(answer: Value) -> Result<T> {
    serde_json::from_value(answer).context("the forge's answer is not what its API describes; check --forge")
}

/// GitLab and Gitea know a draft by the start of its title.
pub fn marked(title: &str, mark: &str, is_draft: bool) -> String {
    format!("{}{}", if is_draft { mark } else { "" }, title.trim_start_matches(mark))
}
