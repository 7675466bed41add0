//! What a build tries beside the tests: whether each file compiles, each module imports, and so on.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Ran, Runner};
use crate::text::clipped;

const LONGEST_FAILURE: usize = 8000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ability {
    /// Of a requirement, by its name.
    Installs,
    /// Of a requirement that only developers need.
    InstallsForDevelopers,
    /// Of a file.
    Compiles,
    /// Of an extension in C, by its file without the suffix.
    Builds,
    /// Of a file that is a module.
    Imports,
    /// Of a file: the modules that it names are there, as far as can be told without running it.
    FindsImports,
    /// Of a command.
    Succeeds,
    /// Of a script of the project that the test command starts.
    Runs,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trial {
    pub ability: Ability,
    pub subject: String,
    pub failure: Option<String>,
}

impl Trial {
    /// Of a test command that may hold more than the tests whose results we read.
    pub(super) fn of_command(command: &str, ran: &Ran) -> Self {
        let failure = ran.fault.map(|_| clipped(&ran.output, LONGEST_FAILURE));
        Self { ability: Ability::Succeeds, subject: command.to_owned(), failure }
    }
}

/// Reads a trial from each line of JSON. Of two for the same thing the later counts.
pub(super) fn read(runner: &Runner, file: &Path) -> Vec<Trial> {
    let cleaned = |trial: Trial| {
        let failure = trial.failure.map(|text| clipped(&runner.cleaned(&text), LONGEST_FAILURE));
        let subject = runner.cleaned(&trial.subject);
        ((trial.ability, subject.clone()), Trial { failure, subject, ..trial })
    };
    super::json_lines(file).into_iter().map(cleaned).collect::<BTreeMap<_, _>>().into_values().collect()
}
