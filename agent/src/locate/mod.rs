//! Finds the files and functions that an issue is about: from its entry points, by jumping to definitions.

mod answer;
mod clues;
mod episode;
mod ranking;
mod tools;
pub mod words;

use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use portwright_engine::project::Access;
use portwright_engine::source::Encoding;
use portwright_engine::{File, Project, navigation};
use regex::Regex;
use schemars::JsonSchema;
use serde::Serialize;

pub use answer::{Answer, Function};
pub use episode::{DEFAULT_TURNS, Episode, Message, opening};
pub use ranking::{EntryPoint, Ranking};
pub use tools::{Tool, Tools};

use crate::model::{Client, Spent};
use crate::text::regex;

pub const VERSION: u32 = 1;

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Located {
    pub version: u32,
    #[serde(flatten)]
    pub answer: Answer,
    pub source: Source,
    pub entry_points: Vec<EntryPoint>,
    /// Null without a model.
    pub model: Option<ModelUse>,
}

/// Whose answer it is. A model that names nothing that exists leaves it to the entry points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    Model,
    EntryPoints,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ModelUse {
    #[serde(flatten)]
    pub spent: Spent,
    pub tool_calls: usize,
    pub successful_tool_calls: usize,
    /// Why it ended before the model had answered, if it did.
    pub stopped: Option<String>,
    /// Whether that was the fault of the server or the connection.
    pub failed: bool,
}

pub fn locate(project: &Project, issue: &str, model: Option<(&mut Client, &Tools)>) -> Located {
    let ranking = Ranking::new(project, issue);
    let entry_points = ranking.entry_points();
    let (mut answer, model) = match model {
        Some((client, tools)) => {
            let episode = Episode::run(project, issue, &entry_points, tools, client);
            let used = ModelUse {
                spent: client.spent().clone(),
                tool_calls: episode.calls,
                successful_tool_calls: episode.successful_calls,
                stopped: episode.stop.as_ref().map(ToString::to_string),
                failed: episode.fault().is_some(),
            };
            (episode.answer, Some(used))
        }
        None => (Answer::default(), None),
    };
    let source = if answer.files.is_empty() { Source::EntryPoints } else { Source::Model };
    if source == Source::EntryPoints {
        let Answer { files, functions, .. } = ranking.answer();
        answer = Answer { files, functions, ..answer };
    }
    Located { version: VERSION, answer, source, entry_points, model }
}

/// The answer without a model for a failing test, unless its trace already goes through the product's code.
pub fn behind_test(project: &Project, name: &str, failure: &str) -> Option<Answer> {
    let points_at_cause = clues::frames(project, failure).iter().any(|frame| is_product(frame.file));
    (!points_at_cause).then(|| Ranking::new(project, &format!("{name}\n{failure}")).answer())
}

/// The text of a user's file in any usual encoding, or of standard input for `-`.
pub fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let read = match path.to_str() {
        Some("-") => std::io::stdin().read_to_end(&mut bytes),
        _ => std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)),
    };
    read.with_context(|| format!("cannot read {}", path.display()))?;
    let decoded = Encoding::guess(bytes);
    decoded.map(|(text, _)| text).map_err(|cause| anyhow::anyhow!("{} {cause}", path.display()))
}

/// The files that an answer without a model is chosen from: the product's source, or all source if there is no other.
pub fn candidates(project: &Project) -> Vec<&File> {
    let all = project.files().filter(|file| navigation::is_navigable(file));
    let own: Vec<_> = all.clone().filter(|file| is_product(file)).collect();
    if own.is_empty() { all.collect() } else { own }
}

/// Whether a file is no test, example, documentation or copy of another project.
fn is_product(file: &File) -> bool {
    static ASIDE: LazyLock<Regex> = LazyLock::new(|| {
        let folders = r"^(testing|specs?|docs?|examples?|benchmarks?)/|(^|/)(tests?|__tests__|node_modules)/";
        let names = r"(^|/)(test_[^/]*|tests?|conftest|[^/]*(_test|\.test|\.spec|\.min|Tests?))\.\w+$";
        regex(&format!("{folders}|{names}"))
    });
    file.access() != Access::Vendored && !ASIDE.is_match(file.path())
}
