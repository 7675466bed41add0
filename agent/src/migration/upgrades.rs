//! Moves libraries to later releases: raises them, raises what must go with them, and checks that they stay raised.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::Result;
use portwright_engine::Project;
use portwright_engine::ecosystem::{Ecosystem, Requirement, Role};
use portwright_engine::output;
use portwright_engine::rule::Choice;
use portwright_engine::run::Edited;
use portwright_rules::python3;

use super::Migration;
use crate::Side;
use crate::diagnosis::Diagnostic;
use crate::gate::Judgement;
use crate::outcome::{Author, Check, Class, Problem, Upgrade, VersionChange};
use crate::plan;
use crate::runtime::Need;
use crate::solver::{self, Classpaths, Fix, Linking, Move, RuntimeNeed};
use crate::toolchain::{Access, Build};
use crate::trace::Kind;

/// Each round of the solver mends what the one before it broke.
const MOST_ROUNDS: usize = 6;
/// Each costs a build.
const MOST_RESCUES: usize = 8;

impl Migration<'_> {
    /// The version of the runtime that the branch runs on.
    pub(super) fn new_runtime(&self) -> String {
        self.plan.runtime(Side::New).version().1
    }

    pub(super) fn requirements(&self) -> Result<Vec<Requirement>> {
        Ok(self.plan.ecosystem.requirements(&self.open_resolved()?))
    }

    /// Those of the base.
    pub(super) fn old_classpaths(&self) -> Result<Rc<Classpaths>> {
        if self.old_classpaths.get().is_none() {
            let found = self.with_old_builds(|| Ok(Classpaths::of(&self.open_resolved()?)))?;
            self.old_classpaths.get_or_init(|| Rc::new(found));
        }
        Ok(self.old_classpaths.get().cloned().unwrap_or_default())
    }

    /// Does `work` while the clone has the base's poms and Gradle scripts, so that names resolve to the old releases.
    pub(super) fn with_old_builds<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let workspace = self.workspace();
        let mut paths = workspace.changed_paths(&workspace.base, "HEAD")?;
        let is_build = |path: &str| {
            ["pom.xml", ".gradle", ".gradle.kts", "gradle.properties", ".versions.toml"]
                .iter()
                .any(|end| path.ends_with(end))
        };
        paths.retain(|path| {
            is_build(path) && [&workspace.base, "HEAD"].iter().all(|at| workspace.bytes_at(at, path).is_some())
        });
        workspace.restore(&workspace.base, &paths)?;
        let result = work();
        workspace.restore("HEAD", &paths)?;
        result
    }

    /// Raises these and what must go with them, and applies the rules that their releases give.
    pub(super) fn upgrade(&mut self, moves: &[Move]) -> Result<()> {
        let trace = self.runner.trace.clone();
        let _stage = trace.begin(Kind::Stage, "versions");
        let (releases, runtime) = (self.releases()?, self.new_runtime());
        // A parent or a BOM raises others, which then need no version of their own.
        let old = self.old_classpaths()?;
        let (poms, rest): (Vec<_>, Vec<_>) = moves.iter().partition(|it| old.version_of(&it.component).is_none());
        let fix = if self.is_python_library() { Fix::Allow } else { Fix::Raise };
        for part in [poms, rest] {
            self.apply_fixes(part.into_iter().cloned().map(fix).collect(), true)?;
        }
        match self.plan.ecosystem {
            Ecosystem::Maven => _ = self.link(false)?,
            Ecosystem::Npm => {
                _ = self.apply_fixes(solver::peers(&releases, &self.requirements()?, moves, &runtime), false)?
            }
            Ecosystem::Python => {}
        }
        let pins = self.pins();
        self.derive_rules(&pins, &[]).map(drop)
    }

    /// A pack may have put another package in the place of one that was to move, as `pynose` for `nose`.
    pub(super) fn forget_replaced_moves(&mut self) -> Result<()> {
        if self.plan.ecosystem == Ecosystem::Python && !self.plan.moves.is_empty() {
            let (before, now) = (&self.plan.inventory, self.requirements()?);
            let is_gone =
                |name: &str| before.iter().any(|it| it.component == name) && now.iter().all(|it| it.name != name);
            self.plan.moves.retain(|wanted| !is_gone(&wanted.component.to_string()));
        }
        Ok(())
    }

    /// Raises the pins that cannot be installed on the new Python.
    pub(super) fn unpin_for_runtime(&mut self) -> Result<()> {
        let moves_on_3 = self.plan.runtime(Side::Old) != self.plan.runtime(Side::New) && !self.plan.ports_python2();
        if self.plan.ecosystem == Ecosystem::Python && moves_on_3 {
            let mut fixes = solver::unbuildable(&*self.releases()?, &self.requirements()?, &self.new_runtime());
            fixes.retain(|fix| self.plan.moves.iter().all(|it| it.component != fix.wanted().component));
            self.apply_fixes(fixes, false)?;
        }
        Ok(())
    }

    /// The releases of Python's packages that the branch is tested with.
    pub(super) fn pins(&self) -> BTreeMap<String, String> {
        let asked =
            self.attempt.upgrades.iter().filter(|it| it.is_required).map(|it| (it.component.clone(), it.to.clone()));
        self.plan.pins.clone().into_iter().chain(asked).collect()
    }

    /// Whether it raised anything.
    fn link(&mut self, is_bold: bool) -> Result<bool> {
        let (releases, runtime, old, commits) =
            (self.releases()?, self.new_runtime(), self.old_classpaths()?, self.attempt.history.len());
        let mut last_round = None;
        for _ in 0..MOST_ROUNDS {
            let project = self.open_resolved()?;
            let Some(repositories) = project.supplied() else { break };
            let linking = Linking { releases: &releases, repositories, runtime: &runtime, is_bold, jars: &self.jars };
            let now = match last_round.take() {
                Some(earlier) => Classpaths::of_jars(&project).with_names_of(earlier),
                None => Classpaths::of(&project),
            };
            let (fixes, broken) = linking.solve(&old, last_round.insert(now));
            self.attempt.broken_links = broken;
            if !self.apply_fixes(fixes, false)? {
                break;
            }
        }
        Ok(self.attempt.history.len() > commits)
    }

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
        let (mut lines, mut edited) = (Vec::new(), Vec::new());
        for wanted in fixes.iter().map(Fix::wanted) {
            let name = wanted.component.to_string();
            let is_edited = rewrite.edits.iter().any(|edit| *edit.rule == name);
            let refusal = rewrite.leftovers.iter().find(|it| *it.rule == name).map(|it| it.reason.clone());
            if is_edited || are_required {
                let from = wanted.from.clone().or_else(|| self.old_version(wanted));
                let is_allowed = !is_edited && self.is_python_library();
                let reason = if is_allowed { "the range allows it, and the tests ran with it" } else { &wanted.reason };
                let upgrade = Upgrade::done(&name, from, &wanted.to, refusal.as_deref().unwrap_or(reason));
                let is_for_users = |edit: &Edited| *edit.rule == name && python3::is_for_users(&edit.path);
                edited.extend(rewrite.edits.iter().any(is_for_users).then_some(wanted));
                // A release that stays is only declared, or becomes the lowest of a range.
                let (verb, title) = match upgrade.from.as_ref() == Some(&wanted.to) {
                    true => ("Require", format!("{name} {}", wanted.to)),
                    false => ("Upgrade", upgrade.title()),
                };
                lines.extend(is_edited.then(|| (verb, title, upgrade.reason.clone())));
                self.attempt.note_upgrade(Upgrade { is_required: are_required, ..upgrade });
            }
        }
        lines.dedup();
        let subject = match &lines[..] {
            [] => return Ok(false),
            [(verb, only, _)] => format!("{verb} {only}"),
            all => format!("Upgrade {} dependencies", all.len()),
        };
        output::write(&mut rewrite)?;
        let list: Vec<_> = lines.iter().map(|(_, title, reason)| format!("{title}: {reason}")).collect();
        list.iter().for_each(|line| (self.progress)("versions", line));
        let author = Author::Rules { pack: pack.name.clone() };
        // Lock files are made again with the commit.
        self.runner.pin(self.pins());
        self.commit_rewrite(&pack, rewrite, author, &subject, &format!("- {}", list.join("\n- ")))?;
        self.raise_lowest_python(&edited)?;
        Ok(true)
    }

    fn is_python_library(&self) -> bool {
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
        let installed = self.baseline.packages.get(&wanted.component.to_string()).cloned();
        installed.or_else(|| Some(self.old_classpaths.get()?.version_of(&wanted.component)?.to_owned()))
    }

    /// Tries other versions on a failed build, and the rules of the releases that the installer chose. Keeps what helps.
    pub(super) fn rescue(&mut self, mut judgement: Judgement) -> Result<Judgement> {
        for _ in 0..MOST_RESCUES {
            let is_hopeless = matches!(judgement.class, Some(Class::Environment | Class::BudgetExhausted));
            if is_hopeless || self.runner.is_past_deadline() || self.plan.ports_python2() {
                break;
            }
            let checkpoint = self.attempt.clone();
            let is_derived = self.derive_rules(&judgement.build.packages, &judgement.diagnostics)?;
            let is_changed = is_derived || (judgement.class.is_some() && self.solve_for(&judgement)?);
            if !is_changed {
                break;
            }
            let next = self.verify()?;
            // One failure hides those after it, so derived edits and another cause both count while no test is lost.
            let is_other = is_derived || next.cause() != judgement.cause();
            let is_no_worse = judgement.class.is_some() && next.passing >= judgement.passing;
            if next.class.is_some() && next.passing <= judgement.passing && !(is_other && is_no_worse) {
                (self.progress)("versions", "that did not help, and is taken back");
                self.go_back(checkpoint)?;
                break;
            }
            judgement = next;
        }
        Ok(judgement)
    }

    fn solve_for(&mut self, Judgement { build, diagnostics, .. }: &Judgement) -> Result<bool> {
        let failures = build.tests.iter().map(|test| &*test.failure);
        if self.plan.ecosystem == Ecosystem::Maven {
            let is_linkage = |text: &str| {
                ["NoSuchMethodError", "NoSuchFieldError", "NoClassDefFoundError", "AbstractMethodError"]
                    .iter()
                    .any(|it| text.contains(it))
            };
            let fails_to_link = failures.chain([&*build.ran.output]).any(is_linkage);
            let mut demanded = solver::enforced(&build.ran.output);
            demanded.extend(solver::newer_kotlin(&build.ran.output));
            let is_changed = self.apply_fixes(demanded, false)? || (fails_to_link && self.link(true)?);
            if is_changed {
                self.derive_rules(&BTreeMap::new(), &[])?;
            }
            return Ok(is_changed);
        }
        let is_own_import = |it: &&Diagnostic| it.code == "missing-module" && it.field("requirement").is_none();
        let missing = diagnostics.iter().filter(is_own_import).filter_map(|it| it.field("module")).collect();
        let lost = solver::no_longer_brought(&*self.releases()?, [&self.baseline.packages, &build.packages], &missing);
        if self.apply_fixes(lost, false)? {
            return Ok(true);
        }
        let mut said: Vec<_> = build.trials.iter().filter_map(|trial| trial.failure.as_deref()).collect();
        said.extend(diagnostics.iter().map(|cause| &*cause.message).chain(failures));
        if build.ran.access == Access::Resolve {
            said = vec![&build.ran.output];
        }
        let mut open = self.requirements()?;
        open.retain(|it| self.attempt.upgrades.iter().all(|done| !done.is_required || done.component != it.name));
        let fixes = solver::conflicts(&*self.releases()?, &open, &said.join("\n"), &self.new_runtime());
        self.apply_fixes(fixes, false)
    }

    /// Each upgrade that was asked for must hold in the project's files, and in what was built.
    pub(super) fn check_upgrades(&self, build: &Build) -> Result<Vec<Problem>> {
        let mut wanted: BTreeMap<_, _> = self.plan.moves.iter().map(|it| (it.component.to_string(), &it.to)).collect();
        wanted
            .extend(self.attempt.upgrades.iter().filter(|it| it.is_required).map(|it| (it.component.clone(), &it.to)));
        if wanted.is_empty() {
            return Ok(Vec::new());
        }
        let project: Project = self.open_resolved()?;
        let (ecosystem, classpaths) = (self.plan.ecosystem, Classpaths::of_jars(&project));
        let requirements = ecosystem.requirements(&project);
        let mut problems = Vec::new();
        for (name, to) in wanted {
            let component = solver::component(ecosystem, &name)?;
            let stated = plan::lowest(&requirements, &name);
            let built = build.packages.get(&name).map(String::as_str).or(classpaths.version_of(&component));
            let found = built.or(stated.and_then(Requirement::lowest_version));
            let message = match found {
                Some(found) if component.compare(found, to).is_lt() => format!("{name} is at {found}, and not at {to}"),
                None if stated.is_none() => format!("the project does not depend on {name}"),
                _ => continue,
            };
            problems.push(Problem::new(Check::Upgrades, message));
        }
        Ok([problems, self.check_javax_readers(&project)?].concat())
    }

    /// A library that reads only `javax` passes over the names that derived rules have moved, which no test need show.
    fn check_javax_readers(&self, project: &Project) -> Result<Vec<Problem>> {
        let mut rules = self.attempt.upgrades.iter().flat_map(|upgrade| &upgrade.rules);
        if !rules.any(|rule| rule.old.starts_with("javax.") && rule.new.starts_with("jakarta.")) {
            return Ok(Vec::new());
        }
        let readers = self.run_pack(project, &portwright_rules::javax_readers(), Choice::default())?.leftovers;
        Ok(readers.into_iter().map(|reader| Problem::new(Check::Upgrades, reader.reason)).collect())
    }
}
