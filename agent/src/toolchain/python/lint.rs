//! ruff on Python 3. On 2.7, which ruff cannot read, pyflakes tells which faults are older than the port.

use anyhow::{Context, Result};
use serde::Deserialize;

use super::{Python, results};
use crate::Side;
use crate::files::{self, text_of};
use crate::toolchain::{Access, Finding, Runner};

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
    // The linters are installed first, and need none of the project's requirements.
    python.prepare(runner, side)?;
    let (listing, report) = (results(runner).join("files"), results(runner).join("lint.json"));
    let step = python.step(runner, "lint", Access::Test, side)?;
    let step = if side == Side::Old {
        let is_python = |path: &String| path.ends_with(".py") && runner.workspace.project().join(path).is_file();
        files::write(
            &listing,
            runner.workspace.tracked()?.into_iter().filter(is_python).collect::<Vec<_>>().join("\n"),
        )?;
        step.words(["python", "-m", "portwright_pyflakes", &text_of(&listing), &text_of(&report)])
    } else {
        // Isolated, since the branch that is judged could turn the rules off.
        let options =
            "ruff check --isolated --no-cache --exit-zero --ignore-noqa --target-version py312 --output-format json";
        step.words(options.split(' ')).words(["--output-file", &text_of(&report), "."])
    };
    let ran = runner.run(step)?;
    let reported: Vec<Reported> = serde_json::from_str(&files::read_untrusted(&report).unwrap_or_default())
        .with_context(|| format!("the linter wrote no report; see {}", runner.out.join(&ran.log).display()))?;
    let finding = |each: Reported| Finding {
        path: runner.cleaned(&each.filename),
        line: each.location.row,
        code: each.code.unwrap_or_else(|| "invalid-syntax".to_owned()),
        message: each.message,
    };
    Ok(reported.into_iter().map(finding).filter(|finding| finding.path.ends_with(".py")).collect())
}
