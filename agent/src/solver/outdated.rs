//! The direct dependencies that have later releases.

use std::collections::BTreeMap;

use anyhow::Result;
use portwright_engine::ecosystem::Requirement;
use rayon::prelude::*;

use super::{Move, RuntimeNeed, are_released_together, component, later, later_on, major};
use crate::releases::{Missing, Releases};

/// One dependency, with the releases that it could go to.
pub struct Outdated {
    /// To the newest release that runs on the project's runtime, if there is one; else the reason says why not.
    pub newest: Move,
    pub can_move: bool,
    /// The newest of its present major version, if that is another.
    pub nearer: Option<String>,
}

/// In groups that move together. `installed` gives the release of one that is not pinned.
pub fn outdated(
    releases: &Releases,
    requirements: &[Requirement],
    installed: &BTreeMap<String, String>,
    runtime_for: impl Fn(&str) -> String + Sync,
) -> Result<Vec<Vec<Outdated>>> {
    let mut lowest = BTreeMap::new();
    // What a parent or a BOM manages moves with that.
    for requirement in requirements.iter().filter(|it| !it.is_managed) {
        let Some(version) = requirement.version.as_ref().or(installed.get(&requirement.name)) else { continue };
        let Ok(component) = component(requirement.ecosystem, &requirement.name) else { continue };
        let known = lowest.entry(component.clone()).or_insert(version);
        *known = std::cmp::min_by(*known, version, |a, b| component.compare(a, b));
    }
    let all = lowest.into_par_iter().map(|(component, from)| {
        let newest = match later(releases, &component, Some(from)) {
            Err(error) if error.is::<Missing>() => None,
            listed => listed?.pop(),
        };
        let Some(newest) = newest else { return Ok(None) };
        let fitting = later_on(releases, &component, Some(from), &runtime_for(&component.to_string()))?;
        let need = || RuntimeNeed::of(releases, &component, &newest.version);
        let (to, reason) = match fitting.last() {
            Some(last) if last.version == newest.version => (&newest.version, "it is the newest release".to_owned()),
            Some(last) => (&last.version, "it is the newest release for the project's runtime".to_owned()),
            None => {
                (&newest.version, need().map_or_else(|error| format!("{error:#}"), |need| format!("it needs {need}")))
            }
        };
        let nearer = fitting.iter().rfind(|it| major(&it.version) == major(from)).filter(|it| it.version != *to);
        let newest = Move { component: component.clone(), from: Some(from.clone()), to: to.clone(), reason };
        Ok(Some(Outdated { newest, can_move: !fitting.is_empty(), nearer: nearer.map(|it| it.version.clone()) }))
    });
    let mut groups = Vec::<Vec<Outdated>>::new();
    for one in all.collect::<Result<Vec<_>>>()?.into_iter().flatten() {
        let is_sibling = |other: &Outdated| {
            (&other.newest.from, other.can_move) == (&one.newest.from, one.can_move)
                && are_released_together(releases, &other.newest.component, &one.newest.component)
        };
        match groups.iter_mut().find(|group| is_sibling(&group[0])) {
            Some(group) => group.push(one),
            None => groups.push(vec![one]),
        }
    }
    Ok(groups)
}
