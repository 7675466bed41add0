//! Applies the rules for each library that has moved and that the project uses: ours, and those that its releases give.

use std::collections::BTreeMap;

use anyhow::Result;
use portwright_engine::api::{Finding, Operation, Remedy, Usage};
use portwright_engine::diagnostic::{Diagnostic, Diagnostics};
use portwright_engine::ecosystem::{Ecosystem, Role, Upgraded};
use portwright_engine::language::python::member_at_fault;
use portwright_engine::rule::Choice;
use portwright_engine::run::{Edited, Rewrite};
use portwright_engine::{Pack, output};
use rayon::prelude::*;
use regex::Captures;
use serde_json::json;

use super::{Migration, rules};
use crate::derive::{Derived, derive_across};
use crate::outcome::{Author, DerivedRule, Upgrade};
use crate::releases::{Component, Missing};
use crate::solver::{self, Classpaths, Move};
use crate::text::regex;
use crate::trace::Kind;
use crate::{code, plan};

/// For an artifact that takes the place of another, that other.
type Formers = BTreeMap<Component, Component>;

/// Whether code holds the last name of what a finding is about.
fn mentions(code: &str, finding: &Finding) -> bool {
    let is_apart = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let name = finding.old.split('(').next().unwrap_or("").trim_end_matches(" new").rsplit(is_apart).next();
    code.split(is_apart).any(|word| Some(word) == name)
}

fn is_overload(a: &Finding, b: &Finding) -> bool {
    a.old != b.old && a.old.split_once('(').zip(b.old.split_once('(')).is_some_and(|(a, b)| a.0 == b.0)
}

/// What a finding's rule writes, for a reader who does not know our templates.
fn shown_result(Finding { old, remedy, .. }: &Finding) -> String {
    let Some(Remedy { operation, to, .. }) = remedy else { return String::new() };
    let to = regex(r"\{\{([^{}]+)\}\}").replace_all(to, "$1");
    match old.trim_end_matches(')').split_once('(') {
        Some((member, parameters)) if *operation == Operation::ChangeArguments => {
            let parameter = |found: &Captures| {
                let nth = found[1].parse::<usize>().ok().and_then(|place| parameters.split(", ").nth(place - 1));
                nth.unwrap_or(&found[0]).to_owned()
            };
            format!("{member}({})", regex(r"\$([1-9]\d*)").replace_all(&to, parameter))
        }
        _ => to.into_owned(),
    }
}

fn only_renames(finding: &Finding) -> bool {
    finding
        .remedy
        .as_ref()
        .is_none_or(|it| ![Operation::Inline, Operation::Replace, Operation::ChangeArguments].contains(&it.operation))
}

impl Migration<'_> {
    /// Whether it edited anything. `installed` has the releases of Python's or npm's packages that the branch gets, and
    /// `causes` are those of the present commit's failed build.
    pub(super) fn derive_rules(&mut self, installed: &BTreeMap<String, String>, causes: &[Diagnostic]) -> Result<bool> {
        // A failure can show the class of a value, which the rules of any earlier move may have lacked.
        let causes: Vec<_> = causes.iter().filter(|cause| member_at_fault(cause).is_some()).cloned().collect();
        let (mut moves, formers) = self.moved(installed, causes.is_empty())?;
        if moves.is_empty() {
            return Ok(false);
        }
        let (trace, releases, commits) = (self.runner.trace.clone(), self.releases()?, self.attempt.history.len());
        let stage = trace.begin(Kind::Stage, "derive");
        let project = self.open_project(true)?;
        project.supply(Diagnostics(causes.clone()));
        let (usage, requirements) = (Usage::of(&project), self.plan.ecosystem.requirements(&project));
        moves.retain(|wanted| match &wanted.component {
            Component::Maven { .. } => true,
            Component::Npm(name) => requirements.iter().any(|it| it.name == *name),
            // Code also imports what only another requirement brings.
            Component::Python(name) => requirements.iter().any(|it| it.name == *name) || usage.imports(name),
        });
        // The lines that the causes name are those of this commit.
        let head = self.workspace().head()?;
        let causes_now =
            |this: &Self| Ok::<_, anyhow::Error>(if this.workspace().head()? == head { &causes[..] } else { &[] });
        for wanted in &moves {
            self.apply_written(wanted, causes_now(self)?)?;
        }
        let of_move = |Move { component, from, to, .. }: &Move| {
            let old = (formers.get(component).unwrap_or(component), from.as_deref().unwrap_or(""));
            derive_across(&releases, old, (component, to), Some(&usage))
        };
        let all: Vec<_> = moves.par_iter().map(of_move).collect();
        for (wanted, derived) in moves.iter().zip(all) {
            self.attempt.derived.insert(wanted.component.to_string(), wanted.to.clone());
            match derived {
                Ok(derived) => self.apply_derived(wanted, &derived, causes_now(self)?)?,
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

    /// The libraries that have moved; with `only_further`, from the release up to which their rules have run.
    fn moved(&self, installed: &BTreeMap<String, String>, only_further: bool) -> Result<(Vec<Move>, Formers)> {
        let mut formers = Formers::new();
        let mut moves = match self.plan.ecosystem {
            // A pack for a runtime says itself what its versions need.
            Ecosystem::Maven if self.attempt.upgrades.is_empty() => Vec::new(),
            Ecosystem::Maven => {
                let (old, new) = (self.old_classpaths()?, Classpaths::of(&self.open_resolved()?));
                let successors = old.successors(&new);
                formers.extend(successors.iter().map(|(it, former)| (it.component.clone(), former.clone())));
                old.used_moves(&new).into_iter().chain(successors.into_iter().map(|(it, _)| it)).collect()
            }
            ecosystem => {
                let raised = self.attempt.upgrades.iter().map(|it| (&it.component, &it.to));
                let now: BTreeMap<_, _> = raised.chain(installed).collect();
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
        for wanted in moves.iter_mut().filter(|_| only_further) {
            wanted.from = self.attempt.derived.get(&wanted.component.to_string()).cloned().or(wanted.from.take());
        }
        moves.retain(|it| it.from.as_ref().is_some_and(|from| it.component.compare(from, &it.to).is_lt()));
        Ok((moves, formers))
    }

    /// Runs a library's rules, and writes nothing.
    fn run_for(&self, wanted: &Move, pack: &Pack, choice: Choice, causes: &[Diagnostic]) -> Result<Rewrite> {
        let Move { component, from, to, .. } = wanted;
        let project = self.open_resolved()?;
        project.supply(Diagnostics(causes.to_vec()));
        let (name, from, to) = (component.to_string(), from.clone().unwrap_or_default(), to.clone());
        project.supply(Upgraded { name, from, to, ..Upgraded::default() });
        self.run_pack(&project, pack, choice)
    }

    fn apply_written(&mut self, wanted: &Move, causes: &[Diagnostic]) -> Result<()> {
        let Component::Python(name) = &wanted.component else { return Ok(()) };
        let Some(pack) = portwright_rules::of_library(name) else { return Ok(()) };
        let mut rewrite = self.run_for(wanted, &pack, plan::choice(&self.runner.settings), causes)?;
        output::write(&mut rewrite)?;
        let (counts, open) = (rules::count_changes(&rewrite.edits), rewrite.leftovers.len());
        let relied_on = rewrite.project.supplied::<Upgraded>().map(Upgraded::relied_on).unwrap_or_default();
        self.renew_leftovers(&pack, &mut rewrite);
        let rules = pack.rules.iter().map(|rule| rule.meta()).filter(|rule| counts.contains_key(&*rule.id));
        let list: Vec<_> = rules.map(|rule| format!("- {}", rule.message)).collect();
        let subject = format!("Adapt to {} {}", wanted.component, wanted.to);
        self.commit_rewrite(&pack, rewrite, Author::Rules { pack: pack.name.clone() }, &subject, &list.join("\n"))?;
        self.note_adapted("rules", wanted, counts.values().sum(), open, Vec::new());
        if counts.is_empty() {
            return Ok(());
        }
        let all = self.releases()?.versions(&wanted.component)?;
        let mut stable = all.iter().filter(|it| !it.is_prerelease && it.yanked.is_none()).map(|it| &it.version);
        let lowest = stable.find(|version| relied_on.iter().all(|range| range.contains(version) == Some(true)));
        self.require(wanted, lowest.filter(|_| self.plan.role == Role::Library).unwrap_or(&wanted.to))
    }

    /// A pack may run again, and then finds what is still left.
    fn renew_leftovers(&mut self, pack: &Pack, rewrite: &mut Rewrite) {
        self.attempt.leftovers.retain(|it| pack.rules.iter().all(|rule| rule.meta().id != it.rule));
        self.keep_leftovers(rewrite);
    }

    fn apply_derived(&mut self, wanted: &Move, derived: &Derived, causes: &[Diagnostic]) -> Result<()> {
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
        let (mut rules, mut open, mut works_on_old) = (Vec::new(), 0, true);
        for (findings, is_for_code) in
            [(for_code, true), (for_build, false)].into_iter().filter(|(it, _)| !it.is_empty())
        {
            let mut pack = pack.clone();
            pack.rules.retain(|rule| is_for_code != rule.meta().id.ends_with("-relocated"));
            let run = || self.run_for(wanted, &pack, choice.clone(), causes);
            let mut rewrite = if is_for_code { self.with_old_builds(run)? } else { run()? };
            let earlier: BTreeMap<_, _> = rewrite
                .files
                .iter()
                .filter_map(|it| Some((it.path.clone(), self.workspace().read(&it.path)?)))
                .collect();
            for finding in findings.iter().filter(|finding| finding.remedy.is_some()) {
                let id = derived.rule_id(finding);
                let is_its_own = |edit: &&Edited| {
                    let lines = earlier
                        .get(&edit.path)
                        .into_iter()
                        .flat_map(|text| text.lines().take(edit.end_line).skip(edit.line - 1));
                    *edit.rule == id && (!is_for_code || lines.into_iter().any(|line| mentions(line, finding)))
                };
                let mut own: Vec<_> = rewrite.edits.iter().filter(is_its_own).cloned().collect();
                // One rule holds all overloads, and a line does not show which of them it calls.
                if !own.is_empty() && findings.iter().any(|other| is_overload(other, finding)) {
                    let alone = Derived { findings: vec![(*finding).clone()], ..derived.clone() }.pack()?;
                    own = self.with_old_builds(|| self.run_for(wanted, &alone, choice.clone(), causes))?.edits;
                }
                if let Some(changes) = rules::count_changes(&own).remove(&id) {
                    let (old, new, evidence) =
                        (finding.old.clone(), shown_result(finding), finding.evidence.text.clone());
                    works_on_old &= finding.works_on_old;
                    rules.push(DerivedRule { old, new, changes, evidence });
                }
            }
            output::write(&mut rewrite)?;
            open += rewrite.leftovers.len();
            self.attempt.note_library_changes(derived, &rewrite.leftovers);
            self.renew_leftovers(&pack, &mut rewrite);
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
        let changes = rules.iter().map(|rule| rule.changes).sum();
        // `float` for `numpy.float` works with every release.
        let needs_library = rules.iter().any(|rule| !rule.new.starts_with("builtins."));
        self.note_adapted("derived", wanted, changes, open, rules);
        let is_kept = works_on_old && self.plan.role == Role::Library;
        if !needs_library { Ok(()) } else { self.require(wanted, if is_kept { &derived.from } else { &wanted.to }) }
    }

    fn note_adapted(&mut self, stage: &str, wanted: &Move, changes: usize, open: usize, rules: Vec<DerivedRule>) {
        if changes + open == 0 {
            return;
        }
        let Move { component, from, to, reason } = wanted;
        (self.progress)(stage, &format!("{component} {to}: changes {changes}, leftovers {open}"));
        let upgrade = self.attempt.note_upgrade(Upgrade::done(&component.to_string(), from.clone(), to, reason));
        upgrade.rules.extend(rules);
        upgrade.leftovers = upgrade.leftovers.max(open);
    }

    /// The edited code may not work with an earlier release than this, which the requirement still allows.
    fn require(&mut self, wanted: &Move, lowest: &str) -> Result<()> {
        if self.plan.ecosystem != Ecosystem::Maven {
            let reason = "the edited code needs it".to_owned();
            self.apply_fixes(
                vec![solver::Fix::Raise(Move { to: lowest.to_owned(), reason, ..wanted.clone() })],
                false,
            )?;
        }
        Ok(())
    }
}
