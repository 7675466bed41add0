//! What a set of results comes to. The page, the Markdown and the JSON all show these same figures.

mod causes;
mod detail;
mod figures;
mod html;
mod kinds;
mod log;
mod markdown;
mod patch;
mod statistics;

use std::collections::{BTreeMap, BTreeSet};

use portwright_agent::forge::Fate;
use portwright_agent::outcome::{Check, Coverage, Fixes, Tests};
use portwright_agent::{Class, Outcome, Target};
use rayon::prelude::*;
use serde::Serialize;

pub use figures::Figures;
pub use html::html;
pub use markdown::markdown;
pub use statistics::{Rate, Spread};

use crate::Arm;
use crate::oracle::Comparison;
use crate::oracle::parity::Counts;
use crate::publish::Receipt;
use crate::results::{self, Status, Stored};

#[derive(Serialize, schemars::JsonSchema)]
pub struct Report {
    pub version: u32,
    pub title: String,
    /// What is missing from it.
    pub warnings: Vec<String>,
    pub arms: Vec<Figures>,
    /// One for each repository and arm. Elsewhere they are named by their place here, from 0.
    pub runs: Vec<Line>,
}

#[derive(Serialize, schemars::JsonSchema)]
pub struct Line {
    pub id: String,
    pub repository: String,
    pub target: Target,
    pub arm: Arm,
    pub status: Status,
    pub class: Option<Class>,
    /// The first stage after which the gate was passed.
    pub passed_after: Option<Stage>,
    /// Whether it meets MigrationBench's minimal criterion. Only for Java.
    pub minimal: Option<bool>,
    /// The wanted libraries that its branch has below their major version. Only for Java, and if versions are wanted.
    pub behind: Option<Vec<String>>,
    /// Whether it passed, with no library behind: MigrationBench's maximal criterion.
    pub maximal: Option<bool>,
    /// Why it failed, in one line.
    pub evidence: Option<String>,
    pub tests: Tests,
    pub coverage: Coverage,
    pub fixes: Fixes,
    pub leftovers: usize,
    pub cost_usd: f64,
    pub seconds: Option<f64>,
    pub seconds_to_green: Option<f64>,
    pub parity: Option<Counts>,
    pub pull_request: Option<String>,
    /// What the forge last said of the pull request.
    pub fate: Option<Fate>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Rules,
    Repairs,
    Agent,
}

/// By name.
type Versions = BTreeMap<String, String>;

/// All that is known of one run.
struct Subject<'s> {
    place: usize,
    stored: &'s Stored,
    comparison: Option<Comparison>,
    line: Line,
}

impl Report {
    /// `wanted` has the versions of the maximal criterion.
    pub fn of(stored: &[Stored], title: Option<String>, wanted: Option<&Versions>, mut warnings: Vec<String>) -> Self {
        let subjects: Vec<_> =
            stored.par_iter().enumerate().map(|(place, stored)| Subject::of(place, stored, wanted)).collect();
        let mut by_arm = BTreeMap::<_, Vec<_>>::new();
        subjects.iter().for_each(|subject| by_arm.entry(subject.line.arm).or_default().push(subject));
        let arms = by_arm.iter().map(|(&arm, subjects)| Figures::of(arm, subjects)).collect();
        warnings.extend(gaps(stored));
        let is_unknown = |Subject { line, .. }: &&Subject| {
            line.maximal.is_some() && line.behind.is_none() && line.status == Status::Passed
        };
        let unknown = subjects.iter().filter(is_unknown).count();
        warnings.extend((unknown > 0).then(|| {
            format!("passes that were stored without their versions, and so fail the maximal criterion: {unknown}")
        }));
        let targets = BTreeSet::from_iter(stored.iter().map(|stored| &stored.run.target)).into_iter();
        let title =
            title.unwrap_or(format!("Migration to {}", targets.map(Target::title).collect::<Vec<_>>().join(", ")));
        Self { version: 1, title, warnings, arms, runs: subjects.into_iter().map(|subject| subject.line).collect() }
    }
}

fn gaps(stored: &[Stored]) -> Vec<String> {
    let mut shards = BTreeMap::<_, BTreeSet<_>>::new();
    for shard in stored.iter().filter_map(|stored| stored.run.shard) {
        shards.entry(shard.count).or_default().insert(shard.index);
    }
    let missing = shards.into_iter().filter(|(count, found)| found.len() < *count);
    let missing = missing.map(|(count, found)| format!("only {} of {count} shards have results here", found.len()));
    let pending = stored.iter().filter(|stored| stored.run.status == Status::Pending).count();
    let unfinished = (pending > 0).then(|| format!("runs that have not finished, and count in no figure: {pending}"));
    missing.chain(unfinished).collect()
}

impl<'s> Subject<'s> {
    fn of(place: usize, stored: &'s Stored, wanted: Option<&Versions>) -> Self {
        let (run, outcome) = (&stored.run, stored.outcome.as_ref());
        let comparison = outcome.and_then(|_| results::read::<Comparison>(&stored.folder.join(results::PARITY)).ok());
        let (pull_request, fate) = Receipt::of(stored).map(|receipt| (receipt.url, receipt.fate)).unzip();
        let is_java = run.target.java_release().is_some()
            || outcome.is_some_and(|it| ["maven", "gradle"].contains(&&*it.toolchain));
        let wanted = wanted.filter(|_| is_java);
        let behind = outcome.zip(wanted).and_then(|(outcome, wanted)| behind(outcome, wanted));
        let line = Line {
            id: run.id.clone(),
            repository: run.repository.clone(),
            target: run.target.clone(),
            arm: run.arm,
            status: run.status,
            class: run.class,
            passed_after: outcome.and_then(passed_after),
            minimal: run.target.java_release().map(|_| outcome.is_some_and(is_minimal)),
            maximal: wanted.map(|_| run.status == Status::Passed && behind.as_ref().is_some_and(Vec::is_empty)),
            behind,
            evidence: run.error.clone().or(outcome.and_then(causes::evidence)),
            tests: outcome.map(|outcome| outcome.tests).unwrap_or_default(),
            coverage: outcome.map(|outcome| outcome.coverage).unwrap_or_default(),
            fixes: outcome.map(|outcome| outcome.fixes).unwrap_or_default(),
            leftovers: outcome.map_or(0, |outcome| outcome.leftovers.len()),
            cost_usd: run.cost_usd,
            seconds: outcome.map(|outcome| outcome.seconds),
            seconds_to_green: outcome.and_then(|outcome| outcome.seconds_to_green),
            parity: comparison.as_ref().map(|comparison| comparison.counts),
            pull_request,
            fate: fate.flatten(),
        };
        Self { place, stored, comparison, line }
    }

    fn outcome(&self) -> Option<&'s Outcome> {
        self.stored.outcome.as_ref()
    }
}

/// A stage that a result says nothing of, as an oracle's does, counts as the first.
fn passed_after(outcome: &Outcome) -> Option<Stage> {
    let stages = [(Stage::Rules, outcome.after_rules), (Stage::Repairs, outcome.after_repairs)];
    let green =
        stages.into_iter().find(|(_, standing)| standing.map_or(outcome.class, |standing| standing.class).is_none());
    green.map(|(stage, _)| stage).or(outcome.class.is_none().then_some(Stage::Agent))
}

/// A version that is not known counts as behind. A plugin is recorded by its artifact alone.
fn behind(outcome: &Outcome, wanted: &Versions) -> Option<Vec<String>> {
    let major = |version: &str| version.split(|it: char| !it.is_ascii_digit()).next()?.parse::<u64>().ok();
    let present = outcome.dependencies.as_ref()?;
    let is_behind = |(name, version): &(&String, &String)| {
        let found = present.get(*name).or(name.split_once(':').and_then(|(_, artifact)| present.get(artifact)));
        found.is_some_and(|found| found.as_deref().and_then(major) < major(version))
    };
    Some(wanted.iter().filter(is_behind).map(|(name, _)| name.clone()).collect())
}

/// It builds for the target, no test is lost, and every test passes, also those that failed before.
/// MigrationBench does not ask for coverage or lint, nor what a test asserts.
fn is_minimal(outcome: &Outcome) -> bool {
    let is_only_ours = |check| matches!(check, Check::Sources | Check::Assertions | Check::Coverage | Check::Lint);
    outcome.problems.iter().all(|problem| is_only_ours(problem.check))
        && outcome.failing_tests.unwrap_or(outcome.tests.unverified) == 0
}
