//! What this machine has for `migrate`, and what to do about the rest.

use serde::Serialize;

use crate::runtime::{self, Need};
use crate::sandbox::{self, Kind};
use crate::{Settings, Side, Target, files, process};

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
        _ => sandbox::open(settings)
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

    let targets = target.map_or(Target::ALL.to_vec(), |target| vec![target]);
    let mut missing = Vec::new();
    for need in Need::ALL.into_iter().filter(|need| targets.iter().any(|&target| needs(target).contains(need))) {
        let found = if settings.install && !brings_runtimes {
            Some(runtime::provide(need, settings, &*sandbox::open_kind(Kind::None, settings)?, progress)?)
        } else {
            runtime::find(need, settings)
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
    let is_met = |need: &Need| !missing.contains(need) || matches!(need, Need::Maven | Need::Gradle);
    let ready = targets.into_iter().filter(|&target| has_basics && needs(target).iter().all(is_met)).collect();
    Ok(Report { version: 1, items, ready })
}

fn needs(target: Target) -> Vec<Need> {
    let tools: &[Need] = match target {
        Target::Python3 => &[Need::Uv],
        Target::Node22 => &[],
        Target::Java17 | Target::Java21 => &[Need::Maven, Need::Gradle],
    };
    [&[Side::Old, Side::New].map(|side| Need::runtime_of(target, side)), tools].concat()
}
