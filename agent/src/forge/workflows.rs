//! GitHub refuses a push that edits a workflow unless the token may do so. The rest of the branch can still go.

use anyhow::Result;

use super::markdown::code_block;
use crate::host::Git;
use crate::outcome::Outcome;
use crate::text::clipped;

const FOLDER: &str = ".github/workflows";
const LONGEST_PATCH: usize = 12_000;

pub fn is_refusal(error: &anyhow::Error) -> bool {
    format!("{error:#}").contains("to create or update workflow")
}

/// Makes the outcome's commits again without their edits of workflows, and gives the last.
pub fn commits_without(git: &Git, outcome: &Outcome) -> Result<String> {
    let first = outcome.commits.first().map_or(&outcome.head, |commit| &commit.id);
    let (start, index) = (git.named_commit(&format!("{first}^"))?, git.run(["write-tree"])?);
    let mut tip = start.clone();
    for commit in git.run(["rev-list", "--reverse", &format!("{start}..{}", outcome.head), "--"])?.lines() {
        git.run(["read-tree", commit])?;
        git.run(["reset", "--quiet", &start, "--", FOLDER])?;
        let tree = git.run(["write-tree"])?;
        if tree != git.run(["rev-parse", &format!("{tip}^{{tree}}")])? {
            let message = git.run(["log", "-1", "--format=%B", commit, "--"])?;
            tip = git.run(["commit-tree", "-p", &tip, "-m", &message, &tree])?;
        }
    }
    git.run(["read-tree", &index])?;
    anyhow::ensure!(tip != start, "the branch only edits {FOLDER}, which needs a token with the scope `workflow`");
    Ok(tip)
}

/// What the pull request says of the edits that `pushed` lacks.
pub fn notice(git: &Git, pushed: &str, judged: &str) -> Result<String> {
    let patch = String::from_utf8_lossy(&git.diff(&[pushed, judged])?).into_owned();
    Ok(format!(
        "### Apply these edits to the workflows\n\n\
         They belong to this change, but the token that pushed it may not edit `{FOLDER}`. \
         Until they are on the branch, CI runs with the old versions. `git apply` takes them as they stand here.\n\n{}",
        code_block("diff", &clipped(&patch, LONGEST_PATCH))
    ))
}
