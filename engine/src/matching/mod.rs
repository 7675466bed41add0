//! Finding the nodes that rules may want, while parsing as little as possible.
//!
//! Three steps each drop what holds none of the rules' required literals: the file, then its members before
//! the parse, then subtrees during the descent.

mod anchors;
mod gate;
mod literals;

pub(crate) use anchors::Anchors;
pub(crate) use gate::{Gate, NodeRule};
pub(crate) use literals::Literal;
pub use literals::Literals;

/// How much of a file's tree a rule looks at. The less, the less is parsed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// The node, the simple statement round it, and the headers of the compound statements and classes round that.
    Statement,
    /// The outermost function, field or statement round the node, and the headers of the classes round that.
    Member,
    /// That, and what the resolver needs: every declaration of the file, or for one of Java's imports only the others.
    Declarations,
    File,
}
