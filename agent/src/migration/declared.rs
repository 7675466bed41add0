//! Uses what the packs declare beside their rules: their diagnoses, and what must hold afterwards.

use anyhow::Result;
use portwright_engine::rule::Choice;

use super::Migration;
use crate::diagnosis::Diagnostic;
use crate::outcome::{Check, Problem};
use crate::toolchain::{Build, TestResult};

/// Each is compared with all before it, and the log has the rest.
const MOST_CAUSES: usize = 100;

impl Migration<'_> {
    /// A pack knows its own failures best, so these come before ours.
    pub(super) fn diagnose_by_packs(&self, build: &Build, failures: &[&TestResult]) -> Vec<Diagnostic> {
        let mut found = Vec::<Diagnostic>::new();
        for diagnosis in self.plan.packs.iter().flat_map(|pack| &pack.declared.diagnoses) {
            let of_tests = failures.iter().flat_map(|test| {
                diagnosis.find(&test.failure).map(|cause| Diagnostic { test: Some(test.name()), ..cause })
            });
            for cause in of_tests.chain(diagnosis.find(&build.ran.output)) {
                if found.len() < MOST_CAUSES
                    && !found.iter().any(|other| other.is_like(&cause) && other.path == cause.path)
                {
                    found.push(cause);
                }
            }
        }
        found
    }

    pub(super) fn check_afterwards(&self) -> Result<Vec<Problem>> {
        let mut problems = Vec::new();
        for pack in self.plan.packs.iter().filter(|pack| !pack.declared.afterwards.is_empty()) {
            let only = pack.declared.afterwards.clone();
            let remains = self.rewrite(pack, Choice { only, ..Choice::default() }, ())?.leftovers.into_iter();
            problems.extend(
                remains.map(|it| Problem::new(Check::Afterwards, format!("{}:{}: {}", it.path, it.line, it.reason))),
            );
        }
        Ok(problems)
    }
}
