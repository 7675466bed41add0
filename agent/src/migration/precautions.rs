//! A library that was raised as a precaution can itself break the tests. A failed run then starts over without that.

use anyhow::Result;
use portwright_engine::run::{Edited, Leftover};

use super::{Attempt, Migration};
use crate::gate::Judgement;
use crate::outcome::{Author, Class};
use crate::text::one_line;
use crate::trace::Kind;

impl Migration<'_> {
    /// Keeps the second attempt only if it passes, or more tests do.
    pub(super) fn try_without_precautions(&mut self, first: Judgement) -> Result<Judgement> {
        let rules = self.plan.packs.iter().flat_map(|pack| &pack.rules).map(|rule| rule.meta());
        let precautions: Vec<_> = rules.filter(|rule| rule.is_precaution).map(|rule| rule.id.to_string()).collect();
        // A repair is only there if it helped.
        let by_rules = self
            .attempt
            .history
            .iter()
            .map(|(commit, _)| commit)
            .filter(|commit| matches!(commit.author, Author::Rules { .. }));
        let is_taken = |rule: &String| by_rules.clone().any(|commit| commit.rules.contains_key(rule));
        let may_be_cause = matches!(first.class, Some(Class::BehaviourChange | Class::SyntaxEdgeCase | Class::BadEdit));
        if !may_be_cause || !precautions.iter().any(is_taken) || self.runner.is_past_deadline() {
            return Ok(first);
        }
        (self.progress)("repair", &format!("starting over without {}", precautions.join(" and ")));
        let first_repairs = self.runner.trace.ids(Kind::Repair);
        let earlier = self.go_back(Attempt::default())?;
        let skip = self.runner.settings.skip.clone();
        self.runner.settings.skip.extend_from_slice(&precautions);
        self.apply_plan()?;
        let second = self.verify()?;
        let second = self.repair(second)?;
        self.runner.settings.skip = skip;

        let is_better = second.class.is_none() || second.passing > first.passing;
        let mut dropped = self.runner.trace.ids(Kind::Repair);
        dropped.retain(|id| first_repairs.contains(id) == is_better);
        self.disown(&dropped);
        if !is_better {
            (self.progress)("repair", "that did not help, and is taken back");
            self.go_back(earlier)?;
            return Ok(first);
        }
        let is_left_out = |rule: &str| precautions.iter().any(|id| id == rule);
        self.attempt.leftovers.extend(earlier.leftovers.into_iter().filter(|leftover| is_left_out(&leftover.rule)));
        // Only the first commit's edits have their lines in the base.
        let edits = earlier.history.iter().take(1).flat_map(|(_, layer)| &layer.edits);
        self.attempt.leftovers.extend(edits.filter(|edit| is_left_out(&edit.rule)).map(left_out));
        Ok(second)
    }
}

fn left_out(Edited { rule, path, line, column, end_line, end_column, replacement, .. }: &Edited) -> Leftover {
    let (rule, path, code) = (rule.clone(), path.clone(), "needs-upgrade".to_owned());
    let reason = format!(
        "more tests pass with the libraries as they were, so `{}` was not written here; code that no test runs may need it",
        one_line(replacement, 80)
    );
    Leftover { rule, path, line: *line, column: *column, end_line: *end_line, end_column: *end_column, code, reason }
}
