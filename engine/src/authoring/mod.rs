//! Tools for people who write rules: testing one, asking why it did not match, and learning one from examples.

mod ast_grep_tests;
mod explain;
mod learn;
mod testing;
mod update;

pub use ast_grep_tests::TestFiles;
pub use explain::{Explanation, explain};
pub use learn::{Lesson, Proposal, Sample, learn};
pub use testing::{Fault, Recorded, Verdict, check_example, diff, test_examples};
pub use update::accept;

use crate::rule::{Choice, Meta, Pack};
use crate::run::Options;

/// Chooses `rule` with the rules that it needs, or with its whole pack if it joins groups.
fn only(rule: &Meta, pack: &Pack) -> Options<'static> {
    let mut only = [vec![rule.id.to_string()], rule.needs.clone()].concat();
    if rule.joins_groups {
        let others = pack.rules.iter().map(|rule| rule.meta()).filter(|other| Choice::default().includes(other));
        only.extend(others.map(|other| other.id.to_string()));
    }
    Options { choice: Choice { only, ..Choice::default() }, ..Options::default() }
}
