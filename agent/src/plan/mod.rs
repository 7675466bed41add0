//! What a request comes to on one project: its inventory, the steps with their packs, and the runtimes before and after.

mod inventory;
mod lifecycles;
mod start;
mod steps;
mod wanted;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use jiff::civil::Date;
use portwright_engine::base::version::is_below;
use portwright_engine::build::Repositories;
use portwright_engine::ecosystem::{Ecosystem, Requirement, Role, RunsOn, Statement, statements};
use portwright_engine::rule::{Choice, Upgrade};
use portwright_engine::{Pack, Project, project};
use serde::Serialize;

pub use inventory::{Item, lowest};
pub use steps::Step;
pub use wanted::{ALL, read_versions, split};

use crate::code::Family;
use crate::host::Git;
use crate::packs::Packs;
use crate::releases::Releases;
use crate::runtime::Need;
use crate::solver::{Move, RuntimeNeed};
use crate::{Settings, Side, Target, packs};
use start::{Hints, PYTHON2, Start};
use steps::{ASKED, Present, Steps};
use wanted::Asking;

#[derive(Clone)]
pub struct Plan {
    pub packs: Vec<Pack>,
    pub ecosystem: Ecosystem,
    pub family: Family,
    pub role: Role,
    pub inventory: Vec<Item>,
    /// Those of the packs, and then one for each move.
    pub steps: Vec<Step>,
    /// The libraries that must move.
    pub moves: Vec<Move>,
    /// Whether every other direct dependency moves as far as it can.
    pub moves_all: bool,
    /// The releases that the branch is tested with, also of packages that the project does not name.
    pub pins: BTreeMap<String, String>,
    /// What was asked for and is so already.
    pub needless: Vec<String>,
    /// That of the base.
    pub day: Date,
    /// The version of the runtime that the code is written for.
    written_for: String,
    before: Need,
    after: Need,
    /// To try if the baseline fails.
    pub other_runtimes: Vec<Need>,
    /// The level that all classes must have, if Java itself is upgraded.
    pub java_release: Option<u16>,
}

/// What a plan is made from, beside the request.
pub struct Facts<'f> {
    /// The folder of the base.
    pub project: &'f Path,
    /// The requirements of a branch that has raised versions.
    pub head: Option<&'f [Requirement]>,
    /// One of the [other runtimes](Plan::other_runtimes) of an earlier plan, to start from.
    pub runtime: Option<Need>,
    pub releases: &'f dyn Fn() -> Result<Arc<Releases>>,
    pub warn: &'f dyn Fn(&str),
}

/// What `plan` prints.
#[derive(Serialize, schemars::JsonSchema)]
pub struct Report<'p> {
    pub version: u32,
    pub role: Role,
    pub inventory: &'p [Item],
    pub steps: &'p [Step],
    pub runtimes: Runtimes,
    /// What was asked for and is so already.
    pub notes: &'p [String],
}

/// As `--from` names them.
#[derive(Serialize, schemars::JsonSchema)]
pub struct Runtimes {
    pub before: String,
    pub after: String,
}

pub fn choice(settings: &Settings) -> Choice {
    let Settings { only, skip, style, safe_only, .. } = settings;
    Choice { only: only.clone(), skip: skip.clone(), style: *style, safe_only: *safe_only }
}

/// The packs of the targets, and then those of the settings.
pub fn load_packs(target: &Target, settings: &Settings) -> Result<Packs> {
    let targets: Vec<_> = [target].into_iter().chain(&settings.more_targets).filter(|it| it.is_pack()).collect();
    let sources = targets.iter().map(|target| target.source().to_owned());
    let loaded = packs::load_with(&Vec::from_iter(sources.chain(settings.packs.clone())), &settings.repository_packs)?;
    let named = loaded.packs.iter().zip(&loaded.included_by).filter(|(_, includer)| includer.is_none());
    for ((pack, _), target) in named.zip(targets) {
        ensure!(
            pack.declared.upgrade.is_some() || target.upgrade().is_some(),
            "the pack {} declares no `upgrade`, so it cannot be the target; pass it with --pack",
            target.name()
        );
    }
    Ok(loaded)
}

/// Of every ecosystem that the project in this folder has.
pub fn requirements(project: &Path) -> Result<Vec<Requirement>> {
    let project = open(project)?;
    Ok(inventory::requirements(&project, &Ecosystem::of(&project)))
}

fn open(folder: &Path) -> Result<Project> {
    // A `.gitignore` may name tracked files. Where there are no others, as in our clone, it is not heeded.
    let untracked = Git::at(folder).run(["ls-files", "--others", "--directory", "--no-empty-directory"]);
    let no_ignore = untracked.is_ok_and(|paths| paths.is_empty());
    let project = Project::open(folder, &project::Options { no_ignore, ..Default::default() })?;
    project.supply(Repositories::of_user());
    Ok(project)
}

pub fn today() -> Date {
    jiff::Timestamp::now().to_zoned_datetime(jiff::tz::TimeZone::UTC).date()
}

/// The ecosystem that a request speaks of, if it shows one.
fn meant(packs: &[Pack], names: &[&str], requirements: &[Requirement]) -> Option<Ecosystem> {
    let of_library = |name: &str| match name.contains(':') {
        true => Some(Ecosystem::Maven),
        false => Some(lowest(requirements, name)?.ecosystem),
    };
    let upgrades = packs.iter().filter_map(|pack| pack.declared.upgrade.as_ref());
    let by_upgrades =
        upgrades.filter_map(|it| Ecosystem::of_runtime(&it.component).or_else(|| of_library(it.library())));
    let by_needs =
        packs.iter().flat_map(|pack| pack.declared.runtimes.keys()).filter_map(|it| Ecosystem::of_runtime(it));
    by_upgrades.chain(names.iter().filter_map(|name| of_library(name))).chain(by_needs).next()
}

impl Plan {
    pub fn new(target: &Target, settings: &Settings, facts: &Facts) -> Result<Self> {
        let loaded = load_packs(target, settings)?;
        loaded.warnings.iter().for_each(|warning| (facts.warn)(warning));
        let project = open(facts.project)?;
        let mut ecosystems = Ecosystem::of(&project);
        let requirements = inventory::requirements(&project, &ecosystems);
        let pins = settings.versions.as_deref().map(read_versions).transpose()?.unwrap_or_default();
        let named: Vec<_> = settings.upgrades.iter().filter(|upgrade| *upgrade != ALL).collect();
        let is_new = |now: &&Requirement| {
            !requirements.iter().any(|it| it.name == now.name && it.shown_version() == now.shown_version())
        };
        let raised = facts.head.into_iter().flatten().filter(is_new).map(|it| &*it.name);
        let names: Vec<_> =
            named.iter().map(|it| split(it).0).chain(raised).chain(pins.keys().map(|it| &**it)).collect();
        let stated = settings.from.as_deref().map(Need::split_name).transpose()?;
        let ecosystem = meant(&loaded.packs, &names, &requirements)
            .or(stated.as_ref().map(|(ecosystem, _)| *ecosystem))
            .or(ecosystems.first().copied())
            .context("no pom.xml, Gradle script, Python file or package.json was found; check --folder")?;
        let runtime = ecosystem.runtime();
        if let Some((other, _)) = stated.as_ref().filter(|(other, _)| *other != ecosystem) {
            anyhow::bail!("--from names {}, but the upgrade is for {runtime}", other.runtime());
        }
        for upgrade in loaded.packs.iter().filter_map(|pack| pack.declared.upgrade.as_ref()) {
            let is_other = upgrade.is_of_runtime() && upgrade.component != runtime;
            ensure!(!is_other, "one run builds with one runtime; upgrade {runtime} and {} apart", upgrade.component);
        }
        ecosystems.retain(|other| *other != ecosystem);
        ecosystems.insert(0, ecosystem);

        let day = Git::at(facts.project).run(["log", "-1", "--format=%cs"]).ok().and_then(|day| day.parse().ok());
        let presumes_python2 = loaded.packs.first().is_some_and(|pack| pack.dialect.is_some() && target.is_pack());
        let all_packs = loaded.packs.clone();
        let upgrade = all_packs.iter().filter_map(|pack| pack.declared.upgrade.as_ref()).find(|it| it.is_of_runtime());
        let hints = Hints { stated: None, upgrade, day: day.unwrap_or_else(today), presumes_python2 };
        let start_of = |&of: &Ecosystem| {
            let stated = stated.as_ref().filter(|_| of == ecosystem).map(|(_, version)| &**version);
            Start::find(&project, of, Hints { stated, ..hints })
        };
        let starts: Vec<_> = ecosystems.iter().map(start_of).collect();
        let mut runtimes = starts[0].runtimes()?;
        let before = facts.runtime.unwrap_or(runtimes[0]);
        let built_on = before.version().1;
        let written_for = written_for(&starts[0], &built_on);
        let present = Present { runtime, version: &written_for, built_on: &built_on, requirements: &requirements };

        let mut steps = Steps::default();
        steps.add(loaded, ASKED, &present)?;
        let asking = Asking { ecosystem, requirements: &requirements, releases: facts.releases };
        let mut moves = Vec::new();
        for upgrade in named {
            match asking.named(upgrade)? {
                Some(wanted) => moves.push(wanted),
                None => steps.needless.push(format!("the project is already on {upgrade}, or on its newest release")),
            }
        }
        for wanted in [asking.raised(facts.head.unwrap_or_default())?, asking.listed(&pins)?].concat() {
            if moves.iter().all(|other| other.component != wanted.component) {
                moves.push(wanted);
            }
        }
        for wanted in &moves {
            bring_packs(wanted, &mut steps, &present)?;
            bring_runtime(wanted, &mut steps, &present, facts)?;
        }
        steps.require_runtimes(&present)?;
        steps.require_frameworks(&present, &|name, version| settings.holds(name, version))?;

        let new_runtime = steps.new_runtime().map(|version| Need::named(&format!("{runtime}{version}"))).transpose()?;
        let after = new_runtime.unwrap_or(before);
        runtimes.retain(|&other| other != before && new_runtime.is_none_or(|new| other <= new));
        let (packs, mut listed): (Vec<_>, Vec<_>) = steps.chosen.into_iter().unzip();
        choice(settings).check(&[&all_packs[..], &packs].concat())?;
        listed.retain(|step| !step.packs.is_empty());
        listed.extend(moves.iter().map(|Move { component, from, to, reason }| Step {
            component: component.to_string(),
            from: from.clone(),
            to: Some(to.clone()),
            packs: Vec::new(),
            reason: reason.clone(),
        }));
        let is_allowed = |(name, to): &(String, String)| {
            let present = lowest(&requirements, name).and_then(Requirement::lowest_version);
            ecosystem == Ecosystem::Python && present.is_none_or(|present| ecosystem.compare(present, to).is_le())
        };
        let names = || packs.iter().map(|pack| pack.name.as_str()).collect::<Vec<_>>().join(", ");
        tracing::debug!("plan: from {before} ({}) to {after}, with the packs {}", starts[0].reason, names());
        Ok(Self {
            family: [Family::Java, Family::Python, Family::JavaScript][ecosystem as usize],
            role: settings.role.unwrap_or(if ecosystem == Ecosystem::Maven {
                Role::Application
            } else {
                Role::of(&project)
            }),
            inventory: inventory::items(&project, &starts, &requirements),
            steps: listed,
            moves_all: settings.upgrades.iter().any(|upgrade| upgrade == ALL),
            needless: steps.needless,
            day: hints.day,
            other_runtimes: runtimes,
            java_release: new_runtime.and_then(|new| if let Need::Jdk(level) = new { Some(level) } else { None }),
            packs,
            ecosystem,
            moves,
            pins: pins.into_iter().map(|(name, to)| (ecosystem.normal(&name), to)).filter(is_allowed).collect(),
            // The level may stand in a parent that is not at hand, and then be any.
            written_for: if ecosystem == Ecosystem::Maven && starts[0].floor().is_none() {
                "8".into()
            } else {
                written_for
            },
            before,
            after,
        })
    }

    pub fn runtime(&self, side: Side) -> Need {
        if side == Side::Old { self.before } else { self.after }
    }

    pub fn ports_python2(&self) -> bool {
        self.before == Need::Python2 && self.after != Need::Python2
    }

    /// Tells the rules what the project was at its base, which earlier packs may have edited since.
    pub fn supply(&self, project: &Project) {
        project.supply(RunsOn(self.ecosystem, self.written_for.clone()));
        project.supply(self.role);
    }

    /// Whether the project in this folder is a library that tells its users that it runs on the old runtime.
    pub fn still_claims_old_runtime(&self, folder: &Path) -> Result<bool> {
        if self.role != Role::Library || self.before == self.after {
            return Ok(false);
        }
        let old = self.before.version().1;
        let stated = statements(&open(folder)?, self.ecosystem);
        let is_ruled_out = stated.iter().any(|it| it.is_floor && is_below(&old, &it.version));
        // A port leaves Python 2 behind, unless the project's own floor goes on admitting it.
        let claims = |it: &Statement| !is_below(&old, &it.version) && (it.is_floor || !self.ports_python2());
        Ok(!is_ruled_out && stated.iter().any(claims))
    }

    pub fn report(&self) -> Report<'_> {
        let [before, after] = [self.before, self.after].map(|need| [need.version().0, &need.version().1].concat());
        let (inventory, steps, notes) = (&self.inventory, &self.steps, &self.needless);
        Report { version: 1, role: self.role, inventory, steps, runtimes: Runtimes { before, after }, notes }
    }
}

/// A Java project's level counts, whichever JDK builds it. Python 2 and 3 count only if the project runs on them.
fn written_for(start: &Start, built_on: &str) -> String {
    let level = start.floor().filter(|_| start.ecosystem == Ecosystem::Maven).filter(|it| is_below(it, &start.version));
    let version = level.unwrap_or(&start.version);
    if version == PYTHON2 || is_below(built_on, version) { built_on } else { version }.to_owned()
}

/// A library's written pack knows what no rule can be derived for.
fn bring_packs(wanted: &Move, steps: &mut Steps, present: &Present) -> Result<()> {
    let major = |version: &str| version.split('.').next().unwrap_or("").to_owned();
    let name = wanted.component.to_string();
    for (target, upgrade) in Target::built_in().filter_map(|target| Some((target.clone(), target.upgrade()?))) {
        let is_its_own = globset::Glob::new(upgrade.library())?.compile_matcher().is_match(&name);
        let line = major(&upgrade.to.0);
        let crosses = wanted.from.as_ref().is_some_and(|from| is_below(from, &line) && !is_below(&wanted.to, &line));
        if is_its_own && !upgrade.is_of_runtime() && crosses {
            let loaded = packs::load(&[target.source().to_owned()], &[], &[])?;
            steps.add(loaded, &format!("{name} {} needs it", wanted.to), present)?;
        }
    }
    Ok(())
}

fn bring_runtime(wanted: &Move, steps: &mut Steps, present: &Present, facts: &Facts) -> Result<()> {
    let Move { component, to, .. } = wanted;
    match RuntimeNeed::of(&*(facts.releases)()?, component, to) {
        Ok(need) => steps.require(&|version| need.admits(version), &format!("{component} {to} needs {need}"), present),
        // The build may have a registry of its own for it.
        Err(error) => {
            (facts.warn)(&format!("{error:#}; the build will show which runtime it needs"));
            Ok(())
        }
    }
}

/// The lowest runtime that an upgrade starts from, and the one that it leads to.
pub fn runtimes_of(Upgrade { component, from, to, .. }: &Upgrade) -> Result<[Need; 2]> {
    let lowest = from.as_ref().and_then(|from| from.lowest());
    let lowest = lowest.with_context(|| format!("an upgrade of {component} needs a `from` with its lowest version"))?;
    Ok([Need::named(&format!("{component}{lowest}"))?, Need::named(&format!("{component}{to}"))?])
}
