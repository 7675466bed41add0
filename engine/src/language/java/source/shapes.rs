//! Reads the parts of Java's syntax that several analyses need.

use crate::syntax::Node;

pub fn is_class(node: Node) -> bool {
    matches!(
        node.kind(),
        "class_declaration"
            | "interface_declaration"
            | "enum_declaration"
            | "record_declaration"
            | "annotation_type_declaration"
    )
}

pub fn is_class_body(node: Node) -> bool {
    matches!(node.kind(), "class_body" | "interface_body" | "enum_body" | "annotation_type_body")
}

pub fn is_annotation(node: Node) -> bool {
    matches!(node.kind(), "annotation" | "marker_annotation")
}

pub fn is_type(node: Node) -> bool {
    let kind = node.kind();
    matches!(kind, "type_identifier" | "scoped_type_identifier") || (kind.ends_with("_type") && kind != "catch_type")
}

/// What a file or a class's body declares, an enum's constants included.
pub fn members(body: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let rest = (body.kind() == "enum_body").then(|| body.child_of_kind("enum_body_declarations")).flatten();
    body.named_children().chain(rest.into_iter().flat_map(Node::named_children))
}

pub fn imports(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    root.named_children().filter(|node| node.kind() == "import_declaration")
}

/// The name in an import or a package declaration.
pub fn declared_path(declaration: Node<'_>) -> Option<Node<'_>> {
    declaration.named_children().find(|child| matches!(child.kind(), "identifier" | "scoped_identifier"))
}

/// A qualified name without its spaces, comments, annotations and type arguments.
pub fn dotted(name: Node) -> String {
    let parts = name.descendants_where(|node| !is_annotation(node) && node.kind() != "type_arguments");
    let parts = parts.filter(|node| matches!(node.kind(), "identifier" | "type_identifier"));
    parts.map(Node::text).collect::<Vec<_>>().join(".")
}

pub fn name_of(declaration: Node<'_>) -> &str {
    declaration.field("name").map_or("", Node::text)
}

pub fn arguments(call: Node<'_>) -> Vec<Node<'_>> {
    call.field("arguments").into_iter().flat_map(Node::named_children).collect()
}

/// The parameters of a method, a record or a lambda: identifiers if a lambda states no types.
pub fn parameters(function: Node<'_>) -> Vec<Node<'_>> {
    match function.field("parameters") {
        Some(single) if single.kind() == "identifier" => vec![single],
        Some(list) => list.named_children().filter(|node| node.kind() != "receiver_parameter").collect(),
        None => Vec::new(),
    }
}

pub fn parameter_name(parameter: Node<'_>) -> Option<Node<'_>> {
    match parameter.kind() {
        "identifier" => Some(parameter),
        "spread_parameter" => parameter.child_of_kind("variable_declarator")?.field("name"),
        _ => parameter.field("name"),
    }
}

/// How many pairs of brackets follow the name or the element type in `node`.
pub fn dimensions(node: Node) -> usize {
    let count = |part: Node| part.children().filter(|token| token.kind() == "[").count();
    node.children().filter(|part| matches!(part.kind(), "dimensions" | "dimensions_expr")).map(count).sum()
}

pub fn without_parentheses(mut node: Node<'_>) -> Node<'_> {
    while let Some(inner) = (node.kind() == "parenthesized_expression").then(|| node.named_child(0)).flatten() {
        node = inner;
    }
    node
}

/// The `outer` of `outer.new Inner()`.
pub fn outer_instance(creation: Node<'_>) -> Option<Node<'_>> {
    creation.children().next().filter(|first| first.is_named())
}

/// The simple name that `node` refers by, if it can be read off.
pub fn used_name(node: Node<'_>) -> Option<&str> {
    match node.kind() {
        "identifier" | "type_identifier" => Some(node.text()),
        "field_access" => Some(node.field("field")?.text()),
        "method_reference" => Some(node.children().last()?.text()),
        "scoped_type_identifier" | "annotated_type" => used_name(node.named_children().last()?),
        "generic_type" => used_name(node.named_child(0)?),
        "import_declaration" => used_name(declared_path(node)?),
        "object_creation_expression" | "explicit_constructor_invocation" | "constructor_declaration" => Some("new"),
        "enum_constant" => None,
        _ => used_name(node.field("name")?),
    }
}
