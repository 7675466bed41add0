//! Takes out of a tree what its language does not want patterns to see.

use super::tree::{Entry, NONE, Tree};

/// The entries of `tree` after [`Language::trim`](crate::Language::trim).
pub(super) fn entries(tree: &Tree) -> Vec<Entry> {
    let language = tree.language();
    let mut renumbered = vec![NONE; tree.node_count()];
    let mut last_children = vec![NONE; tree.node_count()];
    let mut entries: Vec<Entry> = Vec::new();
    for node in tree.root().descendants_where(|node| language.trim(node).is_some()) {
        let (index, range) = (entries.len() as u32, language.trim(node).unwrap_or(node.range()));
        renumbered[node.id().index()] = index;
        let (parent, previous) = node.parent().map_or((NONE, NONE), |parent| {
            (renumbered[parent.id().index()], std::mem::replace(&mut last_children[parent.id().index()], index))
        });
        let (start, end) = (range.start as u32, range.end as u32);
        entries.push(Entry { start, end, parent, previous, after: index + 1, ..*node.entry() });
    }
    for index in (1..entries.len()).rev() {
        let (parent, after) = (entries[index].parent as usize, entries[index].after);
        entries[parent].after = entries[parent].after.max(after);
    }
    entries
}
