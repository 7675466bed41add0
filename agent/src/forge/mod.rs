//! Pushes a branch and opens its pull request.

mod description;
mod gitea;
mod github;

use std::str::FromStr;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::Value;

pub use description::description;

use crate::outcome::{Outcome, Status};
use crate::secrets::{regex, without_url_credentials};
use crate::workspace::Git;
use crate::{Settings, files, http};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Github,
    #[serde(alias = "forgejo")]
    Gitea,
}

impl FromStr for Kind {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        toml::Value::from(name).try_into().map_err(|_| "the forges are github, gitea and forgejo")
    }
}

struct Proposal<'a> {
    title: String,
    body: String,
    branch: &'a str,
    base: &'a str,
    is_draft: bool,
}

/// Pull requests are in the shape that the APIs of GitHub and Gitea share.
trait Forge {
    /// Those from `branch` of the repository itself, in any state.
    fn pulls(&self, branch: &str) -> Result<Vec<Value>>;

    fn open(&self, proposal: &Proposal) -> Result<Value>;

    fn update(&self, pull: &Value, proposal: &Proposal) -> Result<()>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Opened,
    Updated,
    /// An earlier one was closed without a merge, so nothing was pushed.
    Declined,
}

#[derive(Debug, Clone)]
pub struct Published {
    pub action: Action,
    pub url: String,
}

impl std::fmt::Display for Published {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.action {
            Action::Opened => write!(f, "opened {}", self.url),
            Action::Updated => write!(f, "updated {}", self.url),
            Action::Declined => {
                write!(f, "nothing, since {} was declined; reopen it, or name another --branch", self.url)
            }
        }
    }
}

pub struct Publisher {
    remote: String,
    token: String,
    forge: Box<dyn Forge>,
}

impl Publisher {
    /// For the repository at `remote`, with the token from the environment. It calls nothing yet.
    pub fn new(remote: &str, settings: &Settings) -> Result<Self> {
        // A token goes to no other host unless the user says which forge it is.
        let is_github = remote_parts(remote).is_some_and(|(site, _)| site == github::SITE);
        let kind = settings.forge.or(is_github.then_some(Kind::Github));
        let kind = kind.with_context(|| {
            format!(
                "cannot tell the forge of {}; pass --forge github or --forge gitea",
                without_url_credentials(remote)
            )
        })?;
        let names = if kind == Kind::Github { ["GITHUB_TOKEN", "GH_TOKEN"] } else { ["GITEA_TOKEN", "FORGEJO_TOKEN"] };
        let token = names
            .into_iter()
            .find_map(files::variable)
            .with_context(|| format!("--pr needs a token in {}", names.join(" or ")))?;
        Self::with_token(remote, kind, settings.forge_url.as_deref(), token)
    }

    /// `api` is the root of the forge's API, where the remote's address does not tell it.
    pub fn with_token(remote: &str, kind: Kind, api: Option<&str>, token: String) -> Result<Self> {
        let (site, repository) =
            remote_parts(remote).filter(|(site, _)| api.is_some() || !site.is_empty()).with_context(|| {
                format!(
                    "{} is not on a forge; check the remote `origin`, or pass --forge-url",
                    without_url_credentials(remote)
                )
            })?;
        let forge: Box<dyn Forge> = match kind {
            Kind::Github => Box::new(github::Github::new(&site, api, repository, &token)),
            Kind::Gitea => Box::new(gitea::Gitea::new(&site, api, repository, &token)),
        };
        Ok(Self { remote: remote.to_owned(), token, forge })
    }

    /// Publishes the outcome's commit, which `git` must hold. A failed one is a draft.
    pub fn publish(&self, git: &Git, outcome: &Outcome) -> Result<Published> {
        let base = outcome.base_branch.as_deref().context("a pull request needs a base branch")?;
        let url_of = |pull: &Value| pull["html_url"].as_str().unwrap_or_default().to_owned();
        let pulls = self.forge.pulls(&outcome.branch)?;
        let open = pulls.iter().find(|pull| pull["state"] == "open");
        let latest = pulls.iter().max_by_key(|pull| pull["number"].as_u64());
        if let Some(declined) = latest.filter(|pull| open.is_none() && pull["merged_at"].is_null()) {
            return Ok(Published { action: Action::Declined, url: url_of(declined) });
        }
        self.push(git, outcome, base)?;
        let (title, body) = (format!("Migrate to {}", outcome.target.title()), description(outcome));
        let proposal =
            Proposal { title, body, branch: &outcome.branch, base, is_draft: outcome.status == Status::Failed };
        Ok(match open {
            Some(pull) => {
                self.forge.update(pull, &proposal).map(|()| Published { action: Action::Updated, url: url_of(pull) })?
            }
            None => Published { action: Action::Opened, url: url_of(&self.forge.open(&proposal)?) },
        })
    }

    fn push(&self, git: &Git, Outcome { branch, head, base: base_commit, .. }: &Outcome, base: &str) -> Result<()> {
        let mut git = git.clone();
        if self.remote.starts_with("http") && without_url_credentials(&self.remote) == self.remote {
            let header = format!("Authorization: {}", http::basic_authorization("x-access-token", &self.token));
            git = git.with(&format!("http.{}.extraHeader", self.remote), &header);
        }
        let fetch = |name: &str| -> Result<Option<String>> {
            let reference = format!("refs/heads/{name}");
            if git.run(["ls-remote", "--", &self.remote, &reference])?.is_empty() {
                return Ok(None);
            }
            git.run(["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--", &self.remote, &reference])?;
            Ok(git.commit_of("FETCH_HEAD"))
        };
        let is_ancestor = |commit: &str, of: &str| git.run(["merge-base", "--is-ancestor", commit, of]).is_ok();
        // Else the pull request would also publish the user's own commits.
        let base_tip = fetch(base)?.filter(|tip| is_ancestor(base_commit, tip));
        let base_tip = base_tip
            .with_context(|| format!("the remote's {base} lacks the commit {base_commit:.10}; push {base} first"))?;
        let present = fetch(branch)?;
        if let Some(tip) = &present {
            anyhow::ensure!(
                git.is_ours(&base_tip, tip)?,
                "the remote's {branch} has another person's commit, which is never overwritten; \
                 judge it with `portwright gate`, or name another with --branch"
            );
            // Pushing the same files again would only run the project's CI again.
            if is_ancestor(base_commit, tip) && git.run(["diff", "--quiet", tip, head, "--"]).is_ok() {
                return Ok(());
            }
        }
        let lease = format!("--force-with-lease=refs/heads/{branch}:{}", present.unwrap_or_default());
        git.run([
            "push",
            "--quiet",
            "--no-verify",
            "--no-recurse-submodules",
            &lease,
            "--",
            &self.remote,
            &format!("{head}:refs/heads/{branch}"),
        ])
        .map(drop)
        .with_context(|| {
            format!("the push of {branch} was refused; check that you may write to the repository and that branch")
        })
    }
}

/// The web address of a remote's forge, which is empty for a folder, and the repository's `owner/name`.
fn remote_parts(remote: &str) -> Option<(String, String)> {
    let remote = without_url_credentials(remote);
    let path = regex(r"^(.*)[/:]([\w.-]+/[\w.-]+?)(?:\.git)?/?$").captures(&remote)?;
    let over_ssh = regex(r"^(?:ssh://|git://)?(?:[^@/]+@)?(\w[\w.-]*)(?::\d*)?$").captures(&path[1]);
    let site = match over_ssh {
        _ if path[1].starts_with("http") && path[1].contains("://") => path[1].to_owned(),
        Some(host) => format!("https://{}", &host[1]),
        None => String::new(),
    };
    Some((site, path[2].to_owned()))
}
