//! The figures of one arm.

use std::collections::BTreeSet;

use portwright_agent::Class;
use portwright_agent::forge::{Fate, PullState};
use portwright_agent::outcome::{Check, Fixes};
use serde::Serialize;

use super::causes::{self, Blocker, Failure};
use super::kinds::{self, Kind};
use super::{Line, Rate, Spread, Stage, Subject};
use crate::Arm;
use crate::oracle::parity::Counts;
use crate::oracle::{Comparison, Usage};
use crate::results::Status;

#[derive(Serialize, schemars::JsonSchema)]
pub struct Figures {
    pub arm: Arm,
    pub models: BTreeSet<String>,
    /// Runs that have not finished. They count in nothing but the cost.
    pub pending: usize,
    pub funnel: Funnel,
    /// Of all that finished, those with a broken baseline or an error included.
    pub pass_at_1: Rate,
    /// Of those with a working baseline.
    pub pass_with_baseline: Rate,
    /// Of the Java repositories: our gate, and MigrationBench's minimal criterion.
    pub java_gate: Option<Rate>,
    pub java_minimal: Option<Rate>,
    /// Its maximal criterion, if versions are wanted.
    pub java_maximal: Option<Rate>,
    /// The most frequent first.
    pub classes: Vec<Failure>,
    /// Over all runs.
    pub fixes: Fixes,
    #[serde(default)]
    pub kinds: Vec<Kind>,
    /// Those that the forge has been asked about.
    pub pull_requests: Option<PullRequests>,
    /// The runs that failed before the agent and passed after it.
    pub saved_by_agent: Vec<usize>,
    /// What the failed runs have in common, the widest first.
    pub next_rules: Vec<Blocker>,
    pub cost_usd: f64,
    /// The cost of all runs, over those that passed.
    pub cost_per_pass_usd: Option<f64>,
    /// In points, where all tests still pass.
    pub coverage_change: Option<Spread>,
    /// Of the runs that came as far as the linters.
    pub lint_regressions: Rate,
    pub minimal_diff: Option<Saving>,
    pub seconds_to_green: Option<Spread>,
    pub parity: Option<Parity>,
}

/// How many repositories finished, had a working baseline, had passed after each stage, and passed in the end.
#[derive(Serialize, schemars::JsonSchema)]
pub struct Funnel {
    pub repositories: usize,
    pub baseline: usize,
    pub rules: usize,
    pub repairs: usize,
    pub agent: usize,
    pub gate: usize,
}

/// The red and the stale are among the open.
#[derive(Clone, Copy, Serialize, schemars::JsonSchema)]
pub struct PullRequests {
    pub open: usize,
    pub red: usize,
    pub stale: usize,
    pub merged: usize,
    pub closed: usize,
}

impl PullRequests {
    fn of<'f>(fates: impl Iterator<Item = &'f Fate> + Clone) -> Option<Self> {
        let count = |holds: &dyn Fn(&Fate) -> bool| fates.clone().filter(|fate| holds(fate)).count();
        let [open, merged, closed] =
            [PullState::Open, PullState::Merged, PullState::Closed].map(|state| count(&|it| it.state == state));
        (open + merged + closed > 0).then(|| Self {
            open,
            red: count(&|it| it.red),
            stale: count(&|it| it.stale),
            merged,
            closed,
        })
    }
}

impl std::fmt::Display for PullRequests {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { open, red, stale, merged, closed } = self;
        write!(f, "{open} open ({red} red, {stale} stale), {merged} merged, {closed} closed")
    }
}

/// The agent's lines before and after its needless hunks were dropped.
#[derive(Serialize, schemars::JsonSchema)]
pub struct Saving {
    pub runs: usize,
    pub before: usize,
    pub after: usize,
}

#[derive(Serialize, schemars::JsonSchema)]
pub struct Parity {
    pub tool: String,
    pub runs: usize,
    pub sites: Counts,
    pub unparsed: usize,
    /// The times are sums, and the memory is the greatest.
    pub ours: Usage,
    pub theirs: Usage,
}

impl Figures {
    pub(super) fn of(arm: Arm, all: &[&Subject]) -> Self {
        let done: Vec<_> = all.iter().copied().filter(|subject| subject.line.status != Status::Pending).collect();
        let lines = || done.iter().map(|subject| &subject.line);
        let outcomes = || done.iter().filter_map(|subject| subject.outcome());
        let agents = || outcomes().filter_map(|outcome| outcome.agent.as_ref());
        let count = |holds: &dyn Fn(&Line) -> bool| lines().filter(|line| holds(line)).count();
        let passed = count(&|line| line.status == Status::Passed);
        let passed_by = |stage| count(&|line| line.passed_after.is_some_and(|after| after <= stage));
        let funnel = Funnel {
            repositories: done.len(),
            baseline: outcomes()
                .filter(|outcome| outcome.problems.iter().all(|each| each.check != Check::Baseline))
                .count(),
            rules: passed_by(Stage::Rules),
            repairs: passed_by(Stage::Repairs),
            agent: passed_by(Stage::Agent),
            gate: passed,
        };
        let java = count(&|line| line.minimal.is_some());
        let of_java = |count| (java > 0).then(|| Rate::new(count, java));
        let judged = count(&|line| line.maximal.is_some());
        let linted = count(&|line| line.class == Some(Class::LintRegression));
        let savings: Vec<_> = agents().filter_map(|agent| agent.minimal_diff).collect();
        let cost_usd = all.iter().map(|subject| subject.line.cost_usd).sum();
        let is_saved = |subject: &&&Subject| subject.line.passed_after == Some(Stage::Agent);
        Self {
            arm,
            models: agents().map(|agent| agent.model.clone()).collect(),
            pending: all.len() - done.len(),
            pass_at_1: Rate::new(passed, done.len()),
            pass_with_baseline: Rate::new(passed, funnel.baseline),
            java_gate: of_java(count(&|line| line.minimal.is_some() && line.status == Status::Passed)),
            java_minimal: of_java(count(&|line| line.minimal == Some(true))),
            java_maximal: (judged > 0).then(|| Rate::new(count(&|line| line.maximal == Some(true)), judged)),
            funnel,
            classes: causes::failures(&done),
            fixes: kinds::total(lines().map(|line| line.fixes)),
            kinds: kinds::of(&done),
            pull_requests: PullRequests::of(lines().filter_map(|line| line.fate.as_ref())),
            saved_by_agent: done.iter().filter(is_saved).map(|subject| subject.place).collect(),
            next_rules: causes::blockers(&done),
            cost_usd,
            cost_per_pass_usd: (passed > 0).then(|| cost_usd / passed as f64),
            coverage_change: Spread::of(lines().filter_map(coverage_change)),
            lint_regressions: Rate::new(linted, linted + passed),
            minimal_diff: (!savings.is_empty()).then(|| Saving {
                runs: savings.len(),
                before: savings.iter().map(|saving| saving.before).sum(),
                after: savings.iter().map(|saving| saving.after).sum(),
            }),
            seconds_to_green: Spread::of(lines().filter_map(|line| line.seconds_to_green)),
            parity: Parity::of(&done.iter().filter_map(|subject| subject.comparison.as_ref()).collect::<Vec<_>>()),
        }
    }
}

/// Failing tests lower the coverage for another reason.
fn coverage_change(line: &Line) -> Option<f64> {
    Some(line.coverage.after? - line.coverage.before?).filter(|_| line.tests.passing == line.tests.baseline)
}

impl Parity {
    fn of(all: &[&Comparison]) -> Option<Self> {
        let sum = |count: fn(&Counts) -> usize| all.iter().map(|each| count(&each.counts)).sum();
        let total = |usage: fn(&Comparison) -> Usage| Usage {
            seconds: all.iter().map(|each| usage(each).seconds).sum(),
            cpu_seconds: all.iter().map(|each| usage(each).cpu_seconds).sum(),
            peak_mib: all.iter().filter_map(|each| usage(each).peak_mib).max(),
        };
        Some(Self {
            tool: all.first()?.tool.clone(),
            runs: all.len(),
            sites: Counts {
                same: sum(|counts| counts.same),
                ours_only: sum(|counts| counts.ours_only),
                theirs_only: sum(|counts| counts.theirs_only),
                different: sum(|counts| counts.different),
            },
            unparsed: all.iter().map(|each| each.unparsed.len()).sum(),
            ours: total(|each| each.ours),
            theirs: total(|each| each.theirs),
        })
    }
}
