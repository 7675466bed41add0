//! This machine's own programs and folders.

mod git;
pub mod plain_paths;

pub use git::Git;
