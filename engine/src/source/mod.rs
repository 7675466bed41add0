//! Bytes to text and back, without changing any.

mod encoding;
mod text;

pub use encoding::{Charset, Encoding};
pub(crate) use text::WeakText;
pub use text::{Position, Text};

/// Why a file was skipped.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("cannot be read: {0}")]
    Io(String),
    #[error("is binary: it holds a NUL byte")]
    Binary,
    #[error("cannot be decoded as {charset}: bad byte on line {line}")]
    Undecodable { charset: &'static str, line: usize },
    #[error("cannot be written back in {0} without changing bytes")]
    Lossy(&'static str),
    #[error("declares the encoding `{0}`, which is not supported")]
    UnknownEncoding(String),
    #[error("is not UTF-8, and what line {line} means depends on its encoding, which the build does not declare")]
    UndeclaredEncoding { line: usize },
    #[error("is too large: {size} bytes, and the limit is {limit} (see --max-file-size)")]
    TooLarge { size: u64, limit: u64 },
    #[error("is nested too deeply: more than {limit} levels (see --max-depth)")]
    TooDeep { limit: usize },
    #[error("changed on disk during the run")]
    Changed,
    #[error("is a link that leaves the project")]
    OutsideLink,
    #[error("is in no language that has a parser")]
    NoLanguage,
}

/// A file's text, and how to turn it back into the same bytes.
#[derive(Debug, Clone)]
pub struct Source {
    pub text: Text,
    pub encoding: Encoding,
}

/// Identifies a file's bytes, to notice a change on disk.
pub(crate) fn fingerprint(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes)
}
