//! Moving about in a tree.

use std::fmt;
use std::iter::successors;
use std::ops::Range;

use super::grammar::ERROR_KIND;
use super::tree::{EXTRA, Entry, HAS_ERROR, HAS_FIELDS, MISSING, NAMED, NONE, Tree};
use crate::base::FileId;

/// A node's place in its own tree, in pre-order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(super) u32);

impl NodeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A node of a [`Tree`]. Kinds and fields are those of the language's tree-sitter grammar.
#[derive(Clone, Copy)]
pub struct Node<'t> {
    pub(super) tree: &'t Tree,
    pub(super) index: u32,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && std::sync::Arc::ptr_eq(&self.tree.0, &other.tree.0)
    }
}

impl Eq for Node<'_> {}

impl<'t> Node<'t> {
    pub(super) fn entry(self) -> &'t Entry {
        &self.tree.0.entries[self.index as usize]
    }

    fn at(self, index: u32) -> Option<Self> {
        (index != NONE).then_some(Self { index, ..self })
    }

    pub fn id(self) -> NodeId {
        NodeId(self.index)
    }

    pub fn tree(self) -> &'t Tree {
        self.tree
    }

    pub fn file(self) -> FileId {
        self.tree.file()
    }

    pub fn kind(self) -> &'static str {
        self.tree.0.grammar.kind_name(self.entry().kind)
    }

    pub(crate) fn kind_id(self) -> u16 {
        self.entry().kind
    }

    pub fn start(self) -> usize {
        self.entry().start as usize
    }

    pub fn end(self) -> usize {
        self.entry().end as usize
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub fn text(self) -> &'t str {
        &self.tree.text()[self.range()]
    }

    pub fn is_named(self) -> bool {
        self.entry().flags & NAMED != 0
    }

    /// Whether the node may stand anywhere, as a comment or Python's line continuation may.
    pub fn is_extra(self) -> bool {
        self.entry().flags & EXTRA != 0
    }

    pub fn is_comment(self) -> bool {
        self.is_extra() && self.kind().ends_with("comment")
    }

    pub fn is_missing(self) -> bool {
        self.entry().flags & MISSING != 0
    }

    pub fn is_error(self) -> bool {
        self.kind_id() == ERROR_KIND
    }

    /// Whether the node or anything in it does not parse.
    pub fn has_error(self) -> bool {
        self.entry().flags & HAS_ERROR != 0
    }

    pub fn is_leaf(self) -> bool {
        self.entry().after == self.index + 1
    }

    /// Whether `other` is this node or inside it.
    pub fn contains(self, other: Self) -> bool {
        (self.index..self.entry().after).contains(&other.index)
    }

    pub fn parent(self) -> Option<Self> {
        self.at(self.entry().parent)
    }

    /// From the parent outwards.
    pub fn ancestors(self) -> impl Iterator<Item = Self> + Clone {
        successors(self.parent(), |node| node.parent())
    }

    /// The nearest ancestor of one of these kinds.
    pub fn ancestor(self, kinds: &[&str]) -> Option<Self> {
        self.ancestors().find(|node| kinds.contains(&node.kind()))
    }

    pub fn next_sibling(self) -> Option<Self> {
        let next = self.entry().after;
        self.at(next).filter(|_| self.parent().is_some_and(|parent| next < parent.entry().after))
    }

    pub fn previous_sibling(self) -> Option<Self> {
        self.at(self.entry().previous)
    }

    /// The next sibling that is named and no comment.
    pub fn next_named_sibling(self) -> Option<Self> {
        successors(self.next_sibling(), |node| node.next_sibling()).find(|node| node.is_code())
    }

    /// The previous sibling that is named and no comment.
    pub fn previous_named_sibling(self) -> Option<Self> {
        successors(self.previous_sibling(), |node| node.previous_sibling()).find(|node| node.is_code())
    }

    fn is_code(self) -> bool {
        self.entry().flags & (NAMED | EXTRA) == NAMED
    }

    /// All children, punctuation and comments too.
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let end = self.entry().after;
        let within = move |index: u32| (index < end).then_some(Self { index, ..self });
        successors(within(self.index + 1), move |child| within(child.entry().after))
    }

    /// The children that are neither punctuation, keywords nor comments.
    pub fn named_children(self) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(|child| child.is_code())
    }

    pub fn named_child(self, nth: usize) -> Option<Self> {
        self.named_children().nth(nth)
    }

    /// The first child of this kind, which may be a token such as `"static"`.
    pub fn child_of_kind(self, kind: &str) -> Option<Self> {
        self.children().find(|child| child.kind() == kind)
    }

    /// The field that this node fills in its parent, or `""`.
    pub fn field_name(self) -> &'static str {
        self.tree.0.grammar.field_name(self.entry().field.into())
    }

    pub fn field(self, name: &str) -> Option<Self> {
        self.fields(name).next()
    }

    pub fn fields(self, name: &str) -> impl Iterator<Item = Self> + Clone {
        let has_fields = self.entry().flags & HAS_FIELDS != 0;
        self.children()
            .take_while(move |_| has_fields)
            .filter(move |child| child.entry().field != 0 && child.field_name() == name)
    }

    /// This node and all inside it, in source order.
    pub fn descendants(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (self.index..self.entry().after).map(move |index| Self { index, ..self })
    }

    /// Like [`descendants`](Self::descendants), but gives and enters only the nodes that `enter` accepts.
    pub fn descendants_where(self, mut enter: impl FnMut(Self) -> bool) -> impl Iterator<Item = Self> {
        let (mut index, end) = (self.index, self.entry().after);
        std::iter::from_fn(move || {
            while index < end {
                let node = Self { index, ..self };
                if enter(node) {
                    index += 1;
                    return Some(node);
                }
                index = node.entry().after;
            }
            None
        })
    }
}

/// An S-expression of the named nodes.
impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}", self.kind())?;
        if self.is_leaf() {
            write!(f, " {:?}", self.text())?;
        }
        for child in self.children().filter(|child| child.is_named() || child.is_missing()) {
            let field = child.field_name();
            write!(f, " {field}{}{child:?}", if field.is_empty() { "" } else { ": " })?;
        }
        write!(f, ")")
    }
}
