//! What this machine has for `migrate`, and what to do about the rest.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::host::sandbox::Kind;
use crate::host::{process, sandbox};
use crate::runtime::{self, Need};
use crate::{Settings, Target, files, plan};

#[derive(Debug, Clone, Serialize, schemars::JsonSchema)]
pub struct Item {
    pub name: String,
    pub found: bool,
    /// Where it is, or what to do.
    pub note: String,
}

#[derive(Debug, Clone, Serialize, schemars::JsonSchema)]
pub struct Report {
    pub version: u32,
    pub items: Vec<Item>,
    /// The targets that can be migrated to now.
    pub ready: Vec<Target>,
}

fn item(name: impl ToString, state: Result<String, String>) -> Item {
    Item { name: name.to_string(), found: state.is_ok(), note: state.unwrap_or_else(|advice| advice) }
}

/// With `settings.install`, it first installs what `target`, or else every target, lacks.
pub fn examine(settings: &Settings, target: Option<Target>, progress: &dyn Fn(&str)) -> anyhow::Result<Report> {
    let git = process::ask("git", &["--version"])
        .map(|version| version.trim().to_owned())
        .ok_or("install git 2.31 or later".to_owned());
    // Opening one of Daytona's would cost money.
    let sandbox = match settings.sandbox {
        Some(Kind::Daytona) => files::variable("DAYTONA_API_KEY")
            .map(|_| ("daytona".into(), false))
            .ok_or("set DAYTONA_API_KEY".to_owned()),
        _ => sandbox::open(&settings.for_sandbox())
            .map(|open| (open.kind().name().to_owned(), open.runs_host_programs()))
            .map_err(|error| format!("{error:#}")),
    };
    let brings_runtimes = matches!(sandbox, Ok((_, false)));
    let cache = files::create_folder(&settings.cache).map(|()| files::text_of(&settings.cache));
    let mut items = vec![
        item("git", git),
        item("sandbox", sandbox.map(|(name, _)| name)),
        item("cache", cache.map_err(|error| format!("{error:#}; set --cache"))),
    ];
    let has_basics = items.iter().all(|item| item.found);

    let targets = target.map_or(Target::built_in().collect(), |target| vec![target]);
    let targets = targets.into_iter().map(|target| Ok((needs(&target, settings)?, target)));
    let targets = targets.collect::<anyhow::Result<Vec<_>>>()?;
    let mut missing = Vec::new();
    for need in BTreeSet::from_iter(targets.iter().flat_map(|(needs, _)| needs.clone())) {
        let found = if settings.install && !brings_runtimes {
            Some(runtime::provide(
                need,
                &settings.for_runtimes(),
                &*sandbox::open_kind(Kind::None, &settings.for_sandbox())?,
                progress,
            )?)
        } else {
            runtime::find(need, &settings.for_runtimes())
        };
        let state = match found {
            _ if brings_runtimes => Ok("installed inside the sandbox on first use".to_owned()),
            Some(found) => Ok(files::text_of(&found.program)),
            None if runtime::installer().is_some() => {
                Err("run `portwright doctor --install`, or name its folder with --runtimes".to_owned())
            }
            None => Err("install micromamba and run `portwright doctor --install`, or name its folder with --runtimes"
                .to_owned()),
        };
        missing.extend(state.is_err().then_some(need));
        items.push(item(need, state));
    }
    // A project needs only one build tool, and none if it has a wrapper.
    let is_met = |need: &Need| !missing.contains(need) || matches!(need, Need::Maven | Need::Gradle(_));
    let ready = targets
        .into_iter()
        .filter(|(needs, _)| has_basics && needs.iter().all(is_met))
        .map(|(_, target)| target)
        .collect();
    Ok(Report { version: 1, items, ready })
}

/// Without a project at hand, a library's upgrade needs only what is known of its tools.
fn needs(target: &Target, settings: &Settings) -> anyhow::Result<Vec<Need>> {
    let loaded =
        || anyhow::Ok(plan::load_packs(target, settings)?.packs.into_iter().rev().find_map(|it| it.declared.upgrade));
    let Some(upgrade) = target.upgrade().map_or_else(loaded, |upgrade| Ok(Some(upgrade)))? else {
        return Ok(Vec::new());
    };
    let runtimes = if upgrade.is_of_runtime() { plan::runtimes_of(&upgrade)?.to_vec() } else { Vec::new() };
    let gradle = runtimes.last().map_or(Need::Gradle("0"), |runtime| runtime.gradle());
    let tools: &[Need] = match &*upgrade.component {
        "python" => &[Need::Uv],
        name if name == "java" || upgrade.is_of_artifact() => &[Need::Maven, gradle],
        _ => &[],
    };
    Ok([&runtimes, tools].concat())
}
