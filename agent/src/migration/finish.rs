//! Writes the results, hands the branch back and publishes it.

use std::collections::BTreeSet;

use anyhow::Result;
use portwright_engine::base::version::is_below;
use serde_json::json;

use super::Migration;
use super::changes::Account;
use super::results::{BUNDLE, DESCRIPTION, PATCH, RESULT, TRACE};
use crate::code::Family;
use crate::forge::{self, Publisher};
use crate::gate::Judgement;
use crate::host::process;
use crate::outcome::{self, OpenLeftover, Outcome, SourceLine, Status, Tests, Unverified, Upgrade};
use crate::text::one_line;
use crate::toolchain::Verdict;
use crate::trace::{Kind, hunks, otlp};
use crate::workspace::Source;
use crate::{files, gate};

/// The log has the rest.
const MOST_DIAGNOSTICS: usize = 100;
const LONGEST_LINE: usize = 200;

impl Migration<'_> {
    pub fn finish(mut self, judgement: Judgement, publisher: Option<Publisher>) -> Result<Outcome> {
        let (mut outcome, attributed) = self.outcome(judgement)?;
        let runner = &self.runner;
        // The results are written even if the branch cannot be handed over.
        let delivered = self.deliver(&mut outcome, publisher);
        outcome.seconds = runner.trace.seconds();
        files::write_json(&runner.out.join(RESULT), &outcome)?;
        let Outcome { status, class, repository, target, base, head, .. } = &outcome;
        let summary = json!({ "status": status, "class": class, "repository": repository, "target": target, "base": base, "head": head });
        let record = runner.trace.record(summary, attributed);
        files::write_json(&runner.out.join(TRACE), &record)?;
        self.results.replace_earlier(&runner.out, self.agent.is_some())?;
        // An endpoint that the environment holds for other programs gets nothing.
        if let Some(endpoint) = &runner.settings.trace_endpoint
            && let Err(error) = otlp::export(&record, endpoint, &runner.settings.trace_headers)
        {
            (self.progress)("warning", &runner.secrets.mask(&format!("the trace was not sent: {error:#}")));
        }
        if let Err(error) = delivered {
            anyhow::bail!(
                "{}\nThe results and the branch's bundle are in {}",
                runner.secrets.mask(&format!("{error:#}")),
                self.results.folder.display()
            );
        }
        Ok(outcome)
    }

    fn outcome(&mut self, judgement: Judgement) -> Result<(Outcome, Vec<hunks::Attributed>)> {
        let head = self.workspace().head()?;
        let whole = self.hunks(&self.workspace().start, &head)?;
        let mut leftovers = self.open_leftovers(&head)?;
        let doubts = self.take_answered(&mut leftovers, &judgement)?;
        let leftovers: Vec<_> =
            leftovers.into_iter().map(|(leftover, line)| OpenLeftover { leftover, branch_line: Some(line) }).collect();
        let sources = self.sources(&judgement, &leftovers);
        if self.only_judges {
            self.attempt.history.clear();
            self.attempt.review.clear();
            // What we would have done says nothing of the branch that is judged.
            self.attempt.broken_links.clear();
            self.attempt.upgrades.retain(|upgrade| upgrade.is_required);
            self.attempt.upgrades.iter_mut().for_each(|upgrade| upgrade.rules.clear());
        }
        // The agent may have undone a rule's edit.
        let by_rules = self.hunks(&self.workspace().start, self.rules_commit())?;
        self.attempt.review.retain(|edit| {
            let changes = |diff: &hunks::Diff| {
                diff.get(&edit.path).is_some_and(|own| hunks::follow(own, edit.line, true).is_ok())
            };
            changes(&whole) || !changes(&by_rules)
        });
        let mut upgrades = self.upgrades(&judgement);
        let Account { changes, versions, dependencies } = self.account(&whole, &upgrades)?;
        // A pack or a parent may have taken a library further than was asked.
        for upgrade in upgrades.iter_mut().filter(|it| it.is_required && self.plan.family == Family::Java) {
            let stated = dependencies.get(&upgrade.component).cloned().flatten();
            upgrade.to = stated.filter(|it| is_below(&upgrade.to, it)).unwrap_or(upgrade.to.clone());
        }
        let (commits, layers): (Vec<_>, Vec<_>) = std::mem::take(&mut self.attempt.history).into_iter().unzip();
        let (attributed, fixes) = hunks::attribute(&whole, &layers.iter().map(|layer| &**layer).collect::<Vec<_>>());
        // Installing runs `setup.py`, and no test does.
        let is_source = |path: &str| {
            path != "setup.py" && Family::of(path, || self.workspace().read(path)) == Some(self.plan.family)
        };
        let changed = whole
            .iter()
            .filter(|(path, _)| is_source(path))
            .flat_map(|(path, hunks)| hunks.iter().flat_map(|hunk| hunk.new.clone()).map(|line| (path.as_str(), line)));
        let (runner, workspace) = (&self.runner, self.workspace());
        let passed = self.baseline.count(Verdict::Passed);
        let class = judgement.verdict();
        let mut unverified = Unverified { edits: gate::unrun_lines(&judgement.build, changed), ..judgement.unverified };
        unverified.checks.extend(workspace.missing_submodules().into_iter().chain(doubts));
        unverified.checks.extend([&self.attempt.broken_links[..], &self.attempt.unchecked].concat());
        let not_run = whole.keys().filter(|path| self.toolchain.is_of_another_tool(path));
        unverified
            .checks
            .extend(not_run.map(|path| format!("{path} was changed, and only {} was run", self.toolchain.name())));
        let outcome = Outcome {
            version: 1,
            status: Status::of(class),
            class,
            target: self.target.clone(),
            repository: workspace.source.shown(),
            folder: workspace.folder.clone(),
            toolchain: self.toolchain.name().to_owned(),
            sandbox: runner.sandbox.kind().name().to_owned(),
            base: workspace.base.clone(),
            base_branch: workspace.base_branch.clone(),
            branch: self.branch.clone(),
            reproduce: self.reproduction(&head),
            head,
            commits,
            upgrades,
            versions,
            dependencies: Some(dependencies),
            changes,
            tests: Tests {
                baseline: passed,
                passing: judgement.passing,
                unverified: self.baseline.tests.len() - passed,
            },
            failing_tests: Some(judgement.build.count(Verdict::Failed)),
            coverage: outcome::Coverage { before: judgement.coverage.before, after: judgement.coverage.after },
            unverified,
            problems: judgement.problems,
            changed_assertions: judgement.changed_assertions,
            diagnostics: judgement.diagnostics.into_iter().take(MOST_DIAGNOSTICS).collect(),
            log: judgement.build.ran.log,
            leftovers,
            sources,
            review: self.attempt.review.clone(),
            skipped: self.attempt.skipped.clone(),
            fixes,
            after_rules: self.after_rules,
            after_repairs: self.after_repairs,
            agent: self.agent.clone(),
            turns: self.turns,
            cost_usd: self.cost_usd,
            seconds: runner.trace.seconds(),
            seconds_in_builds: runner.trace.seconds_in(Kind::Command),
            seconds_to_green: class.is_none().then_some(judgement.reached_at),
            pull_request: None,
            out: self.results.folder.clone(),
        };
        Ok((outcome, attributed))
    }

    fn sources(&self, judgement: &Judgement, leftovers: &[OpenLeftover]) -> Vec<SourceLine> {
        let causes = judgement.diagnostics.iter().filter_map(|cause| cause.path.as_ref().zip(cause.line));
        let sites = leftovers.iter().filter_map(|it| Some((&it.path, it.branch_line?)));
        let places: BTreeSet<_> = causes.take(MOST_DIAGNOSTICS).chain(sites.take(MOST_DIAGNOSTICS)).collect();
        let sources = places.into_iter().filter_map(|(path, line)| {
            // A build's output can name any path, so only git is asked for it.
            let text = self.workspace().read_at("HEAD", path)?;
            let code = one_line(&self.runner.secrets.mask(text.lines().nth(line.checked_sub(1)?)?), LONGEST_LINE);
            Some(SourceLine { path: path.clone(), line, code })
        });
        sources.collect()
    }

    /// What was asked for is held if the gate fails with it.
    fn upgrades(&self, judgement: &Judgement) -> Vec<Upgrade> {
        let planned =
            self.plan.steps.iter().filter(|step| self.attempt.upgrades.iter().all(|it| it.component != step.component));
        let planned = planned.filter_map(|step| {
            Some(Upgrade {
                is_required: true,
                ..Upgrade::done(&step.component, step.from.clone(), step.to.as_ref()?, &step.reason)
            })
        });
        let mut all: Vec<_> = planned.chain(self.attempt.upgrades.clone()).collect();
        all.sort_by_key(|upgrade| !upgrade.is_required);
        let cause = judgement.cause().filter(|_| judgement.class.is_some());
        let judged = all.into_iter().map(|it| match cause.filter(|_| it.is_required) {
            Some(cause) => it.held(cause),
            None => it,
        });
        judged.chain(self.held.clone()).collect()
    }

    fn deliver(&self, outcome: &mut Outcome, publisher: Option<Publisher>) -> Result<()> {
        let (runner, workspace) = (&self.runner, self.workspace());
        let _stage = runner.trace.begin(Kind::Stage, "deliver");
        files::write(&runner.out.join(PATCH), workspace.patch(&workspace.start, &outcome.head)?)?;
        if outcome.commits.is_empty() {
            publisher.inspect(|_| (self.progress)("publish", "nothing, since there is no commit"));
            return Ok(());
        }
        files::write(&runner.out.join(DESCRIPTION), forge::description(outcome))?;
        workspace.bundle(&self.branch, &runner.out.join(BUNDLE))?;
        if !runner.settings.only_bundle {
            workspace.deliver(&self.branch, &runner.out.join(BUNDLE))?;
        }
        let Some(publisher) = publisher else { return Ok(()) };
        if outcome.status != Status::Passed && !runner.settings.draft {
            (self.progress)("publish", "nothing, since the gate was not passed; --draft publishes such a migration");
            return Ok(());
        }
        let published = publisher.publish(workspace.git(), outcome)?;
        (self.progress)("publish", &published.to_string());
        outcome.pull_request = Some(published.url);
        Ok(())
    }

    fn reproduction(&self, head: &str) -> String {
        let workspace = self.workspace();
        // Only a folder is given the branch.
        let has_branch = matches!(workspace.source, Source::Folder { .. }) && !self.runner.settings.only_bundle;
        let can_judge = self.only_judges || (has_branch && head != workspace.base);
        let start = ["portwright", if can_judge { "gate" } else { "migrate" }, &workspace.source.shown()];
        let target = self.target.is_pack().then(|| ["--target", self.target.source()]);
        let head = if can_judge { head } else { &workspace.start };
        let commits = [format!("--base={}", workspace.base)].into_iter();
        let commits = commits.chain((can_judge || head != workspace.base).then(|| format!("--head={head}")));
        let words = start
            .into_iter()
            .chain(target.into_iter().flatten())
            .map(str::to_owned)
            .chain(commits)
            .chain(self.runner.settings.flags());
        let words = words.chain((self.runner.settings.no_repairs && !can_judge).then(|| "--no-repairs".to_owned()));
        self.runner.secrets.mask(&process::shell_line(words))
    }
}
