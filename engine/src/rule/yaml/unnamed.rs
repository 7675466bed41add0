//! Finds the code in a match that its pattern does not name.
//!
//! ast-grep lets `new T($A)` match `new T(1) { … }`, and `function f() {}` match `async function f() {}`.
//! That suits a search, but a fix would drop the rest.

use ast_grep_core::matcher::PatternNode;
use ast_grep_core::meta_var::MetaVariable;

use super::analysis::is_ellipsis;
use crate::syntax::Node;

/// The children, at any depth, that `goal` passes over in `node`; `None` if it does not fit the node at all.
pub(super) fn passed_over<'t>(goal: &PatternNode, node: Node<'t>) -> Option<Vec<Node<'t>>> {
    let goals = match goal {
        PatternNode::MetaVar { meta_var: MetaVariable::Capture(_, true) | MetaVariable::Dropped(true) } => {
            return (node.is_named() && !node.is_extra()).then(Vec::new);
        }
        PatternNode::MetaVar { .. } => return Some(Vec::new()),
        PatternNode::Terminal { text, .. } => return (text == node.text()).then(Vec::new),
        PatternNode::Internal { kind_id, .. } if *kind_id != node.kind_id() => return None,
        PatternNode::Internal { children, .. } => children,
    };
    let children: Vec<_> = node.children().collect();
    let (mut rest, mut strays, mut in_ellipsis) = (&children[..], Vec::new(), false);
    for goal in goals {
        if is_ellipsis(goal) || (in_ellipsis && goal.is_trivial()) {
            in_ellipsis = true;
            continue;
        }
        match rest.iter().enumerate().find_map(|(at, &child)| Some((at, passed_over(goal, child)?))) {
            Some((at, inner)) => {
                strays.extend(rest[..at].iter().filter(|_| !in_ellipsis));
                strays.extend(inner);
                (rest, in_ellipsis) = (&rest[at + 1..], false);
            }
            // The looser strictnesses do not need the pattern's own punctuation.
            None if goal.is_trivial() => {}
            None => return None,
        }
    }
    strays.extend(rest.iter().filter(|_| !in_ellipsis));
    Some(strays)
}

/// Whether dropping a node that was passed over loses nothing.
pub(super) fn is_dispensable(node: Node) -> bool {
    // A tuple of one needs its comma.
    let makes_tuple = || node.parent().is_some_and(|list| list.kind() == "subscript");
    node.is_extra() || node.range().is_empty() || node.kind() == ";" || (node.kind() == "," && !makes_tuple())
}

/// Each node of a pattern.
pub(super) fn walk<'p>(node: &'p PatternNode, visit: &mut impl FnMut(&'p PatternNode)) {
    visit(node);
    if let PatternNode::Internal { children, .. } = node {
        children.iter().for_each(|child| walk(child, visit));
    }
}
