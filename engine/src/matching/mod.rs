//! Finding the nodes that rules may want, while parsing as little as possible.
//!
//! Three steps each drop what holds none of the rules' required literals: the file, then its members before
//! the parse, then subtrees during the descent.

mod anchors;
mod gate;
mod literals;
pub(crate) mod skeleton;

pub(crate) use gate::{Gate, NodeRule};
pub(crate) use literals::Literal;
pub use literals::Literals;
