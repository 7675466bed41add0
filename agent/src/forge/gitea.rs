//! Gitea and Forgejo.

use anyhow::Result;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::api::{Forge, Proposal, Pull, marked, read};
use super::github::{CombinedStatus, PullRequest, reviewers};
use crate::http::Client;

const DRAFT: &str = "WIP: ";

pub struct Gitea {
    api: Client,
    repository: String,
}

#[derive(Deserialize)]
struct Label {
    id: u64,
    name: String,
}

impl Gitea {
    pub fn new(api: &str, repository: String, token: &str) -> Self {
        Self { api: Client::new(api, vec![("Authorization".into(), format!("token {token}"))]), repository }
    }

    fn call(&self, method: &str, route: &str, body: Option<&Value>) -> Result<Value> {
        self.api.json(method, &format!("/repos/{}/{route}", self.repository), body)
    }

    /// All pages of a list. `query` ends where another parameter can follow.
    fn list<T: DeserializeOwned>(&self, query: &str) -> Result<Vec<T>> {
        let mut all = Vec::new();
        for page in 1.. {
            let listed: Vec<T> = read(self.api.json("GET", &format!("{query}limit=50&page={page}"), None)?)?;
            if listed.is_empty() {
                break;
            }
            all.extend(listed);
        }
        Ok(all)
    }
}

impl Forge for Gitea {
    fn pulls(&self, branch: &str) -> Result<Vec<Pull>> {
        let mut pulls: Vec<PullRequest> = self.list(&format!("/repos/{}/pulls?state=all&", self.repository))?;
        // The label keeps the branch's name once the branch is deleted.
        pulls.retain(|pull| pull.head.label.as_deref() == Some(branch) && pull.head.repo_id == pull.base.repo_id);
        Ok(pulls.into_iter().map(Pull::from).collect())
    }

    fn open(&self, Proposal { title, body, branch, base, is_draft }: &Proposal) -> Result<Pull> {
        let wanted = json!({ "title": marked(title, DRAFT, *is_draft), "body": body, "head": branch, "base": base });
        read::<PullRequest>(self.call("POST", "pulls", Some(&wanted))?).map(Pull::from)
    }

    fn update(&self, pull: &Pull, Proposal { body, is_draft, .. }: &Proposal) -> Result<()> {
        let wanted = json!({ "title": marked(&pull.title, DRAFT, *is_draft), "body": body });
        self.call("PATCH", &format!("pulls/{}", pull.number), Some(&wanted)).map(drop)
    }

    /// Gitea passes over a name that it does not know, and older versions take only numbers.
    fn add_labels(&self, number: u64, labels: &[String]) -> Result<()> {
        let mut known: Vec<Label> = self.list(&format!("/repos/{}/labels?", self.repository))?;
        if labels.iter().any(|name| known.iter().all(|label| label.name != *name)) {
            // This fails where the owner is a user, or the token may not read the organisation.
            let owner = self.repository.split('/').next().unwrap_or_default();
            known.extend(self.list(&format!("/orgs/{owner}/labels?")).unwrap_or_default());
        }
        let id = |name: &String| match known.iter().find(|label| label.name == *name) {
            Some(label) => Ok(label.id),
            None => {
                Ok(read::<Label>(self.call("POST", "labels", Some(&json!({ "name": name, "color": "#ededed" })))?)?.id)
            }
        };
        let ids = labels.iter().map(id).collect::<Result<Vec<_>>>()?;
        self.call("POST", &format!("issues/{number}/labels"), Some(&json!({ "labels": ids }))).map(drop)
    }

    fn request_reviews(&self, number: u64, users: &[&str], teams: &[&str]) -> Result<()> {
        self.call("POST", &format!("pulls/{number}/requested_reviewers"), Some(&reviewers(users, teams))).map(drop)
    }

    fn is_red(&self, pull: &Pull) -> Result<bool> {
        Ok(read::<CombinedStatus>(self.call("GET", &format!("commits/{}/status", pull.head), None)?)?.is_red())
    }
}
