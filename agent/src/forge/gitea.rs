//! Gitea and Forgejo.

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::{Forge, Proposal};
use crate::http::Client;

/// A title that starts so makes a draft.
const DRAFT: &str = "WIP: ";

pub struct Gitea {
    api: Client,
    route: String,
}

impl Gitea {
    pub fn new(site: &str, api: Option<&str>, repository: String, token: &str) -> Self {
        let api = Client::new(
            api.unwrap_or(&format!("{site}/api/v1")),
            vec![("Authorization".into(), format!("token {token}"))],
        );
        Self { api, route: format!("/repos/{repository}/pulls") }
    }
}

fn marked(title: &str, is_draft: bool) -> String {
    format!("{}{}", if is_draft { DRAFT } else { "" }, title.trim_start_matches(DRAFT))
}

impl Forge for Gitea {
    fn pulls(&self, branch: &str) -> Result<Vec<Value>> {
        let mut pulls = Vec::new();
        for page in 1.. {
            let listed = self.api.json("GET", &format!("{}?state=all&limit=50&page={page}", self.route), None)?;
            let listed: Vec<Value> = serde_json::from_value(listed).context("Gitea gave no list of pull requests")?;
            if listed.is_empty() {
                break;
            }
            // The label keeps the branch's name once the branch is deleted.
            pulls.extend(
                listed.into_iter().filter(|pull| {
                    pull["head"]["label"] == branch && pull["head"]["repo_id"] == pull["base"]["repo_id"]
                }),
            );
        }
        Ok(pulls)
    }

    fn open(&self, Proposal { title, body, branch, base, is_draft }: &Proposal) -> Result<Value> {
        self.api.json(
            "POST",
            &self.route,
            Some(&json!({ "title": marked(title, *is_draft), "body": body, "head": branch, "base": base })),
        )
    }

    fn update(&self, pull: &Value, Proposal { title, body, is_draft, .. }: &Proposal) -> Result<()> {
        let wanted = json!({ "title": marked(pull["title"].as_str().unwrap_or(title), *is_draft), "body": body });
        self.api.json("PATCH", &format!("{}/{}", self.route, pull["number"]), Some(&wanted)).map(drop)
    }
}
