//! Follows the rules' leftovers through later commits.

use anyhow::Result;
use portwright_engine::rule::Choice;
use portwright_engine::run::Leftover;

use super::Migration;
use crate::outcome::Author;
use crate::trace::hunks::{self, Diff, Hunk, moved};

fn of_file<'d>(diff: &'d Diff, leftover: &Leftover) -> &'d [Hunk] {
    diff.get(&leftover.path).map_or(&[], Vec::as_slice)
}

impl Migration<'_> {
    /// Drops the leftovers that a later pack, upgrade, repair or model has mended. One may be mended if its line has changed
    /// since, or if it asked for an upgrade or an override, which is often made on another line. Its rule then runs again and decides.
    pub(super) fn close_mended(&mut self) -> Result<()> {
        let packs = self.plan.packs.clone();
        for (place, pack) in packs.iter().enumerate() {
            let is_earlier = |author: &Author| matches!(author, Author::Rules { pack } if packs[..=place].iter().any(|it| it.name == *pack));
            let layers: Vec<_> = self.attempt.history.iter().map(|(_, layer)| layer.clone()).collect();
            let (earlier, later) = layers.split_at(layers.iter().take_while(|it| is_earlier(&it.author)).count());
            // Rules for Python 2 find nothing in ported code, mended or not.
            if later.is_empty() || (pack.dialect.is_some() && self.plan.ports_python2()) {
                continue;
            }
            let may_be_mended = |it: &Leftover| {
                let line = earlier.iter().fold(it.line, |line, layer| moved(of_file(&layer.diff, it), line));
                let kept = later
                    .iter()
                    .try_fold(line, |line, layer| hunks::follow(of_file(&layer.diff, it), line, true).err());
                (["needs-upgrade", "outside-parent"].contains(&&*it.code) || kept.is_none())
                    && pack.rules.iter().any(|rule| rule.meta().id == it.rule)
            };
            let only: Vec<_> =
                self.attempt.leftovers.iter().filter(|it| may_be_mended(it)).map(|it| it.rule.to_string()).collect();
            if !only.is_empty() {
                let open = self.rewrite(pack, Choice { only, ..Choice::default() }, ())?.leftovers;
                let is_open =
                    |it: &Leftover| open.iter().any(|other| (&other.path, &other.reason) == (&it.path, &it.reason));
                self.attempt.leftovers.retain(|it| !may_be_mended(it) || is_open(it));
            }
        }
        Ok(())
    }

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
