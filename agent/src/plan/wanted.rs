//! The upgrades of libraries that a request asks for: by name, by a list, or by a branch that raised them.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use portwright_engine::ecosystem::{Ecosystem, Requirement};
use portwright_engine::source::Encoding;

use super::inventory;
use crate::releases::Releases;
use crate::solver::{self, Move, component};

/// What `--upgrade` takes for every direct dependency.
pub const ALL: &str = "all";

/// `NAME` or `NAME@VERSION`. The name of an npm package may itself start with `@`.
pub fn split(upgrade: &str) -> (&str, Option<&str>) {
    match upgrade.rsplit_once('@').or(upgrade.split_once("==")) {
        Some((name, version)) if !name.is_empty() => (name, Some(version)),
        _ => (upgrade, None),
    }
}

/// Rows of a name and a version, apart by a blank, a tab, a comma, a semicolon, `==` or `@`. A header is passed over.
pub fn read_versions(file: &Path) -> Result<BTreeMap<String, String>> {
    let read = || {
        let (text, _) = Encoding::guess(std::fs::read(file)?)?;
        let mut rows = BTreeMap::new();
        for (index, line) in text.replace("\r\n", "\n").split(['\n', '\r']).enumerate() {
            let row = line.split('#').next().unwrap_or("").replace("==", " ");
            let cells = row.split(|it: char| it.is_whitespace() || ",;\"'".contains(it)).filter(|it| !it.is_empty());
            let (name, version) = match cells.collect::<Vec<_>>()[..] {
                [] => continue,
                [joined] => split(joined),
                [name, version, ..] => (name, Some(version)),
            };
            match version.filter(|version| version.starts_with(|first: char| first.is_ascii_digit())) {
                Some(version) => {
                    let earlier = rows.insert(name.to_owned(), version.to_owned());
                    ensure!(earlier.is_none_or(|it| it == version), "line {}: {name} has two versions", index + 1);
                }
                None if rows.is_empty() && line.to_lowercase().contains("version") => {}
                None => bail!("line {}: `{line}` is not a name and one version", index + 1),
            }
        }
        ensure!(!rows.is_empty(), "lists no version");
        Ok(rows)
    };
    read().with_context(|| file.display().to_string())
}

/// What the project requires, and the registries, which are asked only if a move needs them.
pub struct Asking<'a> {
    pub ecosystem: Ecosystem,
    pub requirements: &'a [Requirement],
    pub releases: &'a dyn Fn() -> Result<std::sync::Arc<Releases>>,
}

impl Asking<'_> {
    fn present(&self, name: &str) -> Option<&Requirement> {
        inventory::lowest(self.requirements, name).filter(|it| it.ecosystem == self.ecosystem)
    }

    /// `None` if the project is there already.
    pub fn named(&self, upgrade: &str) -> Result<Option<Move>> {
        let (name, version) = split(upgrade);
        let present = self.present(name);
        // Maven can also set the version of what another dependency brings.
        if present.is_none() && !(self.ecosystem == Ecosystem::Maven && name.contains(':')) {
            let known: Vec<_> = self.requirements.iter().map(|it| it.name.as_str()).collect();
            let artifact = known.iter().copied().find(|known| known.ends_with(&format!(":{name}")));
            let near = artifact.or(similar::get_close_matches(name, &known, 1, 0.7).first().copied());
            let hint =
                near.map_or("`portwright plan` lists those that it has".into(), |it| format!("did you mean {it}?"));
            bail!("the project has no dependency {name}; {hint}");
        }
        let (component, releases) = (component(self.ecosystem, name)?, (self.releases)()?);
        let release = match version {
            Some(version) => releases.release(&component, version)?,
            None => solver::newest(&releases, &component, present.and_then(|it| it.version.as_deref()))?,
        };
        if let Some(why) = &release.yanked {
            bail!("{component} {} was yanked ({why}); name another release", release.version);
        }
        let from = present.and_then(|it| it.version.clone());
        match present.and_then(Requirement::lowest_version).map(|it| (it, component.compare(it, &release.version))) {
            Some((present, order)) if order.is_gt() && version.is_some() => {
                bail!("the project is on {component} {present}, so {} would be a downgrade", release.version)
            }
            Some((_, order)) if order.is_ge() => Ok(None),
            _ => Ok(Some(Move { component, from, to: release.version, reason: "it was asked for".to_owned() })),
        }
    }

    /// Rows for what the project does not require, or has in a later release, ask for nothing.
    pub fn listed(&self, versions: &BTreeMap<String, String>) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        for (name, to) in versions {
            let Some(present) = self.present(name) else { continue };
            let component = component(self.ecosystem, name)?;
            if present.lowest_version().is_none_or(|present| component.compare(present, to).is_lt()) {
                let reason = "the list of versions has it".to_owned();
                moves.push(Move { component, from: present.version.clone(), to: to.clone(), reason });
            }
        }
        Ok(moves)
    }

    /// What a branch with the requirements `head` has raised.
    pub fn raised(&self, head: &[Requirement]) -> Result<Vec<Move>> {
        let mut moves = Vec::<Move>::new();
        for now in head.iter().filter(|it| it.ecosystem == self.ecosystem && !it.is_managed) {
            let is_same = |old: &Requirement| old.name == now.name && old.shown_version() == now.shown_version();
            let Some(old) = self.present(&now.name).filter(|_| !self.requirements.iter().any(is_same)) else {
                continue;
            };
            let component = component(self.ecosystem, &now.name)?;
            let to = match (&now.version, now.shown_version()) {
                (Some(version), _) => Some(version.clone()),
                (None, Some(range)) => {
                    let all = (self.releases)()?.versions(&component)?;
                    let mut stable = all.iter().filter(|it| !it.is_prerelease && it.yanked.is_none());
                    stable
                        .rfind(|it| self.ecosystem.admits(range, &it.version) == Some(true))
                        .map(|it| it.version.clone())
                }
                (None, None) => None,
            };
            let is_later = |to: &String| old.lowest_version().is_none_or(|old| component.compare(old, to).is_lt());
            if let Some(to) = to.filter(is_later).filter(|_| moves.iter().all(|it| it.component != component)) {
                moves.push(Move {
                    component,
                    from: old.version.clone(),
                    to,
                    reason: "the branch raised it".to_owned(),
                });
            }
        }
        Ok(moves)
    }
}
