//! Reading Java's trees, with no help from the resolver.

use portwright_engine::syntax::java::tokens::Tokens;
use portwright_engine::{Node, Project};

/// The name of a call or a declaration, or `""`.
pub fn name<'t>(node: Node<'t>) -> &'t str {
    node.field("name").map_or("", Node::text)
}

/// Of a call or a `new`.
pub fn arguments(call: Node) -> Vec<Node> {
    call.field("arguments").into_iter().flat_map(Node::named_children).collect()
}

pub fn is_call(node: Node, method: &str) -> bool {
    node.kind() == "method_invocation" && name(node) == method
}

/// The expression inside any parentheses.
pub fn bare(node: Node) -> Node {
    match node.named_child(0) {
        Some(inner) if node.kind() == "parenthesized_expression" => bare(inner),
        _ => node,
    }
}

/// The expression with any parentheses round it. Those of an `if` or a `while` count.
pub fn bracketed(node: Node) -> Node {
    node.ancestors().take_while(|outer| outer.kind() == "parenthesized_expression").last().unwrap_or(node)
}

/// The call whose receiver is `node`.
pub fn call_on(node: Node) -> Option<Node> {
    let node = bracketed(node);
    node.parent().filter(|parent| parent.kind() == "method_invocation" && node.field_name() == "object")
}

/// The call or `new` of which `node` is an argument.
pub fn call_with(node: Node) -> Option<Node> {
    bracketed(node).parent().filter(|parent| parent.kind() == "argument_list")?.parent()
}

pub fn operator<'t>(node: Node<'t>) -> &'t str {
    node.field("operator").map_or("", Node::text)
}

/// What stands between the quotes of a one-line string, with its escapes as written.
pub fn string_content<'t>(node: Node<'t>) -> Option<&'t str> {
    let is_plain = node.kind() == "string_literal" && !node.text().starts_with("\"\"\"");
    node.text().strip_prefix('"')?.strip_suffix('"').filter(|_| is_plain)
}

pub fn integer(node: Node) -> Option<usize> {
    node.text().parse().ok().filter(|_| node.kind() == "decimal_integer_literal")
}

/// The text without white space, for comparing types and dotted names.
pub fn squeezed(node: Node) -> String {
    node.descendants().filter(|part| part.is_leaf() && !part.is_comment()).map(Node::text).collect()
}

/// The last part of a dotted name or type, without type arguments.
pub fn last_name<'t>(node: Node<'t>) -> &'t str {
    let text = node.text();
    text[..text.find('<').unwrap_or(text.len())].rsplit('.').next().unwrap_or("").trim()
}

pub fn is_name(node: Node) -> bool {
    matches!(node.kind(), "identifier" | "type_identifier")
}

/// Whether a name is looked up in its scope: it is no label or later part of a dotted name,
/// and declares or calls nothing.
pub fn is_simple_use(node: Node) -> bool {
    let Some(parent) = node.parent().filter(|_| is_name(node)) else { return false };
    let is_annotation = parent.kind().ends_with("annotation");
    let follows = node.previous_sibling().is_some_and(|before| matches!(before.kind(), "." | "::"));
    let is_label = matches!(parent.kind(), "labeled_statement" | "break_statement" | "continue_statement");
    !follows && !is_label && (is_annotation || !matches!(node.field_name(), "name" | "key"))
}

pub fn mentions(node: Node, wanted: &str) -> bool {
    node.descendants().any(|part| is_name(part) && part.text() == wanted)
}

pub fn has_comment(node: Node) -> bool {
    node.descendants().any(Node::is_comment)
}

pub fn has_modifier(declaration: Node, modifier: &str) -> bool {
    declaration.child_of_kind("modifiers").is_some_and(|all| all.child_of_kind(modifier).is_some())
}

/// The outermost method, constructor, initialiser or field round `node`.
pub fn member_around(node: Node) -> Node {
    let is_member = |outer: &Node| {
        let kind = outer.kind();
        matches!(kind, "block" | "field_declaration" | "constant_declaration" | "enum_constant")
            || matches!(kind, "method_declaration" | "constructor_declaration")
    };
    node.ancestors().filter(is_member).last().unwrap_or(node)
}

/// The statement, or the only one in its block.
pub fn sole_statement(body: Node) -> Option<Node> {
    if body.kind() != "block" {
        return Some(body);
    }
    body.named_child(0).filter(|_| body.named_child(1).is_none())
}

/// The variable of a declaration that declares just one.
pub fn sole_declarator(declaration: Node) -> Option<Node> {
    let mut all = declaration.fields("declarator");
    all.next().filter(|first| all.next().is_none() && first.field("dimensions").is_none())
}

/// The root of the whole tree of the file of `node`, whose own tree may be a skeleton.
pub fn whole_root<'p>(project: &'p Project, node: Node) -> Option<Node<'p>> {
    Some(project.file(node.file()).tree().ok()?.root())
}

/// The file's package; empty if it has none.
pub fn package(root: Node) -> String {
    let names = root.child_of_kind("package_declaration").and_then(|declaration| declaration.named_children().last());
    names.map(squeezed).unwrap_or_default()
}

pub struct Import<'t> {
    pub node: Node<'t>,
    /// Without the `.*`.
    pub name: String,
    pub is_static: bool,
    pub is_wildcard: bool,
}

impl<'t> Import<'t> {
    pub fn of(node: Node<'t>) -> Self {
        let has = |kind| node.child_of_kind(kind).is_some();
        let name = node.named_child(0).map(squeezed).unwrap_or_default();
        Self { node, name, is_static: has("static"), is_wildcard: has("asterisk") }
    }

    pub fn all(root: Node<'t>) -> impl Iterator<Item = Self> {
        root.children().filter(|child| child.kind() == "import_declaration").map(Self::of)
    }

    pub fn simple_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or("")
    }

    /// The class or, for a wildcard, maybe the package that it reads.
    pub fn source(&self) -> &str {
        match self.name.rsplit_once('.') {
            Some((class, _)) if self.is_static && !self.is_wildcard => class,
            _ => &self.name,
        }
    }
}

/// The words of the code after `node` that follow no dot, found without a parse.
pub fn unqualified_words(node: Node<'_>) -> impl Iterator<Item = &str> {
    let mut previous = "";
    let tokens = Tokens::new(&node.tree().text()[node.end()..]).map(|(_, token)| token);
    tokens.filter(move |token| std::mem::replace(&mut previous, token) != ".")
}

/// Every node of a file outside its package and import lines.
pub fn code(root: Node) -> impl Iterator<Item = Node> {
    root.descendants_where(|node| !matches!(node.kind(), "import_declaration" | "package_declaration"))
}
