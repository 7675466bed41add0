//! The checks that a migrated branch must pass. They only compare: the caller runs the builds.

mod assertions;
mod coverage;
mod execution;
mod judgement;
mod lint;
mod tests;
mod trials;

pub use assertions::{Expected, changed_outputs, renames};
pub use coverage::{Figures, unrun_lines};
pub use execution::{Execution, Run, needs_a_look};
pub use judgement::Judgement;
pub use lint::{new_findings, ported_faults, undefined_names};
pub use tests::{Comparison, Renames, compare};
pub use trials::{Standing, Trials};

use crate::outcome::{Check, Problem, Unverified};
use crate::toolchain::{Build, Coverage, Verdict};

/// Why nothing can be judged by this baseline, if so. One without any test can still judge all but behaviour.
pub fn check_baseline(baseline: &Build) -> Option<Problem> {
    let reason = match baseline.ran.fault {
        Some(fault) if !baseline.completed => format!("on the old runtime the build {fault}"),
        _ if !baseline.tests.is_empty() && baseline.count(Verdict::Passed) == 0 => {
            "on the old runtime no test passes".to_owned()
        }
        _ => return None,
    };
    Some(Problem::new(Check::Baseline, reason))
}

/// Whether the build came to its end, with every module and every test.
pub fn check_build(java_release: Option<u16>, baseline: &Build, build: &Build, tests: &Comparison) -> Vec<Problem> {
    if let Some(fault) = build.ran.fault.filter(|_| !build.completed) {
        return vec![Problem::new(Check::Build, format!("the build {fault}"))];
    }
    let unbuilt = baseline.modules.keys().filter(|module| !build.modules.contains_key(*module));
    let mut problems: Vec<_> = unbuilt
        .map(|module| Problem::new(Check::Modules, format!("the module {module} is no longer compiled")))
        .collect();
    problems.extend(tests.problems.iter().cloned());
    if let Some(release) = java_release {
        // A project with neither classes nor tests has no level to show.
        if build.modules.is_empty() && !(baseline.modules.is_empty() && baseline.tests.is_empty()) {
            problems.push(Problem::new(Check::Level, "no output of javac was found, so its level is not known"));
        }
        for (module, releases) in &build.modules {
            let other = releases.iter().find(|&&found| found != release);
            problems.extend(other.map(|found| {
                Problem::new(Check::Level, format!("the module {module} is compiled for Java {found}, not {release}"))
            }));
        }
    }
    problems
}

/// What the tests cannot vouch for.
pub fn unverified(baseline: &Build, tests: &Comparison) -> Unverified {
    let has_tests = !baseline.tests.is_empty();
    let gaps = [
        (!has_tests, "no test ran on the old runtime; --test and --reports name a project's own"),
        (
            has_tests && baseline.coverage.as_ref().and_then(Coverage::percent).is_none(),
            "coverage could not be measured on the old runtime",
        ),
        (has_tests && baseline.assertions.is_empty(), "which assertions run could not be watched"),
    ];
    let not_passed = baseline.tests.iter().filter(|test| test.verdict != Verdict::Passed);
    Unverified {
        tests: not_passed.map(|test| test.name_with_case()).collect(),
        failing: tests.excused.iter().map(|test| test.name_with_case()).collect(),
        checks: gaps.into_iter().filter(|(is_gap, _)| *is_gap).map(|(_, gap)| gap.to_owned()).collect(),
        ..Unverified::default()
    }
}
