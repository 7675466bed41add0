//! Installs the test tools and the project's requirements into a folder of this run.

use std::path::PathBuf;

use anyhow::Result;

use super::{Python, pytest_settings};
use crate::Side;
use crate::code::Family;
use crate::files::{self, text_of};
use crate::process::quoted;
use crate::text::regex;
use crate::toolchain::{Access, Runner, Step, Trial, sources, trials};

/// The last versions for 2.7.
const OLD_TOOLS: &str = "coverage==5.5 pyflakes==2.3.1 setuptools==44.1.1";
/// pytest 8 no longer calls nose's `setup` and `teardown`. `py` keeps `py.test.raises` and the like working.
const NEW_TOOLS: &str = "pytest==7.4.4 py==1.11.0 coverage==7.6.12 ruff==0.12.12 setuptools==75.8.2";
const SCRIPT: &str = include_str!("install.sh");

pub fn folder(runner: &Runner, side: Side) -> PathBuf {
    runner.workspace.scratch(if side == Side::Old { "python-old" } else { "python-new" })
}

/// It changes when a file does that can name a requirement.
pub fn key(runner: &Runner) -> Result<String> {
    let can_name = |path: &&String| {
        path.contains("requirements") || ["setup.py", "setup.cfg", "tox.ini", "pyproject.toml"].contains(&path.as_str())
    };
    Ok(files::key(
        runner.workspace.tracked()?.iter().filter(can_name).map(|path| runner.workspace.read(path)).collect::<Vec<_>>(),
    ))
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

pub fn install(python: &Python, runner: &Runner, side: Side) -> Result<Step> {
    let runtime = python.interpreter(side);
    let (tools, cache) = match python.is_python2(side) {
        true => (format!("{} {OLD_TOOLS}", old_pytest(runner)?), ("PIP_CACHE_DIR", "pip")),
        false => (NEW_TOOLS.to_owned(), ("UV_CACHE_DIR", "uv")),
    };
    let plugin = if pytest_settings(runner).contains("--cov") { " pytest-cov" } else { "" };
    let project = runner
        .settings
        .setup
        .as_ref()
        .map_or("install_requirements".to_owned(), |setup| format!("sh -c {}", quoted(setup)));
    let script = super::support(runner).join("install.sh");
    files::write(&script, format!("{SCRIPT}\n{project}\n"))?;
    let step = python.step(runner, "resolve", Access::Resolve, side)?.store(runner.downloads(cache.1));
    let step =
        step.variable(cache.0, text_of(&runner.downloads(cache.1))).variable("TOOLS", format!("{tools}{plugin}"));
    let may_fail = side == Side::Old || broken_base_setup(runner).exists();
    let step =
        step.variable("BROKEN_SETUP", if may_fail { text_of(&broken_setup(runner, side)) } else { String::new() });
    Ok(step.words(["sh", &text_of(&script), &text_of(&runtime.program), &text_of(&folder(runner, side))]))
}
