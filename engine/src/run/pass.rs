//! One parallel pass of some rules over one snapshot.

use std::cell::{Cell, LazyCell};
use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};

use rayon::prelude::*;

use super::suppression::Suppressions;
use super::{Options, batches};
use crate::base::FileId;
use crate::matching::{Anchors, Gate, Literals, NodeRule, Reach};
use crate::project::{Access, File, Project, embedded};
use crate::rule::{Context, Finding, Pack, Trigger};
use crate::source::Unreadable;
use crate::syntax::{Lang, Node};

/// What a rule was called with: a file, or with `None` the project.
pub(super) type Unit = Option<FileId>;

pub(super) enum Scope {
    Everything,
    Only(BTreeSet<Unit>),
}

impl Scope {
    fn includes(&self, unit: Unit) -> bool {
        match self {
            Self::Everything => true,
            Self::Only(units) => units.contains(&unit),
        }
    }
}

pub(super) struct Visit {
    pub unit: Unit,
    pub findings: Vec<Finding>,
}

/// With more files than this, to ask each rule about their text would cost more than it spares.
const FEW_FILES: usize = 32;

pub(super) struct Pass<'a> {
    pack: &'a Pack,
    options: &'a Options<'a>,
    wants_changes: bool,
    rules: Vec<usize>,
}

impl<'a> Pass<'a> {
    pub fn new(pack: &'a Pack, rules: impl Iterator<Item = usize>, wants_changes: bool, options: &'a Options) -> Self {
        Self { pack, options, wants_changes, rules: rules.collect() }
    }

    /// The visits that found something, in the order of the files. A file that fails is added to `skipped`.
    pub fn run(&self, project: &Project, scope: &Scope, skipped: &mut BTreeMap<Unit, String>) -> Vec<Visit> {
        let rule = |index: usize| &self.pack.rules[index];
        // A group may reach beyond the selected files, and is then held back.
        let joins_groups = |index: usize| self.wants_changes && rule(index).meta().joins_groups;
        let files = |all: bool| {
            project.files().filter(move |file| !file.is_removed() && (all || file.access() != Access::OutsidePaths))
        };
        let [selected, all] = [false, true].map(|all| Vec::from_iter(files(all).take(FEW_FILES + 1)));
        // A folder that cannot be entered is reported by any rule.
        let has_fault = [false, true].map(|all| LazyCell::new(move || files(all).any(|file| file.fault().is_some())));
        let has_old = [false, true].map(|all| {
            LazyCell::new(move || Vec::from_iter(files(all)).par_iter().any(|file| file.may_be_old_dialect()))
        });
        let is_needed = |&index: &usize| {
            let (side, files) = if joins_groups(index) { (1, &all) } else { (0, &selected) };
            let few = (files.len() <= FEW_FILES).then_some(&files[..]);
            // A rule that panics here does so again where that is reported.
            let may_trigger =
                || catch_unwind(AssertUnwindSafe(|| rule(index).may_trigger(project, few))).unwrap_or(true);
            self.options.without_shortcuts
                || *has_fault[side]
                || ((!rule(index).meta().old_dialect_only || *has_old[side]) && may_trigger())
        };
        let rules: Vec<_> = self.rules.iter().copied().filter(is_needed).collect();
        if rules.is_empty() {
            return Vec::new();
        }
        let units = std::iter::once(None).chain(files(rules.iter().copied().any(joins_groups)).map(|it| Some(it.id())));
        let units = units.filter(|unit| scope.includes(*unit) && !skipped.contains_key(unit)).collect();
        Visitor::new(self, rules).run(project, units, skipped)
    }
}

/// The rules of a pass, sorted by what triggers them.
struct Visitor<'a> {
    pack: &'a Pack,
    options: &'a Options<'a>,
    wants_changes: bool,
    sees_embedded_code: bool,
    rules: Vec<usize>,
    gates: Vec<Gate>,
    file_rules: Vec<(usize, Literals)>,
    /// Each with the place of its rule in `file_rules`.
    file_anchors: Anchors,
    project_rules: Vec<usize>,
}

impl<'a> Visitor<'a> {
    fn new(&Pass { pack, options, wants_changes, .. }: &Pass<'a>, rules: Vec<usize>) -> Self {
        let mut by_language: Vec<(Lang, Vec<NodeRule>)> = Vec::new();
        let (mut file_rules, mut project_rules) = (Vec::new(), Vec::new());
        let required = |literals| if options.without_shortcuts { Literals::none() } else { literals };
        let triggers = |&index: &usize| pack.rules[index].triggers().into_iter().map(move |trigger| (index, trigger));
        // This is where a built-in rule is compiled.
        for (index, trigger) in rules.par_iter().flat_map_iter(triggers).collect::<Vec<_>>() {
            let rule = &pack.rules[index];
            match trigger {
                Trigger::Project => project_rules.push(index),
                Trigger::Files { literals } => file_rules.push((index, required(literals))),
                Trigger::Nodes { language, kinds, literals, reach } => {
                    let holds_members = kinds.iter().any(|kind| language.container_kinds().contains(kind));
                    let reach = if holds_members { Reach::File } else { reach };
                    let id = |kind| {
                        language
                            .grammar()
                            .kind_id(kind)
                            .unwrap_or_else(|| panic!("{} has no kind `{kind}`", language.name()))
                    };
                    let kinds = kinds.into_iter().map(id).collect();
                    let rule = NodeRule {
                        index,
                        kinds,
                        literals: required(literals),
                        reach,
                        reads_project: rule.reads_project(),
                    };
                    match by_language.iter_mut().find(|(other, _)| *other == language) {
                        Some((_, rules)) => rules.push(rule),
                        None => by_language.push((language, vec![rule])),
                    }
                }
            }
        }
        let gates = by_language
            .into_iter()
            .map(|(language, rules)| Gate::new(language, language.semantics().resolves_from_whole_trees(), rules))
            .collect();
        let sees_embedded_code = rules.iter().any(|&index| pack.rules[index].meta().sees_embedded_code);
        let anchors = file_rules
            .iter()
            .enumerate()
            .flat_map(|(place, (_, literals))| literals.anchor().iter().map(move |literal| (literal.clone(), place)));
        let file_anchors = Anchors::new(anchors.collect());
        Self { pack, options, wants_changes, sees_embedded_code, rules, gates, file_rules, file_anchors, project_rules }
    }

    fn run(&self, project: &Project, units: Vec<Unit>, skipped: &mut BTreeMap<Unit, String>) -> Vec<Visit> {
        self.options.progress.inspect(|progress| progress.begin(&self.pack.name, units.len()));
        let current = Cell::new(None);
        let prepare = || {
            for &index in &self.rules {
                current.set(Some(index));
                self.pack.rules[index].prepare(project);
            }
            Ok(())
        };
        if let Err(reason) = self.guarded(&current, prepare) {
            skipped.insert(None, reason);
            return Vec::new();
        }
        let visits = batches::map(project, &units, |project, &unit| self.visit(project, unit));
        let mut found = Vec::new();
        for (unit, visit) in units.into_iter().zip(visits) {
            match visit {
                Ok(findings) => found.extend((!findings.is_empty()).then_some(Visit { unit, findings })),
                Err(_) if unit.is_some_and(|file| project.file(file).access() == Access::OutsidePaths) => {}
                Err(reason) => drop(skipped.insert(unit, reason)),
            }
        }
        found
    }

    /// Turns a panic into a reason that names the rule in `current`, so that it costs only one file.
    fn guarded(
        &self,
        current: &Cell<Option<usize>>,
        work: impl FnOnce() -> Result<(), Unreadable>,
    ) -> Result<(), String> {
        let outcome = catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
            let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            let culprit = current
                .get()
                .map_or("the parser".to_owned(), |index| format!("the rule {}", self.pack.rules[index].meta().id));
            format!("made {culprit} crash: {}", message.unwrap_or("no message"))
        })?;
        outcome.map_err(|unreadable| unreadable.to_string())
    }

    fn visit(&self, project: &Project, unit: Unit) -> Result<Vec<Finding>, String> {
        let mut findings = Vec::new();
        let current = Cell::new(None);
        let mut call = |index: usize, subject: Subject| {
            current.set(Some(index));
            let (rule, context) =
                (&self.pack.rules[index], &mut Context::new(project, index, self.wants_changes, &mut findings));
            match subject {
                Subject::Node(node) => rule.check_node(node, context),
                Subject::File(file) => rule.check_file(file, context),
                Subject::Project => rule.check_project(context),
            }
        };
        let outcome = self.guarded(&current, || match unit {
            Some(file) => self.visit_file(project, project.file(file), call),
            None => {
                self.project_rules.iter().for_each(|&index| call(index, Subject::Project));
                Ok(())
            }
        });
        self.options.progress.inspect(|progress| progress.file_done());
        outcome?;
        for finding in &mut findings {
            Suppressions::of(project.file(finding.place.file)).mark(finding, &self.pack.rules[finding.rule].meta().id);
        }
        Ok(findings)
    }

    fn visit_file(
        &self,
        project: &Project,
        file: &File,
        mut call: impl FnMut(usize, Subject),
    ) -> Result<(), Unreadable> {
        // A folder that cannot be entered, or a link to one, may hide any file.
        if let Some(fault) = file.fault().filter(|_| file.absolute_path().is_dir()) {
            return Err(fault.clone());
        }
        let applies = |index: usize| {
            let rule = &self.pack.rules[index];
            (file.access() != Access::OutsidePaths || rule.meta().joins_groups)
                && rule.applies_to(file)
                // What cannot be read has no dialect, but must still be reported.
                && (!rule.meta().old_dialect_only || file.awaits(&rule.meta().id) || file.text().is_err())
        };
        // While the text is held, the rules' own reads of it cost nothing.
        let source = LazyCell::new(|| file.read());
        let text = || source.as_ref().map(|source| &source.text).map_err(Clone::clone);
        for gate in &self.gates {
            let is_own = file.language() == Some(gate.language());
            if is_own || (self.sees_embedded_code && embedded::may_hold(file, gate.language())) {
                let applies =
                    |index: usize| (is_own || self.pack.rules[index].meta().sees_embedded_code) && applies(index);
                gate.candidates(project, file, text, applies, |index, node| call(index, Subject::Node(node)))?;
            }
        }
        let anchored = LazyCell::new(|| {
            let mut anchored = vec![false; self.file_rules.len()];
            self.file_anchors.find(text().map_or(&[], |text| text.as_bytes()), |_, _, place| anchored[place] = true);
            anchored
        });
        for (place, (index, literals)) in self.file_rules.iter().enumerate().filter(|(_, (index, _))| applies(*index)) {
            let may_match = match literals.is_none() {
                true => file.unreadable().map_or(Ok(true), Err)?,
                false => {
                    let text = text()?;
                    (literals.anchor().is_empty() || anchored[place]) && literals.rest_occur_in_file(file, text)
                }
            };
            if may_match {
                call(*index, Subject::File(file));
            }
        }
        Ok(())
    }
}

enum Subject<'a> {
    Node(Node<'a>),
    File(&'a File),
    Project,
}
