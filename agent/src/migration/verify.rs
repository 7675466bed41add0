//! Builds the present commit on the new runtime, and takes it through the gate.

use std::cell::LazyCell;

use anyhow::Result;
use portwright_engine::Project;
use portwright_engine::project::{self, Access};
use serde_json::json;

use super::Migration;
use crate::Side;
use crate::code::Family;
use crate::code::modules::Imports;
use crate::diagnosis::{self};
use crate::gate::{self, Figures, Judgement, Standing, Trials};
use crate::outcome::{Check, Class, Problem, Unverified};
use crate::toolchain::{self, Build, Finding, Verdict};
use crate::trace::Kind;

impl Migration<'_> {
    pub fn verify(&self) -> Result<Judgement> {
        let stage = self.runner.trace.begin(Kind::Stage, "gate");
        let head = self.workspace().head()?;
        self.runner.pin(self.pins());
        let mut judgement = self.judge_build(&head, self.build(Side::New)?)?;
        judgement.reached_at = self.runner.trace.seconds();
        let Judgement { passing, needed, class, problems, diagnostics, .. } = &judgement;
        stage.end(json!({ "commit": head, "passing": passing, "class": class, "problems": problems.len(), "cause": diagnostics.first() }));
        let runtime = self.toolchain.runtimes(Side::New)[0].need;
        (self.progress)(
            "gate",
            &format!(
                "{passing} of {needed} tests pass on {runtime}; {}",
                judgement.cause().unwrap_or("all checks hold")
            ),
        );
        Ok(judgement)
    }

    fn judge_build(&self, head: &str, build: Build) -> Result<Judgement> {
        let (baseline, standing) = (&self.baseline, self.standings()?);
        let renames = if build.completed { self.renames()? } else { gate::Renames::new() };
        let tests = gate::compare(&baseline.tests, &build.tests, &renames);
        let tests_hold = build.completed && tests.problems.is_empty();
        let mut diagnostics = diagnosis::diagnose(&build, &tests.failures);
        if !tests_hold {
            diagnostics.splice(..0, self.diagnose_by_packs(&build, &tests.failures));
        }
        let mut problems = gate::check_build(self.plan.java_release, baseline, &build, &tests);
        if problems.iter().all(|problem| problem.check == Check::Level) {
            diagnostics.extend(
                problems.iter().map(|problem| diagnosis::of_wrong_level(&problem.message, self.plan.java_release)),
            );
        }
        let mut unverified = gate::unverified(baseline, &tests);
        // A module that is left out stands for all its files.
        if build.completed && problems.iter().all(|problem| problem.check != Check::Modules) {
            let trials = Trials::of(baseline, &build, !tests_hold, &standing);
            diagnosis::add_trials(&mut diagnostics, &trials.failures);
            problems.extend(trials.problems);
            unverified.files = trials.unverified;
        }

        let mut changed_assertions = self.changed_assertions(head)?;
        // A test that fails stops short of its assertions and of the code behind them, and saying so would only hide it.
        if tests_hold {
            let mut execution = self.execution(head, &build, &renames)?;
            execution
                .changes
                .retain(|unrun| changed_assertions.iter().all(|it| (&it.path, &it.name) != (&unrun.path, &unrun.name)));
            changed_assertions.extend(execution.changes);
            unverified.assertions = execution.unverified;
        }
        for change in &mut changed_assertions {
            change.accepted = change.is_among(&self.runner.settings.accepted_assertions);
            problems.extend((!change.accepted).then(|| change.problem()));
        }
        let coverage = Figures::of(baseline, &build, &standing);
        problems.extend(coverage.check().filter(|_| tests_hold && !baseline.tests.is_empty()));
        problems.extend(self.check_afterwards()?);
        problems.extend(self.check_upgrades(&build)?);
        if problems.is_empty() {
            problems = self.check_lint(head, &standing, &mut unverified)?;
        }
        if problems.is_empty() {
            problems = self.check_old_runtime(head, &renames)?;
        }

        let was_there = |path: &str, text: &str| {
            self.workspace().read_at(&self.workspace().base, path).is_some_and(|original| original.contains(text))
        };
        for cause in &mut diagnostics {
            diagnosis::blame(cause, self.attempt.history.iter().rev().flat_map(|(_, layer)| &layer.edits), was_there);
        }
        let is_cut_off = build.ran.was_killed() || (build.completed && build.coverage.is_none());
        let class = problems.first().map(|problem| match diagnostics.first() {
            _ if is_cut_off && self.runner.is_past_deadline() => Class::BudgetExhausted,
            Some(cause) => diagnosis::class_of(cause),
            None => problem.check.class(),
        });
        let only_tests = tests.only_fails && problems.iter().all(|problem| problem.check == Check::Tests);
        let has_hung = diagnostics.iter().any(|cause| cause.code == "test-stuck");
        Ok(Judgement {
            passing: tests.passing,
            needed: baseline.count(Verdict::Passed),
            may_be_flake: only_tests && !has_hung && class == Some(Class::BehaviourChange),
            problems,
            changed_assertions,
            unverified,
            coverage,
            diagnostics,
            class,
            is_try: false,
            reached_at: 0.0,
            build,
        })
    }

    /// A library must go on working for the users of the oldest runtime that it claims.
    fn check_old_runtime(&self, head: &str, renames: &gate::Renames) -> Result<Vec<Problem>> {
        let workspace = self.workspace();
        if head == workspace.base
            || self.attempt.drops_old_runtime
            || !self.plan.still_claims_old_runtime(&workspace.project())?
        {
            return Ok(Vec::new());
        }
        let on_old = || {
            let build = self.build(Side::Old)?;
            let tests = gate::compare(&self.baseline.tests, &build.tests, renames);
            anyhow::Ok(gate::check_build(None, &self.baseline, &build, &tests))
        };
        let mut problems = on_old()?;
        // A release that the branch requires may be later than the baseline's date.
        if !problems.is_empty() && !self.attempt.upgrades.is_empty() && self.runner.settings.as_of.is_some() {
            problems = self.runner.without_date(on_old)?;
        }
        let runtime = self.plan.runtime(Side::Old);
        let claimed = |it: Problem| {
            Problem::new(Check::OldRuntime, format!("on {runtime}, which the library still claims, {}", it.message))
        };
        Ok(problems.into_iter().map(claimed).collect())
    }

    /// Tells how far each file of the present commit is held to account. The imports are read only if it is asked.
    fn standings(&self) -> Result<impl Fn(&str) -> Standing> {
        let workspace = self.workspace();
        let project = Project::open(&workspace.project(), &project::Options { no_ignore: true, ..Default::default() })?;
        let family = self.plan.family;
        let sources = if family == Family::Java { Vec::new() } else { toolchain::sources(workspace, family)? };
        let imports = LazyCell::new(|| Imports::of(sources.into_iter().map(|source| (source.path, source.text))));
        Ok(move |path: &str| match project.find(path).map(|file| file.access()) {
            None => Standing::Removed,
            Some(Access::Vendored | Access::Submodule) => Standing::Vendored,
            Some(_) if imports.is_version_guarded(path) => Standing::VersionGuarded,
            Some(_) => Standing::Own,
        })
    }

    /// Runs the tests again. If all that failed then pass, they are flakes, which prove nothing either way.
    pub fn tell_flakes(&self, first: Judgement) -> Result<Judgement> {
        if !first.may_be_flake || self.runner.is_past_deadline() {
            return Ok(first);
        }
        (self.progress)("rerun", "running the tests again, to tell a flake");
        let second = self.judge_again(&first)?;
        let fails_again =
            !second.build.completed || first.problems.iter().any(|problem| second.problems.contains(problem));
        Ok(if fails_again { first } else { Judgement { class: Some(Class::TestFlake), ..first } })
    }

    /// An earlier commit is linted only when there is a finding to compare.
    fn check_lint(
        &self,
        head: &str,
        standing: impl Fn(&str) -> Standing,
        unverified: &mut Unverified,
    ) -> Result<Vec<Problem>> {
        let now = self.findings_at(head, Side::New)?;
        if now.is_empty() {
            return Ok(Vec::new());
        }
        let at_base = || self.findings_at(&self.workspace().base, Side::Old);
        if !self.plan.ports_python2() {
            return Ok(gate::new_findings(&at_base()?, &now));
        }
        let (now, excused): (Vec<_>, Vec<_>) =
            now.into_iter().partition(|finding| standing(&finding.path) == Standing::Own);
        unverified.files.extend(gate::undefined_names(&excused));
        let faults_since =
            |original: &[Finding]| gate::ported_faults(original, &now, |path| self.workspace().read(path));
        let faults = if faults_since(&[]).is_empty() { Vec::new() } else { faults_since(&at_base()?) };
        let mut added = gate::new_findings(&self.findings_at(self.rules_commit(), Side::New)?, &now);
        added.retain(|problem| !faults.contains(problem));
        Ok([faults, added].concat())
    }

    fn findings_at(&self, commit: &str, side: Side) -> Result<Vec<Finding>> {
        let key = format!("{commit} {side:?}");
        if let Some(known) = self.findings.borrow().get(&key) {
            return Ok(known.clone());
        }
        let head = self.workspace().head()?;
        self.workspace().switch(commit)?;
        // A linter that was cut off would pass for one that found nothing, or fail a branch that is green.
        let findings =
            self.runner.without_deadline(|| self.watched(|toolchain, runner| toolchain.lint(runner, side)))?;
        self.workspace().switch(&head)?;
        self.findings.borrow_mut().insert(key, findings.clone());
        Ok(findings)
    }
}
