//! The packs that a request needs, each with its reason, in the order in which they run.

use anyhow::{Context, Result, bail, ensure};
use portwright_engine::Pack;
use portwright_engine::base::version::{self, is_below};
use portwright_engine::ecosystem::Requirement;
use portwright_engine::rule::Upgrade;
use serde::Serialize;

use super::{inventory, lifecycles};
use crate::packs::Packs;
use crate::{Target, packs};

#[derive(Debug, Clone, Serialize, schemars::JsonSchema)]
pub struct Step {
    /// For a pack that declares no upgrade, its own name.
    pub component: String,
    pub from: Option<String>,
    pub to: Option<String>,
    pub packs: Vec<String>,
    pub reason: String,
}

/// The runtime that a project is on.
pub(super) struct Present<'p> {
    pub runtime: &'static str,
    /// What its code is written for.
    pub version: &'p str,
    /// What it is built on, which may be later.
    pub built_on: &'p str,
    pub requirements: &'p [Requirement],
}

#[derive(Default)]
pub(super) struct Steps {
    /// The one that upgrades the runtime is the first.
    pub chosen: Vec<(Pack, Step)>,
    /// Why each target that was asked for makes no step.
    pub needless: Vec<String>,
}

fn of_runtime(pack: &Pack) -> Option<&Upgrade> {
    pack.declared.upgrade.as_ref().filter(|upgrade| upgrade.is_of_runtime())
}

impl Steps {
    /// The version that the runtime is taken to, if it moves.
    pub fn new_runtime(&self) -> Option<&str> {
        Some(&of_runtime(&self.chosen.first()?.0)?.to.0)
    }

    /// `reason` is that of the packs that were named. The others were included by one of them.
    pub fn add(&mut self, loaded: Packs, reason: &str, present: &Present) -> Result<()> {
        let mut kept = Vec::<(Pack, Step)>::new();
        // A pack stands after those that it includes, which are needed only if it is.
        for (pack, includer) in loaded.packs.into_iter().zip(loaded.included_by).rev() {
            let reason = match includer {
                Some(name) if kept.iter().any(|(kept, _)| kept.name == name) => format!("{name} needs it first"),
                Some(_) => continue,
                None => reason.to_owned(),
            };
            match step_of(&pack, reason, present)? {
                Ok(step) => kept.push((pack, step)),
                Err(needless) => self.needless.push(needless),
            }
        }
        for (pack, step) in kept.into_iter().rev() {
            let is_there = |(other, _): &(Pack, Step)| other.is_built_in && pack.is_built_in && other.name == pack.name;
            match (of_runtime(&pack), self.new_runtime()) {
                _ if self.chosen.iter().any(is_there) => {}
                (Some(_), None) => self.chosen.insert(0, (pack, step)),
                // A built-in pack for a later version holds the rules for the earlier ones.
                (Some(own), Some(other)) if is_below(other, &own.to.0) && pack.is_built_in => {
                    self.chosen[0] = (pack, step)
                }
                (Some(own), Some(other)) if is_below(other, &own.to.0) => {
                    let (earlier, _) = std::mem::replace(&mut self.chosen[0], (pack, step));
                    self.chosen[0].1.packs.insert(0, earlier.name.clone());
                    let step = Step { packs: Vec::new(), ..self.chosen[0].1.clone() };
                    self.chosen.insert(1, (earlier, step));
                }
                (Some(_), Some(_)) if pack.is_built_in => {}
                _ => self.chosen.push((pack, step)),
            }
        }
        Ok(())
    }

    /// Brings in the lowest built-in upgrade of the runtime that `admits`, unless the runtime is admitted as it is.
    pub fn require(&mut self, admits: &dyn Fn(&str) -> bool, reason: &str, present: &Present) -> Result<()> {
        let planned = self.new_runtime().unwrap_or(present.built_on);
        if admits(planned) {
            return Ok(());
        }
        let upgrades = Target::built_in().filter_map(|target| Some((target.upgrade()?, target)));
        let later = upgrades.filter(|(it, _)| it.component == present.runtime && is_below(planned, &it.to.0));
        let lowest = later.filter(|(it, _)| admits(&it.to.0)).min_by(|a, b| version::compare(&a.0.to.0, &b.0.to.0));
        let (_, target) = lowest.with_context(|| format!("{reason}, and no target leads there from {planned}"))?;
        if let Some((_, asked)) =
            self.chosen.first().filter(|(_, step)| self.new_runtime().is_some() && step.reason == ASKED)
        {
            bail!("{reason}, but {} was asked for; name {} in its place", asked.packs.join(", "), target.name());
        }
        self.add(packs::load(&[target.source().to_owned()], &[], &[])?, reason, present)
    }

    /// Brings in the upgrade of each framework that cannot run on the new runtime, unless the settings hold it.
    pub fn require_frameworks(&mut self, present: &Present, is_held: &dyn Fn(&str, &str) -> bool) -> Result<()> {
        let Some(runtime) = self.new_runtime().map(str::to_owned) else { return Ok(()) };
        for (name, lifecycle) in lifecycles::ALL.iter() {
            let runs = |version: &str| {
                let last = lifecycle.line_of(version).and_then(|line| line.runs_up_to.get(present.runtime));
                last.is_none_or(|last| !is_below(last, &runtime))
            };
            let own =
                lifecycle.artifacts.as_ref().and_then(|artifacts| inventory::lowest(present.requirements, artifacts));
            let Some(own) = own.and_then(|it| it.version.as_deref()).filter(|own| !runs(own)) else { continue };
            let upgrades = Target::built_in().filter_map(|target| Some((target.upgrade()?, target)));
            let fitting =
                upgrades.filter(|(it, _)| it.component == *name && runs(&it.to.0) && !is_held(name, &it.to.0));
            let is_planned = self.chosen.iter().any(|(_, step)| step.component == *name);
            if let Some((_, target)) =
                fitting.min_by(|a, b| version::compare(&a.0.to.0, &b.0.to.0)).filter(|_| !is_planned)
            {
                let reason = format!("{name} {own} cannot run on {} {runtime}", present.runtime);
                self.add(packs::load(&[target.source().to_owned()], &[], &[])?, &reason, present)?;
            }
        }
        Ok(())
    }

    /// Meets the `runtimes` of each pack.
    pub fn require_runtimes(&mut self, present: &Present) -> Result<()> {
        let needs = self
            .chosen
            .iter()
            .filter_map(|(pack, _)| Some((pack.name.clone(), pack.declared.runtimes.get(present.runtime)?.clone())));
        // A later JDK may build the project while its level stays too low.
        let present = &Present {
            built_on: if present.runtime == "java" { present.version } else { present.built_on },
            ..*present
        };
        for (name, range) in needs.collect::<Vec<_>>() {
            let reason = format!("{name} needs {} {range}", present.runtime);
            self.require(&|version| range.contains(version) != Some(false), &reason, present)?;
        }
        Ok(())
    }
}

pub(super) const ASKED: &str = "it was asked for";

/// The inner error says why the pack has nothing to do.
fn step_of(pack: &Pack, reason: String, present: &Present) -> Result<Result<Step, String>> {
    let (name, packs) = (&pack.name, vec![pack.name.clone()]);
    let Some(upgrade @ Upgrade { component, from, to, .. }) = &pack.declared.upgrade else {
        return Ok(Ok(Step { component: name.clone(), from: None, to: None, packs, reason }));
    };
    let (own, built_on) = match upgrade.is_of_runtime() {
        true => (Some(present.version), Some(present.built_on)),
        false => {
            let own = inventory::lowest(present.requirements, upgrade.library()).and_then(|it| it.version.as_deref());
            (own, own)
        }
    };
    if let Some((own, built_on)) = own.zip(built_on) {
        let is_asked = reason == ASKED;
        ensure!(
            !(upgrade.is_of_runtime() && is_asked && is_below(&to.0, built_on)),
            "the project is on {component} {built_on}, so {name} would be a downgrade; --from states another runtime"
        );
        if !is_below(own, &to.0) {
            return Ok(Err(format!("the project is already on {component} {own}, so {name} has nothing to do")));
        }
        let can_start = |version: &str| from.as_ref().is_none_or(|from| from.contains(version) != Some(false));
        if !can_start(own) && !can_start(built_on) && own != to.0 && built_on != to.0 {
            let from = from.as_ref().map(ToString::to_string).unwrap_or_default();
            let fault = format!("the project is on {component} {own}, and {name} starts from {from}");
            // An earlier pack may bring the project there.
            match (pack.declared.include.is_empty(), is_asked) {
                (true, true) => bail!(fault),
                (true, false) => return Ok(Err(fault)),
                (false, _) => {}
            }
        }
    }
    Ok(Ok(Step { component: component.clone(), from: own.map(str::to_owned), to: Some(to.0.clone()), packs, reason }))
}
