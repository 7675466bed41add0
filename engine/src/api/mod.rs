//! What a library's release offers, read without running it, and the rules that follow from two releases.
//!
//! docs/deriving.md describes the evidence. A release's text only chooses among names in the new index: no code is
//! taken from a notice.

mod archive;
mod finding;
pub mod java;
pub mod link;
mod nearest;
mod notice;
mod pack;
pub mod python;
pub mod typescript;
mod usage;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use archive::ArchiveError;
pub use finding::{Evidence, EvidenceKind, Finding, Operation, Remedy};
pub use pack::rules_text;
pub use usage::Usage;

use crate::base::regex;
use crate::language::last_part;

/// Raise it with any change to what an index holds, so that stored ones are made again.
pub const INDEX_FORMAT: u32 = 5;

/// One release's API.
pub trait Index: Serialize + DeserializeOwned + Send + Sync + Sized {
    /// As a rule's `language` has it.
    const LANGUAGE: &str;

    /// What `new` lacks of the first of `earlier`. The others are releases between the two, in order.
    fn difference(earlier: &[&Indexed<Self>], new: &Indexed<Self>) -> Vec<Finding>;

    /// The part of the [`difference`](Self::difference) that may concern one project.
    fn difference_for(earlier: &[&Indexed<Self>], new: &Indexed<Self>, usage: &Usage) -> Vec<Finding> {
        usage.concerning(Self::difference(earlier, new), Self::LANGUAGE)
    }

    /// Whether it has what [`Finding::old`] names.
    fn has(&self, name: &str) -> bool;
}

pub struct Indexed<I> {
    pub version: String,
    pub index: I,
}

/// The only one, or `None` if there are none or several.
fn only<T>(items: impl IntoIterator<Item = T>) -> Option<T> {
    let mut items = items.into_iter();
    items.next().filter(|_| items.next().is_none())
}

/// All but the last part.
fn parent(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(parent, _)| parent)
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
