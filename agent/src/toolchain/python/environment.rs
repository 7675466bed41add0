//! Installs the test tools and the project's requirements into a folder of this run.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use portwright_engine::ecosystem::Ecosystem;

use super::manifests::Declared;
use super::{Python, locks, pytest_settings};
use crate::Side;
use crate::code::Family;
use crate::files::{self, text_of};
use crate::host::process::quoted;
use crate::runtime::Need;
use crate::text::regex;
use crate::toolchain::{Access, Ran, Runner, Step, Toolchain, Trial, sources, trials};

/// The last versions for 2.7.
const OLD_TOOLS: &str = "coverage==5.5 pyflakes==2.3.1 setuptools==44.1.1";
/// For each minor version of Python 3 and those after it. pytest 8 no longer calls nose's `setup` and `teardown`.
/// A project's own pins must not break our tools: a later exceptiongroup needs a recent typing-extensions, and a later
/// setuptools a recent packaging.
const NEW_TOOLS: [(u16, &str, &str); 6] = [
    (6, "pytest==7.0.1 coverage==6.2 pyflakes==2.3.1", "setuptools==59.6.0"),
    (7, "pytest==7.4.4 coverage==7.2.7 ruff==0.12.12 exceptiongroup==1.2.2", "setuptools==68.0.0"),
    (8, "pytest==7.4.4 coverage==7.6.1 ruff==0.12.12 exceptiongroup==1.2.2", "setuptools==70.3.0"),
    (9, "pytest==7.4.4 coverage==7.6.12 ruff==0.12.12 exceptiongroup==1.2.2", "setuptools==70.3.0"),
    (11, "pytest==7.4.4 coverage==7.6.12 ruff==0.12.12", "setuptools==75.8.2"),
    (14, "pytest==7.4.4 coverage==7.10.7 ruff==0.12.12", "setuptools==75.8.2"),
];
/// From this minor version, a new environment has no setuptools.
const WITHOUT_SETUPTOOLS: u16 = 12;
/// A lock file does not choose their releases.
const OURS: [&str; 6] = ["pytest", "pytest-cov", "py", "coverage", "pyflakes", "ruff"];
/// It keeps `py.test.raises` and the like working.
const PY: &str = "py==1.11.0";
const ARCHIVE: &str = "tools.tar";
const SCRIPT: &str = include_str!("install.sh");

pub fn folder(runner: &Runner, side: Side) -> PathBuf {
    runner.workspace.scratch(if side == Side::Old { "python-old" } else { "python-new" })
}

/// It changes when a file does that can name a requirement, or what the installer is told.
pub fn key(runner: &Runner, side: Side) -> Result<String> {
    let texts: Vec<_> =
        runner.workspace.tracked()?.iter().filter(can_name).map(|path| runner.workspace.read(path)).collect();
    Ok(files::key((texts, constraints(runner, side), runner.newest_allowed(side))))
}

fn can_name(path: &&String) -> bool {
    let names = ["setup.py", "setup.cfg", "tox.ini", "pyproject.toml", "Pipfile", "Pipfile.lock"];
    path.contains("requirements") || names.contains(&path.as_str())
}

/// Those of our tools for which the branch is to have the project's own release.
fn upgraded_tools(runner: &Runner, side: Side) -> Result<Vec<&'static str>> {
    let (workspace, pins) = (&runner.workspace, runner.pins());
    let tracked = if side == Side::New { workspace.tracked()? } else { return Ok(Vec::new()) };
    let texts =
        tracked.iter().filter(can_name).map(|path| [workspace.read(path), workspace.read_at(&workspace.base, path)]);
    let texts: Vec<_> = texts.map(|both| both.map(Option::unwrap_or_default)).collect();
    let is_upgraded = |tool: &&str| {
        let range = regex(&format!(r#"(?im)(?:^|[\s"']){tool}(?:\[\w+\])? *[=<>~][ "'=<>~^]*\d[\w.]*"#));
        let ranges = |text: &str| Vec::from_iter(range.find_iter(text).map(|found| found.as_str().to_owned()));
        pins.contains_key(*tool) || texts.iter().any(|[now, before]| ranges(now) != ranges(before))
    };
    Ok(OURS.into_iter().filter(is_upgraded).collect())
}

fn constraints(runner: &Runner, side: Side) -> String {
    let mut releases = locks::releases(&runner.workspace);
    releases.retain(|name, _| !OURS.contains(&name.as_str()));
    for (name, version) in runner.pins().iter().filter(|_| side == Side::New) {
        releases.insert(Ecosystem::Python.normal(name), vec![format!("{name}=={version}")]);
    }
    releases.into_values().flatten().map(|line| line + "\n").collect()
}

/// The release of each installed package.
pub fn packages(runner: &Runner, side: Side) -> BTreeMap<String, String> {
    let libraries = files::children(&folder(runner, side).join("lib"));
    let records = libraries.iter().flat_map(|library| files::children(&library.join("site-packages")));
    let package = |record: PathBuf| {
        let (name, version) = record.file_name()?.to_str()?.strip_suffix(".dist-info")?.split_once('-')?;
        Some((Ecosystem::Python.normal(name), version.to_owned()))
    };
    records.filter_map(package).collect()
}

/// The file that an installation leaves if it went on without `setup.py`, which raised an error.
fn broken_setup(runner: &Runner, side: Side) -> PathBuf {
    folder(runner, side).join("broken-setup")
}

/// The same for the base. It is kept with the baseline, after which the old side need not be installed again.
fn broken_base_setup(runner: &Runner) -> PathBuf {
    let key = files::key((&runner.workspace.base, &runner.workspace.folder));
    runner.settings.cache.join("baselines").join(key + ".broken-setup")
}

pub fn remember(runner: &Runner, side: Side) -> Result<()> {
    if side == Side::Old && broken_setup(runner, side).exists() {
        files::write(&broken_base_setup(runner), "")?;
    }
    Ok(())
}

/// The last pytest for 2.7, unless the tests use what pytest 4 removed.
fn old_pytest(runner: &Runner) -> Result<&'static str> {
    let removed = regex(r"def pytest_funcarg__|def pytest_namespace|metafunc\.addcall\(|request\.cached_setup\(");
    let is_older = sources(&runner.workspace, Family::Python)?.iter().any(|source| removed.is_match(&source.text));
    Ok(if is_older { "pytest==3.10.1" } else { "pytest==4.6.11" })
}

/// Whether each requirement installed that the tests can go without.
pub fn trials(runner: &Runner, side: Side) -> Vec<Trial> {
    trials::read(runner, &folder(runner, side).join("trials"))
}

/// A step that makes the side's environment with our tools, and then runs `rest`.
fn step(python: &Python, runner: &Runner, name: &'static str, side: Side, rest: &str) -> Result<Step> {
    let mut setup_tools = "";
    let (tools, cache) = match python.interpreter(side).need {
        Need::Python(minor) => {
            let (_, tools, setuptools) =
                NEW_TOOLS.into_iter().rfind(|(first, ..)| *first <= minor).unwrap_or(NEW_TOOLS[0]);
            let beside;
            (beside, setup_tools) = if minor < WITHOUT_SETUPTOOLS { (setuptools, "") } else { ("", setuptools) };
            (format!("{tools} {beside} {PY}"), ("UV_CACHE_DIR", "uv"))
        }
        _ => (format!("{} {OLD_TOOLS}", old_pytest(runner)?), ("PIP_CACHE_DIR", "pip")),
    };
    let plugin = if pytest_settings(runner).contains("--cov") { " pytest-cov" } else { "" };
    let script = super::support(runner).join(format!("{name}.sh"));
    files::write(&script, format!("{SCRIPT}\n{rest}\n"))?;
    let step = python.step(runner, name, Access::Resolve, side)?.store(runner.downloads(cache.1));
    let step =
        step.variable(cache.0, text_of(&runner.downloads(cache.1))).variable("TOOLS", format!("{tools}{plugin}"));
    let step = step.variable("SETUP_TOOLS", setup_tools);
    let program = text_of(&python.interpreter(side).program);
    Ok(step.words(["sh", &text_of(&script), &program, &text_of(&folder(runner, side))]))
}

/// Gives a folder with an archive of the installed tools, or the step that could not make one.
fn archived_tools(python: &Python, runner: &Runner, side: Side) -> Result<Result<PathBuf, Ran>> {
    let place = folder(runner, side).with_extension("tools");
    let making = step(python, runner, "tools", side, &format!(r#"tar -cf {ARCHIVE} -C "$environment" ."#))?;
    let tools = ["TOOLS", "SETUP_TOOLS"].map(|name| &making.job.variables[name]);
    let name = format!("{:?} {tools:?} {SCRIPT}", python.runtimes(side));
    files::empty_folder(&place)?;
    Ok(runner.make_once(&name, &place, ARCHIVE, making)?.map_or(Ok(place), Err))
}

/// The commands that fail if the branch has edited the source of a lock file, and the lock no longer matches it.
fn lock_checks(python: &Python, runner: &Runner, side: Side) -> Result<String> {
    let workspace = &runner.workspace;
    let is_edited = |path: &String| workspace.read(path) != workspace.read_at(&workspace.base, path);
    let all = python.locks(runner)?.into_iter().filter(|lock| side == Side::New && lock.sources.iter().any(is_edited));
    Ok(all.map(|lock| format!("(\n{}\n{}\n)\n", locks::TOOLS, lock.check)).collect())
}

/// Gives the lock files that it changed in the clone. If a tool fails, so will the next installation, which tells why.
pub fn update_locks(python: &Python, runner: &Runner, changed: &[String]) -> Result<Vec<String>> {
    let mut written = Vec::new();
    let is_due = |lock: &locks::Lock| lock.lacks_wheels || lock.sources.iter().any(|path| changed.contains(path));
    for lock in python.locks(runner)?.into_iter().filter(is_due) {
        runner.workspace.refresh_copy()?;
        let (runtime, cache) = (quoted(&text_of(&python.new.program)), runner.downloads("uv"));
        let step = Step::new("lock", Access::Resolve, &python.runtimes(Side::New)).store(cache.clone());
        let script = format!("runtime={runtime}\n{}\n{}", locks::TOOLS, lock.update);
        let wanted = Vec::from_iter(runner.pins().iter().map(|(name, to)| format!("--upgrade-package={name}=={to}")));
        let step = step.variable("WANTED_RELEASES", wanted.join(" "));
        let is_updated = runner.run(step.variable("UV_CACHE_DIR", text_of(&cache)).script(&script))?.succeeded();
        let file = runner.workspace.project().join(&lock.path);
        let is_new = |text: &String| runner.workspace.read(&lock.path).as_ref() != Some(text);
        if let Some(text) =
            runner.read_product(&lock.path).filter(|text| is_updated && !file.is_symlink() && is_new(text))
        {
            files::write(&file, text)?;
            written.push(lock.path);
        }
    }
    Ok(written)
}

/// Gives the last step that ran.
pub fn install(python: &Python, runner: &Runner, side: Side) -> Result<Ran> {
    let setup = runner.settings.setup.as_ref().map(|setup| format!("sh -c {}", quoted(setup)));
    let install =
        format!("{}\n{}", lock_checks(python, runner, side)?, setup.as_deref().unwrap_or("install_requirements"));
    let mut step = step(python, runner, "resolve", side, &install)?;
    let locked = locks::releases(&runner.workspace);
    let declared =
        Declared::read(|path| runner.workspace.read(path), |name| locked.contains_key(&Ecosystem::Python.normal(name)));
    step = step
        .variable("UPGRADED_TOOLS", upgraded_tools(runner, side)?.join(" "))
        .variable("MANAGER_REQUIRES", declared.required.join("\n"))
        .variable("MANAGER_OFFERS", declared.optional.join("\n"));
    // To send the archive to a remote sandbox would take longer than to install there.
    if runner.has_proxy() {
        match archived_tools(python, runner, side)? {
            Ok(place) => step = step.variable("ARCHIVED_TOOLS", text_of(&place.join(ARCHIVE))).reading(place),
            Err(failed) => return Ok(failed),
        }
    }
    let listed = super::support(runner).join("constraints.txt");
    files::write(&listed, constraints(runner, side))?;
    step = step
        .variable("CONSTRAINTS", text_of(&listed))
        .variable("AS_OF", runner.newest_allowed(side).unwrap_or_default());
    let may_fail = side == Side::Old || broken_base_setup(runner).exists();
    runner
        .run(step.variable("BROKEN_SETUP", if may_fail { text_of(&broken_setup(runner, side)) } else { String::new() }))
}
