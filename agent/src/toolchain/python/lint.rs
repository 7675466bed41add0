//! ruff on Python 3. On 2.7, which ruff cannot read, pyflakes tells which faults are older than the port.

use anyhow::{Context, Result};
use serde::Deserialize;

use super::{Python, results};
use crate::Side;
use crate::code::Family;
use crate::files::{self, text_of};
use crate::runtime::Need;
use crate::toolchain::{Access, Finding, Runner, sources};

/// Minor versions of Python 3.
const RUFF_RUNS_FROM: u16 = 7;
const RUFF_KNOWS_UP_TO: u16 = 14;

#[derive(Deserialize)]
struct Reported {
    filename: String,
    location: Location,
    /// Some versions give none for a syntax error.
    code: Option<String>,
    message: String,
}

#[derive(Deserialize)]
struct Location {
    row: usize,
}

pub fn run(python: &Python, runner: &Runner, side: Side) -> Result<Vec<Finding>> {
    // The findings of two linters cannot be compared.
    let side = if python.is_python2(side) { side } else { Side::New };
    // The linters are installed first, and need none of the project's requirements.
    if python.has_environment(side) {
        Python::lay_copy(runner)?;
    } else {
        python.prepare(runner, side)?;
    }
    let (listing, report) = (results(runner).join("files"), results(runner).join("lint.json"));
    let step = python.step(runner, "lint", Access::Test, side)?;
    // Each file is named, since ruff would pass over scripts and what ignore files list.
    let paths = sources(&runner.workspace, Family::Python)?.into_iter().map(|source| format!("./{}", source.path));
    files::write(&listing, paths.collect::<Vec<_>>().join("\n"))?;
    let step = if let Need::Python(minor @ RUFF_RUNS_FROM..) = python.interpreter(side).need {
        // Isolated, since the branch that is judged could turn the rules off.
        let options = "ruff check --isolated --no-cache --exit-zero --ignore-noqa --output-format json";
        let step =
            step.words(options.split(' ')).words([format!("--target-version=py3{}", minor.min(RUFF_KNOWS_UP_TO))]);
        step.words(["--output-file", &text_of(&report), &format!("@{}", listing.display())])
    } else {
        step.words(["python", "-m", "portwright_pyflakes", &text_of(&listing), &text_of(&report)])
    };
    let ran = runner.run(step)?;
    let reported: Vec<Reported> = serde_json::from_str(&files::read_untrusted(&report).unwrap_or_default())
        .with_context(|| format!("the linter wrote no report; see {}", runner.out.join(&ran.log).display()))?;
    let finding = |each: Reported| Finding {
        path: runner.cleaned(&each.filename).trim_start_matches("./").to_owned(),
        line: each.location.row,
        code: each.code.unwrap_or_else(|| "invalid-syntax".to_owned()),
        message: each.message,
    };
    Ok(reported.into_iter().map(finding).collect())
}
