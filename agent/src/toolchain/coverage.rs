//! Which lines the tests ran.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::code;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lines {
    /// coverage.py's names.
    #[serde(alias = "executed_lines")]
    pub run: BTreeSet<usize>,
    #[serde(alias = "missing_lines")]
    pub missed: BTreeSet<usize>,
    /// Those that the project keeps out of its figures, whether they ran or not.
    #[serde(default, alias = "excluded_lines")]
    pub excluded: BTreeSet<usize>,
    /// Those of `run` of which some code did not run, where the tool tells.
    #[serde(skip)]
    pub partial: BTreeSet<usize>,
}

impl Lines {
    /// A line with no code of its own belongs to the statement that starts before it.
    pub fn is_missed(&self, line: usize) -> bool {
        let last = |lines: &BTreeSet<usize>| lines.range(..=line).next_back().copied();
        last(&self.missed).max(last(&self.excluded)) > last(&self.run)
    }

    pub fn is_run(&self, line: usize) -> bool {
        !self.run.is_empty() && !self.is_missed(line)
    }
}

/// By path. It may have test files too, which count in no figure.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coverage(pub BTreeMap<String, Lines>);

impl Coverage {
    /// `None` if there is no line to run.
    pub fn percent(&self) -> Option<f64> {
        let counted = || self.0.iter().filter(|(path, _)| is_counted(path)).map(|(_, lines)| lines);
        let run: usize = counted().map(|lines| lines.run.len()).sum();
        let all = run + counted().map(|lines| lines.missed.len()).sum::<usize>();
        (all > 0).then(|| (run as f64 * 10_000.0 / all as f64).round() / 100.0)
    }
}

fn is_counted(path: &str) -> bool {
    !code::is_test_path(path) && path != "setup.py"
}
