//! What a migration runs: its packs, and the runtimes before and after.

use std::path::Path;

use anyhow::{Context, Result};
use portwright_engine::base::version;
use portwright_engine::build::Build;
use portwright_engine::rule::{Choice, Upgrade};
use portwright_engine::{Pack, Project};

use crate::code::Family;
use crate::runtime::Need;
use crate::{Settings, Side, Target, files, packs};

/// The JDKs that are kept up. A project for a level between two of them is built on the later.
const LONG_TERM_JDKS: [u16; 5] = [8, 11, 17, 21, 25];
/// For a project that names none.
const USUAL_NODE: u16 = 22;

pub struct Plan {
    pub packs: Vec<Pack>,
    pub family: Family,
    before: Need,
    after: Need,
    /// The level that all classes must have, if Java itself is upgraded.
    pub java_release: Option<u16>,
}

pub fn choice(settings: &Settings) -> Choice {
    let Settings { only, skip, style, safe_only, .. } = settings;
    Choice { only: only.clone(), skip: skip.clone(), style: *style, safe_only: *safe_only }
}

/// The target's pack, then those of the settings, with the upgrade that the first declares.
pub fn load_packs(target: &Target, settings: &Settings, warn: &dyn Fn(&str)) -> Result<(Vec<Pack>, Upgrade)> {
    let named = [&[target.source().to_owned()], &settings.packs[..]].concat();
    let loaded = packs::load_with(&named, &settings.repository_packs)?;
    loaded.warnings.iter().for_each(|warning| warn(warning));
    let own = loaded.packs.iter().zip(&loaded.is_named).find(|(_, is_named)| **is_named);
    let upgrade = own.and_then(|(pack, _)| pack.declared.upgrade.clone()).with_context(|| {
        format!("the pack {} declares no `upgrade`, so it cannot be the target; pass it with --pack", target.name())
    })?;
    Ok((loaded.packs, upgrade))
}

impl Plan {
    /// `project` is the folder of the base.
    pub fn new(target: &Target, settings: &Settings, project: &Path, warn: &dyn Fn(&str)) -> Result<Self> {
        let (packs, upgrade) = load_packs(target, settings, warn)?;
        choice(settings).check(&packs)?;
        let stated = settings.from.as_deref().map(Need::named).transpose()?;
        let (before, after) = if upgrade.is_of_runtime() {
            let [lowest, after] = runtimes_of(&upgrade)?;
            // The lowest, since a module for a later JDK is often one that the build leaves out.
            let own = matches!(after, Need::Jdk(_))
                .then(|| java_levels(project))
                .transpose()?
                .and_then(|all| all.into_iter().min());
            (stated.or(own.map(jdk_for)).unwrap_or(lowest), after)
        } else {
            let runtime = stated.map_or_else(|| present_runtime(&upgrade, &packs, project), Ok)?;
            (runtime, runtime)
        };
        let ((component, old), (new_component, new)) = (before.version(), after.version());
        anyhow::ensure!(component == new_component, "--from names {before}, but {} is for {after}", target.name());
        let can_start = upgrade.from.as_ref().is_none_or(|from| from.contains(&old) == Some(true));
        anyhow::ensure!(
            before == after || !upgrade.is_of_runtime() || can_start && version::compare(&old, &new).is_lt(),
            "the project is on {before}, from which {} does not lead to {after}; --from states another runtime",
            target.name()
        );
        for pack in &packs {
            if let Some(range) =
                pack.declared.runtimes.get(component).filter(|range| range.contains(&new) == Some(false))
            {
                anyhow::bail!(
                    "the pack {} needs {component} {range}, and not {after}; name such a --target, and this pack with --pack",
                    pack.name
                );
            }
        }
        let names = || packs.iter().map(|pack| pack.name.as_str()).collect::<Vec<_>>().join(", ");
        tracing::debug!("plan: from {before} to {after}, with the packs {}", names());
        let (family, level) = match after {
            Need::Jdk(release) => (Family::Java, Some(release)),
            Need::Node(_) => (Family::JavaScript, None),
            _ => (Family::Python, None),
        };
        Ok(Self { packs, family, before, after, java_release: level.filter(|_| upgrade.is_of_runtime()) })
    }

    pub fn runtime(&self, side: Side) -> Need {
        if side == Side::Old { self.before } else { self.after }
    }

    pub fn ports_python2(&self) -> bool {
        self.before == Need::Python2 && self.after != Need::Python2
    }
}

/// The lowest runtime that an upgrade starts from, and the one that it leads to.
pub fn runtimes_of(Upgrade { component, from, to, .. }: &Upgrade) -> Result<[Need; 2]> {
    let lowest = from.as_ref().and_then(|from| from.lowest());
    let lowest = lowest.with_context(|| format!("an upgrade of {component} needs a `from` with its lowest version"))?;
    Ok([Need::named(&format!("{component}{lowest}"))?, Need::named(&format!("{component}{to}"))?])
}

fn java_levels(project: &Path) -> Result<Vec<u32>> {
    let project = Project::open(project, &Default::default())?;
    Ok(Build::of(&project).modules().iter().filter_map(|module| module.java_level()).collect())
}

fn jdk_for(level: u32) -> Need {
    let level = level.try_into().unwrap_or(u16::MAX);
    Need::Jdk(LONG_TERM_JDKS.into_iter().find(|&jdk| jdk >= level).unwrap_or(level))
}

/// What a project runs on when only a library of it is upgraded.
fn present_runtime(upgrade: &Upgrade, packs: &[Pack], project: &Path) -> Result<Need> {
    if upgrade.is_of_artifact() {
        return Ok(jdk_for(java_levels(project)?.into_iter().max().unwrap_or_default()));
    }
    let needs = |runtime: &str| packs.iter().any(|pack| pack.declared.runtimes.contains_key(runtime));
    if needs("python") || !needs("node") && !project.join("package.json").exists() {
        return Ok(Need::Python3);
    }
    let stated = [".nvmrc", ".node-version"].iter().find_map(|name| files::read_untrusted(&project.join(name)));
    let major = stated.and_then(|text| text.trim().trim_start_matches('v').split('.').next()?.parse().ok());
    Ok(Need::Node(major.unwrap_or(USUAL_NODE)))
}
