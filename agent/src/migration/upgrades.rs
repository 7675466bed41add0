//! Moves libraries to later releases: raises them, raises what must go with them, and checks that they stay raised.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::Result;
use portwright_engine::Project;
use portwright_engine::ecosystem::{Ecosystem, Requirement};
use portwright_engine::rule::Choice;

use super::Migration;
use crate::Side;
use crate::diagnosis::Diagnostic;
use crate::gate::Judgement;
use crate::outcome::{Check, Class, Problem};
use crate::plan;
use crate::releases::Component;
use crate::solver::{self, Classpaths, Fix, Linking, Move};
use crate::toolchain::{Access, Build};
use crate::trace::Kind;

/// Each round of the solver mends what the one before it broke.
const MOST_ROUNDS: usize = 6;
/// Each costs a build.
const MOST_RESCUES: usize = 8;

fn fails_to_link(failure: &str) -> bool {
    let errors = [
        "NoSuchMethodError",
        "NoSuchFieldError",
        "NoClassDefFoundError",
        "ClassNotFoundException",
        "AbstractMethodError",
    ];
    errors.iter().any(|error| failure.contains(error))
}

/// The enforcer fails in the same words, whichever libraries it objects to.
fn demands(judgement: &Judgement) -> Vec<Component> {
    solver::demanded(&judgement.build.ran.output).iter().map(|fix| fix.wanted().component.clone()).collect()
}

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
            Ecosystem::Maven => {
                self.settle_shared_versions()?;
                self.link("")?;
            }
            Ecosystem::Npm => {
                _ = self.apply_fixes(solver::peers(&releases, &self.requirements()?, moves, &runtime), false)?
            }
            Ecosystem::Python => {}
        }
        let pins = self.pins();
        self.derive_rules(&pins, &[]).map(drop)
    }

    /// A property that versions several artifacts may now name a release that one of them lacks.
    fn settle_shared_versions(&mut self) -> Result<()> {
        let before = self.plan.inventory.iter().filter_map(|it| Some((&*it.component, it.version.as_deref()?)));
        let settled = solver::without_patch_release(&*self.releases()?, &before.collect(), &self.requirements()?);
        for Move { component, to, .. } in &settled {
            self.plan.moves.iter_mut().filter(|it| it.component == *component).for_each(|it| it.to.clone_from(to));
            self.attempt.upgrades.retain(|it| it.component != component.to_string());
        }
        self.apply_fixes(settled.into_iter().map(Fix::State).collect(), false).map(drop)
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

    /// Whether it changed anything. `failure` is what a build of the present commit has said, or nothing.
    fn link(&mut self, mut failure: &str) -> Result<bool> {
        let is_bold = fails_to_link(failure);
        let (releases, runtime, old, commits) =
            (self.releases()?, self.new_runtime(), self.old_classpaths()?, self.attempt.history.len());
        let mut last_round = None;
        for _ in 0..MOST_ROUNDS {
            let project = self.open_resolved()?;
            let Some(repositories) = project.supplied() else { break };
            let (failure, jars) = (std::mem::take(&mut failure), &self.jars);
            let linking = Linking { releases: &releases, repositories, runtime: &runtime, is_bold, failure, jars };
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
            let is_other = is_derived || next.cause() != judgement.cause() || demands(&next) != demands(&judgement);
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
            let said = failures.chain([&*build.ran.output]).collect::<Vec<_>>().join("\n");
            let demanded = solver::demanded(&build.ran.output);
            let is_changed = self.apply_fixes(demanded, false)? || (fails_to_link(&said) && self.link(&said)?);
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
