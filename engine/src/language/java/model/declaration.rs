//! A class as its source or its class file states it, before any name in it is resolved.

use std::sync::OnceLock;

use super::{ClassKind, Definition, MemberKind, Modifiers, Name, Primitive};
use crate::base::FileId;
use crate::syntax::{NodeId, Tree};

/// A type as written.
#[derive(Debug, Clone, PartialEq)]
pub enum Written {
    Primitive(Primitive),
    /// A name with dots, whose meaning depends on the scope, and its type arguments.
    Named(Name, Vec<Written>),
    /// A binary name such as `java.util.Map$Entry`, and its type arguments.
    Binary(Name, Vec<Written>),
    Array(Box<Written>),
    Wildcard,
    Extends(Box<Written>),
    Super(Box<Written>),
    /// The class that holds the declaration.
    Own,
    Unreadable,
}

impl Written {
    pub fn binary(name: &str) -> Self {
        Self::Binary(name.into(), Vec::new())
    }

    pub fn array(self) -> Self {
        Self::Array(Box::new(self))
    }
}

#[derive(Debug, Clone)]
pub struct TypeParameter {
    pub name: Name,
    pub bounds: Vec<Written>,
}

pub enum Origin {
    /// A top-level or member class of a project's file.
    Source,
    /// A class that only this tree shows: one inside a function, or one in text that is no file of the project.
    Node(Tree, NodeId),
    Jdk,
    /// A class of JUnit or Hamcrest in the embedded table.
    Embedded,
    /// A dependency of the module with this build file.
    Jar(FileId),
    /// Only its name is known.
    Missing,
}

/// The releases of the JDK that have a class or a member. `u8::MAX` stands for all to come.
#[derive(Debug, Clone, Copy)]
pub struct Releases {
    pub first: u8,
    pub last: u8,
    /// The last in which code on the class path can use it.
    pub last_exported: u8,
}

impl Releases {
    pub const ALL: Self = Self { first: 0, last: u8::MAX, last_exported: u8::MAX };
}

pub struct ClassDeclaration {
    pub name: Name,
    pub binary_name: Name,
    pub package: Name,
    pub kind: ClassKind,
    pub modifiers: Modifiers,
    pub origin: Origin,
    pub definition: Option<Definition>,
    pub releases: Releases,
    pub type_parameters: Vec<TypeParameter>,
    /// The superclass first, which for an interface is `Object`.
    pub supertypes: Vec<Written>,
    pub members: Vec<MemberDeclaration>,
    /// The simple names of its member classes.
    pub nested: Vec<Name>,
    /// The names, as written, of the annotations on it and on its members.
    pub annotations: Vec<Name>,
    /// Whether a syntax error may hide members.
    pub is_broken: bool,
    /// The indices of `members` and of `nested`, sorted by name. They are made on first use, when both are complete.
    by_name: OnceLock<[Vec<u32>; 2]>,
}

impl ClassDeclaration {
    fn by_name(&self) -> &[Vec<u32>; 2] {
        self.by_name.get_or_init(|| {
            let [mut members, mut nested] =
                [self.members.len(), self.nested.len()].map(|n| Vec::from_iter(0..n as u32));
            members.sort_by_key(|&index| &*self.members[index as usize].name);
            nested.sort_by_key(|&index| &*self.nested[index as usize]);
            [members, nested]
        })
    }

    /// With their indices, in the order of their declarations.
    pub fn members_named<'c>(&'c self, name: &str) -> impl Iterator<Item = (usize, &'c MemberDeclaration)> {
        let [sorted, _] = self.by_name();
        let first = sorted.partition_point(|&index| *self.members[index as usize].name < *name);
        let members = sorted[first..].iter().map(|&index| (index as usize, &self.members[index as usize]));
        members.take_while(move |(_, member)| *member.name == *name)
    }

    pub fn has_nested(&self, name: &str) -> bool {
        self.by_name()[1].binary_search_by_key(&name, |&index| &*self.nested[index as usize]).is_ok()
    }

    /// A public class with nothing in it.
    pub fn new(binary_name: &str, origin: Origin) -> Self {
        let package = super::qualifier(binary_name);
        let simple = super::simple_name(binary_name);
        let nested = if simple.starts_with('$') { simple.to_owned() } else { simple.replace('$', ".") };
        Self {
            name: super::qualified(package, &nested).into(),
            binary_name: binary_name.into(),
            package: package.into(),
            kind: ClassKind::Class,
            modifiers: Modifiers(Modifiers::PUBLIC),
            origin,
            definition: None,
            releases: Releases::ALL,
            type_parameters: Vec::new(),
            supertypes: Vec::new(),
            members: Vec::new(),
            nested: Vec::new(),
            annotations: Vec::new(),
            is_broken: false,
            by_name: OnceLock::new(),
        }
    }
}

#[derive(Debug, Clone)]
pub struct MemberDeclaration {
    pub name: Name,
    pub kind: MemberKind,
    pub modifiers: Modifiers,
    pub definition: Option<Definition>,
    pub releases: Releases,
    pub type_parameters: Vec<TypeParameter>,
    pub parameters: Vec<Written>,
    pub result: Written,
    pub throws: Vec<Written>,
}

impl MemberDeclaration {
    pub fn new(name: &str, kind: MemberKind, modifiers: u16, result: Written) -> Self {
        Self {
            name: name.into(),
            kind,
            modifiers: Modifiers(modifiers),
            definition: None,
            releases: Releases::ALL,
            type_parameters: Vec::new(),
            parameters: Vec::new(),
            result,
            throws: Vec::new(),
        }
    }
}
