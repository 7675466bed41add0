//! Between two whole builds, runs only what failed. Such a try can show that something is still wrong, and never a pass.

use anyhow::Result;
use serde_json::json;

use super::Migration;
use crate::diagnosis::{self, Diagnostic};
use crate::gate::{self, Judgement};
use crate::outcome::Check;
use crate::toolchain::{Access, Build, Selection, TestResult, Verdict};
use crate::trace::Kind;

/// A try that goes well is followed by the whole build, so it must spare at least this share of that build's time.
const LEAST_SPARED: f64 = 0.5;

/// The class of one test for each cause, since a cause that is mended for one is mended for the others.
fn sample(last: &Judgement) -> Selection {
    let mut selection = Selection { builds_all: !last.build.completed, ..Selection::default() };
    let mut sampled = Vec::<&Diagnostic>::new();
    for cause in last.diagnostics.iter().filter(|cause| cause.test.is_some()) {
        if !sampled.iter().any(|other| other.is_like(cause)) {
            sampled.push(cause);
            let is_its_test = |test: &&TestResult| test.verdict == Verdict::Failed && Some(test.name()) == cause.test;
            last.build.tests.iter().find(is_its_test).inspect(|test| selection.add_class_of(test));
        }
    }
    selection
}

impl Migration<'_> {
    /// Judges the present commit, which is meant to mend `last`: by a try if that shows a failure, else by the gate.
    pub(super) fn try_then_verify(&self, last: &Judgement) -> Result<Judgement> {
        let selection = sample(last);
        if self.is_worth_trying(last, &selection) { self.try_first(last, &selection) } else { self.verify() }
    }

    /// Judges the commit of `last` again. Its tests are likely to fail again, which a try shows soonest.
    pub(super) fn judge_again(&self, last: &Judgement) -> Result<Judgement> {
        let selection = sample(last);
        if selection.tests.is_empty() { self.verify() } else { self.try_first(last, &selection) }
    }

    fn try_first(&self, last: &Judgement, selection: &Selection) -> Result<Judgement> {
        let tried = self.build_part(selection)?;
        match tried.map(|build| self.judge_try(last, selection, build)).transpose()?.flatten() {
            Some(failure) => Ok(failure),
            None => self.verify(),
        }
    }

    fn is_worth_trying(&self, last: &Judgement, selection: &Selection) -> bool {
        // A build that stopped will stop again before it reaches more tests.
        let timed = if last.build.completed { &self.baseline } else { &last.build };
        let spared: u64 = timed.tests.iter().filter(|test| !selection.covers(test)).map(|test| test.millis).sum();
        last.problems.iter().all(|problem| [Check::Build, Check::Tests].contains(&problem.check))
            && (selection.builds_all || !selection.tests.is_empty())
            && spared as f64 > LEAST_SPARED * timed.ran.millis as f64
    }

    /// The present commit's results for these tests. `None` if the toolchain cannot run a part.
    pub(super) fn build_part(&self, selection: &Selection) -> Result<Option<Build>> {
        let stage = self.runner.trace.begin(Kind::Stage, "try");
        self.runner.pin(self.pins());
        let Some(mut build) = self.watched(|toolchain, runner| toolchain.build_part(runner, selection))? else {
            return Ok(None);
        };
        build.tests.retain(|test| selection.covers(test));
        let (passed, failed) = (build.count(Verdict::Passed), build.count(Verdict::Failed));
        stage.end(json!({ "commit": self.workspace().head()?, "passed": passed, "failed": failed }));
        let line = match build.completed {
            true if selection.tests.is_empty() => "the build works without its tests".to_owned(),
            true => format!("{passed} of the {} tests that were chosen pass", build.tests.len()),
            false => "the build stops".to_owned(),
        };
        (self.progress)("try", &line);
        Ok(Some(build))
    }

    /// `last` with the results of the try. `None` unless the try shows a failure that the whole build would have too.
    fn judge_try(&self, last: &Judgement, selection: &Selection, mut build: Build) -> Result<Option<Judgement>> {
        let has_run_all = selection.tests.iter().all(|chosen| {
            let one = Selection { tests: [chosen.clone()].into(), builds_all: false };
            build.tests.iter().any(|test| one.covers(test))
        });
        if build.ran.access != Access::Test || build.ran.was_killed() || (build.completed && !has_run_all) {
            return Ok(None);
        }
        build.tests.extend(last.build.tests.iter().filter(|test| !selection.covers(test)).cloned());
        if !selection.builds_all {
            build.modules.clone_from(&last.build.modules);
        }
        let mut tests = gate::compare(&self.baseline.tests, &build.tests, &self.renames()?);
        tests.failures.retain(|test| selection.covers(test));
        if build.completed && tests.failures.is_empty() {
            return Ok(None);
        }
        let mut diagnostics = self.diagnose_by_packs(&build, &tests.failures);
        diagnostics.extend(diagnosis::diagnose(&build, &tests.failures));
        // A plugin may object to the try itself, such as to its low coverage.
        let is_real =
            |cause: &&Diagnostic| cause.path.is_some() || last.diagnostics.iter().any(|other| other.is_like(cause));
        let Some(class) = diagnostics.first().filter(|top| build.completed || is_real(top)).map(diagnosis::class_of)
        else {
            return Ok(None);
        };
        let (passing, problems) = (tests.passing, gate::check_build(None, &self.baseline, &build, &tests));
        let (class, needed) = (Some(class), last.needed);
        Ok(Some(Judgement {
            build,
            passing,
            needed,
            problems,
            diagnostics,
            class,
            is_try: true,
            ..Judgement::default()
        }))
    }
}
