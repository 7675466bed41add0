//! What a batch stores for each repository and arm, in `OUT/REPOSITORY/ARM`, beside the files of `migrate`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use portwright_agent::outcome::SpentSoFar;
use portwright_agent::secrets::without_url_credentials;
use portwright_agent::workspace::Source;
use portwright_agent::{Class, Outcome, Target, files};
use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Arm;
use crate::shard::Shard;

pub const RUN: &str = "run.json";
pub const RESULT: &str = "result.json";
pub const TRACE: &str = "trace.json";
pub const PATCH: &str = "diff.patch";
pub const BUNDLE: &str = "branch.bundle";
pub const RECEIPT: &str = "published.json";
pub const SPENT: &str = "spent.json";
pub const PARITY: &str = "parity.json";
pub const LEARNED: &str = "learned.json";
/// A folder beside those of a batch's repositories.
pub const SHARED_RULES: &str = "shared-rules";
pub const PROGRESS: &str = "progress.log";
/// How far below a folder that the user names results are looked for.
const DEEPEST: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It has not been run to its end.
    Pending,
    Passed,
    Failed,
    /// It could not be tried, crashed or was stopped.
    Error,
}

/// What `run.json` holds.
#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Run {
    pub version: u32,
    /// Names the repository's folder.
    pub id: String,
    /// As the manifest has it.
    pub repository: String,
    pub target: Target,
    pub arm: Arm,
    pub status: Status,
    pub class: Option<Class>,
    /// Why it could not be tried. Beside a verdict: why a later attempt has not replaced that.
    pub error: Option<String>,
    /// Of all attempts, also those that were cut off.
    pub cost_usd: f64,
    /// Whether an attempt has begun whose cost is not in `cost_usd` yet.
    #[serde(default)]
    pub unsettled: bool,
    /// Where its pull request goes.
    pub remote: Option<String>,
    pub base_branch: Option<String>,
    pub shard: Option<Shard>,
    /// It changes with the settings that decide what is edited and how it is tested.
    pub key: String,
}

pub struct Stored {
    pub folder: PathBuf,
    pub run: Run,
    /// If it passed or failed.
    pub outcome: Option<Outcome>,
}

impl Run {
    pub fn store(&self, folder: &Path) -> Result<()> {
        files::write_json(&folder.join(RUN), self)
    }

    /// Adds what the last attempt spent, however it ended. A request with no reply counts as its most.
    pub fn settle(&mut self, folder: &Path) {
        if std::mem::take(&mut self.unsettled)
            && let Ok(SpentSoFar { spent, .. }) = read(&folder.join(SPENT))
        {
            self.cost_usd += spent.cost_usd + spent.unreported_usd;
        }
    }

    pub fn has_verdict(&self) -> bool {
        matches!(self.status, Status::Passed | Status::Failed)
    }

    pub fn conclude(&mut self, outcome: &Outcome) {
        self.status = if outcome.class.is_none() { Status::Passed } else { Status::Failed };
        (self.class, self.error) = (outcome.class, None);
    }

    /// Its class if it has one, else its status.
    pub fn verdict(&self) -> String {
        let status = match self.status {
            Status::Pending => "pending",
            Status::Passed => "passed",
            Status::Failed => "failed",
            Status::Error => "error",
        };
        self.class.map_or(status.to_owned(), |class| class.to_string())
    }

    /// Stands for a lone `migrate`.
    fn of_outcome(outcome: &Outcome) -> Self {
        let mut run = Self {
            version: 1,
            id: files::key((&outcome.repository, &outcome.base, &outcome.folder, outcome.target.name())),
            repository: outcome.repository.clone(),
            target: outcome.target.clone(),
            arm: if outcome.agent.is_some() { Arm::Agent } else { Arm::Repairs },
            status: Status::Pending,
            class: None,
            error: None,
            cost_usd: outcome.cost_usd,
            unsettled: false,
            remote: None,
            base_branch: None,
            shard: None,
            key: String::new(),
        };
        run.conclude(outcome);
        run
    }
}

impl Stored {
    fn read(folder: &Path) -> Result<Self> {
        let run = folder.join(RUN).exists().then(|| read::<Run>(&folder.join(RUN))).transpose()?;
        let (run, outcome) = match run {
            Some(run) if !run.has_verdict() => (run, None),
            run => {
                let outcome = read(&folder.join(RESULT))?;
                (run.unwrap_or_else(|| Run::of_outcome(&outcome)), Some(outcome))
            }
        };
        Ok(Self { folder: folder.to_owned(), run, outcome })
    }

    /// Where its pull request goes.
    pub fn remote(&self) -> Option<String> {
        let of_source = || Source::named(&self.outcome.as_ref()?.repository).ok()?.remote();
        self.run.remote.clone().or_else(of_source).map(|remote| without_url_credentials(&remote))
    }

    /// Of two for the same repository and arm, the greater counts.
    fn rank(&self) -> (bool, Option<SystemTime>) {
        let stored = [RUN, RESULT].iter().find_map(|name| self.folder.join(name).metadata().ok()?.modified().ok());
        (self.run.status != Status::Pending, stored)
    }
}

pub fn read<T: DeserializeOwned>(file: &Path) -> Result<T> {
    #[derive(Deserialize)]
    struct Head {
        version: u32,
    }
    let read = || -> Result<T> {
        let bytes = std::fs::read(file)?;
        let Head { version } = serde_json::from_slice(&bytes)?;
        anyhow::ensure!(version == 1, "it has the format {version}, and this Portwright reads 1; upgrade Portwright");
        Ok(serde_json::from_slice(&bytes)?)
    };
    read().with_context(|| format!("cannot read {}", file.display()))
}

/// All results in or below `folders`, by repository and arm. `warn` hears of each that is left out.
pub fn load(folders: &[PathBuf], warn: &dyn Fn(String)) -> Result<Vec<Stored>> {
    let mut found = Vec::new();
    for folder in folders {
        let before = found.len();
        find(folder, DEEPEST, &mut found, warn);
        anyhow::ensure!(
            found.len() > before,
            "{} holds no results; name the --out folder of `batch` or `migrate`",
            folder.display()
        );
    }
    found.sort_unstable();
    found.dedup();
    let (mut all, mut repeated) = (BTreeMap::<_, Stored>::new(), 0);
    for stored in found.par_iter().map(|folder| Stored::read(folder)).collect::<Vec<_>>() {
        let Ok(stored) = stored.map_err(|error| warn(format!("{error:#}; it is left out"))) else { continue };
        if let Some(error) = stored.run.error.as_ref().filter(|_| stored.run.has_verdict()) {
            warn(format!("{} keeps an earlier result, since its last run gave none: {error}", stored.run.repository));
        }
        let key = (stored.run.repository.clone(), stored.run.id.clone(), stored.run.arm);
        repeated += usize::from(all.contains_key(&key));
        if all.get(&key).is_none_or(|other| other.rank() < stored.rank()) {
            all.insert(key, stored);
        }
    }
    if repeated > 0 {
        warn(format!("of several results for one repository and arm the newest counts; left out: {repeated}"));
    }
    anyhow::ensure!(!all.is_empty(), "none of the results can be read");
    Ok(all.into_values().collect())
}

fn find(folder: &Path, depth: usize, found: &mut Vec<PathBuf>, warn: &dyn Fn(String)) {
    if [RUN, RESULT].iter().any(|name| folder.join(name).is_file()) {
        found.extend(folder.canonicalize());
    } else if depth > 0 && folder.is_dir() {
        match files::try_children(folder) {
            Ok(children) => children.iter().for_each(|child| find(child, depth - 1, found, warn)),
            Err(error) => warn(format!("{error:#}; it is left out")),
        }
    }
}
