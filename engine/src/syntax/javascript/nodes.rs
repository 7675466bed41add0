//! Small facts about nodes, which the three grammars agree on.

use crate::syntax::Node;

pub const FUNCTIONS: &[&str] = &[
    "function_declaration",
    "function_expression",
    "generator_function",
    "generator_function_declaration",
    "arrow_function",
    "method_definition",
];

/// The expression inside brackets, casts and `(0, …)`.
pub fn unwrapped(mut node: Node<'_>) -> Node<'_> {
    loop {
        let inner = match node.kind() {
            "parenthesized_expression" | "as_expression" | "satisfies_expression" | "non_null_expression" => {
                node.named_child(0)
            }
            "type_assertion" | "sequence_expression" => node.named_children().last(),
            _ => None,
        };
        match inner {
            Some(inner) => node = inner,
            None => return node,
        }
    }
}

/// `node` with the brackets and casts round it.
pub fn wrapped(node: Node<'_>) -> Node<'_> {
    let inner = unwrapped(node);
    node.ancestors().take_while(|&outer| unwrapped(outer) == inner).last().unwrap_or(node)
}

/// What a string says, if it has no substitution.
pub fn string_value(node: Node<'_>) -> Option<&str> {
    let is_plain = matches!(node.kind(), "string" | "template_string")
        && node.named_children().all(|part| part.kind() != "template_substitution");
    node.text().get(1..node.text().len().checked_sub(1)?).filter(|_| is_plain)
}

/// The name that a key, or an imported or exported name, spells.
pub fn key_name(key: Node<'_>) -> Option<&str> {
    match key.kind() {
        "computed_property_name" => string_value(key.named_child(0)?),
        "string" => string_value(key),
        _ => Some(key.text()),
    }
}

/// The object and the name of `a.b`, `a?.b` or `a['b']`.
pub fn member_of(node: Node<'_>) -> Option<(Node<'_>, &str)> {
    match node.kind() {
        "member_expression" | "nested_identifier" | "nested_type_identifier" => {
            Some((node.named_child(0)?, node.named_children().last()?.text()))
        }
        "subscript_expression" => Some((node.field("object")?, string_value(node.field("index")?)?)),
        _ => None,
    }
}

/// The name and the value of an entry of an object literal. A method is its own value.
pub fn entry_of(entry: Node<'_>) -> Option<(&str, Node<'_>)> {
    match entry.kind() {
        "pair" => Some((key_name(entry.field("key")?)?, entry.field("value")?)),
        "method_definition" => Some((key_name(entry.field("name")?)?, entry)),
        "shorthand_property_identifier" => Some((entry.text(), entry)),
        _ => None,
    }
}

pub fn arguments(call: Node<'_>) -> impl Iterator<Item = Node<'_>> + Clone {
    call.field("arguments").filter(|list| list.kind() == "arguments").into_iter().flat_map(Node::named_children)
}

/// What a call or a `new` calls.
pub fn callee(call: Node<'_>) -> Option<Node<'_>> {
    call.field("function").or(call.field("constructor"))
}

/// The call or `new` that calls `node`.
pub fn call_of(node: Node<'_>) -> Option<Node<'_>> {
    let node = wrapped(node);
    node.parent().filter(|&call| callee(call) == Some(node))
}

pub fn operator(node: Node) -> &'static str {
    node.field("operator").map_or("", Node::kind)
}

/// Whether `node` is assigned to, counted up or down, or deleted.
pub fn is_written(node: Node) -> bool {
    let node = wrapped(node);
    node.parent().is_some_and(|parent| match parent.kind() {
        "assignment_expression"
        | "augmented_assignment_expression"
        | "for_in_statement"
        | "assignment_pattern"
        | "object_assignment_pattern" => node.field_name() == "left",
        "pair_pattern" => node.field_name() == "value",
        "update_expression" | "array_pattern" | "rest_pattern" => true,
        "unary_expression" => operator(parent) == "delete",
        _ => false,
    })
}

pub fn has_module_syntax(root: Node) -> bool {
    struct IsModule(bool);
    let is_of_module = |statement: Node| match statement.kind() {
        "import_statement" => statement.child_of_kind("import_require_clause").is_none(),
        "export_statement" => statement.child_of_kind("=").is_none(),
        _ => false,
    };
    root.tree().memo(|| IsModule(root.children().any(is_of_module))).0
}
