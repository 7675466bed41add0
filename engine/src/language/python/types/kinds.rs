//! The types that matter to a port, as sets.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Not};

use super::Place;

/// A set of the kinds of value that an expression may have.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Kinds(u32);

macro_rules! kinds {
    ($($(#[$doc:meta])* $constant:ident $name:literal $bit:literal,)*) => {
        impl Kinds {
            $($(#[$doc])* pub const $constant: Self = Self(1 << $bit);)*
            const NAMES: &[(&str, Self)] = &[$(($name, Self::$constant)),*];
        }
    };
}

kinds! {
    UNKNOWN "unknown" 0,
    NONE "none" 1,
    /// Also `long` and `bool`.
    INT "int" 2,
    FLOAT "float" 3,
    /// Other numbers that `/` does not round, such as `Decimal`, `Fraction` and `complex`.
    EXACT "exact" 4,
    /// Python 2's `str` where it stays `str`.
    NATIVE "native" 5,
    /// Python 2's `str` where it becomes `bytes`.
    BYTES "bytes" 6,
    UNICODE "unicode" 7,
    /// A string of a kind that is not known.
    STRING "string" 8,
    BYTEARRAY "bytearray" 9,
    LIST "list" 10,
    TUPLE "tuple" 11,
    DICT "dict" 12,
    SET "set" 13,
    ITERATOR "iterator" 14,
    FILE "file" 15,
    HASH "hash" 16,
    SOCKET "socket" 17,
    STRUCT "struct" 18,
    PATTERN "pattern" 19,
    MATCH "match" 20,
    PROCESS "process" 21,
    /// A `date`, `datetime` or `time`.
    MOMENT "moment" 22,
    TIMEDELTA "timedelta" 23,
    /// A compressor or a decompressor.
    CODER "coder" 24,
    /// An `email` or `rfc822` message, whose `keys()` are a list in both versions.
    MESSAGE "message" 25,
    /// Any other object of the standard library.
    OTHER "other" 26,
    /// An instance, class or function of the project: see [`Type::objects`].
    OBJECT "object" 27,
    /// An integer constant of the standard library that is a member of an enumeration on Python 3.
    ENUM "enum" 28,
}

impl Kinds {
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self(u32::MAX);
    pub const TEXT: Self = Self::NATIVE.with(Self::UNICODE);
    pub const STRINGS: Self = Self::TEXT.with(Self::BYTES).with(Self::STRING);
    pub const NUMBERS: Self = Self::INT.with(Self::FLOAT).with(Self::EXACT);
    pub const CONTAINERS: Self = Self::LIST.with(Self::TUPLE).with(Self::DICT).with(Self::SET).with(Self::ITERATOR);

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Those of a name such as `int` or `bytes|none`. `text`, `str` and `number` stand for several.
    pub fn named(names: &str) -> Option<Self> {
        let groups = [("text", Self::TEXT), ("str", Self::STRINGS), ("number", Self::NUMBERS)];
        let one = |name| Self::NAMES.iter().chain(&groups).find(|(known, _)| *known == name).map(|(_, kinds)| *kinds);
        names.split('|').try_fold(Self::EMPTY, |all, name| Some(all | one(name)?))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Kinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.with(other)
    }
}

impl BitOrAssign for Kinds {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Kinds {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Kinds {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl fmt::Debug for Kinds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = Self::NAMES.iter().filter(|(_, kinds)| self.meets(*kinds)).map(|(name, _)| *name);
        f.write_str(&names.collect::<Vec<_>>().join("|"))
    }
}

/// Something that the project defines, by its definition.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Object {
    Instance(Place),
    Class(Place),
    /// A `def` or a `lambda`.
    Function(Place),
}

impl Object {
    pub fn place(self) -> Place {
        let (Self::Instance(place) | Self::Class(place) | Self::Function(place)) = self;
        place
    }
}

/// More objects than this in one type are unknown.
const MAX_OBJECTS: usize = 12;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Type {
    pub kinds: Kinds,
    pub objects: Vec<Object>,
    /// Whether it rests on the calls that the project makes, on a name alone or on a run, which others may not follow.
    pub is_presumed: bool,
    /// A class of the standard library that it may be an instance of, if that class gives or takes bytes.
    pub library_class: Option<&'static str>,
}

impl From<Kinds> for Type {
    fn from(kinds: Kinds) -> Self {
        Self { kinds, ..Self::default() }
    }
}

impl From<Object> for Type {
    fn from(object: Object) -> Self {
        Self { kinds: Kinds::OBJECT, objects: vec![object], ..Self::default() }
    }
}

impl Type {
    /// Whether every value, `None` apart, is of one of these kinds.
    pub fn is(&self, kinds: Kinds) -> bool {
        self.may_be(kinds) && !self.may_be(!(kinds | Kinds::NONE))
    }

    /// Whether all the values that are known, `None` apart, are of these kinds.
    pub fn seems(&self, kinds: Kinds) -> bool {
        self.may_be(kinds) && self.is(kinds | Kinds::UNKNOWN | Kinds::STRING)
    }

    /// Whether some value is known to be of one of these kinds.
    pub fn may_be(&self, kinds: Kinds) -> bool {
        self.kinds.meets(kinds)
    }

    pub fn is_open(&self) -> bool {
        self.may_be(Kinds::UNKNOWN)
    }

    /// The classes of the project that it may be an instance of.
    pub fn classes(&self) -> impl Iterator<Item = Place> {
        self.objects.iter().filter_map(|object| if let Object::Instance(class) = object { Some(*class) } else { None })
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.kinds |= other.kinds;
        self.is_presumed |= other.is_presumed;
        self.library_class = self.library_class.or(other.library_class);
        for object in &other.objects {
            match self.objects.contains(object) {
                true => {}
                false if self.objects.len() < MAX_OBJECTS => self.objects.push(*object),
                false => self.kinds |= Kinds::UNKNOWN,
            }
        }
    }

    pub(super) fn filtered(mut self, filter: Filter) -> Self {
        // An object that a string's method takes is of a subclass, and gives a plain string.
        let is_subclass = filter == Filter::STRING && self.may_be(Kinds::OBJECT);
        let assumed = if self.is_open() || is_subclass { filter.assumed } else { Kinds::EMPTY };
        self.kinds = (self.kinds & filter.only & !Kinds::UNKNOWN) | assumed;
        if !self.may_be(Kinds::OBJECT) {
            self.objects.clear();
        }
        self
    }
}

/// What is known of a value from where it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Filter {
    pub only: Kinds,
    /// What an unknown value must be.
    pub assumed: Kinds,
}

impl Filter {
    pub const ANY: Self = Self { only: Kinds::ALL, assumed: Kinds::UNKNOWN };
    pub const STRING: Self = Self { only: Kinds::STRINGS.with(Kinds::BYTEARRAY), assumed: Kinds::STRING };
}
