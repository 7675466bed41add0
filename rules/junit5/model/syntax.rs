//! Reading Java's declarations and calls.

use portwright_engine::Node;

/// The name of a declaration or of the method that a call calls.
pub fn name<'a>(node: Node<'a>) -> &'a str {
    node.field("name").map_or("", Node::text)
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && !matches!(character, '_' | '$'))
        .filter(|word| !word.is_empty())
}

pub fn modifier<'a>(declaration: Node<'a>, keyword: &str) -> Option<Node<'a>> {
    declaration.child_of_kind("modifiers")?.child_of_kind(keyword)
}

pub fn is(declaration: Node, keyword: &str) -> bool {
    modifier(declaration, keyword).is_some()
}

pub fn is_annotation(node: Node) -> bool {
    matches!(node.kind(), "annotation" | "marker_annotation")
}

pub fn annotations(declaration: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    declaration.child_of_kind("modifiers").into_iter().flat_map(Node::children).filter(|node| is_annotation(*node))
}

/// The value of an annotation's element. `value` need not be named.
pub fn element<'a>(annotation: Node<'a>, key: &str) -> Option<Node<'a>> {
    annotation.field("arguments")?.named_children().find_map(|entry| match entry.field("key") {
        Some(found) => entry.field("value").filter(|_| found.text() == key),
        None => (key == "value").then_some(entry),
    })
}

/// The type that a class extends, as written.
pub fn superclass(class: Node<'_>) -> Option<Node<'_>> {
    class.field("superclass")?.named_child(0)
}

pub fn arguments(call: Node<'_>) -> Vec<Node<'_>> {
    call.field("arguments").into_iter().flat_map(Node::named_children).collect()
}

pub fn parameters(method: Node<'_>) -> Vec<Node<'_>> {
    method.field("parameters").into_iter().flat_map(Node::named_children).collect()
}

pub fn statements(method: Node<'_>) -> Vec<Node<'_>> {
    method.field("body").into_iter().flat_map(Node::named_children).collect()
}

/// Whether it takes nothing and returns nothing, as tests and fixtures must.
pub fn is_procedure(method: Node) -> bool {
    parameters(method).is_empty() && method.field("type").is_some_and(|result| result.kind() == "void_type")
}

pub fn calls(within: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    within.descendants().filter(|node| node.kind() == "method_invocation")
}

/// The call that is made on `receiver`.
pub fn call_on(receiver: Node<'_>) -> Option<Node<'_>> {
    receiver.parent().filter(|parent| parent.kind() == "method_invocation" && receiver.field_name() == "object")
}

/// The statement that `expression` is the whole of.
pub fn statement_of(expression: Node<'_>) -> Option<Node<'_>> {
    expression.parent().filter(|parent| parent.kind() == "expression_statement")
}

/// What an import names, with `.*` if it ends so.
pub fn imported(import: Node) -> String {
    let parts = import.named_children().flat_map(Node::descendants).filter(|node| node.is_leaf() && !node.is_extra());
    parts.map(Node::text).filter(|part| *part != ".").collect::<Vec<_>>().join(".")
}

/// The variable that an assignment or an increment changes.
pub fn assigned(node: Node<'_>) -> Option<Node<'_>> {
    match node.kind() {
        "assignment_expression" => node.field("left"),
        "update_expression" => node.named_child(0),
        _ => None,
    }
}

/// The value of a whole-number literal.
pub fn integer(literal: Node) -> Option<i64> {
    let digits = literal.text().trim_end_matches(['l', 'L']).replace('_', "");
    digits.parse().ok().filter(|_| literal.kind() == "decimal_integer_literal")
}

/// Whether a field is final, of a primitive type or a string, and has a literal for its value.
pub fn is_constant(field: Node) -> bool {
    let is_plain = |written: Node| {
        matches!(written.kind(), "integral_type" | "floating_point_type" | "boolean_type") || written.text() == "String"
    };
    let is_literal = |value: Node| value.kind().ends_with("_literal") && value.kind() != "null_literal";
    let value = field.field("declarator").and_then(|declarator| declarator.field("value"));
    is(field, "final") && field.field("type").is_some_and(is_plain) && value.is_some_and(is_literal)
}
