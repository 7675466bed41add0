//! The simple names that a file uses without a qualifier, in its code and in its Javadoc.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashSet;

use crate::language::java::resolve::Namespace;
use crate::syntax::Node;

pub(super) type Uses<'t> = BTreeMap<(Namespace, &'t str), Vec<Node<'t>>>;

#[derive(Default)]
pub(super) struct Usage<'t> {
    pub code: Uses<'t>,
    pub documented: Uses<'t>,
}

/// A tag that refers to code, with its reference: `{@link List#add(Object)}`, `@throws IOException`.
static REFERENCE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"@(?:link|linkplain|value|see|throws|exception)[ \t\r\n*]+([^ \t\r\n(}]+(?:\([^)]*\))?)";
    Regex::new(pattern).expect("the pattern is valid")
});

impl<'t> Usage<'t> {
    /// The `symbols` are written in full, so they use no import.
    pub fn of(root: Node<'t>, symbols: impl Iterator<Item = Node<'t>>) -> Self {
        let symbols: FxHashSet<_> = symbols.map(Node::start).collect();
        let mut usage = Self::default();
        for node in root.descendants_where(|it| it.kind() != "import_declaration") {
            if node.is_comment() && node.text().starts_with("/**") {
                for name in documented_names(node.text()) {
                    usage.documented.entry((Namespace::Type, name)).or_default().push(node);
                }
            } else if !symbols.contains(&node.start()) {
                for &namespace in namespaces(node) {
                    usage.code.entry((namespace, node.text())).or_default().push(node);
                }
            }
        }
        usage
    }
}

fn documented_names(javadoc: &str) -> impl Iterator<Item = &str> {
    let references = REFERENCE.captures_iter(javadoc).filter_map(|found| found.get(1));
    let names = references.flat_map(|reference| reference.as_str().split(['(', ')', ',', '<', '>', ' ']));
    names.filter_map(|name| name.split(['.', '#', '[']).next()).filter(|name| name.starts_with(char::is_uppercase))
}

/// Where an import could give a meaning to `node`.
fn namespaces(node: Node) -> &'static [Namespace] {
    let Some(parent) = node.parent().filter(|_| matches!(node.kind(), "identifier" | "type_identifier")) else {
        return &[];
    };
    let is_first = node.start() == parent.start();
    match (parent.kind(), node.field_name()) {
        ("scoped_identifier", _) if is_first && node.ancestors().any(|it| it.kind().ends_with("annotation")) => {
            &[Namespace::Type]
        }
        ("method_invocation", "name") if is_first => &[Namespace::Method],
        ("annotation" | "marker_annotation", "name") | ("record_pattern", _) => &[Namespace::Type],
        ("scoped_type_identifier" | "method_reference", _) if !is_first => &[],
        ("method_reference", _) | (_, "object") => &[Namespace::Type, Namespace::Field],
        (_, "name" | "field" | "key" | "scope" | "parameters") | ("package_declaration" | "inferred_parameters", _) => {
            &[]
        }
        ("labeled_statement" | "break_statement" | "continue_statement", _) => &[],
        _ if node.kind() == "type_identifier" => &[Namespace::Type],
        _ => &[Namespace::Field],
    }
}
