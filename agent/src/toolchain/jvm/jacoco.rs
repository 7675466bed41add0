//! Line coverage over all modules, with JaCoCo's agent and its command line.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::Result;

use super::Jvm;
use super::classes::{Output, Sources};
use crate::Side;
use crate::code::{self, Assertion, Family, Shape, SourceFile};
use crate::files::{self, text_of};
use crate::host::process::shell_line;
use crate::toolchain::source_files::{Source, sources};
use crate::toolchain::{Access, Coverage, Ran, Runner, Step, Watched, junit};

/// It runs on Java 8 and reads the classes of Java 21.
pub const VERSION: &str = "0.8.13";
const AGENT: (&str, &str) = ("org.jacoco.agent", "runtime");
const COMMAND_LINE: (&str, &str) = ("org.jacoco.cli", "nodeps");
pub const JARS: [(&str, &str); 2] = [AGENT, COMMAND_LINE];
/// The SHA-256 of each. The project's own build fetches them, and must not be able to hand other runs another jar.
const DIGESTS: [&str; 2] = [
    "47e700ccb0fdb9e27c5241353f8161938f4e53c3561dd35e063c5fe88dc3349b",
    "8f748683833d4dc4d72cea5d6b43f49344687b831e0582c97bcb9b984e3de0a3",
];

pub fn jars(runner: &Runner) -> PathBuf {
    runner.workspace.scratch("tools")
}

pub fn data(runner: &Runner) -> PathBuf {
    runner.workspace.scratch("coverage")
}

fn jar_name((artifact, classifier): (&str, &str)) -> String {
    format!("{artifact}-{VERSION}-{classifier}.jar")
}

/// Gets the jars through the project's own tool, and so from the user's mirror. Gives the step if it failed.
pub fn fetch(jvm: &Jvm, runner: &Runner) -> Result<Option<Ran>> {
    let store = runner.registries.store();
    let lay_out = || {
        let copy = |(jar, digest)| store.copy(digest, &jars(runner).join(jar_name(jar)));
        JARS.into_iter().zip(DIGESTS).map(copy).try_fold(true, |all, copied| anyhow::Ok(all && copied?))
    };
    if lay_out()? {
        return Ok(None);
    }
    let folder = runner.workspace.scratch("jacoco");
    let (name, text, goal) = jvm.tool.jacoco_build();
    files::write(&folder.join(name), text)?;
    let selector = if name == "pom.xml" { "--file" } else { "--project-dir" };
    runner.workspace.refresh_copy()?;
    let step = jvm.tool_step(runner, "tools", Access::Resolve, Side::Old, [selector, &text_of(&folder), goal])?;
    let ran = runner.run(step.writing(folder.clone()))?;
    let has_jars = JARS.into_iter().all(|jar| folder.join(jar_name(jar)).is_file());
    if !ran.succeeded() && !has_jars {
        return Ok(Some(ran));
    }
    for name in JARS.map(jar_name) {
        anyhow::ensure!(!folder.join(&name).is_symlink(), "{name} was not downloaded; see {}", ran.log);
        store.add(&std::fs::read(folder.join(&name))?)?;
    }
    anyhow::ensure!(lay_out()?, "the jars that the build fetched are not those of JaCoCo {VERSION}; see {}", ran.log);
    Ok(None)
}

pub fn agent_jar(runner: &Runner) -> PathBuf {
    jars(runner).join(jar_name(AGENT))
}

/// What the agent is told, to record the project's classes.
pub fn agent_options(runner: &Runner, sources: &Sources) -> String {
    format!("destfile={},includes={}", data(runner).join("portwright.exec").display(), sources.patterns())
}

pub fn report(
    jvm: &Jvm,
    runner: &Runner,
    products: &[String],
    outputs: &BTreeMap<String, Output>,
    sources: &Sources,
) -> Result<Option<Coverage>> {
    let folder = data(runner);
    let ours = files::list(&folder).into_iter().map(|name| text_of(&folder.join(name)));
    let recordings: Vec<_> =
        ours.chain(products.iter().map(|path| format!("./{path}"))).filter(|path| path.ends_with(".exec")).collect();
    let all: Vec<_> = outputs.iter().collect();
    if recordings.is_empty() || all.is_empty() {
        return Ok(None);
    }
    let command = |name: &str, folders: &[(&String, &Output)]| {
        let jar = text_of(&jars(runner).join(jar_name(COMMAND_LINE)));
        let start = [
            "java",
            "-XX:TieredStopAtLevel=1",
            "-jar",
            &jar,
            "report",
            "--quiet",
            "--xml",
            &text_of(&folder.join(name)),
        ]
        .map(str::to_owned);
        let classes = folders.iter().flat_map(|(path, _)| ["--classfiles".to_owned(), format!("./{path}")]);
        shell_line(start.into_iter().chain(recordings.iter().cloned()).chain(classes))
    };
    // JaCoCo refuses two classes of one name in a report, and modules may have such.
    let apart: Vec<_> = all
        .iter()
        .enumerate()
        .map(|(index, &one)| command(&format!("{index}.xml"), &[one]) + if one.1.is_test { "" } else { " || exit" })
        .collect();
    let script = folder.join("report.sh");
    files::write(&script, format!("{} && exit\n{}\nexit 0\n", command("all.xml", &all), apart.join("\n")))?;
    let step = Step::new("coverage", Access::Test, &[&jvm.new]).reading(jars(runner)).writing(folder.clone());
    if !runner.run(step.words(["sh", &text_of(&script)]))?.succeeded() {
        return Ok(None);
    }
    let mut coverage = Coverage::default();
    let separate = all.iter().enumerate().map(|(index, (_, output))| (format!("{index}.xml"), output.module.as_str()));
    for (name, module) in separate.chain([("all.xml".to_owned(), "")]) {
        let text = files::read_untrusted(&folder.join(name)).unwrap_or_default();
        if let Ok(document) = junit::parse_xml(&text) {
            add_lines(&mut coverage, &document, |name| sources.path(name, module));
        }
    }
    Ok(Some(coverage))
}

fn add_lines<'s>(coverage: &mut Coverage, report: &roxmltree::Document, path_of: impl Fn(&str) -> Option<&'s String>) {
    for file in report.descendants().filter(|node| node.has_tag_name("sourcefile")) {
        let package = file.parent().and_then(|package| package.attribute("name")).unwrap_or("");
        let name = format!("{package}/{}", file.attribute("name").unwrap_or("").trim_end_matches(".java"));
        let Some(path) = path_of(name.trim_start_matches('/')) else { continue };
        let lines = coverage.0.entry(path.clone()).or_default();
        for line in file.children().filter(|node| node.has_tag_name("line")) {
            let Some(number) = line.attribute("nr").and_then(|number| number.parse::<usize>().ok()) else { continue };
            let [has_run, has_missed] = ["ci", "mi"].map(|instructions| line.attribute(instructions) != Some("0"));
            if has_run { &mut lines.run } else { &mut lines.missed }.insert(number);
            lines.partial.extend((has_run && has_missed).then_some(number));
        }
    }
}

/// Which assertions held, by the lines of the test files that ran.
///
/// JaCoCo counts code as run only once the code after it is reached, so an assertion that throws shows as missed.
pub fn watched(runner: &Runner, coverage: &Coverage) -> Result<BTreeMap<String, Watched>> {
    let watch = |Source { path, text, .. }: Source| {
        let lines = coverage.0.get(&path).filter(|lines| code::is_test_path(&path) && !lines.run.is_empty())?;
        let has_held = |assertion: &Assertion| {
            let is_among = |these: &BTreeSet<usize>| these.range(assertion.lines.clone()).next().is_some();
            let is_cut_short = assertion.is_straight && (is_among(&lines.missed) || is_among(&lines.partial));
            assertion.shape != Shape::Fixed && is_among(&lines.run) && !is_cut_short
        };
        let held = SourceFile::of(&path, &text)?
            .assertions()
            .filter(|(_, it)| has_held(it))
            .map(|(place, _)| *place)
            .collect();
        Some((path, Watched { held, ..Watched::default() }))
    };
    Ok(sources(&runner.workspace, Family::Java)?.into_iter().filter_map(watch).collect())
}
