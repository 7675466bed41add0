//! `plan`: what a project is on, and what `migrate` would do.

use std::path::{Path, PathBuf};

use portwright_agent::migration::{self, Request};
use portwright_agent::plan::{self, Item, Step};
use portwright_agent::{Settings, Side, Target};
use portwright_engine::base::version::is_below;
use portwright_engine::ecosystem::Ecosystem;

use super::Goal;
use crate::Status;
use crate::format::Format;

/// An end of life is near when it is no more than this many months away.
const NEAR_MONTHS: i64 = 12;

/// Show what a repository is on and what `migrate` would do, with no build
#[derive(clap::Args)]
pub struct Plan {
    /// A folder, a git URL, or a manifest of repositories as `batch` takes it
    #[arg(value_name = "REPO", default_value = ".")]
    repository: String,

    #[command(flatten)]
    goal: Goal,

    /// Also run this pack: a built-in one such as junit5, a folder, or a git URL with #COMMIT
    #[arg(long = "pack", value_name = "NAME")]
    packs: Vec<String>,

    /// The runtime that the project is on, such as java11, python3.11 or node20
    #[arg(long, value_name = "RUNTIME")]
    from: Option<String>,

    /// The project's folder in the repository
    #[arg(long, value_name = "DIR")]
    folder: Option<String>,

    /// Read this branch or commit [default: the files as they are]
    #[arg(long, value_name = "REF")]
    base: Option<String>,

    /// Plan for this branch of the base, which has raised versions
    #[arg(long, value_name = "REF")]
    head: Option<String>,

    /// Your own settings [default: ~/.config/portwright/portwright.toml]
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,

    /// text or json
    #[arg(long, default_value = "text", hide_possible_values = true)]
    format: Format,
}

impl Plan {
    pub fn run(self) -> anyhow::Result<Status> {
        anyhow::ensure!(
            self.format != Format::Sarif,
            "only `scan` has the format sarif; this command has text and json"
        );
        let mut settings = Settings::of_user(self.settings.as_deref())?;
        self.goal.lay_over(&mut settings);
        settings.packs.extend(self.packs);
        (settings.from, settings.folder) = (self.from.or(settings.from), self.folder.or(settings.folder));
        let is_asked = self.goal.target().is_some() || self.head.is_some();
        settings.head = self.head;
        let target = self.goal.target().unwrap_or(Target::dependencies());
        if Path::new(&self.repository).is_file() {
            anyhow::ensure!(self.base.is_none(), "a manifest names each base in its column `base_commit`");
            return super::plan_list::run(Path::new(&self.repository), target, &settings, self.format);
        }
        let request = Request { repository: self.repository, target, base: self.base, settings };
        let plan = migration::plan(request, &super::show_progress)?;
        super::print(self.format, &plan.report(), lines(&plan, is_asked))?;
        Ok(Status::Done)
    }
}

fn lines(plan: &plan::Plan, is_asked: bool) -> Vec<String> {
    let width = plan.inventory.iter().map(|item| item.component.len() + shown_version(item).len()).max().unwrap_or(0);
    let mut lines = vec![match plan.ecosystem {
        Ecosystem::Maven => "The project is on".to_owned(),
        _ => format!("The project, which is taken for {}, is on", ["a library", "an application"][plan.role as usize]),
    }];
    for item in &plan.inventory {
        let name = format!("{} {}", item.component, shown_version(item));
        let source = item.path.iter().chain(&item.reason).cloned().collect::<Vec<_>>().join(": ");
        lines.push(format!("  {name:0$}  {source}", width + 1).trim_end().to_owned());
        let others = item
            .evidence
            .iter()
            .filter(|it| (Some(&it.version), Some(&it.path)) != (item.version.as_ref(), item.path.as_ref()));
        let others: Vec<_> = others.collect();
        for of_file in others.chunk_by(|a, b| a.path == b.path) {
            let versions: Vec<_> = of_file.iter().map(|it| &*it.version).collect();
            lines.push(format!("    {} says {}", of_file[0].path, versions.join(", ")));
        }
    }
    let mut section = |title: &str, items: Vec<String>| {
        lines.extend((!items.is_empty()).then(|| [String::new(), title.to_owned()]).into_iter().flatten());
        lines.extend(items.iter().map(|item| format!("  {item}")));
    };
    if !is_asked {
        section("End of life", plan.inventory.iter().filter_map(end_of_life).collect());
    }
    section("Steps", plan.steps.iter().enumerate().map(|(index, it)| format!("{}. {}", index + 1, step(it))).collect());
    section("Nothing to do", plan.needless.clone());
    if !plan.steps.is_empty() {
        let [before, after] = [Side::Old, Side::New].map(|side| plan.runtime(side));
        lines.extend([String::new(), format!("The baseline runs on {before}, and the branch on {after}.")]);
    }
    lines
}

pub(super) fn shown_version(item: &Item) -> &str {
    item.version.as_deref().unwrap_or("")
}

pub(super) fn step(Step { component, from, to, packs, reason }: &Step) -> String {
    let [from, to] =
        [(" from ", from), (" to ", to)].map(|(word, it)| it.as_ref().map_or(String::new(), |it| word.to_owned() + it));
    let packs = if packs.is_empty() { String::new() } else { format!(", by {}", packs.join(" and ")) };
    format!("{component}{from}{to}{packs}: {reason}")
}

pub(super) fn end_of_life(item: &Item) -> Option<String> {
    let (today, version) = (plan::today(), shown_version(item));
    let end = item.end_of_life.filter(|end| *end <= today.saturating_add(jiff::Span::new().months(NEAR_MONTHS)))?;
    let leads_on = |target: &Target| {
        target.upgrade().is_some_and(|it| it.component == item.component && is_below(version, &it.to.0))
    };
    let targets: Vec<_> = Target::built_in().filter(leads_on).map(|target| target.name()).collect();
    let advice = if targets.is_empty() { String::new() } else { format!("; the targets are {}", targets.join(", ")) };
    let tense = if end < today { "ended" } else { "end" };
    Some(format!("{} {version}: security updates {tense} by {end}{advice}", item.component))
}
