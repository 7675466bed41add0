//! The commits of a run so far, with what is known of them. A run can go back to any earlier state of it.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::Result;
use portwright_engine::base::version::is_below;
use portwright_engine::run::{Edited, Leftover, Skipped};

use super::{Migration, rules};
use crate::derive::Derived;
use crate::leftovers::LibraryChange;
use crate::outcome::{Author, Commit, Origin, ReviewEdit, Upgrade, VersionChange};
use crate::trace::hunks::{self, Layer};

/// A clone of it is a checkpoint, which [`Migration::go_back`] takes. The default one has no commit.
#[derive(Clone, Default)]
pub(super) struct Attempt {
    pub history: Vec<(Commit, Rc<Layer>)>,
    /// With their lines in the base.
    pub leftovers: Vec<Leftover>,
    pub review: Vec<ReviewEdit>,
    pub skipped: Vec<Skipped>,
    /// Those of libraries.
    pub upgrades: Vec<Upgrade>,
    /// The release of each library up to which its derived rules have run.
    pub derived: BTreeMap<String, String>,
    /// By the parent of a derived commit: the tests in which it only renamed, as the library's own releases say.
    pub only_renamed: BTreeMap<String, Vec<String>>,
    /// What the releases took away that the project uses, and that no derived rule covers.
    pub library_changes: Vec<LibraryChange>,
    /// Whether every file has been ported from Python 2, with no lock to record it.
    pub has_left_python2: bool,
    /// Whether a library now requires a release that cannot be installed on the old runtime.
    pub drops_old_runtime: bool,
    /// The lowest Python that a library claims, if a requirement has raised it.
    pub raised_floor: Option<VersionChange>,
    /// Each release whose rules could not be derived, with the cause.
    pub unchecked: Vec<String>,
    /// The references between jars that no release mends.
    pub broken_links: Vec<String>,
}

impl Attempt {
    /// Notes the findings behind these leftovers of a library's derived rules.
    pub fn note_library_changes(&mut self, derived: &Derived, leftovers: &[Leftover]) {
        for finding in derived.findings.iter().filter(|finding| finding.remedy.is_none()) {
            let change = LibraryChange {
                component: derived.component.clone(),
                release: derived.to.clone(),
                language: derived.language.clone(),
                old: finding.old.clone(),
                reason: finding.reason(),
            };
            if leftovers.iter().any(|it| it.reason.contains(&change.reason)) && !self.library_changes.contains(&change)
            {
                self.library_changes.push(change);
            }
        }
    }

    /// A library that moves again keeps where it came from, and why it was asked for.
    pub fn note_upgrade(&mut self, new: Upgrade) -> &mut Upgrade {
        let Some(place) = self.upgrades.iter().position(|it| it.component == new.component) else {
            return self.upgrades.push_mut(new);
        };
        let known = &mut self.upgrades[place];
        if new.is_required {
            (known.is_required, known.reason) = (true, new.reason);
        }
        if is_below(&known.to, &new.to) {
            known.to = new.to;
        }
        known
    }
}

impl Migration<'_> {
    /// Makes `attempt` the present one, in the clone too, and gives the one that it replaces.
    pub(super) fn go_back(&mut self, attempt: Attempt) -> Result<Attempt> {
        self.workspace().switch(attempt.history.last().map_or(&self.workspace().start, |(commit, _)| &commit.id))?;
        Ok(std::mem::replace(&mut self.attempt, attempt))
    }

    /// Commits `paths`, which the caller has changed in the clone. `edits` are those of rules.
    pub fn commit(
        &mut self,
        author: Author,
        origin: Origin,
        subject: &str,
        body: &str,
        paths: &[String],
        edits: Vec<Edited>,
    ) -> Result<()> {
        let trailer = match &author {
            Author::Rules { pack } => format!("Portwright-Pack: {pack}"),
            Author::Derived { component } => format!("Portwright-Derived: {component}"),
            Author::Repair { rule } => format!("Portwright-Repair: {rule}"),
            Author::Shared { rule } => format!("Portwright-Shared: {rule}"),
            Author::Agent { turn } => format!("Portwright-Turn: {turn}"),
        };
        let parent = self.workspace().head()?;
        let locks = self.toolchain.update_locks(&self.runner, paths)?;
        self.attempt.leftovers.retain(|leftover| !locks.contains(&leftover.path));
        let id = self.workspace().commit(&[paths, &locks].concat(), &format!("{subject}\n\n{body}\n\n{trailer}"))?;
        let commit = Commit {
            id,
            subject: subject.to_owned(),
            author: author.clone(),
            origin: Some(origin),
            rules: rules::count_changes(&edits),
            reason: None,
        };
        let layer = Layer { author, diff: self.hunks(&parent, &commit.id)?, edits };
        self.attempt.history.push((commit, Rc::new(layer)));
        Ok(())
    }

    /// The last commit of a built-in pack's rules, else the base.
    pub(super) fn rules_commit(&self) -> &str {
        let is_meant =
            |commit: &Commit| matches!(commit.author, Author::Rules { .. }) && commit.origin == Some(Origin::BuiltIn);
        self.attempt
            .history
            .iter()
            .rfind(|(commit, _)| is_meant(commit))
            .map_or(&self.workspace().start, |(commit, _)| &commit.id)
    }

    pub(super) fn hunks(&self, from: &str, to: &str) -> Result<hunks::Diff> {
        Ok(hunks::parse(&self.workspace().diff(&["--unified=0", "--inter-hunk-context=0"], from, to)?))
    }
}
