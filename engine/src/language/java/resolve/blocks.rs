//! Finds the statements of a block that may declare a name, without reading all of a long block for each name.

use rustc_hash::FxHashMap;

use crate::syntax::{Node, NodeId, Tree};

/// A block of more bytes than this is indexed.
const LONG_BLOCK: usize = 4000;

/// For each long block and name, the statements in which that name is declared, in order.
struct Index(FxHashMap<NodeId, FxHashMap<String, Vec<NodeId>>>);

impl Index {
    fn of(tree: &Tree) -> Self {
        let mut index = FxHashMap::<_, FxHashMap<_, Vec<_>>>::default();
        let is_block = |node: &Node| {
            matches!(node.kind(), "block" | "constructor_body" | "program" | "switch_block_statement_group")
        };
        for block in tree.root().descendants_where(|node| node.range().len() > LONG_BLOCK).filter(is_block) {
            let names = index.entry(block.id()).or_default();
            for statement in block.children() {
                let own = statement.descendants_where(|node| !matches!(node.kind(), "block" | "class_body"));
                for name in own.filter(|node| may_be_declared(*node)) {
                    names.entry(name.text().to_owned()).or_default().push(statement.id());
                }
            }
        }
        Self(index)
    }
}

fn may_be_declared(name: Node) -> bool {
    name.kind() == "identifier"
        && name.parent().is_some_and(|owner| {
            let kind = owner.kind();
            kind.contains("pattern")
                || (name.field_name() == "name" && kind != "method_invocation" && kind != "scoped_identifier")
        })
}

/// The children of `block` that may declare `name`, from `last` backwards.
pub(super) fn declaring<'t>(block: Node<'t>, last: Option<Node<'t>>, name: &str) -> impl Iterator<Item = Node<'t>> {
    let tree = block.tree();
    let indexed =
        (block.range().len() > LONG_BLOCK).then(|| tree.memo(|| Index::of(tree)).0.get(&block.id())).flatten();
    let listed = indexed.and_then(|names| names.get(name)).map_or(&[][..], Vec::as_slice);
    let listed = &listed[..listed.partition_point(|&id| last.is_some_and(|last| id <= last.id()))];
    let walked = std::iter::successors(last.filter(|_| indexed.is_none()), |node| node.previous_sibling());
    listed.iter().rev().map(|&id| tree.node(id)).chain(walked)
}
