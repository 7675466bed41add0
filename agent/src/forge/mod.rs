//! Pushes a branch and opens its pull request.

mod api;
mod description;
mod gitea;
mod github;
mod gitlab;
mod markdown;
mod remote;
mod workflows;

use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

pub use crate::http::RateLimited;
pub use api::PullState;
pub use description::description;
pub use markdown::{code, code_block};
pub use remote::{Kind, Remote};

use crate::host::Git;
use crate::outcome::{Outcome, Status};
use crate::secrets::without_url_credentials;
use crate::{files, http};
use api::{Forge, Proposal, Pull};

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
    /// Whether its edits of workflows are in the text only, since the token may not push them.
    pub lacks_workflows: bool,
}

/// What has become of a pull request.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Fate {
    pub state: PullState,
    /// Whether it is open, and one of the project's own checks has failed.
    pub red: bool,
    /// Whether it is open, and `base_branch` has moved on from the commit that was migrated.
    pub stale: bool,
    pub base_branch: String,
}

impl std::fmt::Display for Published {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.action {
            Action::Opened => write!(f, "opened {}", self.url),
            Action::Updated => write!(f, "updated {}", self.url),
            Action::Declined => {
                write!(f, "nothing, since {} was declined; reopen it, or name another --branch", self.url)
            }
        }?;
        if self.lacks_workflows {
            f.write_str("; its text has the edits of workflows, which the token may not push")
        } else {
            Ok(())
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
        let (shown, parsed) = (without_url_credentials(remote), Remote::parse(remote));
        // A token goes to no other host unless the user says which forge it is.
        let kind = kind.or(parsed.as_ref().and_then(Remote::kind));
        let kind =
            kind.with_context(|| format!("cannot tell the forge of {shown}; pass --forge github, gitlab or gitea"))?;
        let names = kind.token_names();
        let token = names.iter().find_map(|name| files::variable(name));
        let token = token.with_context(|| format!("a pull request needs a token in {}", names.join(" or ")))?;
        let (api, repository) = parsed
            .and_then(|parsed| parsed.place(kind, api))
            .with_context(|| format!("{shown} is not on a forge; check the remote `origin`, or pass --forge-url"))?;
        let forge: Box<dyn Forge> = match kind {
            Kind::Github => Box::new(github::Github::new(&api, repository, &token)),
            Kind::Gitlab => Box::new(gitlab::Gitlab::new(&api, &repository, &token)),
            Kind::Gitea => Box::new(gitea::Gitea::new(&api, repository, &token)),
        };
        Ok(Self { kind, remote: remote.to_owned(), token, forge })
    }

    /// What the user should know of the token before any time is spent.
    pub fn warning(&self) -> Option<String> {
        // Over SSH the token does not push.
        if !self.remote.starts_with("http") && Remote::parse(&self.remote).is_some_and(|it| !it.origin.is_empty()) {
            return None;
        }
        match self.forge.workflow_limit() {
            Ok(limit) => limit.map(|limit| format!("{limit}, so any edit of .github/workflows will be in the pull request's text, for a person to apply")),
            Err(error) => Some(format!("the pull request may fail: {error:#}")),
        }
    }

    /// Publishes the outcome's commit, which `git` must hold. A failed one is a draft.
    pub fn publish(&self, git: &Git, outcome: &Outcome) -> Result<Published> {
        let base = outcome.base_branch.as_deref().context("a pull request needs a base branch")?;
        let latest = self.latest_pull(&outcome.branch)?;
        if let Some(Pull { url, number, state: PullState::Closed, .. }) = latest {
            return Ok(Published { action: Action::Declined, url, number, lacks_workflows: false });
        }
        let notice = match self.push(git, outcome, &outcome.head, base) {
            Err(error) if workflows::is_refusal(&error) => {
                let rest = workflows::commits_without(git, outcome)?;
                self.push(git, outcome, &rest, base)?;
                Some(workflows::notice(git, &rest, &outcome.head)?)
            }
            pushed => pushed.map(|()| None)?,
        };
        let (lacks_workflows, body) = (notice.is_some(), description::description_with(outcome, notice));
        let is_draft = outcome.status != Status::Passed;
        let proposal = Proposal { title: outcome.title(), body, branch: &outcome.branch, base, is_draft };
        let (action, Pull { url, number, .. }) = match latest.filter(|pull| pull.state == PullState::Open) {
            Some(pull) => self.forge.update(&pull, &proposal).map(|()| (Action::Updated, pull))?,
            None => (Action::Opened, self.forge.open(&proposal)?),
        };
        Ok(Published { action, url, number, lacks_workflows })
    }

    /// The open one, else the newest.
    fn latest_pull(&self, branch: &str) -> Result<Option<Pull>> {
        Ok(self.forge.pulls(branch)?.into_iter().max_by_key(|pull| (pull.state == PullState::Open, pull.number)))
    }

    /// Asks the forge about the outcome's pull request.
    pub fn fate(&self, outcome: &Outcome) -> Result<Fate> {
        let pull = self.latest_pull(&outcome.branch)?;
        let pull = pull.with_context(|| format!("the forge has no pull request from {}", outcome.branch))?;
        let is_open = pull.state == PullState::Open;
        let has_moved = || -> Result<bool> {
            let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
            let reference = format!("refs/heads/{}", pull.base);
            Ok(!self
                .authorised(&Git::at(folder.path()))
                .run(["ls-remote", "--", &self.remote, &reference])?
                .starts_with(&outcome.base))
        };
        let (red, stale) = (is_open && self.forge.is_red(&pull)?, is_open && has_moved()?);
        Ok(Fate { state: pull.state, red, stale, base_branch: pull.base })
    }

    /// Publishes the outcome's commit from its bundle. Without a base branch it goes to the remote's default one.
    pub fn publish_stored(&self, mut outcome: Outcome, bundle: &Path) -> Result<Published> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let git = self.authorised(&Git::at(folder.path()));
        git.run(["init", "--quiet", "--template="])?;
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
            self.forge.request_reviews(*number, &users, &teams)?;
        }
        Ok(())
    }

    fn authorised(&self, git: &Git) -> Git {
        if !self.remote.starts_with("http") || without_url_credentials(&self.remote) != self.remote {
            return git.clone();
        }
        let user = if self.kind == Kind::Gitlab { "oauth2" } else { "x-access-token" };
        let header = format!("Authorization: {}", http::basic_authorization(user, &self.token));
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

    fn push(
        &self,
        git: &Git,
        Outcome { branch, base: base_commit, .. }: &Outcome,
        head: &str,
        base: &str,
    ) -> Result<()> {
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
