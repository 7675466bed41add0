//! Types.

use std::fmt;
use std::sync::Arc;

use super::declaration::TypeParameter;
use super::{Class, Definition, Resolved, Unknown};

/// The numeric ones stand from narrow to wide.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Primitive {
    Void,
    Boolean,
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
}

/// Each with its keyword, its box, and its letter in a class file.
const PRIMITIVES: [(Primitive, &str, &str, u8); 9] = [
    (Primitive::Void, "void", "java.lang.Void", b'V'),
    (Primitive::Boolean, "boolean", "java.lang.Boolean", b'Z'),
    (Primitive::Byte, "byte", "java.lang.Byte", b'B'),
    (Primitive::Short, "short", "java.lang.Short", b'S'),
    (Primitive::Char, "char", "java.lang.Character", b'C'),
    (Primitive::Int, "int", "java.lang.Integer", b'I'),
    (Primitive::Long, "long", "java.lang.Long", b'J'),
    (Primitive::Float, "float", "java.lang.Float", b'F'),
    (Primitive::Double, "double", "java.lang.Double", b'D'),
];

impl Primitive {
    pub fn named(keyword: &str) -> Option<Self> {
        PRIMITIVES.iter().find(|row| row.1 == keyword).map(|row| row.0)
    }

    /// The primitive that the class of this full name wraps.
    pub fn boxed_by(class: &str) -> Option<Self> {
        PRIMITIVES[1..].iter().find(|row| row.2 == class).map(|row| row.0)
    }

    pub(crate) fn of_letter(letter: u8) -> Option<Self> {
        PRIMITIVES.iter().find(|row| row.3 == letter).map(|row| row.0)
    }

    pub fn keyword(self) -> &'static str {
        PRIMITIVES[self as usize].1
    }

    /// The full name of the class that wraps it.
    pub fn box_name(self) -> &'static str {
        PRIMITIVES[self as usize].2
    }

    pub fn is_numeric(self) -> bool {
        self >= Self::Byte
    }

    /// Whether it is `other`, or converts to it without a cast.
    pub fn widens_to(self, other: Self) -> bool {
        self == other || (self.is_numeric() && self < other && other != Self::Char)
    }
}

/// A type parameter of a class or of one of its methods.
#[derive(Debug, Clone, PartialEq)]
pub struct Variable {
    pub(in crate::language::java) class: Class,
    pub(in crate::language::java) member: Option<usize>,
    pub(in crate::language::java) index: usize,
}

impl Variable {
    /// The type parameters of `class`, or of its member of this index.
    pub(in crate::language::java) fn all_of(class: &Class, member: Option<usize>) -> impl Iterator<Item = Self> {
        (0..Self::declarations(class, member).len()).map(move |index| Self { class: class.clone(), member, index })
    }

    fn declarations(class: &Class, member: Option<usize>) -> &[TypeParameter] {
        member.map_or(&class.0.type_parameters, |member| &class.0.members[member].type_parameters)
    }

    pub(in crate::language::java) fn declaration(&self) -> &TypeParameter {
        &Self::declarations(&self.class, self.member)[self.index]
    }

    pub fn name(&self) -> &str {
        &self.declaration().name
    }

    /// Of the class or method that declares it.
    pub fn definition(&self) -> Option<&Definition> {
        self.member.map_or(self.class.definition(), |member| self.class.0.members[member].definition.as_ref())
    }
}

/// A wildcard, or the unnamed type that one stands for.
#[derive(Debug, Clone, PartialEq)]
pub struct Wildcard {
    pub upper: Option<Type>,
    pub lower: Option<Type>,
}

/// Cheap to clone. It shows as Java writes it, with full names.
#[derive(Debug, Clone, PartialEq)]
pub enum Type {
    Primitive(Primitive),
    /// The type of `null`.
    Null,
    /// With its type arguments; a generic class that has none is raw.
    Class(Class, Arc<[Type]>),
    Array(Arc<Type>),
    Variable(Variable),
    Wildcard(Arc<Wildcard>),
    Intersection(Arc<[Type]>),
    /// A part of a type that cannot be told, as in a list of who knows what.
    Unknown(Unknown),
}

impl Type {
    pub fn class(&self) -> Option<&Class> {
        if let Self::Class(class, _) = self { Some(class) } else { None }
    }

    pub fn arguments(&self) -> &[Type] {
        if let Self::Class(_, arguments) = self { arguments } else { &[] }
    }

    pub fn primitive(&self) -> Option<Primitive> {
        if let Self::Primitive(primitive) = self { Some(*primitive) } else { None }
    }

    /// The primitive that it is or wraps.
    pub fn unboxed(&self) -> Option<Primitive> {
        self.primitive().or_else(|| Primitive::boxed_by(self.class()?.name()))
    }

    /// Of an array.
    pub fn element(&self) -> Option<&Type> {
        if let Self::Array(element) = self { Some(element) } else { None }
    }

    pub fn array(self) -> Self {
        Self::Array(Arc::new(self))
    }

    /// Whether it is this very type, apart from type arguments: `int`, `java.util.List`, `byte[]`.
    pub fn is(&self, name: &str) -> bool {
        match self {
            Self::Primitive(primitive) => primitive.keyword() == name,
            Self::Null => name == "null",
            Self::Class(class, _) => class.name() == name,
            Self::Array(element) => name.strip_suffix("[]").is_some_and(|name| element.is(name)),
            _ => false,
        }
    }

    pub fn is_raw(&self) -> bool {
        matches!(self, Self::Class(class, arguments) if arguments.is_empty() && class.is_generic())
    }

    /// Itself, unless it is unknown as a whole.
    pub fn known(self) -> Resolved<Self> {
        if let Self::Unknown(unknown) = self { Err(unknown) } else { Ok(self) }
    }

    /// Whether it or any type inside it passes `test`.
    pub fn mentions(&self, test: &impl Fn(&Type) -> bool) -> bool {
        test(self)
            || match self {
                Self::Class(_, parts) | Self::Intersection(parts) => parts.iter().any(|part| part.mentions(test)),
                Self::Array(element) => element.mentions(test),
                Self::Wildcard(wildcard) => wildcard.upper.iter().chain(&wildcard.lower).any(|it| it.mentions(test)),
                _ => false,
            }
    }

    pub(in crate::language::java) fn wildcard(upper: Option<Type>, lower: Option<Type>) -> Self {
        Self::Wildcard(Arc::new(Wildcard { upper, lower }))
    }

    /// With each variable for which `value` gives a type replaced by that.
    pub(in crate::language::java) fn substituted(&self, value: &impl Fn(&Variable) -> Option<Type>) -> Self {
        let each = |parts: &[Type]| parts.iter().map(|part| part.substituted(value)).collect();
        let bound = |bound: &Option<Type>| bound.as_ref().map(|bound| bound.substituted(value));
        match self {
            Self::Variable(variable) => value(variable).unwrap_or_else(|| self.clone()),
            Self::Class(class, arguments) if !arguments.is_empty() => Self::Class(class.clone(), each(arguments)),
            Self::Intersection(parts) => Self::Intersection(each(parts)),
            Self::Array(element) => element.substituted(value).array(),
            Self::Wildcard(wildcard) => Self::wildcard(bound(&wildcard.upper), bound(&wildcard.lower)),
            _ => self.clone(),
        }
    }
}

/// The class without type arguments.
impl From<Class> for Type {
    fn from(class: Class) -> Self {
        Self::Class(class, Arc::default())
    }
}

impl From<Resolved<Type>> for Type {
    fn from(resolved: Resolved<Type>) -> Self {
        resolved.unwrap_or_else(Self::Unknown)
    }
}

pub(super) fn joined(types: &[Type], separator: &str) -> String {
    types.iter().map(Type::to_string).collect::<Vec<_>>().join(separator)
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Primitive(primitive) => f.write_str(primitive.keyword()),
            Self::Null => f.write_str("null"),
            Self::Class(class, arguments) if arguments.is_empty() => write!(f, "{class}"),
            Self::Class(class, arguments) => write!(f, "{class}<{}>", joined(arguments, ", ")),
            Self::Array(element) => write!(f, "{element}[]"),
            Self::Variable(variable) => f.write_str(variable.name()),
            Self::Wildcard(wildcard) => match (&wildcard.lower, &wildcard.upper) {
                (Some(lower), _) => write!(f, "? super {lower}"),
                (None, Some(upper)) => write!(f, "? extends {upper}"),
                (None, None) => f.write_str("?"),
            },
            Self::Intersection(parts) => f.write_str(&joined(parts, " & ")),
            Self::Unknown(_) => f.write_str("(unknown)"),
        }
    }
}
