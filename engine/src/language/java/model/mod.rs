//! What the resolver's answers are made of.

mod class;
pub(super) mod declaration;
mod member;
mod types;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

pub use class::{Availability, Class, ClassKind};
pub use member::{Local, Meaning, Member, MemberKind};
pub use types::{Primitive, Type, Variable, Wildcard};

use crate::base::{Answer, FileId, Refusal};

pub type Name = Arc<str>;

/// An answer, or why there is none. `?` turns the reason into a [`Refusal`].
pub type Resolved<T> = Result<T, Unknown>;

/// Why the resolver cannot tell, in words for a leftover.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unknown(Arc<str>);

impl Unknown {
    pub fn new(reason: impl Into<Arc<str>>) -> Self {
        Self(reason.into())
    }

    pub fn reason(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl From<Unknown> for Answer {
    fn from(unknown: Unknown) -> Self {
        Self::Unknown(unknown.to_string())
    }
}

impl From<Resolved<bool>> for Answer {
    fn from(resolved: Resolved<bool>) -> Self {
        resolved.map_or_else(Self::from, Self::from)
    }
}

impl From<Unknown> for Refusal {
    fn from(unknown: Unknown) -> Self {
        Self::new("unresolved", unknown.to_string())
    }
}

/// Where the project declares something. `tree.covering(site.name.clone())` is its name in any tree of that file.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Definition {
    pub file: FileId,
    /// The whole declaration, with its modifiers and its body.
    pub range: Range<usize>,
    /// Its name; for an anonymous class, its opening brace.
    pub name: Range<usize>,
}

/// Modifiers, implied ones included. The bits are those of a class file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Modifiers(pub(crate) u16);

impl Modifiers {
    pub(super) const PUBLIC: u16 = 0x1;
    pub(super) const PRIVATE: u16 = 0x2;
    pub(super) const PROTECTED: u16 = 0x4;
    pub(super) const STATIC: u16 = 0x8;
    pub(super) const FINAL: u16 = 0x10;
    pub(super) const VARARGS: u16 = 0x80;
    pub(super) const INTERFACE: u16 = 0x200;
    pub(super) const ABSTRACT: u16 = 0x400;
    pub(super) const ANNOTATION: u16 = 0x2000;
    pub(super) const ENUM: u16 = 0x4000;

    pub(super) fn has(self, bits: u16) -> bool {
        self.0 & bits != 0
    }

    pub fn is_public(self) -> bool {
        self.has(Self::PUBLIC)
    }

    pub fn is_protected(self) -> bool {
        self.has(Self::PROTECTED)
    }

    pub fn is_private(self) -> bool {
        self.has(Self::PRIVATE)
    }

    pub fn is_package_private(self) -> bool {
        !self.has(Self::PUBLIC | Self::PROTECTED | Self::PRIVATE)
    }

    pub fn is_static(self) -> bool {
        self.has(Self::STATIC)
    }

    pub fn is_final(self) -> bool {
        self.has(Self::FINAL)
    }

    pub fn is_abstract(self) -> bool {
        self.has(Self::ABSTRACT)
    }
}

/// What follows the last dot.
pub(super) fn simple_name(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(_, last)| last)
}

/// What precedes the last dot; empty if there is none.
pub(super) fn qualifier(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(first, _)| first)
}

pub(super) fn qualified(qualifier: &str, name: &str) -> String {
    if qualifier.is_empty() { name.to_owned() } else { [qualifier, ".", name].concat() }
}
