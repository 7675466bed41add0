//! Finds the nodes in which two versions of a file differ.

use similar::{Algorithm, DiffOp};

use crate::project::Project;
use crate::syntax::Node;

/// A node before, and what stands in its place after.
pub(super) type Pair<'t> = (Node<'t>, Node<'t>);

pub(super) struct Difference<'t> {
    /// From the roots down to the smallest pair that differs.
    pub chain: Vec<Pair<'t>>,
    /// The index of the smallest pair that is a whole call, expression or statement.
    pub site: usize,
}

/// The code of `node`, apart from layout and comments.
pub(super) fn tokens(node: Node<'_>) -> Vec<&str> {
    let is_token = |node: &Node| node.is_leaf() || node.kind().contains("string");
    let outside_tokens =
        |inner: Node| !inner.is_extra() && (inner == node || inner.parent().is_none_or(|parent| !is_token(&parent)));
    node.descendants_where(outside_tokens).filter(is_token).map(Node::text).collect()
}

pub(super) fn code_children(node: Node<'_>) -> Vec<Node<'_>> {
    if node.kind().contains("string") {
        Vec::new()
    } else {
        node.children().filter(|child| !child.is_extra()).collect()
    }
}

pub(super) fn is_import(node: Node) -> bool {
    let requires = |declarator: Node| {
        declarator.field("value").and_then(|call| call.field("function")).is_some_and(|name| name.text() == "require")
    };
    (node.kind().ends_with("_declaration") && node.named_child(0).is_some_and(requires))
        || node.kind().starts_with("import_")
            && (node.kind().ends_with("_statement") || node.kind().ends_with("_declaration"))
}

pub(super) fn holds_statements(node: Node) -> bool {
    node.parent().is_none() || node.kind().ends_with("block") || node.kind().ends_with("_body")
}

pub(super) fn is_argument_list(node: Node) -> bool {
    node.field_name() == "arguments"
}

impl<'t> Difference<'t> {
    pub fn pair(&self) -> Pair<'t> {
        self.chain[self.site]
    }

    /// The tokens that it removes and adds, which sites of one kind of change share.
    pub fn signature(&self) -> (&'static str, Vec<&'t str>, Vec<&'t str>) {
        let (mut removed, mut added) = (tokens(self.pair().0), tokens(self.pair().1));
        removed.retain(|token| added.iter().position(|other| other == token).map(|at| added.remove(at)).is_none());
        // Whether parentheses are needed depends on the site.
        [&mut removed, &mut added].into_iter().for_each(|tokens| tokens.retain(|token| !matches!(*token, "(" | ")")));
        // Which of two equal tokens went depends on the site too.
        [&mut removed, &mut added].into_iter().for_each(|tokens| tokens.sort_unstable());
        (self.pair().0.kind(), removed, added)
    }

    pub fn place(&self, project: &Project) -> String {
        let node = self.pair().0;
        format!("{}:{}", project.file(node.file()).path(), node.tree().text().position(node.start()).line)
    }
}

/// The outermost differences. Imports count only if nothing else differs, since a fix brings its own.
pub(super) fn find<'t>(before: Node<'t>, after: Node<'t>) -> Vec<Difference<'t>> {
    let mut found = Vec::new();
    for with_imports in [false, true] {
        if found.is_empty() {
            compare(&mut vec![(before, after)], with_imports, &mut found);
        }
    }
    found.sort_by_key(|difference| difference.pair().0.id());
    found.dedup_by(|inner, outer| outer.pair().0.contains(inner.pair().0));
    found
}

fn compare<'t>(chain: &mut Vec<Pair<'t>>, with_imports: bool, found: &mut Vec<Difference<'t>>) {
    let (before, after) = chain[chain.len() - 1];
    let children =
        |node| code_children(node).into_iter().filter(|&child| with_imports || !is_import(child)).collect::<Vec<_>>();
    let (old, new) = (children(before), children(after));
    let holds_statements = holds_statements(before);
    let mut pairs = Vec::new();
    let mut is_own = before.kind() != after.kind() || (old.is_empty() && !holds_statements);
    let [old_code, new_code] = [&old, &new].map(|nodes| nodes.iter().map(|&node| tokens(node)).collect::<Vec<_>>());
    let operations = if old.len() == new.len() && holds_statements {
        vec![DiffOp::Replace { old_index: 0, old_len: old.len(), new_index: 0, new_len: new.len() }]
    } else {
        similar::capture_diff_slices(Algorithm::Myers, &old_code, &new_code)
    };
    for operation in operations {
        let (removed, added) = (operation.old_range(), operation.new_range());
        if removed.len() == added.len() {
            pairs
                .extend(removed.zip(added).filter(|&(a, b)| old_code[a] != new_code[b]).map(|(a, b)| (old[a], new[b])));
        } else {
            // Statements that come or go are no rewriting of the block round them.
            is_own |= !holds_statements;
        }
    }
    if is_own || pairs.iter().any(|(a, b)| !a.is_named() || !b.is_named()) {
        let site = chain.iter().rposition(|&(node, _)| stands_alone(node));
        return found.extend(site.map(|site| Difference { chain: chain.clone(), site }));
    }
    for pair in pairs {
        chain.push(pair);
        compare(chain, with_imports, found);
        chain.pop();
    }
}

/// Whether a rule can be about `node`, rather than about the call or the name that it is part of.
fn stands_alone(node: Node) -> bool {
    let is_part = matches!(
        node.field_name(),
        "function" | "constructor" | "arguments" | "name" | "object" | "attribute" | "field" | "property" | "scope"
    ) || (node.field_name() == "type"
        && node.parent().is_some_and(|parent| parent.kind().ends_with("_expression")));
    let is_call = node.field("arguments").is_some();
    let is_whole = node.tree().language().is_expression(node)
        || ["_statement", "_declaration", "_clause", "annotation", "type_identifier"]
            .iter()
            .any(|end| node.kind().ends_with(end));
    is_whole && (is_call || !is_part)
}
