//! Small pieces of Python that several rules write.

use portwright_engine::language::python::Resolver;
use portwright_engine::{Context, Edit, Node, Part, Refusal};

/// Replaces a name, or any other primary expression, with another.
pub(super) fn rename(node: Node, to: impl Into<Part>) -> Edit {
    Edit::replace(node, to).keeping_shape()
}

/// Like [`Context::symbol`], but a builtin that needs no import is plain text, which spares the file a pass.
pub(super) fn symbol(context: &Context, site: Node, name: &str) -> Result<Part, Refusal> {
    Ok(match context.symbol(site, name)? {
        Part::Symbol { text, .. } if name.strip_prefix("builtins.") == Some(&text) => Part::Text(text),
        part => part,
    })
}

/// `wanted`, with as many underscores after it as make it new to the function or file round `site`.
pub(super) fn fresh_name(site: Node, wanted: &str) -> String {
    let outer = std::iter::once(site).chain(site.ancestors());
    let region = outer.filter(|node| node.kind() == "function_definition").last().unwrap_or(site.tree().root());
    let is_taken = |name: &str| {
        region
            .descendants()
            .any(|node| node.kind() == "identifier" && node.text() == name && node.field_name() != "attribute")
    };
    let mut name = wanted.to_owned();
    while is_taken(&name) {
        name.push('_');
    }
    name
}

/// What stands between `statement` and one that is added beside it.
pub(super) fn separator(statement: Node) -> String {
    let (text, start) = (statement.tree().text(), statement.start());
    if text.starts_line(start) {
        format!("{}{}", text.newline(start), text.indentation(start))
    } else {
        "; ".to_owned()
    }
}

pub(super) fn is_docstring(statement: Node) -> bool {
    let is_text =
        |value: Node| matches!(value.kind(), "string" | "concatenated_string") && value.range() == statement.range();
    statement.kind() == "expression_statement"
        && statement.previous_named_sibling().is_none()
        && statement.named_child(0).is_some_and(is_text)
}

/// Makes a simple statement the first of a block, after its docstring.
pub(super) fn prepend(block: Node, statement: &str) -> Option<Edit> {
    let (text, first) = (block.tree().text(), block.named_child(0)?);
    let separator = separator(first);
    let after = match (is_docstring(first), text.starts_line(first.start())) {
        (true, true) => text.line_end(first.end()),
        (true, false) => first.end(),
        (false, true) => text.line_end(block.parent()?.child_of_kind(":")?.end()),
        (false, false) => return Some(Edit::insert_before(first, format!("{statement}{separator}"))),
    };
    Some(Edit::text(block.file(), after..after, format!("{separator}{statement}")))
}

/// The inside of any parentheses that only group.
pub(super) fn ungrouped(mut node: Node) -> Node {
    while node.kind() == "parenthesized_expression" && node.text().starts_with('(') {
        let Some(inner) = node.named_child(0) else { break };
        node = inner;
    }
    node
}

/// The call of which `function` is the function.
pub(super) fn call_of(function: Node) -> Option<Node> {
    function.parent().filter(|parent| parent.kind() == "call" && function.field_name() == "function")
}

pub(super) fn arguments(call: Node) -> Vec<Node> {
    match call.field("arguments") {
        Some(list) if list.kind() == "argument_list" => list.named_children().collect(),
        generator => Vec::from_iter(generator),
    }
}

pub(super) fn is_positional(argument: Node) -> bool {
    !matches!(argument.kind(), "keyword_argument" | "list_splat" | "dictionary_splat")
}

/// The last name of `a.b.c`, or the text of anything else.
pub(super) fn last_name<'t>(node: Node<'t>) -> &'t str {
    node.field("attribute").unwrap_or(node).text()
}

/// The last name of what a call calls; empty for what is no call.
pub(super) fn called_name<'t>(call: Node<'t>) -> &'t str {
    call.field("function").map_or("", last_name)
}

/// The `object.name` of which `object` is the object, if it has that name.
pub(super) fn attribute_of<'t>(object: Node<'t>, name: &str) -> Option<Node<'t>> {
    object
        .parent()
        .filter(|parent| parent.kind() == "attribute" && object.field_name() == "object" && last_name(*parent) == name)
}

/// Whether an expression is assigned to or deleted.
pub(super) fn is_target(node: Node) -> bool {
    node.parent().is_some_and(|parent| match parent.kind() {
        "assignment" | "augmented_assignment" | "for_statement" => node.field_name() == "left",
        "expression_list" => is_target(parent),
        kind => matches!(kind, "pattern_list" | "tuple_pattern" | "list_pattern" | "delete_statement"),
    })
}

/// The expressions that a name may have been assigned, or else the expression itself.
pub(super) fn values<'p>(resolver: Resolver<'p>, node: Node<'p>) -> Vec<Node<'p>> {
    match resolver.variable(node).filter(|_| node.kind() == "identifier") {
        Some(variable) => {
            variable.reaching(node).iter().map(|binding| binding.value().unwrap_or(binding.name)).collect()
        }
        None => vec![node],
    }
}

/// The resolver, and `node` with the lifetime of the project.
pub(super) fn resolve<'p>(context: &Context<'p>, node: Node) -> Option<(Resolver<'p>, Node<'p>)> {
    let resolver = Resolver::new(context.project());
    Some((resolver, resolver.scopes(node)?.own(node)))
}
