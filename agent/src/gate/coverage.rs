//! The tests run as much of the code as they did.

use super::Standing;
use crate::outcome::{Check, Problem};
use crate::toolchain::{Build, Coverage, Lines};

/// In percentage points.
const ALLOWED_DROP: f64 = 2.0;
/// In a small project, a few lines that a later compiler or code generator adds would be more than that.
const ALLOWED_NEW_LINES: usize = 3;

/// Line coverage in percent, over the same files on both sides.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Figures {
    pub before: Option<f64>,
    pub after: Option<f64>,
    /// Whether no line has stopped running, and the tests miss only a few more. Lines can also leave the count, as
    /// Lombok's do once it marks them as generated.
    runs_as_before: bool,
}

impl Figures {
    pub fn of(baseline: &Build, build: &Build, standing: impl Fn(&str) -> Standing) -> Self {
        let (Some(earlier), Some(later)) = (&baseline.coverage, &build.coverage) else {
            let percent = |build: &Build| build.coverage.as_ref().and_then(Coverage::percent);
            return Self { before: percent(baseline), after: percent(build), runs_as_before: false };
        };
        let (mut before, mut after) = (Coverage::default(), Coverage::default());
        for (path, lines) in &earlier.0 {
            let now = later.0.get(path);
            let is_dropped = now.is_none_or(|now| now.run.is_empty() && !lines.run.is_empty());
            if is_dropped && standing(path) != Standing::Own {
                continue;
            }
            // Some tools leave out a file that no test loads any more.
            let unloaded = || Lines { missed: &lines.run | &lines.missed, ..Lines::default() };
            after.0.insert(path.clone(), now.cloned().unwrap_or_else(unloaded));
            before.0.insert(path.clone(), lines.clone());
        }
        let pairs = || before.0.values().zip(after.0.values());
        let new_lines: usize = pairs().map(|(old, new)| new.missed.len().saturating_sub(old.missed.len())).sum();
        let has_stopped =
            |(old, new): (&Lines, &Lines)| new.run.len() < old.run.len() && new.missed.len() > old.missed.len();
        let runs_as_before = new_lines <= ALLOWED_NEW_LINES && !pairs().any(has_stopped);
        Self { before: before.percent(), after: after.percent(), runs_as_before }
    }

    pub fn check(self) -> Option<Problem> {
        let message = match (self.before?, self.after) {
            (before, None) => format!("coverage was {before:.1}% and can no longer be measured"),
            (before, Some(after))
                if !self.runs_as_before && ((before - after) * 100.0).round() > ALLOWED_DROP * 100.0 =>
            {
                format!("coverage fell from {before:.1}% to {after:.1}%")
            }
            _ => return None,
        };
        Some(Problem::new(Check::Coverage, message))
    }
}

/// Those of the `changed` lines of source files that no test ran, as `path:line`.
pub fn unrun_lines<'a>(build: &Build, changed: impl IntoIterator<Item = (&'a str, usize)>) -> Vec<String> {
    let is_missed = |(path, line): &(&str, usize)| match build.coverage.as_ref().and_then(|all| all.0.get(*path)) {
        Some(lines) => !lines.is_run(*line),
        // Jest and Vitest measure no test file.
        None => !build.assertions.contains_key(*path),
    };
    changed.into_iter().filter(is_missed).map(|(path, line)| format!("{path}:{line}")).collect()
}
