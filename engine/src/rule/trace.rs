//! How a rule's clauses fared at a node, which `rule explain` shows.

use std::collections::BTreeMap;

use serde::Serialize;

#[derive(Debug, Clone, Serialize, schemars::JsonSchema)]
pub struct Clause {
    /// Where in the rule it stands, such as `rule.all[1].has` or `where.CALL`.
    pub path: String,
    pub text: String,
    pub holds: bool,
    /// What was found instead, or what the resolver answered.
    pub detail: String,
}

/// How a rule's clauses fared at one node. Only the last can have failed.
#[derive(Debug, Clone, Default, Serialize, schemars::JsonSchema)]
pub struct Trace {
    pub captures: BTreeMap<String, String>,
    pub clauses: Vec<Clause>,
    /// How much of a pattern that failed did fit.
    #[serde(skip)]
    pub(crate) closeness: usize,
}

impl Trace {
    pub(crate) fn add(&mut self, clause: Clause) {
        self.clauses.push(clause);
    }

    pub(crate) fn nearness(&self) -> impl Ord + use<> {
        let held = self.clauses.iter().filter(|clause| clause.holds).count();
        (held == self.clauses.len(), held, self.closeness)
    }
}
