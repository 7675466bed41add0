//! Tries the repairs that a failed build's diagnostics trigger, and keeps those that help.

use anyhow::Result;
use portwright_engine::diagnostic::{Diagnostic, Diagnostics};
use portwright_engine::rule::Choice;
use portwright_engine::{Meta, Pack, output};
use serde_json::json;

use super::Migration;
use crate::gate::Judgement;
use crate::outcome::{Author, Class};
use crate::plan;
use crate::toolchain::Access;
use crate::trace::Kind;

/// Each try costs a build.
const MOST_TRIES: usize = 12;
/// How many repairs in a row may leave the build worse off before another must make up for them.
const MOST_SETBACKS: usize = 2;

struct Candidate<'a> {
    pack: &'a Pack,
    rule: &'a Meta,
    causes: Vec<Diagnostic>,
}

#[derive(Default)]
struct Search<'a> {
    tried: Vec<Candidate<'a>>,
    /// Those in the trace, one for each repair that was built.
    spans: Vec<usize>,
}

impl Migration<'_> {
    pub fn repair(&mut self, judgement: Judgement) -> Result<Judgement> {
        let packs = self.plan.packs.clone();
        let commits = self.attempt.history.len();
        let judgement = self.repair_from(judgement, &packs, &mut Search::default(), 0)?;
        if self.attempt.history.len() > commits {
            self.close_mended()?;
        }
        Ok(judgement)
    }

    fn repair_from<'a>(
        &mut self,
        mut judgement: Judgement,
        packs: &'a [Pack],
        search: &mut Search<'a>,
        setbacks: usize,
    ) -> Result<Judgement> {
        while judgement.class.is_some() && !cannot_go_on(&judgement) && search.spans.len() < MOST_TRIES {
            let Some(candidate) = self.next_repair(packs, &judgement.diagnostics, &search.tried) else { break };
            if self.runner.is_past_deadline() {
                return Ok(Judgement { class: Some(Class::BudgetExhausted), ..judgement });
            }
            let checkpoint = self.attempt.clone();
            let is_applied = self.apply_repair(&candidate)?;
            let (rule, causes) = (candidate.rule, candidate.causes.clone());
            search.tried.push(candidate);
            tracing::debug!("{} is triggered by {}; it changed something: {is_applied}", rule.id, causes[0].code);
            if !is_applied {
                continue;
            }
            let span = self.runner.trace.begin(Kind::Repair, &rule.id);
            let mut next = self.verify()?;
            let (tried, built) = (search.tried.len(), search.spans.len());
            search.spans.push(span.end(json!({ "kept": true, "causes": causes })));
            let cures = cures(&causes, &judgement, &next);
            // An upgrade often breaks the next thing, which has a repair of its own.
            if cures && !gets_as_far(&judgement, &next) && setbacks < MOST_SETBACKS {
                next = self.repair_from(next, packs, search, setbacks + 1)?;
            }
            if gets_as_far(&judgement, &next) && (cures || gets_further(&judgement, &next)) {
                judgement = next;
                continue;
            }
            (self.progress)("repair", &format!("{} did not help, and is taken back", rule.id));
            self.go_back(checkpoint)?;
            search.tried.truncate(tried);
            search.spans[built..].iter().for_each(|&id| self.runner.trace.amend(id, "kept", false.into()));
            if cannot_go_on(&next) {
                let diagnostics = [next.diagnostics, judgement.diagnostics].concat();
                return Ok(Judgement { class: next.class, diagnostics, ..judgement });
            }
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
            // The same cause can show in another module, once the build gets that far.
            let is_tried = |found: &Diagnostic| {
                let has_other_place = |old: &Diagnostic| {
                    found.code != "test-failed" && (&old.path, &old.test) != (&found.path, &found.test)
                };
                earlier.iter().any(|old| old.is_like(found) && !has_other_place(old))
            };
            let is_cause = |found: &Diagnostic| on.matches(found) && !is_tried(found);
            let causes = diagnostics.iter().filter(|found| is_cause(found)).cloned().collect();
            Some((diagnostics.iter().position(is_cause)?, Candidate { pack, rule, causes }))
        });
        candidates.min_by_key(|(rank, _)| *rank).map(|(_, candidate)| candidate)
    }

    /// Whether it changed anything.
    fn apply_repair(&mut self, Candidate { pack, rule, causes }: &Candidate) -> Result<bool> {
        let only = [vec![rule.id.to_string()], rule.needs.clone()].concat();
        let choice = Choice { only, ..plan::choice(&self.runner.settings) };
        let mut rewrite = self.rewrite(pack, choice, Diagnostics(causes.clone()))?;
        if rewrite.edits.is_empty() {
            return Ok(false);
        }
        output::write(&mut rewrite)?;
        let subject = rule.message.trim_end_matches('.');
        (self.progress)("repair", &format!("{}: {subject}", rule.id));
        let body = format!("The build reported:\n\n    {}", causes[0].message);
        let commits = self.attempt.history.len();
        self.commit_rewrite(pack, rewrite, Author::Repair { rule: rule.id.to_string() }, subject, &body)?;
        self.attempt.history[commits..]
            .iter_mut()
            .for_each(|(commit, _)| commit.reason = Some(causes[0].message.clone()));
        Ok(self.attempt.history.len() > commits)
    }
}

fn cannot_go_on(judgement: &Judgement) -> bool {
    matches!(judgement.class, Some(Class::Environment | Class::BudgetExhausted))
}

fn was_judged(judgement: &Judgement) -> bool {
    judgement.build.ran.access == Access::Test && !judgement.build.ran.was_killed()
}

/// Whether a cause is gone, or a plugin that failed for no known reason now gives one.
fn cures(causes: &[Diagnostic], before: &Judgement, after: &Judgement) -> bool {
    let is_gone = |cause: &Diagnostic| !after.diagnostics.iter().any(|other| other.is_like(cause));
    let is_unexplained =
        |judgement: &Judgement| judgement.diagnostics.first().is_some_and(|top| top.code == "plugin-failed");
    was_judged(after) && (causes.iter().any(is_gone) || (is_unexplained(before) && !is_unexplained(after)))
}

fn gets_further(before: &Judgement, after: &Judgement) -> bool {
    after.passing > before.passing || after.build.modules.len() > before.build.modules.len()
}

fn gets_as_far(before: &Judgement, after: &Judgement) -> bool {
    was_judged(after)
        && after.passing >= before.passing
        && after.build.modules.len() >= before.build.modules.len()
        && (after.build.completed || !before.build.completed)
}
