//! A project in, changes and leftovers out.
//!
//! Open a [`Project`], then [`scan`](run::scan) or [`rewrite`](run::rewrite) it with some [`Pack`]s.
//! Nothing reaches the disk until the result is handed to [`output::write`].
//! This crate knows nothing of processes, the network or models.

pub mod api;
pub mod authoring;
pub mod base;
pub mod build;
pub mod cache;
pub mod diagnostic;
pub mod ecosystem;
pub mod edit;
pub mod fix;
pub mod language;
mod matching;
pub mod navigation;
pub mod output;
pub mod project;
pub mod rule;
pub mod run;
pub mod source;
pub mod syntax;

pub use base::{Answer, FileId, Refusal, Safety};
pub use edit::{Change, Edit, Part};
pub use fix::Template;
pub use matching::{Literals, Reach};
pub use project::{File, Project};
pub use rule::{Context, Meta, Native, Pack, Rule, Site, Trigger};
pub use source::Text;
pub use syntax::{Lang, Language, Node, NodeId, Tree};
