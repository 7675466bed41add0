//! What MCP adds to a session's tools: starting and finishing one, the rules, and the gate for any branch.

use std::collections::HashSet;

use anyhow::{Context, Result};
use portwright_engine::build::Repositories;
use portwright_engine::{Project, project, run};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::start::Start;
use crate::host::process::Interrupted;
use crate::migration::{Progress, Request, Session};
use crate::model::Tool;
use crate::outcome::Outcome;
use crate::text::{listed, one_line};
use crate::tools::{self, arguments, as_data, read};
use crate::{Settings, Target};

const SHOWN: usize = 10;
const MOST_RULES: usize = 200;
const MOST_SITES: usize = 80;

pub(super) const READ_ONLY: [&str; 6] = ["read_file", "jump", "locate", "git_diff", "list_rules", "scan"];

pub(super) fn definitions() -> Vec<Tool> {
    let start = Tool::new::<Start>(
        "start_migration",
        "Clones a repository, runs its tests on the old runtime, applies the rules and repairs, and says what the gate \
         still rejects. The other tools then work on that clone. It takes as long as a few builds.",
    );
    let others = [
        Tool::new::<Finish>(
            "finish_migration",
            "Judges the clone, drops your hunks that are not needed, writes the results and hands the branch to the repository.",
        ),
        Tool::new::<Gate>("gate", "Judges any committed branch of a repository as a migration of its base."),
        Tool::new::<ListRules>("list_rules", "Lists the packs, or the rules of one."),
        Tool::new::<Scan>(
            "scan",
            "Lists the sites that a pack's rules find in the server's folder. Nothing is built or changed.",
        ),
        Tool::new::<Locate>("locate", "Names the functions that an issue or a failure is most likely about."),
    ];
    [start].into_iter().chain(tools::definitions()).chain(others).collect()
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Finish {
    /// Keep every edit, also those that the gate does not need.
    #[serde(default)]
    keep_all: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Gate {
    /// A folder in a git repository, or a git URL. By default the server's folder.
    repository: Option<String>,
    target: Option<Target>,
    /// The libraries that it is to have upgraded. Without these and a target, those that it has raised.
    #[serde(default)]
    upgrades: Vec<String>,
    /// The branch or commit before the migration.
    base: String,
    /// The one to judge, if not the one that is checked out.
    head: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ListRules {
    pack: Option<String>,
    /// Only the rules whose id or description holds this.
    search: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Scan {
    pack: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Locate {
    /// Its title, then its text with any traceback.
    issue: String,
}

pub(super) struct Desk<'p> {
    settings: Settings,
    progress: Progress<'p>,
    session: Option<Session<'p>>,
}

impl<'p> Desk<'p> {
    pub fn new(settings: Settings, progress: Progress<'p>) -> Self {
        Self { settings, progress, session: None }
    }

    /// The inner error is the client's to mend; the outer one ends the server.
    pub fn call(&mut self, name: &str, given: &Value) -> Result<Result<String, String>> {
        let result = match (name, &mut self.session) {
            ("start_migration", _) => arguments(given).and_then(|call| self.start(call)),
            ("finish_migration", _) => arguments(given).and_then(|call| self.finish(call)),
            ("gate", _) => arguments(given).and_then(|call| self.gate(call)),
            ("list_rules", _) => arguments(given).and_then(list_rules),
            ("scan", _) => arguments(given).and_then(scan),
            ("locate", _) => arguments(given).and_then(|call| self.locate(call)),
            (_, Some(session)) => {
                session.count_round()?;
                return Ok(session.call(name, given)?.map(|text| as_data(&text)));
            }
            (_, None) => without_session(name, given).map(|text| as_data(&text)),
        };
        match result {
            Err(error) if error.is::<Interrupted>() => Err(error),
            result => Ok(result.map_err(|error| crate::secrets::Secrets::of_environment().mask(&format!("{error:#}")))),
        }
    }

    /// Leaves nothing unsaved.
    pub fn close(mut self) -> Result<()> {
        if self.session.is_some() {
            let summary = self.finish(Finish { keep_all: true })?;
            (self.progress)("finished", &one_line(&summary, 400));
        }
        Ok(())
    }

    fn start(&mut self, call: Start) -> Result<String> {
        anyhow::ensure!(self.session.is_none(), "a migration is open; end it with finish_migration first");
        let request = call.request(self.settings.clone())?;
        let mut session = Session::open(request, "mcp", self.progress, || ())?;
        let briefing = as_data(&session.briefing()?);
        if !session.can_go_on() {
            let out = session.finish()?.out;
            anyhow::bail!(
                "no edit can mend this, so the migration has ended. Its results are in {}\n{briefing}",
                out.display()
            );
        }
        session.stop_clock();
        self.session = Some(session);
        Ok(format!("The rules and repairs have run, in a private clone.\n{briefing}"))
    }

    fn finish(&mut self, Finish { keep_all }: Finish) -> Result<String> {
        let mut session = self.session.take().context("no migration is open")?;
        if keep_all {
            session.keep_all();
        }
        Ok(summary(&session.finish()?))
    }

    fn locate(&self, Locate { issue }: Locate) -> Result<String> {
        let project = self.session.as_ref().map_or_else(own_project, Session::project)?;
        let found = crate::locate::locate(&project, &issue, None);
        anyhow::ensure!(!found.answer.files.is_empty(), "no code shares a name or a word with that issue");
        let entries: String = found.entry_points.iter().map(|entry| format!("\n{entry}")).collect();
        Ok(as_data(&format!("Most likely:\n{}\n\nEntry points for `jump`:{entries}", found.answer.lines().join("\n"))))
    }

    fn gate(&self, Gate { repository, target, upgrades, base, head }: Gate) -> Result<String> {
        let (target, settings) =
            (target.unwrap_or(Target::dependencies()), Settings { out: None, upgrades, ..self.settings.clone() });
        let request = Request { repository: repository.unwrap_or(".".to_owned()), target, base: Some(base), settings };
        Ok(summary(&crate::judge(request, head.as_deref(), self.progress)?))
    }
}

/// The server's folder, which is only read.
fn own_project() -> Result<Project> {
    let project = Project::open(&project::find_root(&[".".into()])?, &project::Options::default())?;
    project.supply(Repositories::of_user());
    Ok(project)
}

fn without_session(name: &str, given: &Value) -> Result<String> {
    match name {
        "read_file" => arguments::<read::ReadFile>(given)?.run(&own_project()?),
        "jump" => arguments::<read::Jump>(given)?.run(&own_project()?),
        _ => anyhow::bail!("no migration is open; call start_migration first"),
    }
}

fn pack(name: &str) -> Result<portwright_engine::Pack> {
    let names = || portwright_rules::names().collect::<Vec<_>>().join(", ");
    portwright_rules::pack(name).with_context(|| format!("there is no pack `{name}`; the packs are {}", names()))
}

fn list_rules(ListRules { pack: name, search }: ListRules) -> Result<String> {
    let all = || portwright_rules::names().filter_map(portwright_rules::pack).collect();
    let packs: Vec<_> = name.as_deref().map_or_else(|| Ok(all()), |name| pack(name).map(|pack| vec![pack]))?;
    if name.is_none() && search.is_none() {
        return Ok(listed(packs.iter().map(|pack| format!("{}: {}", pack.name, pack.description)), MOST_RULES));
    }
    let rules = packs.iter().flat_map(|pack| &pack.rules).map(|rule| rule.meta()).map(|meta| {
        let grade = if meta.on.is_some() { "repair" } else { meta.safety.map_or("detector", |safety| safety.name()) };
        format!("{} ({grade}): {}", meta.id, one_line(&meta.message, 120))
    });
    let word = search.unwrap_or_default().to_lowercase();
    // Packs include one another.
    let mut seen = HashSet::new();
    let rules = rules.filter(|line| line.to_lowercase().contains(&word) && seen.insert(line.clone()));
    let found = listed(rules, MOST_RULES);
    Ok(if found.is_empty() { "No rule matches.".to_owned() } else { found })
}

fn scan(call: Scan) -> Result<String> {
    let found = run::scan(&own_project()?, &[pack(&call.pack)?], &run::Options::default());
    let sites = found.matches.iter().map(|site| format!("{}:{}: {}", site.path, site.line, site.rule));
    Ok(format!(
        "Sites: {}. Skipped files: {}.\n{}",
        found.matches.len(),
        found.skipped.len(),
        as_data(&listed(sites, MOST_SITES))
    ))
}

fn summary(outcome: &Outcome) -> String {
    let Outcome { tests, fixes, leftovers, unverified, .. } = outcome;
    let verdict = outcome.verdict();
    let mut lines = vec![format!("{verdict}. {} of {} tests still pass.", tests.passing, tests.baseline)];
    if !outcome.commits.is_empty() {
        lines.push(format!(
            "The branch {} changes {} lines by rules, {} by derived rules, {} by repairs and {} by you.",
            outcome.branch, fixes.rules, fixes.derived, fixes.repairs, fixes.agent
        ));
    }
    let minimal = outcome.agent.iter().filter_map(|agent| agent.minimal_diff).filter(|diff| diff.after < diff.before);
    lines
        .extend(minimal.map(|diff| {
            format!("Your {} lines came down to {}; dropped.patch has the rest.", diff.before, diff.after)
        }));
    lines.push(format!(
        "Open leftovers: {}. Edits to review: {}. Changed lines that no test ran: {}. Tests that did not pass before: {}.",
        leftovers.len(),
        outcome.review.len(),
        unverified.edits.len(),
        tests.unverified
    ));
    let left = leftovers.iter().map(|it| {
        let line = it.branch_line.unwrap_or(it.leftover.line);
        format!("- {}:{line}: {}", it.leftover.path, one_line(&it.leftover.reason, 200))
    });
    lines.extend((!leftovers.is_empty()).then(|| as_data(&listed(left, SHOWN))));
    let failing = unverified.failing.iter().map(|test| format!("- {test} fails, and did not pass before"));
    let open = listed(failing.chain(unverified.files.iter().map(|file| format!("- {file}"))), SHOWN);
    lines.extend((!open.is_empty()).then(|| as_data(&open)));
    let causes = outcome.diagnostics.iter().map(|cause| &cause.message);
    let faults = causes.chain(outcome.problems.iter().map(|problem| &problem.message));
    let faults = listed(faults.map(|message| format!("- {message}")), SHOWN);
    lines.extend((!faults.is_empty()).then(|| as_data(&faults)));
    lines.extend(outcome.pull_request.iter().map(|url| format!("Pull request: {url}")));
    lines.push(format!("The results are in {}; the last build's log is {}.", outcome.out.display(), outcome.log));
    lines.join("\n")
}
