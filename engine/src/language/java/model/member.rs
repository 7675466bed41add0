//! Fields, methods, constructors and local variables.

use std::fmt;
use std::sync::Arc;

use super::declaration::MemberDeclaration;
use super::{Availability, Class, Definition, Modifiers, Name, Type, types};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum MemberKind {
    Field,
    Method,
    Constructor,
}

/// A field, method or constructor, with its types as declared. It shows as `java.util.List.add(int,java.lang.Object)`.
#[derive(Clone)]
pub struct Member {
    /// The class that declares it.
    pub owner: Class,
    pub(in crate::language::java) index: usize,
    /// The last is an array if the member [takes any number](Self::is_varargs) of arguments.
    pub parameters: Arc<[Type]>,
    pub erased_parameters: Arc<[Type]>,
    /// A field's type, a method's result, or a constructor's class.
    pub result: Type,
    /// Its `throws` clause. See also [`Resolver::checked_exceptions`](crate::language::java::Resolver::checked_exceptions).
    pub throws: Arc<[Type]>,
}

impl Member {
    /// The name of every constructor.
    pub const CONSTRUCTOR: &str = "new";

    pub(in crate::language::java) fn declaration(&self) -> &MemberDeclaration {
        &self.owner.0.members[self.index]
    }

    pub fn name(&self) -> &str {
        &self.declaration().name
    }

    /// `org.junit.Assert.fail`
    pub fn full_name(&self) -> String {
        super::qualified(self.owner.name(), self.name())
    }

    pub fn kind(&self) -> MemberKind {
        self.declaration().kind
    }

    pub fn modifiers(&self) -> Modifiers {
        self.declaration().modifiers
    }

    pub fn is_static(&self) -> bool {
        self.modifiers().is_static()
    }

    pub fn is_varargs(&self) -> bool {
        self.kind() != MemberKind::Field && self.modifiers().has(Modifiers::VARARGS) && !self.parameters.is_empty()
    }

    pub fn is_generic(&self) -> bool {
        !self.declaration().type_parameters.is_empty()
    }

    /// `None` unless the project declares it in so many words.
    pub fn definition(&self) -> Option<&Definition> {
        self.declaration().definition.as_ref()
    }

    /// What is not the JDK's is always available.
    pub fn availability(&self, release: u32) -> Availability {
        self.declaration().releases.on(release).max(self.owner.availability(release))
    }
}

impl PartialEq for Member {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && self.owner == other.owner && self.definition() == other.definition()
    }
}

impl fmt::Display for Member {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.owner, self.name())?;
        if self.kind() == MemberKind::Field {
            return Ok(());
        }
        write!(f, "({})", types::joined(&self.erased_parameters, ","))
    }
}

impl fmt::Debug for Member {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A local variable or a parameter.
#[derive(Debug, Clone, PartialEq)]
pub struct Local {
    pub name: Name,
    pub definition: Definition,
}

/// What a name refers to.
#[derive(Debug, Clone, PartialEq)]
pub enum Meaning {
    Package(Name),
    /// A class or a type variable.
    Type(Type),
    Local(Local),
    Member(Member),
}

impl Meaning {
    /// `None` unless the project declares it.
    pub fn definition(&self) -> Option<&Definition> {
        match self {
            Self::Package(_) => None,
            Self::Type(Type::Variable(variable)) => variable.definition(),
            Self::Type(other) => other.class()?.definition(),
            Self::Local(local) => Some(&local.definition),
            Self::Member(member) => member.definition(),
        }
    }
}
