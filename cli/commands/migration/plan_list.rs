//! `plan` on a manifest: a line for each repository, and what they have in common.

use std::collections::BTreeMap;
use std::path::Path;

use portwright_agent::migration::{self, Request};
use portwright_agent::plan::{self, Plan};
use portwright_agent::secrets::Secrets;
use portwright_agent::{Settings, Target};
use portwright_corpus::manifest::{Manifest, Row};
use rayon::prelude::*;
use serde::Serialize;

use super::plan::{end_of_life, shown_version, step};
use crate::Status;
use crate::format::text::{count, one_line};
use crate::format::{self, Format};

/// What `plan` prints for a manifest.
#[derive(Serialize, schemars::JsonSchema)]
pub struct Plans<'p> {
    version: u32,
    /// In the manifest's order.
    repositories: Vec<Planned<'p>>,
}

#[derive(Serialize, schemars::JsonSchema)]
struct Planned<'p> {
    repository: &'p str,
    plan: Option<plan::Report<'p>>,
    /// Why there is no plan.
    error: Option<&'p str>,
}

pub fn run(file: &Path, target: Target, settings: &Settings, output: Format) -> anyhow::Result<Status> {
    let Manifest { rows, notes } = Manifest::read(file, Some(target))?;
    notes.iter().for_each(|note| format::note("manifest", note));
    let plan_of = |row: &Row| {
        let mut settings = settings.clone();
        row.overrides.lay_over(&mut settings)?;
        let request =
            Request { repository: row.location.clone(), target: row.target.clone(), base: row.base.clone(), settings };
        migration::plan(request, &|stage, line| format::note(stage, format!("{}: {line}", row.name)))
    };
    let secrets = Secrets::of_environment();
    let plans: Vec<_> =
        rows.par_iter().map(|row| plan_of(row).map_err(|error| secrets.mask(&format!("{error:#}")))).collect();
    let repositories = rows.iter().zip(&plans).map(|(row, plan)| Planned {
        repository: &row.name,
        plan: plan.as_ref().ok().map(Plan::report),
        error: plan.as_ref().err().map(String::as_str),
    });
    super::print(output, &Plans { version: 1, repositories: repositories.collect() }, lines(&rows, &plans))?;
    Ok(if plans.iter().all(Result::is_ok) { Status::Done } else { Status::NeedsAttention })
}

fn lines(rows: &[Row], plans: &[Result<Plan, String>]) -> Vec<String> {
    let width = rows.iter().map(|row| row.name.chars().count()).max().unwrap_or(0);
    let (mut lines, mut ends) = (Vec::new(), BTreeMap::<_, usize>::new());
    for (Row { name, .. }, plan) in rows.iter().zip(plans) {
        let plan = match plan {
            Ok(plan) => plan,
            Err(error) => {
                lines.push(format!("{name:width$}  error: {}", one_line(error)));
                continue;
            }
        };
        // Runtimes and frameworks. The libraries are in the JSON.
        let main = plan.inventory.iter().filter(|item| item.reason.is_some() || item.end_of_life.is_some());
        let main = main.map(|item| {
            let is_past = item.end_of_life.is_some_and(|end| end < plan::today());
            format!("{} {}{}", item.component, shown_version(item), if is_past { " (end of life)" } else { "" })
        });
        lines.push(format!("{name:width$}  {}", main.collect::<Vec<_>>().join(", ")));
        lines.extend(plan.steps.iter().map(|it| format!("  {}", step(it))));
        for item in &plan.inventory {
            end_of_life(item).into_iter().for_each(|text| *ends.entry((item.end_of_life, text)).or_default() += 1);
        }
    }
    lines.extend((!ends.is_empty()).then(|| [String::new(), "End of life".to_owned()]).into_iter().flatten());
    lines.extend(ends.into_iter().map(|((_, text), number)| format!("  {text} ({})", count(number, "project"))));
    lines
}
