//! A way into a value, such as "the first part of each element".

use std::hash::BuildHasher;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Part(u8);

impl Part {
    /// What a list, a set or an iterator holds.
    pub const ELEMENT: Self = Self(1);
    pub const KEY: Self = Self(2);
    pub const VALUE: Self = Self(3);
    /// The strings that a file holds or a pattern matches.
    pub const CONTENT: Self = Self(4);
    /// What a loop gets.
    pub const EACH: Self = Self(5);
    /// What a subscript gets.
    pub const ITEM: Self = Self(6);
    pub const ANY: Self = Self(7);
    const FIRST_POSITION: u8 = 16;
    const FIRST_NAME: u8 = 64;

    pub fn nth(position: usize) -> Self {
        let code = position.saturating_add(Self::FIRST_POSITION.into());
        if code < Self::FIRST_NAME.into() { Self(code as u8) } else { Self::ELEMENT }
    }

    /// The value under a constant key. Keys that share a code only make the answer wider.
    pub fn named(key: &str) -> Self {
        let hash =
            rustc_hash::FxBuildHasher.hash_one(key.trim_start_matches(['u', 'b', 'r']).trim_matches(['"', '\'']));
        Self(Self::FIRST_NAME + (hash % u64::from(u8::MAX - Self::FIRST_NAME)) as u8)
    }

    fn parse(word: &str) -> Option<Self> {
        Some(match word {
            "element" => Self::ELEMENT,
            "key" => Self::KEY,
            "value" => Self::VALUE,
            "content" => Self::CONTENT,
            "each" => Self::EACH,
            "item" => Self::ITEM,
            position => Self::nth(position.parse().ok()?),
        })
    }

    /// Whether what is stored as one may be taken as the other.
    fn agrees(self, other: Self) -> bool {
        let (low, high) = if self.0 <= other.0 { (self, other) } else { (other, self) };
        let is_position = (Self::FIRST_POSITION..Self::FIRST_NAME).contains(&high.0);
        let is_name = high.0 >= Self::FIRST_NAME;
        match low {
            _ if low == high || low == Self::ANY || high == Self::ANY => true,
            Self::ELEMENT => high == Self::EACH || high == Self::ITEM || is_position,
            Self::KEY | Self::CONTENT => high == Self::EACH,
            Self::VALUE => high == Self::ITEM || is_position || is_name,
            Self::EACH => is_position,
            Self::ITEM => is_position || is_name,
            _ => false,
        }
    }
}

/// Up to four parts, the outermost in the lowest byte.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Path(u32);

impl From<Part> for Path {
    fn from(part: Part) -> Self {
        Self(part.0.into())
    }
}

impl Path {
    pub const WHOLE: Self = Self(0);

    /// From words with dots between them.
    pub fn parse(text: &str) -> Option<Self> {
        let mut words = text.split('.').filter(|word| !word.is_empty());
        words.try_fold(Self::WHOLE, |path, word| path.then(Part::parse(word)?.into()))
    }

    pub fn is_whole(self) -> bool {
        self.0 == 0
    }

    /// Whether it leads to the strings of a file or a pattern, which is then no container of them.
    pub fn ends_in_content(self) -> bool {
        self.0.to_le_bytes().into_iter().rfind(|&code| code != 0) == Some(Part::CONTENT.0)
    }

    /// Whether it only picks from a sequence, so that in a string it leads to a character.
    pub fn picks_character(self) -> bool {
        let parts = self.0.to_le_bytes().into_iter().take_while(|&code| code != 0);
        !self.is_whole() && parts.map(Part).all(|part| part.agrees(Part::ELEMENT))
    }

    /// `None` if that is too deep.
    pub fn then(self, rest: Self) -> Option<Self> {
        let bits = (u32::BITS - self.0.leading_zeros()).next_multiple_of(8);
        u32::try_from(u64::from(self.0) | u64::from(rest.0) << bits).ok().map(Self)
    }

    /// What is left of it after `start`, if it can begin so.
    pub fn after(mut self, mut start: Self) -> Option<Self> {
        while !start.is_whole() {
            if self.is_whole() || !Part(self.0 as u8).agrees(Part(start.0 as u8)) {
                return None;
            }
            (self.0, start.0) = (self.0 >> 8, start.0 >> 8);
        }
        Some(self)
    }
}
