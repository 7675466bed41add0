//! All that the gate found on one commit.

use super::Figures;
use crate::diagnosis::Diagnostic;
use crate::outcome::{ChangedAssertion, Class, Problem, Unverified};
use crate::toolchain::Build;

#[derive(Debug, Clone, Default)]
pub struct Judgement {
    pub build: Build,
    /// The invocations that passed at baseline and still do.
    pub passing: usize,
    /// All that passed at baseline.
    pub needed: usize,
    pub problems: Vec<Problem>,
    pub changed_assertions: Vec<ChangedAssertion>,
    /// Without the changed lines, which are listed once the branch is final.
    pub unverified: Unverified,
    pub coverage: Figures,
    /// Root causes first.
    pub diagnostics: Vec<Diagnostic>,
    /// `None` if every check holds.
    pub class: Option<Class>,
    /// Whether failing tests are all that is wrong, and nothing known explains them.
    pub(crate) may_be_flake: bool,
    /// Whether only a part was built, so that much is unknown, and the other tests have their earlier results.
    pub(crate) is_try: bool,
    /// Seconds from the start of the run.
    pub(crate) reached_at: f64,
}

impl Judgement {
    /// The first thing that is wrong.
    pub fn cause(&self) -> Option<&str> {
        self.diagnostics.first().map(|cause| &*cause.message).or(self.problems.first().map(|problem| &*problem.message))
    }

    /// The class that is reported. Without tests, a branch on which every check holds has still not passed.
    pub fn verdict(&self) -> Option<Class> {
        self.class.or((self.needed == 0).then_some(Class::Unverified))
    }
}
