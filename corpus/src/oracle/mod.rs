//! Other tools' rewrites, judged by our gate and compared with ours site by site.

mod meter;
pub mod parity;
mod tokens;
mod tools;

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result};
use portwright_agent::migration::{Migration, Progress, Request};
use portwright_agent::outcome::{Author, Origin};
use portwright_agent::toolchain::{Ran, Runner};
use portwright_agent::{Outcome, diagnosis, files};
use serde::{Deserialize, Serialize};

pub use meter::Usage;
pub use tools::{Codemod, Options};

use crate::{Arm, results};
use parity::{Counts, Site};

/// Where builds put what they make.
const BUILD_OUTPUT: [&str; 3] = ["target", "build", "__pycache__"];

/// What `parity.json` holds.
#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Comparison {
    pub version: u32,
    /// With its version.
    pub tool: String,
    /// Our rules, without types from the tests and without repairs.
    pub ours: Usage,
    pub theirs: Usage,
    pub counts: Counts,
    /// Those that are not the same.
    pub sites: Vec<Site>,
    /// Files that the tool could not parse. For libcst these are our output.
    pub unparsed: Vec<String>,
}

/// Like `migrate`, with the oracle in the place of our rules and with no repairs.
pub fn judge(arm: Arm, request: Request, options: &Options, progress: Progress) -> Result<Outcome> {
    let target = request.target.clone();
    let mut migration = Migration::open(request, None, progress)?;
    let broken = migration.take_baseline()?;
    let tool = tools::Tool::prepare(arm, &target, options, &migration)?;

    let base = migration.workspace().base.clone();
    let (written, our_usage) = meter::of_ourselves(|| migration.write_rules(&[]));
    let ours = commit_aside(&migration, &written?)?;
    let unparsed_of_ours = tool.check_ours(migration.runner())?;
    migration.workspace().switch(&base)?;
    // libcst reads only Python 3, so it starts from our port, less the rules that its codemods stand for.
    if arm == Arm::Libcst {
        let rules: Vec<_> = options.codemods.iter().map(|codemod| codemod.rule.clone()).collect();
        let paths = migration.write_rules(&rules)?;
        commit(&mut migration, &target.name(), &paths)?;
    }
    let start = migration.workspace().head()?;

    let runner = migration.runner();
    runner.workspace.refresh_copy()?;
    let (ran, their_usage) = runner.without_deadline(|| meter::of_step(runner, tool.rewrite()))?;
    let unparsed = [unparsed_of_ours, tool.unparsed(&ran)].concat();
    if unparsed.is_empty() || ran.was_killed() {
        check(&ran, &tool.name)?;
    }
    let changed = take_changes(runner)?;
    commit(&mut migration, arm.name(), &changed)?;

    let (counts, sites) = compare(&migration, &start, &ours)?;
    let Counts { same, ours_only, theirs_only, different } = counts;
    progress(
        "parity",
        &format!("{same} same, {ours_only} ours only, {theirs_only} theirs only, {different} different"),
    );
    let comparison =
        Comparison { version: 1, tool: tool.name, ours: our_usage, theirs: their_usage, counts, sites, unparsed };
    files::write_json(&migration.runner().out.join(results::PARITY), &comparison)?;

    let judgement = match broken {
        Some(failure) => failure,
        None => migration.verify_afresh()?,
    };
    migration.finish(judgement, None)
}

fn check(ran: &Ran, tool: &str) -> Result<()> {
    let cause = diagnosis::of_step(ran).into_iter().next();
    cause.map_or(Ok(()), |cause| anyhow::bail!("{tool} failed: {}; see {}", cause.message, ran.log))
}

/// A commit that is no part of the branch.
fn commit_aside(migration: &Migration, paths: &[String]) -> Result<String> {
    let workspace = migration.workspace();
    if paths.is_empty() { workspace.head() } else { workspace.commit(paths, "Our rewrite") }
}

/// The gate trusts it as it does our rules, so that it too may rewrite an assertion.
fn commit(migration: &mut Migration, tool: &str, paths: &[String]) -> Result<()> {
    if paths.is_empty() {
        return Ok(());
    }
    let (author, subject) = (Author::Rules { pack: tool.to_owned() }, format!("Rewrite with {tool}"));
    migration.commit(author, Origin::BuiltIn, &subject, "Made for a comparison.", paths, Vec::new())
}

/// Carries what the tool changed in the sandbox's copy over to the clone. Gives the paths.
fn take_changes(runner: &Runner) -> Result<Vec<String>> {
    let (workspace, mut changed) = (&runner.workspace, Vec::new());
    let (clone, copy) = (workspace.project(), workspace.copied_project());
    let is_source = |path: &String| {
        [".java", ".py"].iter().any(|end| path.ends_with(end))
            && !path.split('/').any(|part| BUILD_OUTPUT.contains(&part))
    };
    let is_in_submodule = |file: &Path| {
        file.ancestors().skip(1).take_while(|folder| *folder != clone).any(|folder| folder.join(".git").exists())
    };
    // The tool ran the repository's code, which could have laid links to the user's files.
    let has_no_link = |file: &Path| {
        let present = file.ancestors().find(|part| part.symlink_metadata().is_ok());
        present.is_some_and(|part| part.canonicalize().is_ok_and(|real| real == part))
    };
    for path in workspace.tracked()?.into_iter().chain(runner.products().into_iter().filter(is_source)) {
        let (kept, made) = (clone.join(&path), copy.join(&path));
        if !has_no_link(&kept) || !has_no_link(&made) || is_in_submodule(&kept) {
            continue;
        }
        let read = |file: &Path| file.is_file().then(|| std::fs::read(file)).transpose();
        let taken = match (read(&kept)?, read(&made)?) {
            (before, after) if before == after => continue,
            (_, None) => std::fs::remove_file(&kept),
            // In place, so that its mode stays.
            (_, Some(bytes)) => {
                files::create_folder(kept.parent().unwrap_or(&clone))?;
                std::fs::write(&kept, bytes)
            }
        };
        taken.with_context(|| format!("cannot change {}", kept.display()))?;
        changed.push(path);
    }
    Ok(changed)
}

/// Compares what `ours` and the present commit make of `start`.
fn compare(migration: &Migration, start: &str, ours: &str) -> Result<(Counts, Vec<Site>)> {
    let workspace = migration.workspace();
    let theirs = workspace.head()?;
    let mut paths =
        BTreeSet::from_iter([workspace.changed_paths(start, ours)?, workspace.changed_paths(start, &theirs)?].concat());
    paths.remove(portwright_engine::project::LOCK_FILE);
    let sites = paths.iter().flat_map(|path| {
        let [before, ours, theirs] =
            [start, ours, &theirs].map(|commit| workspace.read_at(commit, path).unwrap_or_default());
        parity::sites(path, &before, &ours, &theirs)
    });
    let mut sites: Vec<_> = sites.collect();
    let counts = Counts::of(&sites);
    sites.retain(|site| site.kind != parity::Kind::Same);
    Ok((counts, sites))
}
