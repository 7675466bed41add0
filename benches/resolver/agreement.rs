//! Compares the resolver's target for each call with javac's.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use portwright_engine::build::Build;
use portwright_engine::language::JAVA;
use portwright_engine::language::java::Resolver;
use portwright_engine::{File, Node, Project, Tree};
use rayon::prelude::*;

const CALLS: [&str; 5] = [
    "method_invocation",
    "object_creation_expression",
    "explicit_constructor_invocation",
    "method_reference",
    "enum_constant",
];

#[derive(Debug)]
pub enum Verdict {
    Agrees,
    /// With the resolver's target.
    Differs(String),
    /// With the resolver's reason.
    Unknown(String),
    /// javac has no answer to compare with.
    Unjudged,
}

#[derive(Debug)]
pub struct Call {
    /// `path:line`
    pub place: String,
    pub javac: String,
    pub verdict: Verdict,
}

/// Compiles all of the project's Java files together, against the jars that its build names, and gives the lines of `Targets.java`.
pub fn ask_javac(project: &Project, java_home: &Path) -> anyhow::Result<String> {
    let work = tempfile::tempdir()?;
    let [source, sources, class_path] = ["Targets.java", "sources", "class-path"].map(|name| work.path().join(name));
    let paths: Vec<_> = project.files().filter(|file| file.language() == Some(JAVA)).map(File::path).collect();
    ensure!(!paths.is_empty(), "{} has no Java files", project.root().display());
    let build = Build::of(project);
    let mut seen = BTreeSet::new();
    let artifacts = build.modules().iter().flat_map(|module| &module.classpath(build).artifacts);
    let jars = artifacts.filter_map(|artifact| artifact.jar.as_deref()).filter(|jar| seen.insert(*jar));
    std::fs::write(&source, include_str!("Targets.java"))?;
    std::fs::write(&sources, paths.join("\n"))?;
    std::fs::write(&class_path, std::env::join_paths(jars)?.as_encoded_bytes())?;

    let own_path = std::env::join_paths([work.path(), &java_home.join("lib/tools.jar")])?;
    let tool = |name: &str| {
        let mut command = Command::new(PathBuf::from_iter([java_home, "bin".as_ref(), name.as_ref()]));
        command.current_dir(project.root()).arg("-cp").arg(&own_path);
        command
    };
    output(tool("javac").arg(&source))?;
    output(tool("java").args(["-Xss16m", "-XX:TieredStopAtLevel=1", "Targets"]).args([&sources, &class_path]))
}

fn output(command: &mut Command) -> anyhow::Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {program}"))?;
    ensure!(output.status.success(), "{program} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

pub fn compare(project: &Project, answers: &str) -> anyhow::Result<Vec<Call>> {
    let rows = answers.lines().map(|line| match line.split('\t').collect::<Vec<_>>()[..] {
        [path, end, target] if let Ok(end) = end.parse() => Ok((path, end, target)),
        _ => anyhow::bail!("`{line}` is no line of Targets.java's"),
    });
    let rows: Vec<(&str, usize, &str)> = rows.collect::<Result<_, _>>()?;
    let by_file = rows.par_chunk_by(|a, b| a.0 == b.0).map(|rows| {
        let path = rows[0].0.replace('\\', "/");
        let file = project.find(&path).with_context(|| format!("{path} is not in the project"))?;
        let tree = file.tree().map_err(|fault| anyhow::anyhow!("{path} cannot be read: {fault}"))?;
        let units = tree.text().char_indices().flat_map(|(at, letter)| std::iter::repeat_n(at, letter.len_utf16()));
        let offsets: Vec<_> = units.chain([tree.text().len()]).collect();
        let calls = rows.iter().map(|&(_, end, javac)| {
            let end = offsets[end.min(offsets.len() - 1)];
            let place = format!("{path}:{}", tree.text().position(end).line);
            Call { place, javac: javac.to_owned(), verdict: judge(project, call_ending_at(tree, end), javac) }
        });
        Ok(calls.collect::<Vec<_>>())
    });
    Ok(by_file.collect::<anyhow::Result<Vec<_>>>()?.into_iter().flatten().collect())
}

fn call_ending_at(tree: &Tree, end: usize) -> Option<Node<'_>> {
    let last = tree.covering(end.saturating_sub(1)..end);
    last.ancestors().find(|node| CALLS.contains(&node.kind()))
}

fn judge(project: &Project, call: Option<Node>, javac: &str) -> Verdict {
    let target = match call.map(|call| Resolver::new(project).target(call)) {
        _ if javac == "?" => return Verdict::Unjudged,
        None => return Verdict::Unknown("the parser sees no call here".into()),
        Some(Err(unknown)) => return Verdict::Unknown(unknown.to_string()),
        Some(Ok(target)) => target.to_string(),
    };
    let unnumbered =
        target.split('.').map(|part| if part.bytes().all(|byte| byte.is_ascii_digit()) { "$" } else { part });
    if unnumbered.collect::<Vec<_>>().join(".") == javac { Verdict::Agrees } else { Verdict::Differs(target) }
}
