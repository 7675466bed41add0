//! Follows the rules' leftovers through later commits.

use anyhow::Result;
use portwright_engine::run::Leftover;

use super::Migration;
use crate::trace::hunks::{self, Diff, Hunk};

fn of_file<'d>(diff: &'d Diff, leftover: &Leftover) -> &'d [Hunk] {
    diff.get(&leftover.path).map_or(&[], Vec::as_slice)
}

/// Where a line is after these hunks. In a hunk it keeps its distance from the top.
fn moved(hunks: &[Hunk], line: usize) -> usize {
    let inside = |hunk: &Hunk| hunk.new.start + (line - hunk.old.start).min(hunk.new.len().saturating_sub(1));
    hunks::follow(hunks, line, true).map_or_else(|moved| moved, inside)
}

impl Migration<'_> {
    /// Those on lines that nobody has changed since the rules ran, each with its line in `commit`.
    pub(super) fn open_leftovers(&self, commit: &str) -> Result<Vec<(Leftover, usize)>> {
        let (by_rules, since) =
            (self.hunks(&self.workspace().start, self.rules_commit())?, self.hunks(self.rules_commit(), commit)?);
        let open = self.attempt.leftovers.iter().filter_map(|leftover| {
            let ruled = moved(of_file(&by_rules, leftover), leftover.line);
            Some((leftover.clone(), hunks::follow(of_file(&since, leftover), ruled, true).err()?))
        });
        Ok(open.collect())
    }
}
