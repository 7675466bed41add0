//! The agent's edits in stored results, as examples to learn rules from.

use anyhow::{Context, Result};
use portwright_agent::files::{self, text_of};
use portwright_agent::outcome::{Author, Commit};
use portwright_agent::workspace::{Source, Workspace};
use portwright_engine::Pack;
use portwright_engine::authoring::{self, Lesson, Sample};
use portwright_engine::syntax::language;
use serde::{Deserialize, Serialize};

use crate::results::{self, BUNDLE, LEARNED, Status, Stored};

/// What `rule learn --results` last made of one run's edits by the agent.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Learned {
    /// The sites in source files that the agent changed.
    pub fixes: usize,
    /// Those of them that a proposed rule makes.
    pub became_rules: usize,
}

impl Learned {
    /// `samples` are one run's, among those from which `lesson` was learned.
    pub fn count(samples: &[Sample], pack: &Pack, lesson: &Lesson) -> Self {
        // No kind of change is that frequent, so every site is listed as uncovered.
        let sites = authoring::learn(samples, pack, "", usize::MAX).uncovered;
        Self { fixes: sites.len(), became_rules: sites.iter().filter(|site| !lesson.uncovered.contains(site)).count() }
    }

    /// `None` if no rule has been learned from this result yet.
    pub fn read(stored: &Stored) -> Option<Self> {
        results::read(&stored.folder.join(LEARNED)).ok()
    }

    pub fn store(self, stored: &Stored) -> Result<()> {
        files::write_json(
            &stored.folder.join(LEARNED),
            &serde_json::json!({ "version": 1, "fixes": self.fixes, "became_rules": self.became_rules }),
        )
    }
}

fn is_agents(commit: &Commit) -> bool {
    matches!(commit.author, Author::Agent { .. })
}

/// Each source file before and after the agent's commits, under the run's id. Only a run that passed has any, since
/// nothing vouches for the edits of another. It clones the repository, which the bundle builds on.
pub fn of(Stored { folder, run, outcome }: &Stored) -> Result<Vec<Sample>> {
    let outcome =
        outcome.as_ref().filter(|outcome| run.status == Status::Passed && outcome.commits.iter().any(is_agents));
    let Some(outcome) = outcome else { return Ok(Vec::new()) };
    let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
    let source =
        Source::named(&outcome.repository).or_else(|error| run.remote.clone().map(Source::Url).ok_or(error))?;
    let mut workspace = Workspace::new(source, Some(&outcome.base), &scratch.path().join("work"))?;
    workspace.folder.clone_from(&outcome.folder);
    workspace.git().run([
        "fetch",
        "--quiet",
        "--",
        &text_of(&folder.join(BUNDLE)),
        &format!("refs/heads/{}", outcome.branch),
    ])?;

    let (mut samples, mut before) = (Vec::new(), workspace.base.clone());
    // What a later turn took back is no lesson, so turns in a row count as one edit.
    for (number, commits) in outcome.commits.chunk_by(|one, next| is_agents(one) == is_agents(next)).enumerate() {
        let last = &commits[commits.len() - 1];
        let after = workspace
            .git()
            .commit_of(&last.id)
            .with_context(|| format!("its bundle lacks the commit {:.10}", last.id))?;
        let changed = if is_agents(last) { workspace.changed_paths(&before, &after)? } else { Vec::new() };
        let sample = |path: String| {
            let [before, after] =
                [&before, &after].map(|commit| workspace.read_at(commit, &path).map(|text| text + "\n"));
            Some(Sample { before: before?, after: after?, path: format!("{}-{number}/{path}", run.id) })
        };
        samples.extend(
            changed.into_iter().filter(|path| language::of_file(path.as_ref(), || None).is_some()).filter_map(sample),
        );
        before = after;
    }
    Ok(samples)
}
