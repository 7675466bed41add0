//! Writes the solver's versions into the project's files, and commits them.

use anyhow::Result;
use portwright_engine::ecosystem::{Ecosystem, Role};
use portwright_engine::output;
use portwright_engine::rule::Choice;
use portwright_engine::run::Rewrite;
use portwright_rules::python3;

use super::Migration;
use crate::Side;
use crate::outcome::{Author, Upgrade, VersionChange};
use crate::runtime::Need;
use crate::solver::{self, Fix, Move, RuntimeNeed};

/// What a commit's message says of one fix.
#[derive(PartialEq)]
struct Line {
    verb: &'static str,
    title: String,
    reason: String,
}

impl Migration<'_> {
    /// Whether it changed anything. The gate holds the branch to those that are `required`.
    pub(super) fn apply_fixes(&mut self, mut fixes: Vec<Fix>, are_required: bool) -> Result<bool> {
        fixes.retain(|fix| {
            are_required || !self.runner.settings.holds(&fix.wanted().component.to_string(), &fix.wanted().to)
        });
        // Of two for one library the later release serves both.
        fixes.sort_by(|a, b| {
            let (a, b) = (a.wanted(), b.wanted());
            a.component.cmp(&b.component).then(a.component.compare(&b.to, &a.to))
        });
        fixes.dedup_by(|a, b| matches!((a, b), (Fix::Raise(a), Fix::Raise(b)) if a.component == b.component));
        if fixes.is_empty() {
            return Ok(false);
        }
        let pack = solver::raising(&fixes);
        let mut rewrite = self.run_pack(&self.open_resolved()?, &pack, Default::default())?;
        let mut lines: Vec<_> =
            fixes.iter().filter_map(|fix| self.note_fix(fix.wanted(), &rewrite, are_required)).collect();
        let reaches_users = |wanted: &&Move| {
            let name = wanted.component.to_string();
            rewrite.edits.iter().any(|edit| *edit.rule == name && python3::is_for_users(&edit.path))
        };
        let edited: Vec<_> = fixes.iter().map(Fix::wanted).filter(reaches_users).collect();
        lines.dedup();
        let subject = match &lines[..] {
            [] => return Ok(false),
            [Line { verb, title, .. }] => format!("{verb} {title}"),
            all => format!("Upgrade {} dependencies", all.len()),
        };
        output::write(&mut rewrite)?;
        let list: Vec<_> = lines.iter().map(|Line { title, reason, .. }| format!("{title}: {reason}")).collect();
        list.iter().for_each(|line| (self.progress)("versions", line));
        let author = Author::Rules { pack: pack.name.clone() };
        // Lock files are made again with the commit.
        self.runner.pin(self.pins());
        self.commit_rewrite(&pack, rewrite, author, &subject, &format!("- {}", list.join("\n- ")))?;
        self.raise_lowest_python(&edited)?;
        Ok(true)
    }

    /// Notes the upgrade if `rewrite` makes it or it is required, and gives its line if it makes it.
    fn note_fix(&mut self, wanted: &Move, rewrite: &Rewrite, is_required: bool) -> Option<Line> {
        let name = wanted.component.to_string();
        let is_edited = rewrite.edits.iter().any(|edit| *edit.rule == name);
        if !is_edited && !is_required {
            return None;
        }
        let refusal = rewrite.leftovers.iter().find(|it| *it.rule == name).map(|it| &*it.reason);
        let is_allowed = !is_edited && self.is_python_library();
        let reason = if is_allowed { "the range allows it, and the tests ran with it" } else { &wanted.reason };
        let from = wanted.from.clone().or_else(|| self.old_version(wanted));
        let upgrade = Upgrade { is_required, ..Upgrade::done(&name, from, &wanted.to, refusal.unwrap_or(reason)) };
        // A release that stays is only declared, or becomes the lowest of a range.
        let (verb, title) = match upgrade.from.as_ref() == Some(&wanted.to) {
            true => ("Require", format!("{name} {}", wanted.to)),
            false => ("Upgrade", upgrade.title()),
        };
        let line = is_edited.then(|| Line { verb, title, reason: upgrade.reason.clone() });
        self.attempt.note_upgrade(upgrade);
        line
    }

    pub(super) fn is_python_library(&self) -> bool {
        self.plan.ecosystem == Ecosystem::Python && self.plan.role == Role::Library
    }

    /// A library stops claiming the Pythons on which the releases that it now requires cannot be installed.
    fn raise_lowest_python(&mut self, required: &[&Move]) -> Result<()> {
        let pack = self.plan.packs.iter().find(|pack| pack.dialect.is_some()).filter(|_| self.is_python_library());
        let Some(pack) = pack.cloned() else { return Ok(()) };
        let releases = self.releases()?;
        let lowest_for = |wanted: &Move| {
            let need = RuntimeNeed::of(&releases, &wanted.component, &wanted.to).ok()?;
            (0..100).find(|minor| need.admits(&format!("3.{minor}")))
        };
        let needs = required.iter().filter_map(|wanted| Some((lowest_for(wanted)?, wanted)));
        let Some((minor, wanted)) = needs.max_by_key(|(minor, _)| *minor) else { return Ok(()) };
        self.attempt.drops_old_runtime |= self.plan.runtime(Side::Old) < Need::Python(minor as u16);
        let choice = Choice { only: python3::LowestMinor::READERS.map(str::to_owned).into(), ..Choice::default() };
        let mut rewrite = self.rewrite(&pack, choice, python3::LowestMinor(minor))?;
        output::write(&mut rewrite)?;
        self.keep_leftovers(&mut rewrite);
        let (author, body) =
            (Author::Rules { pack: pack.name.clone() }, format!("{} {} needs it.", wanted.component, wanted.to));
        if !rewrite.files.is_empty() {
            let (component, from, to) =
                ("lowest supported Python".to_owned(), Some(String::new()), Some(format!("3.{minor}")));
            self.attempt.raised_floor = Some(VersionChange { component, from, to, why: Some(body.clone()) });
        }
        self.commit_rewrite(&pack, rewrite, author, &format!("Require Python 3.{minor}"), &body)
    }

    fn old_version(&self, wanted: &Move) -> Option<String> {
        // The baseline has our own release of a tool such as pytest, whichever the project pins.
        let name = wanted.component.to_string();
        let stated = self.plan.inventory.iter().filter(|it| it.component == name).filter_map(|it| it.version.as_ref());
        let mut pins = stated.filter(|version| version.starts_with(|first: char| first.is_ascii_digit()));
        let installed = pins.next().or(self.baseline.packages.get(&name)).cloned();
        installed.or_else(|| Some(self.old_classpaths.get()?.version_of(&wanted.component)?.to_owned()))
    }
}
