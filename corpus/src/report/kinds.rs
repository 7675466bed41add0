//! For each kind of migration, who did the work: written rules, derived rules, repairs or the agent.

use std::collections::BTreeMap;

use portwright_agent::outcome::{Author, Commit, Fixes};
use serde::Serialize;

use super::{Stage, Subject};
use crate::lessons::Learned;
use crate::results::Status;

#[derive(Default, Serialize, schemars::JsonSchema)]
pub struct Kind {
    /// The target.
    pub name: String,
    pub repositories: usize,
    /// The repositories that passed, each counted for the last of these whose edits it needed.
    pub passes: Fixes,
    /// Those of the branches that passed.
    pub lines: Fixes,
    /// The agent's commits on those branches.
    pub agent_fixes: usize,
    /// Those of them that it wrote as a rule, which other repositories can reuse.
    pub became_rules: usize,
    /// What `rule learn --results` has made of its edits, if that was run.
    pub learned: Option<Learned>,
}

pub(super) fn of(subjects: &[&Subject]) -> Vec<Kind> {
    let mut kinds = BTreeMap::<_, Kind>::new();
    for subject @ Subject { line, .. } in subjects {
        let name = line.target.name();
        let kind = kinds.entry(name.clone()).or_insert(Kind { name, ..Kind::default() });
        kind.repositories += 1;
        let Some(outcome) = subject.outcome().filter(|_| line.status == Status::Passed) else { continue };
        *match line.fixes {
            Fixes { shared: 1.., agent: 0, .. } if line.passed_after == Some(Stage::Agent) => &mut kind.passes.shared,
            _ if line.passed_after == Some(Stage::Agent) => &mut kind.passes.agent,
            Fixes { repairs: 1.., .. } => &mut kind.passes.repairs,
            Fixes { derived: 1.., .. } => &mut kind.passes.derived,
            _ => &mut kind.passes.rules,
        } += 1;
        kind.lines = total([kind.lines, line.fixes].into_iter());
        let by_agent = outcome.commits.iter().filter(|commit| matches!(commit.author, Author::Agent { .. }));
        kind.agent_fixes += by_agent.clone().count();
        kind.became_rules += by_agent.filter(|commit| is_rule(commit)).count();
        if let Some(own) = Learned::read(subject.stored) {
            let sum = kind.learned.get_or_insert_default();
            (sum.fixes, sum.became_rules) = (sum.fixes + own.fixes, sum.became_rules + own.became_rules);
        }
    }
    kinds.into_values().collect()
}

/// A model's answers about leftovers are recorded as changes of the rule `model`.
fn is_rule(commit: &Commit) -> bool {
    commit.rules.keys().any(|rule| rule != "model")
}

pub(super) fn total(all: impl Iterator<Item = Fixes>) -> Fixes {
    all.fold(Fixes::default(), |sum, it| Fixes {
        rules: sum.rules + it.rules,
        derived: sum.derived + it.derived,
        repairs: sum.repairs + it.repairs,
        shared: sum.shared + it.shared,
        agent: sum.agent + it.agent,
    })
}
