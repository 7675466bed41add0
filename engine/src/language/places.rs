//! Where names are defined, as a resolver tells it.

use std::ops::Range;

use crate::base::FileId;
use crate::project::{File, Project};
use crate::syntax::Node;

/// What a language with a resolver adds, through [`Semantics::navigation`](super::Semantics::navigation).
pub trait Navigation: Sync {
    /// All that a name of a file's whole tree may refer to, the likeliest first. Empty if that is unknown.
    fn destinations<'p>(&self, project: &'p Project, name: Node<'p>) -> Vec<Destination>;

    /// The classes and functions that are not inside a function, in source order.
    fn items(&self, file: &File) -> Vec<Item>;
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Destination {
    Project(Place),
    /// Something of a library or of the language, by its full name.
    Outside(String),
}

/// Where something is defined.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Place {
    pub file: FileId,
    /// The whole definition.
    pub range: Range<usize>,
    /// Where its name starts.
    pub name: usize,
}

impl Place {
    pub(crate) fn of(definition: Node, name: Node) -> Self {
        Self { file: definition.file(), range: definition.range(), name: name.start() }
    }

    pub fn whole(file: &File) -> Self {
        Self { file: file.id(), range: 0..file.text().map_or(0, |text| text.len()), name: 0 }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ItemKind {
    Class,
    /// Methods and constructors too.
    Function,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Item {
    pub kind: ItemKind,
    /// With the classes round it: `Outer.Inner.method`.
    pub name: String,
    pub place: Place,
}

impl Item {
    pub fn short_name(&self) -> &str {
        last_part(&self.name)
    }

    /// Whether `name` is its name, or the last parts of that.
    pub fn is_named(&self, name: &str) -> bool {
        self.name.strip_suffix(name).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    }
}

/// The outline of a tree. `declared` gives, for a node that declares an item, its kind, its name and all its code.
pub(crate) fn items_of_tree<'t>(
    root: Node<'t>,
    declared: impl Fn(Node<'t>) -> Option<(ItemKind, Node<'t>, Node<'t>)>,
) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    for (kind, name, whole) in root.descendants().filter_map(declared) {
        open.retain(|&outer| items[outer].place.range.contains(&name.start()));
        let full_name = match open.last().map(|&outer| &items[outer]) {
            Some(outer) if outer.kind == ItemKind::Function => continue,
            Some(outer) => format!("{}.{}", outer.name, name.text()),
            None => name.text().to_owned(),
        };
        open.push(items.len());
        items.push(Item { kind, name: full_name, place: Place::of(whole, name) });
    }
    items
}

pub(crate) fn last_part(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(_, last)| last)
}
