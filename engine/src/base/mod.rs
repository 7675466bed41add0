//! The small types that all other modules share.

mod answer;
mod lazy_regex;
mod memo;
mod safety;
pub mod version;

pub use answer::{Answer, Refusal};
pub(crate) use lazy_regex::LazyRegex;
pub use memo::Memo;
pub use safety::Safety;

/// Names the same file in every snapshot of a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u32);

impl FileId {
    /// Of a tree that belongs to no project.
    pub const NONE: Self = Self(u32::MAX);

    pub(crate) fn at(index: usize) -> Self {
        Self(index as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Past these a file is skipped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    pub file_size: u64,
    pub depth: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { file_size: 10 << 20, depth: 10_000 }
    }
}

/// For a pattern that is written in the source.
pub(crate) fn regex(pattern: &str) -> regex::Regex {
    regex::Regex::new(pattern).expect("the pattern is fixed")
}
