//! When the lines of runtimes and frameworks came out, and when they end.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use jiff::civil::Date;
use portwright_engine::base::version;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Lifecycle {
    /// For a framework, the glob of the artifacts that have its version.
    pub artifacts: Option<String>,
    lines: Vec<Line>,
}

#[derive(Deserialize)]
pub struct Line {
    pub version: String,
    released: Date,
    pub ends: Date,
    runs: Option<bool>,
    /// For a framework, the last of our runtimes that it can be made to run on.
    #[serde(default)]
    pub runs_up_to: BTreeMap<String, String>,
}

pub static ALL: LazyLock<BTreeMap<String, Lifecycle>> =
    LazyLock::new(|| toml::from_str(include_str!("lifecycles.toml")).expect("the table is fixed"));

impl Line {
    fn reaches(&self, version: &str) -> bool {
        !version::is_below(&self.version, version) || version.starts_with(&format!("{}.", self.version))
    }
}

impl Lifecycle {
    /// The line of this version, else the next one.
    pub fn line_of(&self, version: &str) -> Option<&Line> {
        self.lines.iter().find(|line| line.reaches(version))
    }

    /// The lines that builds can run on, from the oldest.
    pub fn runnable(&self) -> impl DoubleEndedIterator<Item = &Line> {
        self.lines.iter().filter(|line| line.runs != Some(false))
    }

    /// What a project for this version is built on.
    pub fn runtime_for<'v>(&'v self, version: &'v str) -> &'v str {
        self.runnable().find(|line| line.reaches(version)).map_or(version, |line| &line.version)
    }

    /// What most people ran on that day: the newest line that had been out for a year.
    pub fn usual_on(&self, day: Date) -> &str {
        let is_settled = |line: &&Line| line.released.saturating_add(jiff::Span::new().years(1)) <= day;
        self.runnable().rfind(is_settled).or(self.runnable().next()).map_or("", |line| &line.version)
    }
}
