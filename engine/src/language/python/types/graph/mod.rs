//! The flow of values, worked out one node at a time: where a node's value comes from, and where it goes.
//!
//! Its nodes are expressions, the targets of bindings, and for what a `def` returns, its `parameters` node.

mod attributes;
mod calls;
mod consumers;
mod expressions;
mod names;
pub(super) mod narrowing;
mod parameters;

pub(super) use attributes::Family;
pub(super) use calls::{Callees, polled};
pub use calls::{Codec, mode_of, replaced_file};
pub(super) use names::table_of;
pub(super) use parameters::Caller;

use super::kinds::Filter;
use super::library::Colour;
use super::path::Path;
use super::{Kinds, Place, Type};

/// The part `at` of a node's value may be the part `within` of the value of `from`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Edge {
    pub at: Path,
    pub from: Place,
    pub within: Path,
    pub filter: Filter,
}

impl Edge {
    fn new(at: impl Into<Path>, from: impl Into<Place>, within: impl Into<Path>) -> Self {
        Self { at: at.into(), from: from.into(), within: within.into(), filter: Filter::ANY }
    }
}

#[derive(Debug, Default)]
pub(super) struct Inflow {
    pub edges: Vec<Edge>,
    /// The parts that the node makes itself.
    pub made: Vec<(Path, Type)>,
    pub is_presumed: bool,
    /// That of the strings which a function or an attribute of the library makes here.
    pub colour: Colour,
}

impl Inflow {
    fn make(&mut self, made: impl Into<Type>) {
        self.made.push((Path::WHOLE, made.into()));
    }

    fn make_unknown(&mut self) {
        self.make(Kinds::UNKNOWN);
    }

    fn copy(&mut self, from: impl Into<Place>) {
        self.copy_filtered(from, Filter::ANY);
    }

    fn copy_filtered(&mut self, from: impl Into<Place>, filter: Filter) {
        self.edges.push(Edge { filter, ..Edge::new(Path::WHOLE, from, Path::WHOLE) });
    }

    fn link(&mut self, at: impl Into<Path>, from: impl Into<Place>, within: impl Into<Path>) {
        self.edges.push(Edge::new(at, from, within));
    }
}
