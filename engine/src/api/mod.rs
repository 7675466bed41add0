//! What a release offers, read without running it.

mod archive;
pub mod link;

pub use archive::ArchiveError;
