//! From a name to the code that defines it.
//!
//! ```
//! # use portwright_engine::{Project, navigation};
//! let project = Project::in_memory([("a.py", "from b import f\nf()\n"), ("b.py", "def f():\n    pass\n")]);
//! let found = navigation::jump(&project, "a.py", "f", None).unwrap();
//! assert_eq!((found.definitions[0].path.as_str(), found.definitions[0].line), ("b.py", 1));
//! ```
//!
//! Only the files on the way are read. What is learnt stays with the [`Project`], which threads can share.

mod definition;
mod miss;
mod outline;

use std::ops::Range;

pub use definition::Definition;
pub use miss::{Miss, nearest};
pub use outline::{item_at, items_named, outline};

pub use crate::language::{Destination, Item, ItemKind, Place};
use crate::language::{Navigation, last_part};
use crate::project::{File, Project};
use crate::syntax::{Node, Tree};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Jump {
    /// At least one. A name has several where it is bound more than once, or its owner may be of several classes.
    pub definitions: Vec<Definition>,
    /// Which occurrence was followed, from 1.
    pub index: usize,
    /// How often the file's code holds the symbol.
    pub occurrences: usize,
}

/// The definitions of `symbol` as the file at `path` uses it. `symbol` is a name or the end of a chain, like `self.a.b`.
/// `index` picks an occurrence, counted from 1 outside comments and strings; by default it is the first that resolves.
pub fn jump(project: &Project, path: &str, symbol: &str, index: Option<usize>) -> Result<Jump, Miss> {
    let file = find_file(project, path)?;
    let tree = file.tree().map_err(|cause| Miss::Unreadable { path: file.path().to_owned(), cause: cause.clone() })?;
    let symbol = symbol.trim().trim_start_matches('@').trim_end_matches("()");
    let all = occurrences(tree, symbol);
    let found = |places: Vec<Place>, index| {
        let definitions = places.iter().map(|place| Definition::at(project, place)).collect();
        Ok(Jump { definitions, index, occurrences: all.len().max(1) })
    };
    if all.is_empty() {
        // Outlines call a method `Class.method`, which its own file never spells.
        let own: Vec<_> =
            outline(file).iter().filter(|item| item.is_named(symbol)).map(|item| item.place.clone()).collect();
        return if own.is_empty() { Err(Miss::unknown_symbol(project, file, tree, symbol)) } else { found(own, 1) };
    }
    let tried = match index {
        None => 1..=all.len(),
        Some(index) if (1..=all.len()).contains(&index) => index..=index,
        Some(index) => return Err(Miss::NoSuchIndex { symbol: symbol.to_owned(), index, occurrences: all.len() }),
    };
    let (mut outside, mut module) = (None, None);
    for index in tried {
        let mut places = Vec::new();
        for destination in destinations(project, all[index - 1]) {
            match destination {
                Destination::Project(place) => places.push(place),
                Destination::Outside(name) => outside = outside.or(Some(name)),
            }
        }
        // In `from .tax import tax`, the function is meant rather than its module.
        match places.first() {
            Some(first) if first.name == 0 && *first == Place::whole(project.file(first.file)) => {
                module = module.or(Some((places, index)));
            }
            Some(_) => return found(places, index),
            None => {}
        }
    }
    if let Some((places, index)) = module {
        return found(places, index);
    }
    Err(match outside {
        Some(name) => Miss::Outside { symbol: symbol.to_owned(), name },
        None => Miss::unresolved(project, file, symbol),
    })
}

/// The file at `path`, which is from the project's root or absolute, with either kind of slash.
pub fn file_at<'p>(project: &'p Project, path: &str) -> Option<&'p File> {
    let path = from_root(project, path);
    project.find(path).or_else(|| project.find(path.replace('\\', "/").trim_start_matches("./")))
}

fn from_root<'a>(project: &Project, path: &'a str) -> &'a str {
    std::path::Path::new(path).strip_prefix(project.root()).ok().and_then(|rest| rest.to_str()).unwrap_or(path)
}

/// The [`file_at`] `path`, if it is in a language with a resolver.
pub fn find_file<'p>(project: &'p Project, path: &str) -> Result<&'p File, Miss> {
    match file_at(project, path) {
        Some(file) if is_navigable(file) => Ok(file),
        Some(file) => Err(Miss::NoResolver { path: file.path().to_owned() }),
        None => Err(Miss::unknown_file(project, from_root(project, path))),
    }
}

pub fn is_navigable(file: &File) -> bool {
    navigation_of(file).is_some()
}

fn navigation_of(file: &File) -> Option<&'static dyn Navigation> {
    file.language()?.semantics().navigation()
}

/// What one of the [`names`] of a file's [whole tree](File::tree) may refer to, each once.
pub fn destinations<'p>(project: &'p Project, name: Node<'p>) -> Vec<Destination> {
    let mut found = Vec::new();
    let navigation = name.tree().language().semantics().navigation();
    for destination in navigation.into_iter().flat_map(|navigation| navigation.destinations(project, name)) {
        if !found.contains(&destination) {
            found.push(destination);
        }
    }
    found
}

/// The names in `range` that can be jumped from.
pub fn names(tree: &Tree, range: Range<usize>) -> impl Iterator<Item = Node<'_>> {
    let overlaps = move |node: Node| node.start() < range.end && range.start < node.end();
    tree.root().descendants_where(overlaps).filter(|&node| is_name(node))
}

fn is_name(node: Node) -> bool {
    node.is_leaf() && node.kind().contains("identifier")
}

fn occurrences<'t>(tree: &'t Tree, symbol: &str) -> Vec<Node<'t>> {
    let (text, last) = (tree.text(), last_part(symbol));
    if last.is_empty() {
        return Vec::new();
    }
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let starts = memchr::memmem::find_iter(text.as_bytes(), symbol);
    let ends = starts.filter(|&start| !text[..start].ends_with(is_word)).map(|start| start + symbol.len());
    let name_before = |end: usize| {
        let range = end - last.len()..end;
        Some(tree.covering(range.clone())).filter(|&name| is_name(name) && name.range() == range)
    };
    ends.filter(|&end| !text[end..].starts_with(is_word)).filter_map(name_before).collect()
}
