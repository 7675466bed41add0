//! A migration from where the rules and repairs left it, as a model or a coding agent carries it on with tools.

mod library;
mod minimal;
mod shared;
mod steps;
mod turns;

use anyhow::Result;
use portwright_engine::diagnostic::Diagnostics;
use portwright_engine::project::LOCK_FILE;
use portwright_engine::rule::Choice;
use portwright_engine::run::ChangedFile;
use portwright_engine::{Project, output};
use serde_json::{Value, json};

use super::results::DROPPED;
use super::{Attempt, Migration, Request};
use crate::code::outputs::{is_snapshot, may_have_doctests};
use crate::code::{self, Family};
use crate::files;
use crate::forge::Publisher;
use crate::gate::Judgement;
use crate::host::process::Interrupted;
use crate::outcome::{Agent, Class, Origin, Outcome};
use crate::text::{clipped, listed, listed_in_line, one_line};
use crate::toolchain::Selection;
use crate::tools::{self, GitDiff, ROOM, arguments, edit, read, rule, verdict};
use crate::trace::Kind;
use steps::{Note, Step};

const MOST_LEFTOVERS: usize = 25;
const MOST_LISTED: usize = 10;
/// It has room for a library's notice and the nearest names in its new release.
const LONGEST_REASON: usize = 1000;
/// In bytes, of a call's arguments or result in the trace.
const TRACED: usize = 2000;

/// A commit with the gate's word on it.
#[derive(Clone)]
struct Judged {
    commit: String,
    judgement: Judgement,
}

pub struct Session<'p> {
    migration: Migration<'p>,
    publisher: Option<Publisher>,
    /// Where the rules and repairs ended.
    start: Judged,
    at_start: Attempt,
    latest: Judged,
    /// One for each commit since `start`.
    steps: Vec<Step>,
    /// 0 while the leftovers are asked about.
    turn: u32,
    report: Agent,
    /// Those that are not yet shared.
    written_rules: Vec<library::WrittenRule>,
}

impl<'p> Session<'p> {
    /// Clones, takes the baseline, and runs the rules, the gate and the repairs. `begin` is called once the time counts.
    pub fn open(request: Request, driver: &str, progress: super::Progress<'p>, begin: impl FnOnce()) -> Result<Self> {
        let mut migration = Migration::open(request, None, progress)?;
        let publisher = migration.publisher()?;
        let judgement = migration.run_without_model(begin)?;
        let start = Judged { commit: migration.workspace().head()?, judgement };
        let report = Agent { model: driver.to_owned(), ..Agent::default() };
        Ok(Self {
            at_start: migration.attempt.clone(),
            migration,
            publisher,
            latest: start.clone(),
            start,
            steps: Vec::new(),
            turn: 0,
            report,
            written_rules: Vec::new(),
        })
    }

    /// Whether an edit could change the verdict for the better.
    pub fn can_go_on(&self) -> bool {
        !matches!(self.start.judgement.class, Some(Class::BaselineBroken | Class::Environment | Class::BudgetExhausted))
    }

    /// For a driver that keeps its own time.
    pub fn stop_clock(&self) {
        self.migration.runner.set_deadline(None);
    }

    /// No hunk will be dropped.
    pub fn keep_all(&mut self) {
        self.migration.runner.settings.max_minimize_builds = 0;
    }

    /// For a driver whose own turns are not seen: the edits between two builds count as one.
    pub fn count_round(&mut self) -> Result<()> {
        let is_new = self.latest.commit == self.migration.workspace().head()?;
        self.turn = self.migration.turns + u32::from(is_new);
        Ok(())
    }

    /// The gate's word on the present commit. It builds only if that has changed.
    fn judge(&mut self) -> Result<&Judgement> {
        let commit = self.migration.workspace().head()?;
        if self.latest.commit != commit {
            self.latest = Judged { judgement: self.migration.verify()?, commit };
        }
        Ok(&self.latest.judgement)
    }

    fn verdict(&mut self) -> Result<String> {
        self.judge()?;
        let judgement = &self.latest.judgement;
        Ok(verdict::describe(judgement, self.migration.workspace()) + &verdict::leads(judgement, || self.project())?)
    }

    /// The clone as it is now, without what git ignores.
    pub fn project(&self) -> Result<Project> {
        self.migration.open_project(false)
    }

    /// The verdict, the tests that do not count, and the open leftovers.
    pub fn briefing(&mut self) -> Result<String> {
        let verdict = self.verdict()?;
        let outside = self.latest.judgement.unverified.tests.iter().map(|test| format!("- {}", one_line(test, 200)));
        let failing = self.latest.judgement.unverified.failing.iter().map(|test| format!("- {}", one_line(test, 200)));
        let mut places = Vec::<(String, Vec<String>)>::new();
        for (leftover, line) in self.migration.open_leftovers(&self.latest.commit)? {
            let place = format!("{}:{line}", leftover.path);
            match places.iter_mut().find(|(reason, _)| *reason == leftover.reason) {
                Some((_, others)) => others.push(place),
                None => places.push((leftover.reason, vec![place])),
            }
        }
        let open = places.into_iter().map(|(reason, places)| {
            let places = listed_in_line(places.into_iter(), MOST_LISTED);
            format!("- {places}: {}", one_line(&reason, LONGEST_REASON))
        });
        let upgrades = self.migration.attempt.upgrades.iter().map(|it| format!("- {}", it.title()));
        let parts = [
            ("Libraries that are raised", listed(upgrades, MOST_LEFTOVERS)),
            (
                "These tests did not pass on the old runtime, so the gate does not ask for them",
                listed(outside, MOST_LISTED),
            ),
            ("These fail now, and did not pass or could not run before", listed(failing, MOST_LISTED)),
            ("Leftovers, which the rules could not decide", listed(open, MOST_LEFTOVERS)),
        ];
        let parts =
            parts.iter().filter(|(_, list)| !list.is_empty()).map(|(title, list)| format!("\n\n{title}:\n{list}"));
        Ok(verdict + &String::from_iter(parts))
    }

    /// Runs a tool. The inner error is the caller's to mend; the outer one ends the run.
    pub fn call(&mut self, name: &str, given: &Value) -> Result<Result<String, String>> {
        let trace = self.migration.runner.trace.clone();
        let secrets = self.migration.runner.secrets.clone();
        let span = trace.begin(Kind::Tool, &one_line(&secrets.mask(name), 64));
        self.report.tool_calls += 1;
        let result = match self.dispatch(name, given) {
            Err(error) if error.is::<Interrupted>() => return Err(error),
            result => result.map_err(|error| self.migration.runner.cleaned(&format!("{error:#}"))),
        };
        let (Ok(text) | Err(text)) = &result;
        let traced = |text: &str| clipped(&secrets.mask(text), TRACED);
        span.end(json!({
            "turn": self.turn, "arguments": traced(&given.to_string()), "failed": result.is_err(), "result": traced(text),
        }));
        Ok(result.map(|text| clipped(&text, ROOM + ROOM / 4)).map_err(|text| clipped(&text, ROOM)))
    }

    fn dispatch(&mut self, name: &str, given: &Value) -> Result<String> {
        match name {
            "read_file" => arguments::<read::ReadFile>(given)?.run(&self.migration.open_project(true)?),
            "jump" => arguments::<read::Jump>(given)?.run(&self.migration.open_project(true)?),
            "edit_file" => self.edit_file(arguments(given)?),
            "apply_rule" => self.apply_rule(arguments(given)?),
            "git_diff" => self.git_diff(arguments(given)?),
            "run_build" => {
                let call: verdict::RunBuild = arguments(given)?;
                self.judge()?;
                call.describe(&self.latest.judgement, self.migration.workspace())
            }
            "run_test" => match arguments::<verdict::RunTest>(given)?.test.filter(|part| !part.is_empty()) {
                Some(part) => self.run_named(&part),
                None => self.verdict(),
            },
            _ => {
                let known: Vec<_> = tools::definitions().iter().map(|tool| tool.name).collect();
                anyhow::bail!("there is no tool `{name}`; the tools are {}", known.join(", "))
            }
        }
    }

    /// Runs only the tests whose names hold `part`, unless their results are known or the toolchain cannot.
    fn run_named(&mut self, part: &str) -> Result<String> {
        if self.latest.commit != self.migration.workspace().head()? {
            let selection =
                Selection::named(part, self.migration.baseline.tests.iter().chain(&self.latest.judgement.build.tests));
            if !selection.tests.is_empty()
                && let Some(build) = self.migration.build_part(&selection)?
                && !(build.completed && build.tests.is_empty())
            {
                return Ok(verdict::of_part(&build, part, self.migration.workspace()));
            }
        }
        Ok(verdict::failures(self.judge()?, part))
    }

    fn edit_file(&mut self, call: edit::EditFile) -> Result<String> {
        let (path, done) = call.run(&self.migration.open_project(true)?)?;
        let notes = vec![Note::new(path.clone(), call.kind, call.why.as_deref())];
        self.add(Step { turn: self.turn, notes, edits: Vec::new(), mended: Vec::new(), origin: Origin::Agent })?;
        Ok(done + &self.word_on_assertions(&[path])?)
    }

    /// What the gate will make of the assertions in these files, which takes no build.
    fn word_on_assertions(&self, paths: &[String]) -> Result<String> {
        if !paths.iter().any(|path| code::is_test_path(path) || is_snapshot(path) || may_have_doctests(path)) {
            return Ok(String::new());
        }
        let mut changes = self.migration.changed_assertions(&self.migration.workspace().head()?)?;
        let accepted = &self.migration.runner.settings.accepted_assertions;
        changes.retain(|change| paths.contains(&change.path) && !change.is_among(accepted));
        Ok(match changes.is_empty() {
            true if paths.iter().any(|path| code::is_test_path(path)) => {
                "\nThe gate takes the assertions there as unchanged.".to_owned()
            }
            true => String::new(),
            false => format!("\nThe gate will fail, whatever the tests do. {}", verdict::changed_assertions(&changes)),
        })
    }

    fn apply_rule(&mut self, call: rule::ApplyRule) -> Result<String> {
        let language = match self.migration.plan.family {
            Family::Java => "java",
            Family::Python => "python",
            Family::JavaScript => "javascript",
        };
        let (pack, choice) = call.pack(&self.migration.plan.packs, language)?;
        let choice = Choice { skip: self.migration.runner.settings.skip.clone(), ..choice };
        let mut rewrite =
            self.migration.rewrite(&pack, choice, Diagnostics(self.latest.judgement.diagnostics.clone()))?;
        let origin = call.origin(&pack);
        // One of our own rules may keep the lock file up to date.
        let mut checked = rewrite.files.iter().filter(|file| !(origin == Origin::BuiltIn && file.path == LOCK_FILE));
        checked.try_for_each(|file| edit::check_path(&rewrite.project, &file.path))?;
        if !rewrite.edits.is_empty() {
            output::write(&mut rewrite)?;
            let note = |file: &ChangedFile| Note::new(file.path.clone(), call.kind, call.why.as_deref());
            self.add(Step {
                turn: self.turn,
                notes: rewrite.files.iter().map(note).collect(),
                edits: rewrite.edits.clone(),
                mended: Vec::new(),
                origin,
            })?;
        }
        let paths = Vec::from_iter(rewrite.files.iter().map(|file| file.path.clone()));
        Ok(rule::describe(&rewrite) + &self.word_on_assertions(&paths)?)
    }

    fn git_diff(&self, GitDiff { file_path, with_rules }: GitDiff) -> Result<String> {
        let workspace = self.migration.workspace();
        let from = if with_rules { &workspace.start } else { &self.start.commit };
        let only = file_path.map(|path| read::inside(&self.migration.open_project(true)?, &path)).transpose()?;
        let whole = workspace.diff(&["--unified=2"], from, "HEAD")?;
        let is_meant = |part: &&str| {
            let header = part.lines().next().unwrap_or("");
            only.as_ref().is_none_or(|path| header.contains(&format!(" b/{path}")))
        };
        let parts = whole.strip_prefix("diff --git").into_iter().flat_map(|parts| parts.split("\ndiff --git"));
        let shown: Vec<_> = parts.filter(is_meant).map(|part| &part[part.find("--- ").unwrap_or(0)..]).collect();
        Ok(if shown.is_empty() { "There is no such change.".to_owned() } else { shown.join("\n") })
    }

    /// Judges what is there, makes the diff minimal if it passes, and writes the results.
    pub fn finish(mut self) -> Result<Outcome> {
        self.judge()?;
        let whole = self.latest.commit.clone();
        if self.latest.judgement.class.is_none() {
            self.share_rules()?;
            self.minimize()?;
        } else if self.start.judgement.class.is_none() {
            (self.migration.progress)(
                "agent",
                "its edits fail the gate, which was passed without them; they are dropped",
            );
            self.rewind()?;
            self.latest = self.start.clone();
            (self.report.leftovers.changed, self.report.rules.written) = (0, 0);
        }
        if !self.steps.is_empty() {
            self.migration.close_mended()?;
        }
        let dropped = self.migration.workspace().patch(&self.latest.commit, &whole)?;
        if !dropped.is_empty() {
            files::write(&self.migration.runner.out.join(DROPPED), dropped)?;
        }
        self.migration.agent = Some(self.report);
        self.migration.finish(self.latest.judgement, self.publisher)
    }
}
