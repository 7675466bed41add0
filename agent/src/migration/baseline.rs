//! What the old runtime shows: each test's result, the coverage and types. It is kept by commit, runtime and settings.

use std::hash::Hash;
use std::path::{Path, PathBuf};

use anyhow::Result;
use portwright_engine::language::python::types::{Observed, Span};
use serde_json::json;

use super::Migration;
use crate::diagnosis::Diagnostic;
use crate::gate::Judgement;
use crate::outcome::{Check, Class, Problem};
use crate::registry::{Trouble, TroubleKind};
use crate::toolchain::{Ability, Build, Coverage, Trial, Verdict};
use crate::trace::Kind;
use crate::{Side, diagnosis, files, gate, plan};

/// Raise it when a baseline gains something that the gate needs, or when assertions are numbered otherwise.
const FORMAT: u32 = 6;
/// Since a commit as young as this, no release is likely to have broken it.
const RECENT_DAYS: i64 = 7;

fn stored<T: serde::de::DeserializeOwned>(file: &Path) -> Option<T> {
    serde_json::from_slice(&std::fs::read(file).ok()?).ok()
}

/// A requirement that the installer went on without, because its host is not allowed. The tests that need it would
/// fail on both sides, and so judge nothing.
fn refused_requirement(baseline: &Build, shortfalls: &[Trouble]) -> Option<Diagnostic> {
    let installs = |trial: &&Trial| matches!(trial.ability, Ability::Installs | Ability::InstallsForDevelopers);
    let failures = || baseline.trials.iter().filter(installs).filter_map(|trial| trial.failure.as_ref());
    let mut refusals = shortfalls.iter().filter(|trouble| trouble.kind == TroubleKind::HostRefused);
    let Trouble { host, message, .. } = refusals.find(|trouble| failures().any(|said| said.contains(&trouble.host)))?;
    let details = [("host".to_owned(), host.clone())].into();
    Some(Diagnostic { code: "host-refused".to_owned(), message: message.clone(), details, ..Diagnostic::default() })
}

impl Migration<'_> {
    /// Gives the failure if nothing can be judged by the baseline, on any runtime that the project may be on.
    pub fn take_baseline(&mut self) -> Result<Option<Judgement>> {
        let first = self.take_dated_baseline()?;
        if first.as_ref().is_some_and(|failure| failure.class == Some(Class::BaselineBroken)) {
            let planned = self.plan.clone();
            for &other in &planned.other_runtimes {
                if let Err(error) = self.start_from(other) {
                    (self.progress)("baseline", &format!("{other} is not tried: {error:#}"));
                } else if self.take_dated_baseline()?.is_none() {
                    return self.begin_work();
                }
            }
            self.plan = planned;
        }
        if first.is_some() { Ok(first) } else { self.begin_work() }
    }

    fn begin_work(&mut self) -> Result<Option<Judgement>> {
        self.baseline.stuck.values().for_each(|reason| (self.progress)("warning", reason));
        self.toolchain.heed(&self.baseline);
        self.workspace().switch(&self.workspace().start)?;
        self.start_clock();
        Ok(None)
    }

    /// Where today's releases fail some tests, those of the base's own day are tried too.
    fn take_dated_baseline(&mut self) -> Result<Option<Judgement>> {
        let failure = self.take_one_baseline()?;
        let is_whole = failure.is_none() && self.baseline.count(Verdict::Failed) == 0;
        let is_old = self.plan.day.saturating_add(jiff::Span::new().days(RECENT_DAYS)) < plan::today();
        let is_broken = failure.as_ref().is_none_or(|failure| failure.class == Some(Class::BaselineBroken));
        if is_whole
            || !is_old
            || !is_broken
            || self.runner.settings.as_of.is_some()
            || !self.toolchain.heeds_dates(&self.runner)
        {
            return Ok(failure);
        }
        (self.progress)("baseline", &format!("trying the releases of {}, the day of the base", self.plan.day));
        let earlier = std::mem::take(&mut self.baseline);
        self.runner.settings.as_of = Some(self.plan.day);
        let is_taken = self.take_one_baseline()?.is_none();
        if is_taken && (failure.is_some() || self.baseline.count(Verdict::Passed) > earlier.count(Verdict::Passed)) {
            return Ok(None);
        }
        (self.baseline, self.runner.settings.as_of) = (earlier, None);
        Ok(failure)
    }

    fn take_one_baseline(&mut self) -> Result<Option<Judgement>> {
        let stage = self.runner.trace.begin(Kind::Stage, "baseline");
        let file = self.cache_file("tests")?;
        let known = stored::<Build>(&file);
        let is_stored = known.is_some();
        tracing::debug!("the baseline is {}in {}", if is_stored { "" } else { "not " }, file.display());
        let baseline = known.map_or_else(|| self.build(Side::Old), Ok)?;
        let (passed, coverage) =
            (baseline.count(Verdict::Passed), baseline.coverage.as_ref().and_then(Coverage::percent));
        stage
            .end(json!({ "cached": is_stored, "passed": passed, "tests": baseline.tests.len(), "coverage": coverage }));

        let failures: Vec<_> = baseline.tests.iter().filter(|test| test.verdict == Verdict::Failed).collect();
        let mut diagnostics = diagnosis::diagnose(&baseline, &failures);
        let shortfalls = self.runner.take_shortfalls();
        let refused = refused_requirement(&baseline, &shortfalls).filter(|_| !failures.is_empty());
        diagnostics.splice(..0, refused.clone());
        let lacks_submodule = !self.workspace().missing_submodules().is_empty();
        let is_environment = lacks_submodule
            || diagnostics.first().is_some_and(|cause| diagnosis::class_of(cause) == Class::Environment);
        let weakened =
            refused.map(|_| Problem::new(Check::Baseline, "tests fail without a requirement that we may not fetch"));
        if let Some(problem) = gate::check_baseline(&baseline).or(weakened) {
            (self.progress)("baseline", &format!("{} ({})", problem.message, self.plan.runtime(Side::Old)));
            let class = Some(if is_environment { Class::Environment } else { Class::BaselineBroken });
            return Ok(Some(Judgement {
                build: baseline,
                problems: vec![problem],
                diagnostics,
                class,
                ..Judgement::default()
            }));
        }
        for Trouble { message, .. } in &shortfalls {
            (self.progress)("warning", &self.runner.cleaned(&format!("the baseline may lack a dependency: {message}")));
        }
        if !is_stored && !is_environment && !shortfalls.iter().any(Trouble::is_outage) {
            files::write(&file, serde_json::to_vec(&baseline)?)?;
        }
        let coverage = coverage.map_or("no coverage".to_owned(), |percent| format!("coverage {percent:.1}%"));
        let note = if is_stored { " (cached)" } else { "" };
        let runtime = self.toolchain.runtimes(Side::Old)[0].need;
        (self.progress)(
            "baseline",
            &format!("{passed} of {} tests pass on {runtime}, {coverage}{note}", baseline.tests.len()),
        );
        self.baseline = baseline;
        Ok(None)
    }

    /// The types that these expressions of the base have while its tests run.
    pub(super) fn observe(&self, spans: &[Span]) -> Result<Observed> {
        let stage = self.runner.trace.begin(Kind::Stage, "types");
        let file = self.cache_file(serde_json::to_string(spans)?)?;
        let mut seen = stored::<Vec<(Span, String)>>(&file).unwrap_or_default();
        if seen.is_empty() {
            seen = self.watched(|toolchain, runner| toolchain.observe(runner, spans))?;
            files::write(&file, serde_json::to_vec(&seen)?)?;
        }
        let reached = spans.iter().filter(|span| seen.iter().any(|(other, _)| other == *span)).count();
        stage.end(json!({ "expressions": spans.len(), "reached": reached }));
        (self.progress)(
            "types",
            &format!("the tests reach {reached} of {} expressions whose types the rules lack", spans.len()),
        );
        let mut observed = Observed::default();
        seen.into_iter().for_each(|(span, name)| observed.add(span, &name));
        Ok(observed)
    }

    fn cache_file(&self, subject: impl Hash) -> Result<PathBuf> {
        let (workspace, settings) = (self.workspace(), &self.runner.settings);
        let project =
            (&workspace.base, &workspace.folder, &settings.setup, &settings.build, &settings.test, &settings.reports);
        let grants = (settings.granted_variables()?, settings.network, &settings.allow_hosts, &settings.registries);
        // A test that these limits stopped may pass under others.
        let limits = (settings.timeout, settings.max_memory, settings.as_of);
        let place = (self.toolchain.runtimes(Side::Old), self.runner.sandbox.kind().name(), &settings.image);
        let key = files::key((env!("CARGO_PKG_VERSION"), FORMAT, limits, subject, project, grants, place));
        Ok(settings.cache.join("baselines").join(key + ".json"))
    }
}
