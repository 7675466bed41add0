//! Syntax trees.
//!
//! tree-sitter parses, and its tree is copied into a flat array at once. The copy is a tenth of the size,
//! finds a parent in constant time, and can describe the whole file when only a skeleton of it was parsed.

mod ast_grep;
mod grammar;
mod nesting;
mod node;
mod tree;
mod trim;

pub(crate) use ast_grep::{Capture, Document, Syntax};
pub use grammar::Grammar;
pub use nesting::Nesting;
pub use node::{Node, NodeId};
pub use tree::Tree;
pub(crate) use tree::{Parse, Skeleton};
