//! `--upgrade all`: moves every direct dependency as far as the gate allows, and halves to find those that break it.

use std::collections::BTreeMap;

use anyhow::Result;
use portwright_engine::base::version;
use portwright_engine::ecosystem::{Ecosystem, Role, Statement, statements};
use serde_json::Value;

use super::Migration;
use crate::gate::Judgement;
use crate::outcome::{Class, Upgrade};
use crate::solver::{self, Move};
use crate::text::one_line;

/// Libraries that only move together, and what to try for them if that fails.
#[derive(Clone)]
struct Group {
    moves: Vec<Move>,
    nearer: Vec<Move>,
}

impl Group {
    fn is_named_in(&self, text: &str) -> bool {
        let last_part = |wanted: &Move| wanted.component.to_string().rsplit(':').next().unwrap_or("").to_owned();
        self.moves.iter().any(|wanted| text.contains(&last_part(wanted)))
    }
}

impl Migration<'_> {
    /// `green` is the verdict on the present commit, if that has been built. Gives the verdict on the last one.
    pub(super) fn upgrade_all(&mut self, mut green: Option<Judgement>) -> Result<Judgement> {
        let mut pending = vec![self.outdated_groups()?];
        let mut second_choices = Vec::new();
        while let Some(groups) =
            pending.pop().or_else(|| Some(std::mem::take(&mut second_choices)).filter(|it| !it.is_empty()))
        {
            let moves: Vec<_> = groups.iter().flat_map(|group| group.moves.clone()).collect();
            if moves.is_empty() || self.runner.is_past_deadline() {
                moves
                    .iter()
                    .for_each(|wanted| self.hold(wanted, "the time ran out before it was tried; raise --max-minutes"));
                continue;
            }
            let checkpoint = self.attempt.clone();
            self.upgrade(&moves)?;
            let judgement = self.verify()?;
            let mut judgement = self.rescue(judgement)?;
            if groups.len() == 1 && !self.runner.settings.no_repairs {
                judgement = self.repair(judgement)?;
            }
            if judgement.class.is_none() {
                green = Some(judgement);
                continue;
            }
            let failed = self.go_back(checkpoint)?;
            let cause = match judgement.class {
                Some(Class::BudgetExhausted) => "the time ran out; raise --max-minutes",
                _ => judgement.cause().unwrap_or("the gate fails"),
            };
            if let [group] = &groups[..] {
                group.moves.iter().for_each(|wanted| self.hold(wanted, &one_line(cause, 300)));
                second_choices.extend(
                    (!group.nearer.is_empty()).then(|| Group { moves: group.nearer.clone(), nearer: Vec::new() }),
                );
                continue;
            }
            // A library that the failure names, or whose removed API is still used, is tried alone.
            let unmended = failed.upgrades.iter().filter(|it| it.leftovers > 0).map(|it| &*it.component);
            let clues = unmended.chain([cause]).collect::<Vec<_>>().join("\n");
            let (mut first, mut second): (Vec<_>, Vec<_>) = groups.into_iter().partition(|it| !it.is_named_in(&clues));
            if first.is_empty() || second.is_empty() {
                first.append(&mut second);
                pending.push(first.split_off(first.len() / 2));
            }
            pending.extend(second.into_iter().map(|suspect| vec![suspect]).chain([first]));
        }
        green.map_or_else(|| self.runner.without_deadline(|| self.verify()), Ok)
    }

    fn outdated_groups(&mut self) -> Result<Vec<Group>> {
        let mut requirements = self.requirements()?;
        requirements.retain(|it| self.plan.moves.iter().all(|named| named.component.to_string() != it.name));
        let nodes = match self.plan.ecosystem {
            Ecosystem::Npm => statements(&self.open_project(true)?, Ecosystem::Npm),
            _ => Vec::new(),
        };
        let (runtime, claimed) = (self.used_runtime(&nodes), self.lowest_nodes(&nodes)?);
        let runtime_for = |name: &str| claimed.get(name).unwrap_or(&runtime).clone();
        let all = solver::outdated(&*self.releases()?, &requirements, &self.baseline.packages, runtime_for)?;
        let mut groups = Vec::new();
        for members in all {
            let mut group = Group { moves: Vec::new(), nearer: Vec::new() };
            for one in members {
                let is_held = |it: &Move| self.runner.settings.holds(&it.component.to_string(), &it.to);
                let reason = "it is the newest release of its major version".to_owned();
                let nearer = one.nearer.map(|to| Move { to, reason, ..one.newest.clone() }).filter(|it| !is_held(it));
                if !one.can_move {
                    self.hold(&one.newest, &one.newest.reason);
                } else if is_held(&one.newest) {
                    self.hold(&one.newest, "the settings hold it back");
                    group.moves.extend(nearer);
                } else {
                    group.moves.push(one.newest);
                    group.nearer.extend(nearer);
                }
            }
            groups.extend((!group.moves.is_empty()).then_some(group));
        }
        Ok(groups)
    }

    /// The one that we build on, unless the project's CI and version files name only Nodes that are older than any of ours.
    fn used_runtime(&self, nodes: &[Statement]) -> String {
        let built_on = self.new_runtime();
        let used = nodes.iter().filter(|it| !it.is_floor).map(|it| &it.version);
        let newest = used.max_by(|a, b| version::compare(a, b));
        newest.filter(|it| version::is_below(it, &built_on)).cloned().unwrap_or(built_on)
    }

    /// For each package that a published npm package installs for its users, the lowest Node that it promises them.
    fn lowest_nodes(&self, nodes: &[Statement]) -> Result<BTreeMap<String, String>> {
        let floor = nodes.iter().find(|it| it.is_floor && self.plan.role == Role::Library);
        let Some(Statement { version, path, .. }) = floor else { return Ok(BTreeMap::new()) };
        let manifest: Value = serde_json::from_str(&self.workspace().read(path).unwrap_or_default())?;
        let names = manifest["dependencies"].as_object().into_iter().flat_map(|all| all.keys());
        Ok(names.map(|name| (name.clone(), version.clone())).collect())
    }

    fn hold(&mut self, Move { component, from, to, .. }: &Move, cause: &str) {
        let held = Upgrade::done(&component.to_string(), from.clone(), to, cause).held(cause);
        (self.progress)("held", &format!("{}: {cause}", held.title()));
        self.held.push(held);
    }
}
