//! A class, interface, enum, record or annotation type.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::declaration::{ClassDeclaration, Origin, Releases};
use super::{Definition, Modifiers, Unknown};
use crate::base::FileId;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ClassKind {
    Class,
    Interface,
    Enum,
    Record,
    Annotation,
}

/// Whether code on the class path can use a class or member of the JDK.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Availability {
    Available,
    /// It exists, but its module does not export its package.
    NotExported,
    /// It was removed, or is not there yet.
    Absent,
}

impl Releases {
    pub(in crate::language::java) fn on(self, release: u32) -> Availability {
        let release = release.try_into().unwrap_or(u8::MAX);
        if !(self.first..=self.last).contains(&release) {
            Availability::Absent
        } else if release > self.last_exported {
            Availability::NotExported
        } else {
            Availability::Available
        }
    }
}

/// Cheap to clone. Two modules' classes of one name are not equal, but a class equals its compiled self.
#[derive(Clone)]
pub struct Class(pub(in crate::language::java) Arc<ClassDeclaration>);

impl Class {
    /// The full name, with dots only: `java.util.Map.Entry`.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// `java.util.Map$Entry`. Classes inside functions are numbered by their offset, not as javac numbers them.
    pub fn binary_name(&self) -> &str {
        &self.0.binary_name
    }

    pub fn simple_name(&self) -> &str {
        super::simple_name(self.name())
    }

    pub fn package(&self) -> &str {
        &self.0.package
    }

    pub fn kind(&self) -> ClassKind {
        self.0.kind
    }

    pub fn is_interface(&self) -> bool {
        matches!(self.kind(), ClassKind::Interface | ClassKind::Annotation)
    }

    pub fn is_anonymous(&self) -> bool {
        self.simple_name().starts_with(|first: char| first.is_ascii_digit())
    }

    pub fn is_generic(&self) -> bool {
        !self.0.type_parameters.is_empty()
    }

    pub fn modifiers(&self) -> Modifiers {
        self.0.modifiers
    }

    /// `None` unless the project declares it.
    pub fn definition(&self) -> Option<&Definition> {
        self.0.definition.as_ref()
    }

    /// Whether only its name is known, from an import or a qualified name.
    pub fn is_missing(&self) -> bool {
        matches!(self.0.origin, Origin::Missing)
    }

    pub fn is_jdk(&self) -> bool {
        matches!(self.0.origin, Origin::Jdk)
    }

    /// What is not the JDK's is always available.
    pub fn availability(&self, release: u32) -> Availability {
        self.0.releases.on(release)
    }

    pub(in crate::language::java) fn file(&self) -> Option<FileId> {
        self.definition().map(|definition| definition.file)
    }

    /// The file whose module gives the names in this class their meaning.
    pub(in crate::language::java) fn context(&self) -> Option<FileId> {
        if let Origin::Jar(build_file) = self.0.origin { Some(build_file) } else { self.file() }
    }

    pub(in crate::language::java) fn is_object(&self) -> bool {
        self.name() == "java.lang.Object"
    }

    pub(in crate::language::java) fn why_missing(&self) -> Unknown {
        Unknown::new(format!("`{self}` is neither in the project nor in a jar at hand"))
    }
}

impl From<ClassDeclaration> for Class {
    fn from(declaration: ClassDeclaration) -> Self {
        Self(Arc::new(declaration))
    }
}

impl PartialEq for Class {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.name() == other.name() && self.definition().zip(other.definition()).is_none_or(|(a, b)| a == b))
    }
}

impl Eq for Class {}

impl Hash for Class {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
