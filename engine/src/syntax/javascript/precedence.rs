//! Where a JavaScript or TypeScript expression needs parentheses.

use super::nodes::operator;
use crate::syntax::{Fit, Node};

const SEQUENCE: u8 = 1;
const ASSIGNMENT: u8 = 2;
const TERNARY: u8 = 3;
const OR: u8 = 4;
const AND: u8 = 5;
const RELATIONAL: u8 = 10;
const POWER: u8 = 14;
const UNARY: u8 = 15;
const UPDATE: u8 = 16;
/// `new X` with no arguments, which would take any that follow it.
const BARE_NEW: u8 = 17;
const PRIMARY: u8 = 18;

/// How tightly an expression binds; `None` for what is no expression.
pub(super) fn of(node: Node) -> Option<u8> {
    if !node.is_named() {
        return None;
    }
    Some(match node.kind() {
        "sequence_expression" => SEQUENCE,
        "assignment_expression" | "augmented_assignment_expression" | "arrow_function" | "yield_expression" => {
            ASSIGNMENT
        }
        "ternary_expression" => TERNARY,
        "binary_expression" => match operator(node) {
            "||" | "??" => OR,
            "&&" => AND,
            "|" => 6,
            "^" => 7,
            "&" => 8,
            "==" | "!=" | "===" | "!==" => 9,
            "<<" | ">>" | ">>>" => 11,
            "+" | "-" => 12,
            "*" | "/" | "%" => 13,
            "**" => POWER,
            _ => RELATIONAL,
        },
        "as_expression" | "satisfies_expression" => RELATIONAL,
        "unary_expression" | "await_expression" | "type_assertion" => UNARY,
        "update_expression" => UPDATE,
        "new_expression" if node.field("arguments").is_none() => BARE_NEW,
        "identifier"
        | "this"
        | "true"
        | "false"
        | "null"
        | "undefined"
        | "number"
        | "string"
        | "template_string"
        | "regex"
        | "array"
        | "object"
        | "class"
        | "generator_function"
        | "jsx_element"
        | "jsx_self_closing_element" => PRIMARY,
        "jsx_expression" => return None,
        kind if kind.ends_with("_expression") => PRIMARY,
        _ => return None,
    })
}

/// How tightly one of TypeScript's operators on types binds.
fn of_type(node: Node) -> Option<u8> {
    Some(match node.kind() {
        "function_type" | "constructor_type" => 0,
        "conditional_type" => 1,
        "union_type" => 2,
        "intersection_type" => 3,
        "index_type_query" | "readonly_type" => 4,
        "array_type" | "lookup_type" => 5,
        _ => return None,
    })
}

/// Where a line lacks its semicolon, a next line that starts with a bracket or an operator belongs to it.
pub(super) fn continues_previous(site: Node, replacement: &str) -> bool {
    let joins = |text: &str| {
        text.starts_with(['(', '[', '`', '+', '-', '/']) && !text.starts_with("++") && !text.starts_with("--")
    };
    let mut begun = std::iter::once(site).chain(site.ancestors()).take_while(|outer| outer.start() == site.start());
    let is_listed = |node: &Node| {
        matches!(node.parent().map_or("", Node::kind), "program" | "statement_block" | "switch_case" | "switch_default")
    };
    let previous = begun
        .find(is_listed)
        .and_then(Node::previous_named_sibling)
        .filter(|previous| previous.field_name() != "value");
    let is_open = |previous: Node| {
        let Some(last) = previous.descendants().rfind(|node| node.is_leaf() && !node.is_extra()) else { return false };
        let mut ended = last.ancestors().take_while(|outer| previous.contains(*outer));
        !matches!(last.kind(), ";" | "hash_bang_line") && (last.kind() != "}" || ended.any(|outer| of(outer).is_some()))
    };
    joins(replacement) && !site.is_comment() && previous.is_some_and(is_open)
}

/// `node` and the nodes that begin it, such as the object of a member.
fn left_edge(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(Some(node), |node| node.children().next())
}

pub(super) fn fit(slot: Node, filler: Node) -> Fit {
    let Some(parent) = slot.parent() else { return Fit::Bare };
    if let (Some(inner), Some(outer)) = (of_type(filler), of_type(parent)) {
        let is_operand = matches!(parent.kind(), "union_type" | "intersection_type" | "index_type_query")
            || slot.start() == parent.start();
        return Fit::bare_if(!is_operand || inner >= outer);
    }
    let Some(binding) = of(filler) else {
        let listed = matches!(parent.kind(), "arguments" | "array" | "object");
        return if filler.kind() == "spread_element" && of(parent).is_some() && !listed {
            Fit::Never
        } else {
            Fit::Bare
        };
    };
    if would_be_misread(slot, filler) {
        return Fit::Parenthesized;
    }
    let level = of(parent).unwrap_or(PRIMARY);
    let needed = match (parent.kind(), slot.field_name()) {
        ("member_expression", "object") if filler.text().bytes().all(|byte| byte.is_ascii_digit()) => {
            return Fit::Parenthesized;
        }
        ("new_expression", "constructor") if left_edge(filler).any(|node| node.kind() == "call_expression") => {
            return Fit::Parenthesized;
        }
        ("assignment_expression" | "augmented_assignment_expression", "left") if binding < PRIMARY => {
            return Fit::Never;
        }
        ("new_expression", "constructor") if has_optional_link(filler) => return Fit::Parenthesized,
        ("call_expression", "function")
            if parent.child_of_kind("template_string").is_some() && has_optional_link(filler) =>
        {
            return Fit::Parenthesized;
        }
        ("member_expression" | "subscript_expression", "object")
        | ("call_expression", "function")
        | ("new_expression", "constructor")
        | ("non_null_expression", _) => PRIMARY,
        ("update_expression" | "class_heritage", _) => BARE_NEW,
        ("unary_expression" | "await_expression" | "type_assertion" | "as_expression" | "satisfies_expression", _) => {
            level
        }
        ("binary_expression", _) if mixes_nullish(parent, filler) => return Fit::Parenthesized,
        ("binary_expression", "left") if level == POWER => UPDATE,
        ("binary_expression", side) => level + u8::from(side == "right" && !matches!(level, POWER | OR | AND)),
        ("ternary_expression", "condition") => OR,
        ("parenthesized_expression" | "expression_statement" | "return_statement" | "throw_statement", _)
        | ("template_substitution" | "sequence_expression" | "for_statement", _)
        | ("subscript_expression", "index") => SEQUENCE,
        _ => ASSIGNMENT,
    };
    Fit::bare_if(binding >= needed)
}

/// Whether a chain of members and calls has a `?.`.
pub(super) fn has_optional_link(chain: Node) -> bool {
    left_edge(chain).any(|link| link.children().any(|part| matches!(part.kind(), "optional_chain" | "?.")))
}

/// `??` may not stand beside `||` or `&&`.
fn mixes_nullish(parent: Node, filler: Node) -> bool {
    matches!((operator(parent), operator(filler)), ("??", "||" | "&&") | ("||" | "&&", "??"))
}

/// At the start of a statement or of an arrow's body, `{` opens a block and `function` a declaration.
pub(super) fn would_be_misread(slot: Node, filler: Node) -> bool {
    let mut begun = std::iter::once(slot).chain(slot.ancestors()).take_while(|outer| outer.start() == slot.start());
    let starts_with = |kinds: &[&str]| left_edge(filler).any(|node| node.is_named() && kinds.contains(&node.kind()));
    begun.any(|outer| match outer.parent().map_or("", Node::kind) {
        "expression_statement" => starts_with(&["object", "function_expression", "generator_function", "class"]),
        "arrow_function" => outer.field_name() == "body" && starts_with(&["object"]),
        _ => false,
    })
}
