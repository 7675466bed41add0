//! Takes out of a tree what its language does not want patterns to see.

use super::tree::{Entry, NONE, Tree, link};

/// The entries of `tree` after [`Language::trim`](crate::Language::trim).
pub(super) fn entries(tree: &Tree) -> Vec<Entry> {
    let language = tree.language();
    let mut renumbered = vec![NONE; tree.node_count()];
    let mut entries: Vec<Entry> = Vec::new();
    for node in tree.root().descendants_where(|node| language.trim(node).is_some()) {
        let (index, range) = (entries.len() as u32, language.trim(node).unwrap_or(node.range()));
        renumbered[node.id().index()] = index;
        let parent = node.parent().map_or(NONE, |parent| renumbered[parent.id().index()]);
        entries.push(Entry { start: range.start as u32, end: range.end as u32, parent, ..*node.entry() });
    }
    link(&mut entries);
    entries
}
