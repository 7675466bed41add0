//! The agent's edits as commits: one for each turn, and one for each rule that it applies.

use anyhow::Result;
use portwright_engine::run::{Edited, Leftover};

use super::Session;
use crate::files;
use crate::migration::results::PATCH;
use crate::outcome::{Author, Origin};
use crate::text::one_line;
use crate::tools::Kind;

const LONGEST_SUBJECT: usize = 72;
const LONGEST_REASON: usize = 1000;

/// Why a file was changed.
#[derive(Clone)]
pub(super) struct Note {
    pub path: String,
    kind: Option<Kind>,
    why: String,
}

impl Note {
    pub fn new(path: String, kind: Option<Kind>, why: Option<&str>) -> Self {
        Self { path, kind, why: one_line(why.unwrap_or("").trim_end_matches('.'), 200) }
    }
}

#[derive(Clone)]
pub(super) struct Step {
    pub turn: u32,
    pub notes: Vec<Note>,
    /// Those of a rule, which only work together.
    pub edits: Vec<Edited>,
    /// The leftovers that it closes, whether or not it changes their lines.
    pub mended: Vec<Leftover>,
    pub origin: Origin,
}

impl Step {
    pub fn paths(&self) -> Vec<String> {
        let mut paths: Vec<_> = self.notes.iter().map(|note| note.path.clone()).collect();
        paths.sort_unstable();
        paths.dedup();
        paths
    }

    /// Each of the model's reasons, once.
    fn reason(&self) -> Option<String> {
        let mut reasons = Vec::new();
        for why in self.notes.iter().map(|note| &*note.why).filter(|why| !why.is_empty()) {
            reasons.extend((!reasons.contains(&why)).then_some(why));
        }
        (!reasons.is_empty()).then(|| one_line(&reasons.join("; "), LONGEST_REASON))
    }

    fn message(&self) -> (String, String) {
        let why = &self.notes[0].why;
        let subject = match self.paths().as_slice() {
            _ if !why.is_empty() && self.notes.iter().all(|note| note.why == *why) => why.clone(),
            [path] => format!("Finish migrating {path}"),
            paths => format!("Finish migrating {} files", paths.len()),
        };
        let line = |Note { path, kind, why }: &Note| {
            let kind = kind.map_or(String::new(), |kind| format!(" ({})", kind.name()));
            format!("- {path}{kind}{}{why}", if why.is_empty() { "" } else { ": " })
        };
        let mut lines: Vec<_> = self.notes.iter().map(line).collect();
        lines.dedup();
        (one_line(&subject, LONGEST_SUBJECT), format!("Written by a model.\n\n{}", lines.join("\n")))
    }
}

impl Session<'_> {
    /// Commits what has been written to the clone. If that fails, the clone is as it was before.
    pub(super) fn add(&mut self, mut step: Step) -> Result<()> {
        let before = self.migration.attempt.clone();
        let paths = step.paths();
        let joins = |last: &mut Step| last.turn == step.turn && last.edits.is_empty() && step.edits.is_empty();
        let joined = self.steps.pop_if(joins);
        if let Some(last) = &joined {
            self.migration.attempt.history.pop();
            step.notes.splice(..0, last.notes.iter().cloned());
            self.migration.workspace().git().run(["reset", "--quiet", "--soft", "HEAD~"])?;
        }
        if let Err(error) = self.commit(step, &paths) {
            self.steps.extend(joined);
            self.migration.go_back(before)?;
            return Err(error);
        }
        self.migration.turns = self.migration.turns.max(self.turn);
        // A run that is killed still leaves its work.
        let workspace = self.migration.workspace();
        files::write(&self.migration.runner.out.join(PATCH), workspace.patch(&workspace.start, "HEAD")?)
    }

    /// Commits `paths` beside what is staged already.
    pub(super) fn commit(&mut self, step: Step, paths: &[String]) -> Result<()> {
        let (subject, body) = step.message();
        self.migration.commit(
            Author::Agent { turn: step.turn },
            step.origin,
            &subject,
            &body,
            paths,
            step.edits.clone(),
        )?;
        if let Some((commit, _)) = self.migration.attempt.history.last_mut() {
            commit.reason = step.reason().map(|reason| self.migration.runner.secrets.mask(&reason));
        }
        self.migration.attempt.leftovers.retain(|leftover| !step.mended.contains(leftover));
        self.steps.push(step);
        Ok(())
    }

    /// Takes all of the agent's commits back.
    pub(super) fn rewind(&mut self) -> Result<()> {
        self.steps.clear();
        self.migration.go_back(self.at_start.clone()).map(drop)
    }
}
