//! A rule before a patch: for what a library took away, the rule of another repository, or else one that the model writes.

use std::time::Duration;

use anyhow::Result;
use portwright_engine::run::{Leftover, Rewrite};
use portwright_engine::{Pack, output};
use serde_json::json;

use super::shared::SharedRules;
use super::steps::{Note, Step};
use super::turns::traced;
use super::{Judged, Session};
use crate::gate::{self, Judgement};
use crate::leftovers::LibraryChange;
use crate::model::{Client, Stop};
use crate::outcome::{Author, Origin};
use crate::text::regex;
use crate::tools::{self, edit};
use crate::trace::{Kind, hunks};

/// A change, and the paths and lines that still use what is gone.
type Uses = (LibraryChange, Vec<(String, usize)>);

/// A rule of the model's that is on the branch.
pub(super) struct WrittenRule {
    change: LibraryChange,
    yaml: String,
    /// The commit on which it ran, and the uses there.
    parent: String,
    uses: Vec<(String, usize)>,
}

/// Whether the rules may stay whose edits, `diff`, made `after` of `before`. `uses` are what they were to mend there.
fn is_no_worse(before: &Judgement, after: &Judgement, diff: &hunks::Diff, uses: &[(String, usize)]) -> bool {
    let mut places = after.diagnostics.iter().filter_map(|cause| cause.path.as_ref().zip(cause.line));
    let is_blamed = places.any(|(path, line)| match diff.get(path).map(|own| hunks::follow(own, line, false)) {
        Some(Err(earlier)) => uses.contains(&(path.clone(), earlier)),
        written => written.is_some(),
    });
    let gets_as_far = after.passing >= before.passing && (after.build.completed || !before.build.completed);
    after.class.is_none() || (before.class.is_some() && gets_as_far && !is_blamed)
}

impl Session<'_> {
    pub(super) fn mend_by_rules(&mut self, client: &mut Client) -> Result<Option<Stop>> {
        let changes: Vec<_> = self.open_uses()?.into_iter().map(|(change, _)| change).collect();
        if changes.is_empty() {
            return Ok(None);
        }
        let trace = self.migration.runner.trace.clone();
        let stage = trace.begin(Kind::Stage, "rules for libraries");
        let shared = self.migration.runner.settings.shared_rules.clone().map(SharedRules);
        let mut claims = Vec::new();
        if let Some(shared) = &shared {
            let patience = self.migration.runner.time_left().map_or(Duration::MAX, |left| left / 3);
            claims = shared.claim_unwritten(&changes, patience)?;
            self.try_shared_rules(shared)?;
        }
        let stop = self.ask_for_rules(client)?;
        self.share_rules()?;
        drop(claims);
        stage.end(json!(self.report.rules));
        Ok(stop)
    }

    fn open_uses(&self) -> Result<Vec<Uses>> {
        let open = self.migration.open_leftovers(&self.migration.workspace().head()?)?;
        let with_uses = |change: &LibraryChange| {
            let own = open.iter().filter(|(leftover, _)| leftover.reason.contains(&change.reason));
            let uses: Vec<_> = own.map(|(leftover, line)| (leftover.path.clone(), *line)).collect();
            (!uses.is_empty()).then(|| (change.clone(), uses))
        };
        Ok(self.migration.attempt.library_changes.iter().filter_map(with_uses).collect())
    }

    fn run_on_old_names(&self, pack: &Pack) -> Result<Rewrite> {
        let migration = &self.migration;
        migration.with_old_builds(|| migration.run_pack(&migration.open_resolved()?, pack, Default::default()))
    }

    /// Writes what a rule makes of the clone, if it loads, edits something, and edits no file that has no use to mend.
    /// Gives that with the leftovers of the files in which it leaves no use, though it may have changed only an import.
    fn write_checked(&self, change: &LibraryChange, text: &str) -> Result<Option<(Rewrite, Vec<Leftover>)>> {
        let Ok(pack) = change.pack(text).inspect_err(|error| tracing::debug!("the rule does not load: {error:#}"))
        else {
            return Ok(None);
        };
        let mut own = self.migration.attempt.leftovers.clone();
        own.retain(|leftover| leftover.reason.contains(&change.reason));
        let mut rewrite = self.run_on_old_names(&pack)?;
        let may_edit =
            |path: &str| own.iter().any(|it| it.path == path) && edit::check_path(&rewrite.project, path).is_ok();
        if rewrite.files.is_empty() || !rewrite.files.iter().all(|file| may_edit(&file.path)) {
            return Ok(None);
        }
        let detector = change.pack(&change.detector())?;
        let before = self.run_on_old_names(&detector)?.leftovers;
        output::write(&mut rewrite)?;
        let after = self.run_on_old_names(&detector)?.leftovers;
        let is_in = |uses: &[Leftover], path: &str| uses.iter().any(|it| it.path == path);
        own.retain(|it| is_in(&before, &it.path) && !is_in(&after, &it.path));
        Ok(Some((rewrite, own)))
    }

    /// What they do counts as part of the start, since it is not this run's model that did it.
    fn try_shared_rules(&mut self, shared: &SharedRules) -> Result<()> {
        let (mut reused, mut meant) = (0, Vec::new());
        for (change, uses) in self.open_uses()? {
            let Some(text) = shared.read(&change) else { continue };
            let Some((rewrite, mended)) = self.write_checked(&change, &text)? else { continue };
            let (id, subject) = (change.rule_id(), format!("Adapt to {} {}", change.component, change.release));
            let body = format!("A model wrote this rule, and it passed the gate in another repository.\n\n{text}");
            let author = Author::Shared { rule: id };
            self.migration.commit_rewrite(&change.pack(&text)?, rewrite, author, &subject, body.trim_end())?;
            self.migration.attempt.leftovers.retain(|leftover| !mended.contains(leftover));
            (self.migration.progress)("shared", &format!("another repository's rule for {}", change.old));
            reused += 1;
            meant.extend(uses);
        }
        if reused > 0 && self.keeps_rules(&meant)? {
            (self.start, self.at_start) = (self.latest.clone(), self.migration.attempt.clone());
            self.report.rules.reused = reused;
        }
        Ok(())
    }

    fn ask_for_rules(&mut self, client: &mut Client) -> Result<Option<Stop>> {
        let (mut stop, mut written, mut meant) = (None, Vec::new(), Vec::new());
        // The other half is for the leftovers that no rule mends.
        let most_calls = self.migration.runner.settings.max_leftover_calls.div_ceil(2) as usize;
        for (change, at_start) in self.open_uses()?.into_iter().take(most_calls) {
            // An earlier rule may have moved or mended them.
            let Some((_, uses)) = self.open_uses()?.into_iter().find(|(other, _)| *other == change) else { continue };
            let mut question =
                change.question(&Vec::from_iter(uses.iter().filter_map(|(path, line)| self.line(path, *line))));
            let reply = match self
                .check_leftovers_share(client)
                .and_then(|()| traced(&self.migration.runner, client, "rule", |client| client.ask(&mut question)))
            {
                Ok(reply) => reply.text,
                Err(Stop::Refused(_) | Stop::ContextFull) => String::new(),
                Err(reason) => {
                    stop = Some(reason);
                    break;
                }
            };
            self.report.rules.asked += 1;
            let Some(rule) = change.read(&reply) else { continue };
            let parent = self.migration.workspace().head()?;
            let Some((Rewrite { files, edits, .. }, mended)) = self.write_checked(&change, &rule.yaml)? else {
                continue;
            };
            let why = Some(&*rule.why).filter(|why| !why.is_empty());
            let notes = files.iter().map(|file| Note::new(file.path.clone(), Some(tools::Kind::Dependency), why));
            self.add(Step { turn: 0, notes: notes.collect(), edits, mended, origin: Origin::Agent })?;
            (self.migration.progress)("agent", &format!("a rule for {}", change.old));
            meant.extend(at_start);
            written.push(WrittenRule { change, yaml: rule.yaml, parent, uses });
        }
        if !written.is_empty() && self.keeps_rules(&meant)? {
            self.report.rules.written = written.len();
            self.written_rules = written;
        }
        Ok(stop)
    }

    /// Judges the rules that were applied since the start, and takes them back if they do harm.
    fn keeps_rules(&mut self, uses: &[(String, usize)]) -> Result<bool> {
        let judgement = self.migration.verify()?;
        if !is_no_worse(&self.start.judgement, &judgement, &self.migration.hunks(&self.start.commit, "HEAD")?, uses) {
            (self.migration.progress)("agent", "that did not help, and is taken back");
            return self.rewind().map(|()| false);
        }
        self.latest = Judged { commit: self.migration.workspace().head()?, judgement };
        Ok(true)
    }

    /// After a pass, hands each of the model's rules that the tests vouch for to the rest of the batch.
    pub(super) fn share_rules(&mut self) -> Result<()> {
        let Some(folder) = &self.migration.runner.settings.shared_rules else { return Ok(()) };
        if self.latest.judgement.verdict().is_some() {
            return Ok(());
        }
        let shared = SharedRules(folder.clone());
        for rule in std::mem::take(&mut self.written_rules) {
            if self.is_vouched_for(&rule)? && shared.add(&rule.change, &rule.yaml)? {
                self.report.rules.shared += 1;
            }
        }
        Ok(())
    }

    /// Whether all that the rule wrote is still there, and a test ran a use that it mended.
    fn is_vouched_for(&self, WrittenRule { change, parent, uses, .. }: &WrittenRule) -> Result<bool> {
        let (history, id) = (&self.migration.attempt.history, change.rule_id());
        let Some((commit, layer)) = history.iter().rfind(|(commit, _)| commit.rules.contains_key(&id)) else {
            return Ok(false);
        };
        let of_file = |diff: &hunks::Diff, path: &str| diff.get(path).cloned().unwrap_or_default();
        let since = self.migration.hunks(&commit.id, &self.latest.commit)?;
        let is_intact = layer.diff.iter().all(|(path, own)| {
            let later = of_file(&since, path);
            own.iter().flat_map(|hunk| hunk.new.clone()).all(|line| hunks::follow(&later, line, true).is_err())
        });
        let whole = self.migration.hunks(parent, &self.latest.commit)?;
        let is_import = regex(r"^\s*(?:import\b|from \S+ import\b|.*= require\([^)]*\);?\s*$)");
        let lines = uses.iter().filter(|(path, _)| layer.diff.contains_key(path));
        let mut lines =
            Vec::from_iter(lines.map(|(path, line)| (&**path, hunks::moved(&of_file(&whole, path), *line))));
        lines.retain(|(path, line)| self.line(path, *line).is_some_and(|code| !is_import.is_match(&code)));
        Ok(is_intact && gate::unrun_lines(&self.latest.judgement.build, lines.iter().copied()).len() < lines.len())
    }

    fn line(&self, path: &str, line: usize) -> Option<String> {
        Some(self.migration.workspace().read(path)?.lines().nth(line.checked_sub(1)?)?.to_owned())
    }
}
