//! What compiled, imported, built or installed on the old runtime still does, whether a test needs it or not.

use std::collections::{BTreeMap, BTreeSet};

use crate::outcome::{Check, Problem};
use crate::text::one_line;
use crate::toolchain::{Ability, Build, Trial};

const LONGEST_REASON: usize = 200;

/// How far the gate holds a source file to account.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Own,
    Vendored,
    /// The project loads it only on some versions of the runtime.
    VersionGuarded,
    Removed,
}

#[derive(Debug, Default)]
pub struct Trials<'b> {
    pub problems: Vec<Problem>,
    /// The failures behind the problems.
    pub failures: Vec<&'b Trial>,
    pub unverified: Vec<String>,
}

impl<'b> Trials<'b> {
    /// `explains_command` tells that tests fail, so that a test command that fails too says nothing new.
    pub fn of(baseline: &Build, build: &'b Build, explains_command: bool, standing: impl Fn(&str) -> Standing) -> Self {
        let mut earlier: BTreeMap<_, _> =
            baseline.trials.iter().map(|trial| ((trial.ability, &*trial.subject), trial)).collect();
        let (mut trials, mut told) = (Self::default(), BTreeSet::new());
        for trial in &build.trials {
            let Trial { ability, subject, failure } = trial;
            let held = earlier.remove(&(*ability, &**subject)).map(|before| before.failure.is_none());
            let Some(failure) = failure else { continue };
            if held == Some(false) {
                trials.unverified.extend(gap(*ability, subject));
            }
            // A file that does not compile does not import either.
            if held == Some(false)
                || (matches!(ability, Ability::Succeeds | Ability::Runs) && explains_command)
                || !told.insert(subject)
            {
                continue;
            }
            let (check, what) = describe(*ability, subject);
            let excuse = match ability {
                Ability::InstallsForDevelopers => Some("only developers need it"),
                Ability::FindsImports => Some("that code was not run"),
                Ability::Imports | Ability::Runs if held.is_none() => Some("it was not tried before"),
                Ability::Compiles | Ability::Imports => excuse_of(standing(subject)),
                _ => None,
            };
            match excuse {
                Some(excuse) => trials.unverified.push(format!("{what} ({excuse}): {}", last_line(failure))),
                None => {
                    trials.problems.push(Problem::new(check, what));
                    trials.failures.push(trial);
                }
            }
        }
        for Trial { ability, subject, .. } in earlier.into_values().filter(|trial| trial.failure.is_none()) {
            match ability {
                Ability::Runs if !explains_command => {
                    trials.problems.push(Problem::new(Check::Tests, format!("`{subject}` no longer runs")))
                }
                Ability::Builds => trials.problems.push(Problem::new(Check::Sources, describe(*ability, subject).1)),
                Ability::Compiles | Ability::Imports if told.insert(subject) => {
                    let what = if standing(subject) == Standing::Removed {
                        "was removed"
                    } else {
                        "is no longer loaded as a module"
                    };
                    trials.unverified.push(format!("{subject} {what}"));
                }
                _ => {}
            }
        }
        trials
    }
}

fn describe(ability: Ability, subject: &str) -> (Check, String) {
    match ability {
        Ability::Installs | Ability::InstallsForDevelopers => {
            (Check::Requirements, format!("the requirement {subject} does not install"))
        }
        Ability::Compiles => (Check::Sources, format!("{subject} no longer compiles")),
        Ability::Builds => (Check::Sources, format!("the extension {subject} is no longer built")),
        Ability::Imports => (Check::Sources, format!("{subject} no longer imports")),
        Ability::FindsImports => (Check::Sources, format!("{subject} imports a module that is not there")),
        Ability::Succeeds | Ability::Runs => (Check::Tests, format!("`{subject}` fails")),
    }
}

/// What is not known, because something fails on both runtimes.
fn gap(ability: Ability, subject: &str) -> Option<String> {
    match ability {
        Ability::Succeeds | Ability::Runs => {
            Some(format!("`{subject}` fails on both runtimes, so what only it checks is not known"))
        }
        Ability::Installs | Ability::InstallsForDevelopers => {
            Some(format!("the requirement {subject} installs on neither runtime, so no test that needs it ran"))
        }
        _ => None,
    }
}

fn excuse_of(standing: Standing) -> Option<&'static str> {
    match standing {
        Standing::Own | Standing::Removed => None,
        Standing::Vendored => Some("it is vendored"),
        Standing::VersionGuarded => Some("it is for other versions"),
    }
}

fn last_line(failure: &str) -> String {
    let mut lines = failure.lines().filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with("at "));
    one_line(lines.next_back().unwrap_or(""), LONGEST_REASON)
}
