//! Applies the rules that a library's own releases give, for each one that has moved and that the project uses.

use std::collections::BTreeMap;

use anyhow::Result;
use portwright_engine::api::{Finding, Operation, Usage};
use portwright_engine::ecosystem::Ecosystem;
use portwright_engine::output;
use rayon::prelude::*;
use serde_json::json;

use super::{Migration, rules};
use crate::derive::{Derived, derive};
use crate::outcome::{Author, DerivedRule, Upgrade};
use crate::releases::Missing;
use crate::solver::{self, Classpaths, Move};
use crate::trace::Kind;
use crate::{code, plan};

/// Whether code holds the last name of what a finding is about.
fn mentions(code: &str, finding: &Finding) -> bool {
    let is_apart = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let name = finding.old.split('(').next().unwrap_or("").trim_end_matches(" new").rsplit(is_apart).next();
    code.split(is_apart).any(|word| Some(word) == name)
}

fn only_renames(finding: &Finding) -> bool {
    finding.remedy.as_ref().is_none_or(|it| ![Operation::Inline, Operation::ChangeArguments].contains(&it.operation))
}

impl Migration<'_> {
    /// Whether it edited anything. `installed` has the releases of Python's or npm's packages that the branch gets.
    pub(super) fn derive_rules(&mut self, installed: &BTreeMap<String, String>) -> Result<bool> {
        let moves = self.underived(installed)?;
        if moves.is_empty() {
            return Ok(false);
        }
        let (trace, releases, commits) = (self.runner.trace.clone(), self.releases()?, self.attempt.history.len());
        let stage = trace.begin(Kind::Stage, "derive");
        let usage = Usage::of(&self.open_project(true)?);
        let of_move =
            |it: &Move| derive(&releases, &it.component, it.from.as_deref().unwrap_or(""), &it.to, Some(&usage));
        let all: Vec<_> = moves.par_iter().map(of_move).collect();
        for (wanted, derived) in moves.iter().zip(all) {
            self.attempt.derived.insert(wanted.component.to_string(), wanted.to.clone());
            match derived {
                Ok(derived) => self.apply_derived(wanted, &derived)?,
                // Many a package has no API to read, which is worth a word only for one that was asked for.
                Err(error)
                    if error.is::<Missing>() && self.plan.moves.iter().all(|it| it.component != wanted.component) => {}
                Err(error) => {
                    let line =
                        self.runner.cleaned(&format!("no rules were derived for {}: {error:#}", wanted.component));
                    (self.progress)("warning", &line);
                    self.attempt.unchecked.push(line);
                }
            }
        }
        stage.end(json!({ "components": Vec::from_iter(moves.iter().map(|it| it.component.to_string())) }));
        Ok(self.attempt.history.len() > commits)
    }

    /// The libraries that have moved beyond the release up to which their rules have run.
    fn underived(&self, installed: &BTreeMap<String, String>) -> Result<Vec<Move>> {
        let mut moves = match self.plan.ecosystem {
            // A pack for a runtime says itself what its versions need.
            Ecosystem::Maven if self.attempt.upgrades.is_empty() => Vec::new(),
            Ecosystem::Maven => self.old_classpaths()?.used_moves(&Classpaths::of(&self.open_resolved()?)),
            ecosystem => {
                let requirements = self.requirements()?;
                let raised = self.attempt.upgrades.iter().map(|it| (&it.component, &it.to));
                let is_direct = |(name, _): &(&String, &String)| requirements.iter().any(|it| it.name == **name);
                let now: BTreeMap<_, _> = raised.chain(installed.iter().filter(is_direct)).collect();
                let moved = now.into_iter().filter_map(|(name, to)| {
                    let noted =
                        self.attempt.upgrades.iter().find(|it| it.component == *name).and_then(|it| it.from.clone());
                    let from = self.baseline.packages.get(name).cloned().or(noted);
                    let reason = "nothing pins it, and this is what is installed today".to_owned();
                    Some(Move { component: solver::component(ecosystem, name).ok()?, from, to: to.clone(), reason })
                });
                moved.collect()
            }
        };
        for wanted in &mut moves {
            wanted.from = self.attempt.derived.get(&wanted.component.to_string()).cloned().or(wanted.from.take());
        }
        moves.retain(|it| it.from.as_ref().is_some_and(|from| it.component.compare(from, &it.to).is_lt()));
        Ok(moves)
    }

    fn apply_derived(&mut self, wanted: &Move, derived: &Derived) -> Result<()> {
        derived.warnings.iter().for_each(|warning| tracing::debug!("{warning}"));
        if derived.findings.is_empty() {
            return Ok(());
        }
        let (pack, choice) = (derived.pack()?, plan::choice(&self.runner.settings));
        // A rule for the build would be written over the base's versions.
        let (for_build, for_code): (Vec<_>, Vec<_>) = derived
            .findings
            .iter()
            .partition(|it| it.remedy.as_ref().is_some_and(|remedy| remedy.operation == Operation::ReplaceDependency));
        let (mut rules, mut open) = (Vec::new(), 0);
        for (findings, is_for_code) in
            [(for_code, true), (for_build, false)].into_iter().filter(|(it, _)| !it.is_empty())
        {
            let only = findings.iter().map(|finding| derived.rule_id(finding)).collect();
            let choice = portwright_engine::rule::Choice { only, ..choice.clone() };
            let run = || self.run_pack(&self.open_resolved()?, &pack, choice);
            let mut rewrite = if is_for_code { self.with_old_builds(run)? } else { run()? };
            let earlier: BTreeMap<_, _> = rewrite
                .files
                .iter()
                .filter_map(|it| Some((it.path.clone(), self.workspace().read(&it.path)?)))
                .collect();
            for finding in findings.iter().filter(|finding| finding.remedy.is_some()) {
                let id = derived.rule_id(finding);
                let is_its_own = |edit: &&portwright_engine::run::Edited| {
                    let lines = earlier
                        .get(&edit.path)
                        .into_iter()
                        .flat_map(|text| text.lines().take(edit.end_line).skip(edit.line - 1));
                    *edit.rule == id && (!is_for_code || lines.into_iter().any(|line| mentions(line, finding)))
                };
                let own: Vec<_> = rewrite.edits.iter().filter(is_its_own).cloned().collect();
                if let Some((remedy, changes)) = finding.remedy.as_ref().zip(rules::count_changes(&own).remove(&id)) {
                    let (old, new, evidence) = (finding.old.clone(), remedy.to.clone(), finding.evidence.text.clone());
                    rules.push(DerivedRule { old, new, changes, evidence });
                }
            }
            output::write(&mut rewrite)?;
            open += rewrite.leftovers.len();
            self.keep_leftovers(&mut rewrite);
            let is_renamed =
                |text: &str| findings.iter().all(|finding| only_renames(finding) || !mentions(text, finding));
            let renamed = earlier.into_iter().filter(|(path, text)| code::is_test_path(path) && is_renamed(text));
            let renamed: Vec<_> = renamed.map(|(path, _)| path).collect();
            let list: Vec<_> =
                rules.iter().map(|it| format!("- {} becomes {}. {}", it.old, it.new, it.evidence)).collect();
            let (author, parent) = (Author::Derived { component: derived.component.clone() }, self.workspace().head()?);
            let subject = format!("Adapt to {} {}", derived.component, derived.to);
            self.commit_rewrite(&pack, rewrite, author, &subject, &list.join("\n"))?;
            self.attempt.only_renamed.insert(parent, renamed);
        }
        if rules.is_empty() && open == 0 {
            return Ok(());
        }
        let changes: usize = rules.iter().map(|rule| rule.changes).sum();
        (self.progress)(
            "derived",
            &format!("{} {}: changes {changes}, leftovers {open}", derived.component, derived.to),
        );
        let is_edited = !rules.is_empty();
        let upgrade = self.attempt.note_upgrade(Upgrade::done(
            &derived.component,
            wanted.from.clone(),
            &wanted.to,
            &wanted.reason,
        ));
        upgrade.rules.extend(rules);
        upgrade.leftovers += open;
        // The edited code may no longer work with the old release, which the requirement still allows.
        if is_edited && self.plan.ecosystem != Ecosystem::Maven {
            self.apply_fixes(vec![solver::Fix::Raise(wanted.clone())], false)?;
        }
        Ok(())
    }
}
