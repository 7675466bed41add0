//! Tries the repairs that a failed build's diagnostics trigger, and keeps those that help.

use anyhow::Result;
use portwright_engine::diagnostic::{Diagnostic, Diagnostics};
use portwright_engine::rule::Choice;
use portwright_engine::{Meta, Pack, output};
use serde_json::json;

use super::{Judgement, Migration, rules};
use crate::outcome::{Author, Class};
use crate::toolchain::Access;
use crate::trace::Kind;

/// Each try costs a build.
const MOST_TRIES: usize = 12;

struct Candidate<'a> {
    pack: &'a Pack,
    rule: &'a Meta,
    causes: Vec<Diagnostic>,
}

impl Migration<'_> {
    pub fn repair(&mut self, mut judgement: Judgement) -> Result<Judgement> {
        let packs = self.packs.clone();
        let mut tried: Vec<Candidate> = Vec::new();
        let mut tries = 0;
        while judgement.class.is_some_and(|class| class != Class::Environment) && tries < MOST_TRIES {
            let Some(candidate) = self.next_repair(&packs, &judgement.diagnostics, &tried) else { break };
            if self.runner.is_past_deadline() {
                return Ok(Judgement { class: Some(Class::BudgetExhausted), ..judgement });
            }
            let reviews = self.review.len();
            if self.apply_repair(&candidate)? {
                tries += 1;
                let span = self.runner.trace.begin(Kind::Repair, &candidate.rule.id);
                let next = self.verify()?;
                let helped = helps(&candidate.causes, &judgement, &next);
                span.end(json!({ "kept": helped, "causes": candidate.causes }));
                if helped {
                    judgement = next;
                } else {
                    (self.progress)("repair", &format!("{} did not help, and is taken back", candidate.rule.id));
                    self.take_back()?;
                    self.review.truncate(reviews);
                    if let Some(Class::Environment | Class::BudgetExhausted) = next.class {
                        let diagnostics = [next.diagnostics, judgement.diagnostics].concat();
                        return Ok(Judgement { class: next.class, diagnostics, ..judgement });
                    }
                }
            }
            tried.push(candidate);
        }
        Ok(judgement)
    }

    /// The first repair for the first diagnostic that has one untried.
    fn next_repair<'a>(
        &self,
        packs: &'a [Pack],
        diagnostics: &[Diagnostic],
        tried: &[Candidate],
    ) -> Option<Candidate<'a>> {
        let rules = packs.iter().flat_map(|pack| pack.rules.iter().map(move |rule| (pack, rule.meta())));
        let repairs = rules.filter(|(_, rule)| !self.runner.settings.skip.iter().any(|id| **id == *rule.id));
        let candidates = repairs.filter_map(|(pack, rule)| {
            let on = rule.on.as_ref()?;
            let earlier: Vec<_> =
                tried.iter().filter(|other| other.rule.id == rule.id).flat_map(|other| &other.causes).collect();
            let is_cause = |found: &Diagnostic| on.matches(found) && !earlier.iter().any(|old| old.is_like(found));
            let causes = diagnostics.iter().filter(|found| is_cause(found)).cloned().collect();
            Some((diagnostics.iter().position(is_cause)?, Candidate { pack, rule, causes }))
        });
        candidates.min_by_key(|(rank, _)| *rank).map(|(_, candidate)| candidate)
    }

    /// Whether it changed anything.
    fn apply_repair(&mut self, Candidate { pack, rule, causes }: &Candidate) -> Result<bool> {
        let only = [vec![rule.id.to_string()], rule.needs.clone()].concat();
        let choice = Choice { only, ..rules::choice(&self.runner.settings) };
        let mut rewrite = self.rewrite(pack, choice, Diagnostics(causes.clone()))?;
        if rewrite.edits.is_empty() {
            return Ok(false);
        }
        output::write(&mut rewrite)?;
        let subject = rule.message.trim_end_matches('.');
        (self.progress)("repair", &format!("{}: {subject}", rule.id));
        let body = format!("The build reported:\n\n    {}", causes[0].message);
        let commits = self.history.len();
        self.commit_rewrite(pack, rewrite, Author::Repair { rule: rule.id.to_string() }, subject, &body)?;
        Ok(self.history.len() > commits)
    }
}

/// A repair helps if one of its causes is gone, and the build gets as far as it did.
fn helps(causes: &[Diagnostic], before: &Judgement, after: &Judgement) -> bool {
    let is_gone = |cause: &Diagnostic| !after.diagnostics.iter().any(|other| other.is_like(cause));
    let gets_as_far = after.passing >= before.passing
        && after.build.modules.len() >= before.build.modules.len()
        && (after.build.completed || !before.build.completed);
    let was_judged = after.build.ran.access == Access::Test && !after.build.ran.was_killed();
    was_judged && gets_as_far && causes.iter().any(is_gone)
}
