//! What the toolchains and the gate both read from a project's source files: its tests, assertions, scripts and modules.

mod assertions;
mod callbacks;
mod guards;
pub mod modules;
pub mod outputs;
mod spelling;
mod suite;

use std::path::Path;
use std::sync::LazyLock;

use portwright_engine::source::Encoding;
use portwright_engine::syntax::language;
use portwright_engine::{Lang, Project, Tree};
use regex::Regex;

pub use assertions::{Assertion, Shape};
pub use guards::{Guard, GuardKind};
pub use spelling::Spelling;
pub use suite::{Function, Key, SourceFile, Suite, Value};

use crate::text::regex;

static TEST_PATH: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?:^|/)(?:tests?|testing|it|\w+Test)/.*\.(?:java|py)$|(?:^|/)(?:[Tt]est[^/]*|[^/]*(?:_tests?|Tests?)|conftest)\.py$|(?:^|/)(?:(?:tests?|specs?|__tests__)/.*|tests?|test-[^/]*|[^/]*[._-](?:test|spec))\.[cm]?[jt]sx?$",
    )
});

pub fn is_test_path(path: &str) -> bool {
    TEST_PATH.is_match(path) && !path.contains("src/main/")
}

/// The programming languages whose projects can be migrated.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Java,
    Python,
    /// With TypeScript.
    JavaScript,
}

impl Family {
    /// By the file's extension or, if it has none, by the `#!` line of its text.
    pub fn of(path: &str, text: impl FnOnce() -> Option<String>) -> Option<Self> {
        Self::of_language(language::of_file(Path::new(path), || Some(text()?.lines().next()?.to_owned()))?)
    }

    fn of_language(found: Lang) -> Option<Self> {
        let families = [
            ("java", Self::Java),
            ("python", Self::Python),
            ("javascript", Self::JavaScript),
            ("typescript", Self::JavaScript),
            ("tsx", Self::JavaScript),
        ];
        let is_named = |name: &str| found.names().iter().any(|known| known.eq_ignore_ascii_case(name));
        families.into_iter().find(|(name, _)| is_named(name)).map(|(_, family)| family)
    }
}

/// A source file's text. Every reader of assertions decodes alike, so that all of them number them alike.
pub fn decode(bytes: Vec<u8>) -> Option<(String, Encoding)> {
    Encoding::guess(bytes).ok()
}

/// Gives `read` the syntax tree of a source file. `None` if it is in none of the families, or cannot be parsed.
fn with_tree<T>(path: &str, text: &str, read: impl FnOnce(&Tree, Family) -> T) -> Option<T> {
    let family = Family::of(path, || Some(text.to_owned()))?;
    let project = Project::in_memory([(path, text)]);
    Some(read(project.find(path)?.tree().ok()?, family))
}
