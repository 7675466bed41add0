//! Classes and members as an index keeps them. A type is erased and written as in source: `java.util.Map.Entry[]`.

use serde::{Deserialize, Serialize};

use super::forward::Expression;
use crate::api::{is_default, last_part};
use crate::language::java::Primitive;

pub const CONSTRUCTOR: &str = "new";
pub const OBJECT: &str = "java.lang.Object";

/// The access flags of a class file.
#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Flags(pub u16);

impl Flags {
    pub const PUBLIC: u16 = 0x1;
    pub const PROTECTED: u16 = 0x4;
    pub const STATIC: u16 = 0x8;
    pub const FINAL: u16 = 0x10;
    pub const VARARGS: u16 = 0x80;
    pub const INTERFACE: u16 = 0x200;
    pub const ABSTRACT: u16 = 0x400;
    pub const SYNTHETIC: u16 = 0x1000;
    pub const ANNOTATION: u16 = 0x2000;
    pub const ENUM: u16 = 0x4000;

    /// Whether it has any of these.
    pub fn has(self, flags: u16) -> bool {
        self.0 & flags != 0
    }

    pub fn is_offered(self) -> bool {
        self.has(Self::PUBLIC | Self::PROTECTED) && !self.has(Self::SYNTHETIC)
    }
}

#[derive(Default, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Class {
    pub flags: Flags,
    pub parents: Vec<String>,
    /// The public and protected ones.
    pub members: Vec<Member>,
    #[serde(skip_serializing_if = "is_default")]
    pub is_nested: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub type_parameters: usize,
    #[serde(skip_serializing_if = "is_default")]
    pub notice: Option<String>,
    /// Those of its file, if that has a notice.
    #[serde(skip_serializing_if = "is_default")]
    pub imports: Vec<String>,
    /// It is a dependency's, or the JDK's.
    #[serde(skip)]
    pub is_foreign: bool,
}

#[derive(Default, Clone, Serialize, Deserialize)]
#[serde(default)]
pub struct Member {
    pub name: String,
    pub flags: Flags,
    /// `None` for a field.
    pub parameters: Option<Vec<String>>,
    pub result: String,
    /// The result's generic signature, with one name for all type variables.
    #[serde(skip_serializing_if = "is_default")]
    pub generic_result: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub throws: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub is_deprecated: bool,
    /// It has `@InlineMe`, which vouches for its body.
    #[serde(skip_serializing_if = "is_default")]
    pub asks_to_be_inlined: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub notice: Option<String>,
    /// Its body, if that is one expression.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forward: Option<Expression>,
    /// A hash of its code or of a constant's text, if that is enough to know it by.
    #[serde(skip_serializing_if = "is_default")]
    pub body: Option<u64>,
    /// The names of the methods that a deprecated member calls.
    #[serde(skip_serializing_if = "is_default")]
    pub calls: Vec<String>,
}

impl Class {
    pub fn kind(&self) -> u16 {
        self.flags.0 & (Flags::INTERFACE | Flags::ANNOTATION | Flags::ENUM)
    }
}

impl Member {
    pub fn parameters(&self) -> &[String] {
        self.parameters.as_deref().unwrap_or_default()
    }

    pub fn is_field(&self) -> bool {
        self.parameters.is_none()
    }

    pub fn is_static(&self) -> bool {
        self.flags.has(Flags::STATIC)
    }

    pub fn is_constructor(&self) -> bool {
        self.name == CONSTRUCTOR
    }

    pub fn is_varargs(&self) -> bool {
        self.flags.has(Flags::VARARGS) && !self.parameters().is_empty()
    }

    /// As an operation names it.
    pub fn key(&self) -> String {
        self.written(|name| name)
    }

    /// With simple names, so that it is the same after its package moves.
    pub fn short_key(&self) -> String {
        self.written(last_part)
    }

    fn written(&self, shorten: fn(&str) -> &str) -> String {
        let list = |all: &Vec<String>| all.iter().map(|name| shorten(name)).collect::<Vec<_>>().join(", ");
        self.parameters.as_ref().map_or(self.name.clone(), |all| format!("{}({})", self.name, list(all)))
    }
}

/// From a name in a class file.
pub fn source_name(internal: &str) -> String {
    internal.replace(['/', '$'], ".")
}

/// The types in a descriptor: the parameters, and then the result.
pub fn types_in(descriptor: &str) -> Vec<String> {
    let (mut types, mut rest, mut dimensions) = (Vec::new(), descriptor, 0);
    while let Some((letter, after)) = rest.split_at_checked(1) {
        rest = after;
        let element = match letter {
            "[" => {
                dimensions += 1;
                continue;
            }
            "L" => {
                let (name, after) = rest.split_once(';').unwrap_or_default();
                rest = after;
                source_name(name)
            }
            "V" => "void".to_owned(),
            _ if let Some(primitive) = Primitive::of_letter(letter.as_bytes()[0]) => primitive.keyword().to_owned(),
            _ => continue,
        };
        types.push(element + &"[]".repeat(std::mem::take(&mut dimensions)));
    }
    types
}
