//! Runs the packs on the clone, one commit for each.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use portwright_engine::language::python::types::Undecided;
use portwright_engine::project::LOCK_FILE;
use portwright_engine::rule::Choice;
use portwright_engine::run::{self, Edited, Rewrite};
use portwright_engine::{Pack, Project, Safety, output, project};
use portwright_rules::python3;
use serde_json::json;

use super::Migration;
use crate::outcome::{Author, Origin, ReviewEdit};
use crate::plan::choice;
use crate::trace::{Kind, hunks};
use crate::{Settings, Target, solver};

pub(super) fn count_changes(edits: &[Edited]) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for (rule, _) in edits.iter().map(|edit| (&edit.rule, edit.change)).collect::<BTreeSet<_>>() {
        *counts.entry(rule.to_string()).or_default() += 1;
    }
    counts
}

impl Migration<'_> {
    pub fn apply_rules(&mut self) -> Result<()> {
        for pack in self.plan.packs.clone() {
            let stage = self.runner.trace.begin(Kind::Stage, &format!("rules {}", pack.name));
            let mut rewrite = self.rewrite(&pack, choice(&self.runner.settings), Undecided::default())?;
            let undecided = rewrite.project.supplied().map(Undecided::spans).unwrap_or_default();
            // Only the base runs on the old runtime.
            if !undecided.is_empty() && self.workspace().head()? == self.workspace().base {
                rewrite = self.rewrite(&pack, choice(&self.runner.settings), self.observe(&undecided)?)?;
            }
            output::write(&mut rewrite)?;
            self.attempt.has_left_python2 |= self.drop_needless_lock(&mut rewrite)?;
            let counts = count_changes(&rewrite.edits);
            let (changes, files, leftovers) =
                (counts.values().sum::<usize>(), rewrite.files.len(), rewrite.leftovers.len());
            stage.end(json!({ "rules": counts, "files": files, "leftovers": leftovers }));
            (self.progress)(
                "rules",
                &format!("{}: changes {changes}, files {files}, leftovers {leftovers}", pack.name),
            );

            self.keep_leftovers(&mut rewrite);
            let list: Vec<_> = counts.iter().map(|(rule, count)| format!("- {rule}: {count}")).collect();
            let body = format!("Changes by rule:\n\n{}", list.join("\n"));
            let author = Author::Rules { pack: pack.name.clone() };
            let subject = match (pack.is_built_in, pack.name.parse::<Target>()) {
                (true, Ok(target)) if pack.declared.upgrade.is_some() => format!("Migrate to {}", target.title()),
                (true, _) => format!("Migrate from {}", pack.description),
                (false, _) => format!("Apply the pack {}", pack.name),
            };
            self.commit_rewrite(&pack, rewrite, author, &subject, &body)?;
        }
        Ok(())
    }

    /// A maintainer need not take a file of ours if the ported project itself says that it is on Python 3.
    fn drop_needless_lock(&self, rewrite: &mut Rewrite) -> Result<bool> {
        match rewrite.files.iter().position(|file| file.path == LOCK_FILE && file.before.is_none()) {
            Some(place) if python3::is_lock_needless(&self.open_files(true)?) => {
                std::fs::remove_file(self.workspace().project().join(rewrite.files.remove(place).path))?;
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    pub(super) fn keep_leftovers(&mut self, rewrite: &mut Rewrite) {
        for mut leftover in std::mem::take(&mut rewrite.leftovers) {
            let line = self.line_in_base(&leftover.path, leftover.line);
            (leftover.line, leftover.end_line) = (line, line + leftover.end_line - leftover.line);
            self.attempt.leftovers.push(leftover);
        }
        self.attempt.skipped.append(&mut rewrite.skipped);
    }

    /// The clone as it is now. All its files are tracked, so with `no_ignore` it has none but the repository's.
    pub(super) fn open_project(&self, no_ignore: bool) -> Result<Project> {
        let project = self.open_files(no_ignore)?;
        self.toolchain.repositories(&self.runner).into_iter().for_each(|local| project.supply(local));
        Ok(project)
    }

    /// The same, with the poms and jars that no build has downloaded yet.
    pub(super) fn open_resolved(&self) -> Result<Project> {
        let project = self.open_files(true)?;
        if let Some(local) = self.toolchain.repositories(&self.runner) {
            let releases = self.releases()?;
            project.supply(self.repositories.get_or_init(|| solver::fetching(local, releases)).clone());
        }
        Ok(project)
    }

    fn open_files(&self, no_ignore: bool) -> Result<Project> {
        let Settings { exclude, edit_generated, .. } = &self.runner.settings;
        // An edit in a submodule could not be committed to the branch.
        let submodules = if *edit_generated { self.workspace().submodules()? } else { Vec::new() };
        let exclude = exclude.iter().cloned().chain(submodules.iter().map(|path| format!("/{path}"))).collect();
        let files = project::Options { exclude, no_ignore, edit_generated: *edit_generated, ..Default::default() };
        let project = Project::open(&self.workspace().project(), &files)?;
        self.plan.supply(&project);
        Ok(project)
    }

    /// Runs a pack on the clone as it is now, and writes nothing. `supply` is [handed](Project::supply) to the rules.
    pub fn rewrite(&self, pack: &Pack, choice: Choice, supply: impl Send + Sync + 'static) -> Result<Rewrite> {
        // A pack that raises a library goes on to read that release.
        let raises_library = pack.declared.upgrade.as_ref().is_some_and(|upgrade| !upgrade.is_of_runtime());
        let project = if raises_library { self.open_resolved()? } else { self.open_project(true)? };
        project.supply(supply);
        if self.attempt.has_left_python2 {
            project.supply(python3::Version::Three);
        } else if pack.dialect.is_some() && self.plan.ports_python2() {
            python3::check_lock(&project)?;
            project.supply(python3::RunsOn2);
        }
        self.run_pack(&project, pack, choice)
    }

    pub(super) fn run_pack(&self, project: &Project, pack: &Pack, choice: Choice) -> Result<Rewrite> {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.runner.settings.jobs)
            .stack_size(run::stack_size(Default::default()))
            .build()?;
        Ok(pool.install(|| {
            run::rewrite(project, std::slice::from_ref(pack), &run::Options { choice, ..Default::default() })
        }))
    }

    /// Commits a rewrite that has been written, if it changed anything.
    pub(super) fn commit_rewrite(
        &mut self,
        pack: &Pack,
        rewrite: Rewrite,
        author: Author,
        subject: &str,
        body: &str,
    ) -> Result<()> {
        if rewrite.files.is_empty() {
            return Ok(());
        }
        let corners: BTreeMap<_, _> = pack.rules.iter().map(|rule| (&rule.meta().id, &rule.meta().corner)).collect();
        let mut seen = BTreeSet::new();
        for edit in rewrite.edits.iter().filter(|edit| edit.safety == Safety::Review && seen.insert(edit.change)) {
            let corner = corners.get(&edit.rule).and_then(|&corner| corner.clone()).unwrap_or_default();
            let line = self.line_in_base(&edit.path, edit.line);
            self.attempt.review.push(ReviewEdit { rule: edit.rule.to_string(), path: edit.path.clone(), line, corner });
        }
        let paths: Vec<_> = rewrite.files.iter().map(|file| file.path.clone()).collect();
        let origin = if matches!(author, Author::Derived { .. }) { Origin::Derived } else { Origin::of(pack) };
        self.commit(author, origin, subject, body, &paths, rewrite.edits)
    }

    fn line_in_base(&self, path: &str, line: usize) -> usize {
        let diffs = self.attempt.history.iter().rev().filter_map(|(_, layer)| layer.diff.get(path));
        diffs
            .fold(line, |line, diff| hunks::follow(diff, line, false).map_or_else(|moved| moved, |hunk| hunk.old.start))
    }
}
