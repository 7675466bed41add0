//! Older forms of a language, which a pack declares that it reads.

use super::{File, Project};
use crate::syntax::Lang;

/// Where a run records what it has ported, in the project's root.
pub const LOCK_FILE: &str = "portwright.lock";

/// Text can be valid in two versions of a language with different meanings, so a pack states which it reads.
pub trait Dialect: Send + Sync {
    fn language(&self) -> Lang;

    /// Whether a file is in the old dialect. `input` is its text as the run found it,
    /// so the answer holds for the whole run.
    fn covers(&self, file: &File, input: &str) -> bool;

    /// Whether nothing shows which dialect a file is in. It is then not [covered](Self::covers).
    fn is_unknown(&self, _file: &File) -> bool {
        false
    }

    /// Text of the same length that the grammar reads rightly, or `None` if `text` already is.
    /// It must also take text that the pack has partly rewritten.
    fn mask(&self, text: &str) -> Option<String>;

    /// Whether an earlier run applied this rule to a file that it left in the old dialect.
    fn has_applied(&self, _file: &File, _rule: &str) -> bool {
        false
    }

    /// The new text of [`LOCK_FILE`] after the rules `ran` and the rules `skipped` did not, if it changes.
    /// Both hold only the ids of rules that a migration needs: no detectors, and none for style.
    fn record(&self, _project: &Project, _ran: &[&str], _skipped: &[&str]) -> Option<String> {
        None
    }
}
