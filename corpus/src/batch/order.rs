//! Finds which repositories of a batch use a library or a parent that another one holds.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result};
use portwright_agent::files::file_name;
use portwright_agent::host::{Git, process};
use portwright_agent::text::regex;
use portwright_agent::workspace::Source;
use portwright_engine::Project;
use portwright_engine::build::Build;
use portwright_engine::ecosystem::Ecosystem;
use rayon::prelude::*;

use crate::manifest::Row;

/// When no repository has answered for this long, the rest run in the order of the list.
const PATIENCE: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(50);
const BUILD_FILES: &str = r"(^|/)(pom\.xml|[^/]*\.gradle(\.kts)?|gradle\.properties|[^/]*\.versions\.toml|package\.json|setup\.(py|cfg)|pyproject\.toml|Pipfile|requirements[^/]*(/[^/]*)?\.(txt|in))$";

type Names = BTreeSet<(Ecosystem, String)>;

/// For each row's id, the ids of those that it uses. A repository that cannot be read has none; its run says why.
pub fn uses(rows: Vec<(String, Row)>) -> BTreeMap<String, BTreeSet<String>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        rows.par_iter().try_for_each(|(id, row)| sender.send((id.clone(), survey(row).unwrap_or_default())))
    });
    let (mut holders, mut wanted, mut silence) = (BTreeMap::<_, Vec<_>>::new(), Vec::new(), Duration::ZERO);
    while silence < PATIENCE && process::check_interrupt().is_ok() {
        match receiver.recv_timeout(POLL) {
            Ok((id, (held, used))) => {
                silence = Duration::ZERO;
                wanted.push((id.clone(), &used - &held));
                held.into_iter().for_each(|name| holders.entry(name).or_default().push(id.clone()));
            }
            Err(mpsc::RecvTimeoutError::Timeout) => silence += POLL,
            Err(mpsc::RecvTimeoutError::Disconnected) => break,
        }
    }
    let holders_of = |used: Names| used.iter().filter_map(|name| holders.get(name)).flatten().cloned().collect();
    wanted.into_iter().map(|(id, used)| (id, holders_of(used))).collect()
}

/// The libraries that a repository holds, and those that it uses.
fn survey(row: &Row) -> Result<(Names, Names)> {
    let (scratch, base) = (tempfile::tempdir()?, row.base.as_deref().unwrap_or("HEAD"));
    let (git, commit, inner) = match Source::named(&row.location)? {
        Source::Folder { top, inner } => (Git::at(&top), base, inner),
        Source::Url(url) => {
            // Nobody would see a prompt for a password.
            let git = Git::at(scratch.path()).with("core.askPass", "true");
            git.run(["init", "--quiet", "--bare", "--template="])?;
            git.run(["fetch", "--quiet", "--depth=1", "--no-tags", "--", &url, base])?;
            (git, "FETCH_HEAD", String::new())
        }
    };
    let commit = git.commit_of(commit).context("there is no such commit")?;
    let folder = row.overrides.folder().unwrap_or(&inner).trim_start_matches(['.', '/']);
    let tree = format!("{commit}:{folder}");
    let is_build_file = regex(BUILD_FILES);
    let mut paths = git.entries(["ls-tree", "-r", "-z", "--name-only", &tree])?;
    paths.retain(|path| is_build_file.is_match(path) && !path.contains("node_modules/"));
    let tree = git.run(["rev-parse", &tree])?;
    let read = |path: String| Some((git.run(["cat-file", "blob", &format!("{tree}:{path}")]).ok()?, path));
    let files: Vec<_> = paths.into_iter().filter_map(read).collect();
    let project = Project::in_memory(files.iter().map(|(text, path)| (&**path, &**text)));

    let modules = Build::of(&project).modules().iter().map(|module| module.coordinates());
    let mut held: Names = modules.map(|it| (Ecosystem::Maven, format!("{}:{}", it.group, it.artifact))).collect();
    held.extend(files.iter().filter_map(|(text, path)| package_name(file_name(path), text)));
    let used = Ecosystem::ALL.into_iter().flat_map(|ecosystem| ecosystem.requirements(&project));
    Ok((held, used.map(|it| (it.ecosystem, it.name)).collect()))
}

fn package_name(file: &str, text: &str) -> Option<(Ecosystem, String)> {
    let pattern = match file {
        "package.json" => {
            let manifest: serde_json::Value = serde_json::from_str(text).ok()?;
            return Some((Ecosystem::Npm, manifest["name"].as_str()?.to_owned()));
        }
        "setup.py" => r#"(?s)\bsetup\(.*?\bname\s*=\s*["']([\w.-]+)["']"#,
        "setup.cfg" | "pyproject.toml" => r#"(?ms)^\[(?:metadata|project|tool\.poetry)\].*?^name\s*=\s*["']?([\w.-]+)"#,
        _ => return None,
    };
    Some((Ecosystem::Python, Ecosystem::Python.normal(&regex(pattern).captures(text)?[1])))
}
