//! Opens the pull requests of stored results.

pub mod fates;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use globset::{GlobBuilder, GlobMatcher};
use portwright_agent::forge::{Action, Fate, Kind, Published, Publisher, RateLimited, Remote};
use portwright_agent::host::process;
use portwright_agent::secrets::Secrets;
use portwright_agent::{Outcome, Settings, Target, files};
use serde::{Deserialize, Serialize};

use crate::Arm;
use crate::results::{self, BUNDLE, RECEIPT, Run, Status, Stored};

/// GitHub takes this many requests that make content in an hour, and wants a second between two.
const GITHUB_HOURLY: usize = 500;
/// How often one pull request waits for a rate limit.
const PATIENCE: usize = 3;

#[derive(Default)]
pub struct Options {
    /// The user's, which name the forge.
    pub settings: Settings,
    /// Globs of the repositories' names.
    pub only: Vec<String>,
    pub skip: Vec<String>,
    /// The names of the only repositories to publish, each with its target if that is given.
    pub listed: Option<BTreeSet<(String, Option<Target>)>>,
    pub arm: Option<Arm>,
    /// Also publish failed migrations.
    pub draft: bool,
    pub dry_run: bool,
    pub limit: Option<usize>,
    /// Between two pull requests.
    pub interval: Option<Duration>,
    pub labels: Vec<String>,
    pub reviewers: Vec<String>,
}

/// What `published.json` holds.
#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Receipt {
    pub version: u32,
    pub head: String,
    pub action: Action,
    pub url: String,
    /// What the forge said when it was last asked.
    #[serde(default)]
    pub fate: Option<Fate>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Opened,
    Updated,
    /// An earlier pull request was closed without a merge.
    Declined,
    /// An earlier run published this commit.
    Unchanged,
    /// In a dry run.
    WouldPublish,
    /// Past the limit.
    Waiting,
    Error,
}

#[derive(Debug, Serialize, schemars::JsonSchema)]
pub struct Entry {
    pub repository: String,
    pub arm: Arm,
    pub remote: Option<String>,
    pub branch: String,
    pub head: String,
    pub draft: bool,
    pub state: State,
    pub url: Option<String>,
    pub error: Option<String>,
    /// Whether its edits of workflows are in the text only, since the token may not push them.
    #[serde(default)]
    pub lacks_workflows: bool,
}

/// What `publish --format json` prints.
#[derive(Serialize, schemars::JsonSchema)]
#[schemars(rename = "Publishing")]
pub struct Summary {
    pub version: u32,
    pub pull_requests: Vec<Entry>,
}

struct Candidate {
    folder: PathBuf,
    outcome: Outcome,
    entry: Entry,
}

/// `hear` is told of each pull request when it is settled, and `note` of each wait for a rate limit.
pub fn publish(
    stored: Vec<Stored>,
    options: &Options,
    hear: &dyn Fn(&Entry),
    note: &dyn Fn(String),
) -> Result<Summary> {
    let mut candidates: Vec<_> = select(stored, options)?.into_iter().filter_map(Candidate::of).collect();
    refuse_rivals(&mut candidates);
    let waiting = candidates.iter_mut().filter(|candidate| candidate.entry.state == State::Waiting);
    let due: Vec<_> = waiting.take(options.limit.unwrap_or(usize::MAX)).collect();
    if options.dry_run {
        for candidate in due {
            candidate.entry.state = State::WouldPublish;
            hear(&candidate.entry);
        }
    } else {
        send_all(due, options, hear, note)?;
    }
    Ok(Summary { version: 1, pull_requests: candidates.into_iter().map(|candidate| candidate.entry).collect() })
}

/// For each repository the fullest of our arms that passed, else the fullest.
fn select(stored: Vec<Stored>, options: &Options) -> Result<Vec<Stored>> {
    anyhow::ensure!(!options.arm.is_some_and(Arm::is_oracle), "an oracle's rewrite is never published");
    let matchers = |globs: &[String]| -> Result<Vec<GlobMatcher>> {
        let compile = |glob: &String| {
            let matcher = GlobBuilder::new(glob).case_insensitive(true).build()?.compile_matcher();
            // A slip of the pen must not publish what was to be held back.
            let is_used = stored.iter().any(|stored| matcher.is_match(&stored.run.repository));
            anyhow::ensure!(is_used, "no repository's name matches `{glob}`; one is `{}`", stored[0].run.repository);
            Ok(matcher)
        };
        globs.iter().map(compile).collect()
    };
    let (only, skip) = (matchers(&options.only)?, matchers(&options.skip)?);
    let known: BTreeSet<_> = stored.iter().map(|each| &each.run.repository).collect();
    if let Some((unknown, _)) = options.listed.iter().flatten().find(|(name, _)| !known.contains(name)) {
        anyhow::bail!("there is no result for the listed repository `{unknown}`");
    }
    let is_chosen = |Run { repository, target, arm, status, .. }: &Run| {
        let has = |globs: &[GlobMatcher]| globs.iter().any(|glob| glob.is_match(repository));
        (only.is_empty() || has(&only))
            && !has(&skip)
            && options.listed.as_ref().is_none_or(|listed| {
                [None, Some(target.clone())].into_iter().any(|it| listed.contains(&(repository.clone(), it)))
            })
            && options.arm.map_or(!arm.is_oracle(), |wanted| wanted == *arm)
            && (*status == Status::Passed || (*status == Status::Failed && options.draft))
    };
    let mut chosen: Vec<_> = stored.into_iter().filter(|stored| is_chosen(&stored.run)).collect();
    chosen.sort_by_key(|stored| (stored.run.status == Status::Passed, stored.run.arm));
    let best: BTreeMap<_, _> =
        chosen.into_iter().map(|stored| ((stored.run.repository.clone(), stored.run.id.clone()), stored)).collect();
    Ok(best.into_values().collect())
}

impl Candidate {
    /// `None` if it has no commit.
    fn of(stored: Stored) -> Option<Self> {
        let (remote, Stored { folder, run, outcome }) = (stored.remote(), stored);
        let mut outcome = outcome.filter(|outcome| !outcome.commits.is_empty())?;
        outcome.base_branch = run.base_branch.or(outcome.base_branch);
        let receipt =
            results::read::<Receipt>(&folder.join(RECEIPT)).ok().filter(|receipt| receipt.head == outcome.head);
        let mut entry = Entry {
            repository: run.repository,
            arm: run.arm,
            remote,
            branch: outcome.branch.clone(),
            head: outcome.head.clone(),
            draft: run.status == Status::Failed,
            state: receipt.as_ref().map_or(State::Waiting, |receipt| match receipt.action {
                Action::Declined => State::Declined,
                Action::Opened | Action::Updated => State::Unchanged,
            }),
            url: receipt.map(|receipt| receipt.url),
            error: None,
            lacks_workflows: false,
        };
        if entry.remote.is_none() {
            entry.fail("it has no remote `origin`; add one with `git remote add`".to_owned());
        }
        Some(Self { folder, outcome, entry })
    }

    fn send(&mut self, publisher: &Publisher, options: &Options) -> Result<()> {
        let published = publisher.publish_stored(self.outcome.clone(), &self.folder.join(BUNDLE))?;
        let Published { action, url, lacks_workflows, .. } = published.clone();
        self.entry.lacks_workflows = lacks_workflows;
        // A second try finds what the first one opened.
        let is_new = self.entry.url.replace(url.clone()).is_none();
        match action {
            Action::Opened => self.entry.state = State::Opened,
            Action::Updated if is_new => self.entry.state = State::Updated,
            Action::Updated => {}
            Action::Declined => self.entry.state = State::Declined,
        }
        if action != Action::Declined {
            publisher.assign(&published, &options.labels, &options.reviewers)?;
        }
        files::write_json(
            &self.folder.join(RECEIPT),
            &Receipt { version: 1, head: self.entry.head.clone(), action, url, fate: None },
        )
    }
}

impl Entry {
    fn fail(&mut self, error: String) {
        (self.state, self.error) = (State::Error, Some(error));
    }
}

/// Two results for one branch of one remote would overwrite each other.
fn refuse_rivals(candidates: &mut [Candidate]) {
    let mut by_branch = BTreeMap::<_, Vec<_>>::new();
    for Candidate { entry, .. } in candidates {
        if let Some(place) = entry.remote.as_deref().and_then(Remote::parse) {
            by_branch.entry((place, entry.branch.clone())).or_default().push(entry);
        }
    }
    for entry in by_branch.into_values().filter(|entries| entries.len() > 1).flatten() {
        if entry.state == State::Waiting {
            entry.fail("another result has the same remote and branch; give their rows a `branch` each".to_owned());
        }
    }
}

/// One for each remote. `advice` says what to do if they are on several hosts.
fn publishers<'r>(
    remotes: impl Iterator<Item = &'r String> + Clone,
    settings: &Settings,
    advice: &str,
) -> Result<Vec<Result<Publisher>>> {
    let sites =
        remotes.clone().filter_map(|remote| Some(Remote::parse(remote)?.origin)).filter(|site| !site.is_empty());
    let sites = Vec::from_iter(sites.collect::<BTreeSet<_>>());
    anyhow::ensure!(
        sites.len() < 2,
        "the results are on {}, and a token is for one of them; {advice}",
        sites.join(" and ")
    );
    let publishers: Vec<_> = remotes.map(|remote| settings.publisher(remote)).collect();
    // Without a token, all would fail alike.
    if let (Some(Err(error)), true) = (publishers.first(), publishers.iter().all(Result::is_err)) {
        anyhow::bail!("{error:#}");
    }
    Ok(publishers)
}

fn send_all(due: Vec<&mut Candidate>, options: &Options, hear: &dyn Fn(&Entry), note: &dyn Fn(String)) -> Result<()> {
    let remotes = due.iter().filter_map(|candidate| candidate.entry.remote.as_ref());
    let publishers = publishers(remotes, &options.settings, "choose with --repo or --skip")?;
    let (count, secrets) = (due.len(), Secrets::of_environment());
    for (number, (candidate, publisher)) in due.into_iter().zip(publishers).enumerate() {
        let sent = publisher.and_then(|publisher| {
            if number > 0 {
                wait(options.interval.unwrap_or_else(|| pace(publisher.kind, count, options)))?;
            }
            patiently(|| candidate.send(&publisher, options), note)
        });
        process::check_interrupt().ok().context("interrupted; the same command carries on")?;
        let is_limited = sent.as_ref().is_err_and(|error| error.is::<RateLimited>());
        sent.unwrap_or_else(|error| candidate.entry.fail(secrets.mask(&format!("{error:#}"))));
        hear(&candidate.entry);
        // GitHub may ban a client that goes on.
        if is_limited {
            break;
        }
    }
    Ok(())
}

fn patiently<T>(mut send: impl FnMut() -> Result<T>, note: &dyn Fn(String)) -> Result<T> {
    for attempt in 0..PATIENCE {
        let sent = send();
        let Some(RateLimited(time)) = sent.as_ref().err().and_then(anyhow::Error::downcast_ref) else { return sent };
        let time = time.saturating_mul(1 << attempt);
        note(format!("the forge's rate limit is reached; going on in {} s", time.as_secs()));
        wait(time)?;
    }
    send()
}

/// The pause that keeps `count` pull requests within the forge's limits.
fn pace(kind: Kind, count: usize, options: &Options) -> Duration {
    let requests = 1 + usize::from(!options.labels.is_empty()) + usize::from(!options.reviewers.is_empty());
    Duration::from_secs_f64(match kind {
        Kind::Github if count * requests > GITHUB_HOURLY => 3600.0 / GITHUB_HOURLY as f64 * requests as f64,
        Kind::Github => requests as f64,
        Kind::Gitlab | Kind::Gitea => 1.0,
    })
}

fn wait(time: Duration) -> Result<()> {
    let start = Instant::now();
    while start.elapsed() < time {
        process::check_interrupt()?;
        std::thread::sleep(Duration::from_millis(50));
    }
    Ok(())
}
