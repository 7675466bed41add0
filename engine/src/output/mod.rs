//! What becomes of a rewrite: a diff, or files on disk.

mod diff;
mod journal;
mod replace;
mod write;

pub use diff::diff;
pub(crate) use diff::diff_bytes;
pub use journal::{JOURNAL_FILE, Recovery, is_interrupted, journal_schema, recover};
pub use write::{WriteError, write};
