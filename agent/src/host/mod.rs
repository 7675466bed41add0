//! This machine's own programs and folders.

mod git;
pub mod patch;
pub mod plain_paths;
pub mod process;
pub mod sandbox;

pub use git::Git;
