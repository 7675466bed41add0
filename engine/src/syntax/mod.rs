//! Grammars and syntax trees.
//!
//! tree-sitter parses, and its tree is copied into a flat array at once. The copy is a tenth of the size,
//! finds a parent in constant time, and can describe the whole file when only a skeleton of it was parsed.

mod ast_grep;
mod data;
pub(crate) mod graft;
mod grammar;
pub mod java;
pub mod javascript;
pub mod language;
mod nesting;
mod node;
pub mod python;
pub(crate) mod skeleton;
mod tree;
mod trim;

pub(crate) use ast_grep::{Capture, Document, Syntax};
pub use data::{JSON, TOML, XML, YAML};
pub use grammar::Grammar;
pub use java::JAVA;
pub use javascript::{JAVASCRIPT, TSX, TYPESCRIPT};
pub use language::{Fit, Lang, Language, Member};
pub use nesting::Nesting;
pub use node::{Node, NodeId};
pub use python::PYTHON;
pub use tree::Tree;
pub(crate) use tree::{Parse, Skeleton, WeakTree};
