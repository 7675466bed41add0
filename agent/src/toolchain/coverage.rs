//! Which lines the tests ran.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lines {
    /// coverage.py's names.
    #[serde(alias = "executed_lines")]
    pub run: BTreeSet<usize>,
    #[serde(alias = "missing_lines")]
    pub missed: BTreeSet<usize>,
}

/// By path, for the project's own code without its tests.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coverage(pub BTreeMap<String, Lines>);

impl Coverage {
    /// `None` if there is no line to run.
    pub fn percent(&self) -> Option<f64> {
        let run: usize = self.0.values().map(|lines| lines.run.len()).sum();
        let all = run + self.0.values().map(|lines| lines.missed.len()).sum::<usize>();
        (all > 0).then(|| (run as f64 * 10_000.0 / all as f64).round() / 100.0)
    }
}
