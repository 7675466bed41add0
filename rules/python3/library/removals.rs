//! What left the library within Python 3, as `removed3.txt` lists it.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::python3::minor_of;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A module, or names in one.
    Names,
    Methods,
    Keywords,
}

pub(super) struct Row {
    /// The first minor version without it.
    pub minor: u32,
    pub kind: Kind,
    /// `owner: names`, or a module.
    pub line: &'static str,
}

impl Row {
    fn read(line: &'static str) -> Option<Self> {
        let (version, line) = line.split_once(' ')?;
        let (kind, line) = match line.split_once(' ') {
            Some(("class", rest)) => (Kind::Methods, rest),
            Some(("call", rest)) => (Kind::Keywords, rest),
            _ => (Kind::Names, line),
        };
        Some(Self { minor: minor_of(version)?, kind, line })
    }

    /// Whether it takes away this dotted name, or what holds it.
    fn takes(&self, name: &str) -> bool {
        let (owner, lost) = self.line.split_once(": ").unzip();
        let Some(rest) = name.strip_prefix(owner.unwrap_or(self.line)) else { return false };
        let mut parts = rest.split('.');
        let (is_inside, member) = (parts.next() == Some(""), parts.next());
        is_inside && lost.is_none_or(|lost| lost.split(' ').any(|lost| member == Some(lost)))
    }

    /// Each owner with a name that it lost. The name is empty where a module left.
    pub fn names(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        let (owner, names) = self.line.split_once(": ").unwrap_or((self.line, ""));
        names.split(' ').map(move |name| (owner, name))
    }
}

pub(super) fn up_to(minor: u32) -> impl Iterator<Item = Row> {
    include_str!("removed3.txt").lines().filter_map(Row::read).filter(move |row| row.minor <= minor)
}

/// The first minor version that lacks a dotted name, or what holds it.
pub(in crate::python3) fn left_in(name: &str) -> Option<u32> {
    static BY_PACKAGE: LazyLock<FxHashMap<&str, Vec<Row>>> = LazyLock::new(|| {
        let mut rows = FxHashMap::<_, Vec<_>>::default();
        let named = up_to(u32::MAX).filter(|row| row.kind != Kind::Keywords);
        named.for_each(|row| rows.entry(row.line.split(['.', ':']).next().unwrap_or("")).or_default().push(row));
        rows
    });
    BY_PACKAGE.get(name.split('.').next()?)?.iter().filter(|row| row.takes(name)).map(|row| row.minor).min()
}
