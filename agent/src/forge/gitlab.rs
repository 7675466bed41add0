//! GitLab, which calls a pull request a merge request.

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::api::{Forge, Proposal, Pull, PullState, marked, read};
use crate::http::{Client, escaped};

pub const SITE: &str = "https://gitlab.com";
const DRAFT: &str = "Draft: ";

pub struct Gitlab {
    api: Client,
    route: String,
}

#[derive(Deserialize)]
struct MergeRequest {
    iid: u64,
    web_url: String,
    title: String,
    state: String,
    target_branch: String,
    /// `None` until GitLab has read the branch.
    sha: Option<String>,
    /// `None` if it is from a fork that has been deleted.
    source_project_id: Option<u64>,
    target_project_id: u64,
    /// A list does not give it.
    head_pipeline: Option<Pipeline>,
    reviewers: Option<Vec<User>>,
}

#[derive(Deserialize)]
struct Pipeline {
    status: String,
}

#[derive(Deserialize)]
struct User {
    id: u64,
}

impl From<MergeRequest> for Pull {
    fn from(MergeRequest { iid, web_url, title, state, target_branch, sha, .. }: MergeRequest) -> Self {
        let state = match &*state {
            "merged" => PullState::Merged,
            "closed" => PullState::Closed,
            // One is `locked` while it is being merged.
            _ => PullState::Open,
        };
        Self { number: iid, url: web_url, title, state, base: target_branch, head: sha.unwrap_or_default() }
    }
}

impl Gitlab {
    /// `repository` is the whole path, with any subgroups.
    pub fn new(api: &str, repository: &str, token: &str) -> Self {
        let api = Client::new(api, vec![("Authorization".into(), format!("Bearer {token}"))]);
        Self { api, route: format!("/projects/{}/merge_requests", escaped(repository)) }
    }

    fn get(&self, number: u64) -> Result<MergeRequest> {
        read(self.api.json("GET", &format!("{}/{number}", self.route), None)?)
    }

    fn put(&self, number: u64, changes: Value) -> Result<()> {
        self.api.json("PUT", &format!("{}/{number}", self.route), Some(&changes)).map(drop)
    }
}

impl Forge for Gitlab {
    fn pulls(&self, branch: &str) -> Result<Vec<Pull>> {
        let route = format!("{}?state=all&per_page=100&source_branch={}", self.route, escaped(branch));
        let listed: Vec<MergeRequest> = read(self.api.json("GET", &route, None)?)?;
        Ok(listed.into_iter().filter(|it| it.source_project_id == Some(it.target_project_id)).map(Pull::from).collect())
    }

    fn open(&self, Proposal { title, body, branch, base, is_draft }: &Proposal) -> Result<Pull> {
        let title = marked(title, DRAFT, *is_draft);
        let wanted = json!({ "title": title, "description": body, "source_branch": branch, "target_branch": base });
        read::<MergeRequest>(self.api.json("POST", &self.route, Some(&wanted))?).map(Pull::from)
    }

    fn update(&self, pull: &Pull, Proposal { body, is_draft, .. }: &Proposal) -> Result<()> {
        self.put(pull.number, json!({ "title": marked(&pull.title, DRAFT, *is_draft), "description": body }))
    }

    fn add_labels(&self, number: u64, labels: &[String]) -> Result<()> {
        self.put(number, json!({ "add_labels": labels }))
    }

    /// The new list replaces the old, so those who were asked already are named again.
    fn request_reviews(&self, number: u64, users: &[&str], teams: &[&str]) -> Result<()> {
        anyhow::ensure!(teams.is_empty(), "on GitLab only users can review, and not {}", teams.join(" or "));
        let mut ids: Vec<_> = self.get(number)?.reviewers.into_iter().flatten().map(|user| user.id).collect();
        for name in users {
            let found: Vec<User> = read(self.api.json("GET", &format!("/users?username={}", escaped(name)), None)?)?;
            let id = found.first().with_context(|| format!("GitLab has no user {name}"))?.id;
            ids.extend((!ids.contains(&id)).then_some(id));
        }
        self.put(number, json!({ "reviewer_ids": ids }))
    }

    fn is_red(&self, pull: &Pull) -> Result<bool> {
        Ok(self.get(pull.number)?.head_pipeline.is_some_and(|pipeline| pipeline.status == "failed"))
    }
}
