//! The requirements of Python and npm that stand in the way of an upgrade. uv and npm resolve the rest.

use std::collections::{BTreeMap, BTreeSet};

use portwright_engine::ecosystem::{Ecosystem, Requirement};
use rayon::prelude::*;

use super::{Fix, Move, component, later_on};
use crate::derive::has_module;
use crate::releases::{Component, Release, Releases};
use crate::text::regex;

fn raise(requirement: &Requirement, component: Component, to: &Release, reason: String) -> Fix {
    Fix::Raise(Move { component, from: requirement.version.clone(), to: to.version.clone(), reason })
}

/// Whether a release with compiled code has a wheel for this Python on Linux. `None` if it has no compiled wheels.
fn has_wheel(release: &Release, python: &str) -> Option<bool> {
    let wheels: Vec<_> = release.files.iter().map(|file| &file.name).filter(|name| name.ends_with(".whl")).collect();
    let tag = format!("-cp{}-", python.replace('.', ""));
    let fits =
        |name: &&String| name.contains("linux") && [&*tag, "-abi3-", "-py3-none-"].iter().any(|it| name.contains(it));
    (!wheels.is_empty() && wheels.iter().all(|name| !name.ends_with("-any.whl"))).then(|| wheels.iter().any(fits))
}

/// Python's pins and caps that hold only releases from before this Python, each with the first release that is for it.
pub fn unbuildable(releases: &Releases, requirements: &[Requirement], python: &str) -> Vec<Fix> {
    let check = |requirement: &Requirement| {
        let component = component(Ecosystem::Python, &requirement.name).ok()?;
        let all = releases.versions(&component).ok()?;
        let is_allowed = |it: &&Release| match &requirement.version {
            Some(version) => component.compare(version, &it.version).is_eq(),
            None => {
                !it.is_prerelease && Ecosystem::Python.admits(requirement.spot.content(), &it.version) == Some(true)
            }
        };
        let present = all.iter().rfind(is_allowed)?;
        let runs = present.requires.as_ref().and_then(|range| Ecosystem::Python.admits_line(range, python));
        if runs != Some(false) && has_wheel(present, python) != Some(false) {
            return None;
        }
        let later = later_on(releases, &component, Some(&present.version), python).ok()?;
        let first = later.iter().find(|it| !it.files.is_empty() && has_wheel(it, python) != Some(false))?;
        Some(raise(requirement, component, first, format!("{} has no build for Python {python}", present.version)))
    };
    requirements.par_iter().filter_map(check).collect()
}

/// The requirements that a failure names and that hold a package back, each with its newest release.
pub fn conflicts(releases: &Releases, requirements: &[Requirement], failure: &str, runtime: &str) -> Vec<Fix> {
    let check = |requirement: &Requirement| {
        let name = regex::escape(&requirement.name).replace(r"\-", "[-_.]");
        let named = regex(&format!(r#"(?i)(?:site-packages/|node_modules/|[\s`'"]){name}(?:[/@=<>`'"]|\.py| v?\d)"#));
        let component = component(requirement.ecosystem, &requirement.name).ok().filter(|_| named.is_match(failure))?;
        let newest = later_on(releases, &component, requirement.lowest_version(), runtime).ok()?.pop()?;
        let is_free = requirement.version.is_none()
            && requirement.ecosystem.admits(requirement.spot.content(), &newest.version) != Some(false);
        let reason = "the build fails in it, in the release that was allowed".to_owned();
        (!is_free).then(|| raise(requirement, component, &newest, reason))
    };
    requirements.iter().filter_map(check).collect()
}

/// The Python packages that have these modules, and that only the baseline got: `before` and `now` are what was installed.
pub fn no_longer_brought(
    releases: &Releases,
    [before, now]: [&BTreeMap<String, String>; 2],
    modules: &BTreeSet<&str>,
) -> Vec<Fix> {
    let check = |(name, version): (&String, &String)| {
        let component = Component::python(name).ok().filter(|_| !now.contains_key(name))?;
        let module = modules.iter().find(|module| has_module(releases, &component, version, module))?;
        let reason = format!("the code imports {module}, and no other requirement brings it any more");
        Some(Fix::Require(Move { component, from: None, to: version.clone(), reason }))
    };
    before.par_iter().filter_map(check).collect()
}

/// npm's packages that a moved one needs as its peers, or that need it as theirs.
pub fn peers(releases: &Releases, requirements: &[Requirement], moves: &[Move], node: &str) -> Vec<Fix> {
    let admits =
        |range: Option<&String>, version: &str| range.and_then(|it| Ecosystem::Npm.admits(it, version)) != Some(false);
    let check = |requirement: &Requirement| {
        let (component, present) = (Component::npm(&requirement.name).ok()?, requirement.lowest_version()?);
        let own =
            releases.release(&component, present).ok().filter(|_| moves.iter().all(|it| it.component != component))?;
        let moved: Vec<_> =
            moves.iter().filter_map(|it| Some((it, releases.release(&it.component, &it.to).ok()?))).collect();
        let clash = |own: &Release| {
            let agrees = |(wanted, release): &&(&Move, Release)| {
                admits(own.peers.get(&wanted.component.to_string()), &wanted.to)
                    && admits(release.peers.get(&requirement.name), &own.version)
            };
            moved.iter().find(|it| !agrees(it)).map(|(wanted, _)| *wanted)
        };
        let wanted = clash(&own)?;
        let later = later_on(releases, &component, Some(present), node).ok()?;
        let reason = format!("{present} is no peer of {} {}", wanted.component, wanted.to);
        Some(raise(requirement, component, later.iter().find(|it| clash(it).is_none())?, reason))
    };
    requirements.par_iter().filter_map(check).collect()
}
