//! Pushes a branch and opens its pull request.

mod description;
mod gitea;
mod github;
mod markdown;

use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use crate::http::RateLimited;
pub use description::description;
pub use markdown::{code, code_block};

use crate::host::Git;
use crate::outcome::{Outcome, Status};
use crate::secrets::without_url_credentials;
use crate::text::regex;
use crate::{files, http};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[schemars(rename = "Forge")]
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

    fn add_labels(&self, number: u64, labels: &[String]) -> Result<()>;

    /// Sends `body` to a route of the repository that both forges have.
    fn post(&self, route: &str, body: &Value) -> Result<Value>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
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
    pub number: u64,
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
    pub kind: Kind,
    remote: String,
    token: String,
    forge: Box<dyn Forge>,
}

impl Publisher {
    /// For the repository at `remote`, with the token from the environment. It calls nothing yet.
    /// `kind` and `api` are needed only where the remote does not tell them.
    pub fn new(remote: &str, kind: Option<Kind>, api: Option<&str>) -> Result<Self> {
        // A token goes to no other host unless the user says which forge it is.
        let is_github = remote_parts(remote).is_some_and(|(site, _)| site == github::SITE);
        let kind = kind.or(is_github.then_some(Kind::Github));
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
            .with_context(|| format!("a pull request needs a token in {}", names.join(" or ")))?;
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
        Ok(Self { kind, remote: remote.to_owned(), token, forge })
    }

    /// Publishes the outcome's commit, which `git` must hold. A failed one is a draft.
    pub fn publish(&self, git: &Git, outcome: &Outcome) -> Result<Published> {
        let base = outcome.base_branch.as_deref().context("a pull request needs a base branch")?;
        let published = |action, pull: &Value| {
            let found = pull["html_url"].as_str().zip(pull["number"].as_u64());
            let (url, number) = found.context("the forge gave a pull request without an address or a number")?;
            Ok(Published { action, url: url.to_owned(), number })
        };
        let pulls = self.forge.pulls(&outcome.branch)?;
        let open = pulls.iter().find(|pull| pull["state"] == "open");
        let latest = pulls.iter().max_by_key(|pull| pull["number"].as_u64());
        if let Some(declined) = latest.filter(|pull| open.is_none() && pull["merged_at"].is_null()) {
            return published(Action::Declined, declined);
        }
        self.push(git, outcome, base)?;
        let (title, body) = (outcome.title(), description(outcome));
        let proposal =
            Proposal { title, body, branch: &outcome.branch, base, is_draft: outcome.status != Status::Passed };
        match open {
            Some(pull) => self.forge.update(pull, &proposal).and_then(|()| published(Action::Updated, pull)),
            None => published(Action::Opened, &self.forge.open(&proposal)?),
        }
    }

    /// Publishes the outcome's commit from its bundle. Without a base branch it goes to the remote's default one.
    pub fn publish_stored(&self, mut outcome: Outcome, bundle: &Path) -> Result<Published> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let git = self.authorised(&Git::at(folder.path()));
        git.run(["init", "--quiet", "--bare", "--template="])?;
        let base = outcome.base_branch.take().map_or_else(|| self.default_branch(&git), Ok)?;
        self.fetch_base(&git, &base, &outcome.base)?;
        git.run(["fetch", "--quiet", "--", &files::text_of(bundle), &format!("refs/heads/{}", outcome.branch)])?;
        anyhow::ensure!(
            git.commit_of("FETCH_HEAD").as_ref() == Some(&outcome.head),
            "{} does not hold the commit that was judged, {:.10}",
            bundle.display(),
            outcome.head
        );
        outcome.base_branch = Some(base);
        self.publish(&git, &outcome)
    }

    /// A reviewer is a user, or a team as `organisation/team`.
    pub fn assign(&self, Published { number, .. }: &Published, labels: &[String], reviewers: &[String]) -> Result<()> {
        if !labels.is_empty() {
            self.forge.add_labels(*number, labels)?;
        }
        if !reviewers.is_empty() {
            let names = reviewers.iter().map(|name| name.trim_start_matches('@'));
            let (teams, users): (Vec<_>, Vec<_>) = names.partition(|name| name.contains('/'));
            let teams: Vec<_> = teams.into_iter().map(files::file_name).collect();
            let wanted = json!({ "reviewers": users, "team_reviewers": teams });
            self.forge.post(&format!("pulls/{number}/requested_reviewers"), &wanted)?;
        }
        Ok(())
    }

    fn authorised(&self, git: &Git) -> Git {
        if !self.remote.starts_with("http") || without_url_credentials(&self.remote) != self.remote {
            return git.clone();
        }
        let header = format!("Authorization: {}", http::basic_authorization("x-access-token", &self.token));
        // Git adds to the list of headers, and an empty value clears it.
        let key = format!("http.{}.extraHeader", self.remote);
        git.clone().with(&key, "").with(&key, &header)
    }

    fn default_branch(&self, git: &Git) -> Result<String> {
        let listed = git.run(["ls-remote", "--symref", "--", &self.remote, "HEAD"])?;
        let name = listed.strip_prefix("ref: refs/heads/").and_then(|rest| rest.split('\t').next());
        name.map(str::to_owned).context("the remote has no default branch; name one in the column `base_branch`")
    }

    /// The tip of the remote's branch, if it has that.
    fn fetch(&self, git: &Git, branch: &str) -> Result<Option<String>> {
        let reference = format!("refs/heads/{branch}");
        if git.run(["ls-remote", "--", &self.remote, &reference])?.is_empty() {
            return Ok(None);
        }
        // Under a name, so that the next fetch knows what we have.
        let kept = format!("refs/portwright/{}", files::key(branch));
        let fetch = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--", &self.remote];
        git.run(fetch.into_iter().chain([&*format!("+{reference}:{kept}")]))?;
        Ok(git.commit_of(&kept))
    }

    /// If it lacked `commit`, the pull request would also publish the user's own commits.
    fn fetch_base(&self, git: &Git, branch: &str, commit: &str) -> Result<String> {
        let tip = self.fetch(git, branch)?.filter(|tip| git.is_ancestor(commit, tip));
        tip.with_context(|| format!("the remote's {branch} lacks the commit {commit:.10}; push {branch} first"))
    }

    fn push(&self, git: &Git, Outcome { branch, head, base: base_commit, .. }: &Outcome, base: &str) -> Result<()> {
        let git = self.authorised(git);
        let base_tip = self.fetch_base(&git, base, base_commit)?;
        let present = self.fetch(&git, branch)?;
        if let Some(tip) = &present {
            anyhow::ensure!(
                git.is_ours(&base_tip, tip)?,
                "the remote's {branch} has another person's commit, which is never overwritten; \
                 judge it with `portwright gate`, or name another with --branch"
            );
            // Pushing the same files again would only run the project's CI again.
            if git.is_ancestor(base_commit, tip) && git.run(["diff", "--quiet", tip, head, "--"]).is_ok() {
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
pub fn remote_parts(remote: &str) -> Option<(String, String)> {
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
