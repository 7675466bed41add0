//! GitHub, GitHub Enterprise Cloud and GitHub Enterprise Server.

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};

use super::api::{Forge, Proposal, Pull, PullState, read};
use crate::files;
use crate::http::{Client, escaped};

pub struct Github {
    rest: Client,
    graphql: Client,
    repository: String,
    /// Whether the token is that of an app's installation, as Actions' own is.
    is_app: bool,
}

/// A pull request as GitHub gives it. Gitea does the same.
#[derive(Deserialize)]
pub struct PullRequest {
    number: u64,
    html_url: String,
    title: String,
    state: String,
    merged_at: Option<String>,
    pub head: Branch,
    pub base: Branch,
}

#[derive(Deserialize)]
pub struct Branch {
    #[serde(rename = "ref")]
    name: String,
    sha: String,
    pub label: Option<String>,
    pub repo_id: Option<i64>,
}

/// The statuses of a commit, summed up.
#[derive(Deserialize)]
pub struct CombinedStatus {
    state: String,
}

impl CombinedStatus {
    pub fn is_red(&self) -> bool {
        ["failure", "error"].contains(&&*self.state)
    }
}

impl From<PullRequest> for Pull {
    fn from(PullRequest { number, html_url, title, state, merged_at, head, base }: PullRequest) -> Self {
        let state = match merged_at {
            Some(_) => PullState::Merged,
            None if state == "open" => PullState::Open,
            None => PullState::Closed,
        };
        Self { number, url: html_url, title, state, base: base.name, head: head.sha }
    }
}

/// The body that asks for reviews. Gitea takes the same.
pub fn reviewers(users: &[&str], teams: &[&str]) -> Value {
    json!({ "reviewers": users, "team_reviewers": Vec::from_iter(teams.iter().map(|team| files::file_name(team))) })
}

/// Whether GitHub itself runs the site.
pub fn is_hosted(site: &str) -> bool {
    site.strip_prefix("https://")
        .is_some_and(|host| host == "github.com" || (host.ends_with(".ghe.com") && !host.contains('/')))
}

pub fn api_of(site: &str) -> String {
    if is_hosted(site) { site.replacen("https://", "https://api.", 1) } else { format!("{site}/api/v3") }
}

impl Github {
    pub fn new(api: &str, repository: String, token: &str) -> Self {
        let api = api.trim_end_matches('/');
        let headers = [
            ("Authorization", &*format!("Bearer {token}")),
            ("Accept", "application/vnd.github+json"),
            ("X-GitHub-Api-Version", "2022-11-28"),
        ];
        let headers: Vec<_> = headers.map(|(name, value)| (name.to_owned(), value.to_owned())).into();
        Self {
            rest: Client::new(api, headers.clone()),
            graphql: Client::new(api.trim_end_matches("/v3"), headers),
            repository,
            is_app: token.starts_with("ghs_"),
        }
    }

    fn call(&self, method: &str, route: &str, body: Option<&Value>) -> Result<Value> {
        self.rest.json(method, &format!("/repos/{}/{route}", self.repository), body)
    }
}

impl Forge for Github {
    fn pulls(&self, branch: &str) -> Result<Vec<Pull>> {
        let owner = self.repository.split('/').next().unwrap_or_default();
        let route = format!("pulls?state=all&per_page=100&head={}", escaped(&format!("{owner}:{branch}")));
        Ok(read::<Vec<PullRequest>>(self.call("GET", &route, None)?)?.into_iter().map(Pull::from).collect())
    }

    fn open(&self, Proposal { title, body, branch, base, is_draft }: &Proposal) -> Result<Pull> {
        let wanted = json!({ "title": title, "body": body, "head": branch, "base": base, "draft": is_draft });
        read::<PullRequest>(self.call("POST", "pulls", Some(&wanted))?).map(Pull::from)
    }

    fn update(&self, pull: &Pull, Proposal { body, is_draft, .. }: &Proposal) -> Result<()> {
        #[derive(Deserialize)]
        struct Updated {
            node_id: String,
            #[serde(default)]
            draft: bool,
        }
        let updated: Updated =
            read(self.call("PATCH", &format!("pulls/{}", pull.number), Some(&json!({ "body": body })))?)?;
        if updated.draft == *is_draft {
            return Ok(());
        }
        // The REST API cannot change this.
        let mutation = if *is_draft { "convertPullRequestToDraft" } else { "markPullRequestReadyForReview" };
        let query =
            format!("mutation($id: ID!) {{ {mutation}(input: {{pullRequestId: $id}}) {{ clientMutationId }} }}");
        let answer = self.graphql.json(
            "POST",
            "/graphql",
            Some(&json!({ "query": query, "variables": { "id": updated.node_id } })),
        )?;
        anyhow::ensure!(answer["errors"].is_null(), "GitHub refused {mutation}: {}", answer["errors"][0]["message"]);
        Ok(())
    }

    fn add_labels(&self, number: u64, labels: &[String]) -> Result<()> {
        self.call("POST", &format!("issues/{number}/labels"), Some(&json!({ "labels": labels }))).map(drop)
    }

    fn request_reviews(&self, number: u64, users: &[&str], teams: &[&str]) -> Result<()> {
        self.call("POST", &format!("pulls/{number}/requested_reviewers"), Some(&reviewers(users, teams))).map(drop)
    }

    /// Actions and other apps report check runs, and older services statuses.
    fn is_red(&self, Pull { head, .. }: &Pull) -> Result<bool> {
        const PAGE: usize = 100;
        #[derive(Deserialize)]
        struct Checks {
            check_runs: Vec<Check>,
        }
        #[derive(Deserialize)]
        struct Check {
            conclusion: Option<String>,
        }
        for page in 1.. {
            let route = format!("commits/{head}/check-runs?per_page={PAGE}&page={page}");
            let Checks { check_runs } = read(self.call("GET", &route, None)?)?;
            if check_runs.iter().any(|check| matches!(check.conclusion.as_deref(), Some("failure" | "timed_out"))) {
                return Ok(true);
            }
            if check_runs.len() < PAGE {
                break;
            }
        }
        Ok(read::<CombinedStatus>(self.call("GET", &format!("commits/{head}/status"), None)?)?.is_red())
    }

    /// Only a classic token tells its scopes.
    fn workflow_limit(&self) -> Result<Option<&'static str>> {
        if self.is_app {
            return Ok(files::variable("GITHUB_ACTIONS").map(|_| "Actions' own token may not edit workflows"));
        }
        let scopes = self.rest.header_of(&format!("/repos/{}", self.repository), "x-oauth-scopes")?;
        let lacks_scope = scopes.is_some_and(|scopes| scopes.split(',').all(|scope| scope.trim() != "workflow"));
        Ok(lacks_scope.then_some("the token lacks the scope `workflow`"))
    }
}
