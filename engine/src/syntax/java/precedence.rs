//! Where a Java expression needs parentheses (JLS chapter 15).

use crate::syntax::{Fit, Node};

const ASSIGNMENT: u8 = 1;
const LAMBDA: u8 = 2;
const TERNARY: u8 = 3;
const RELATIONAL: u8 = 10;
const UNARY: u8 = 14;
const POSTFIX: u8 = 15;
/// An array creation is primary, except that `[0]` after it would be another dimension.
const NEW_ARRAY: u8 = 16;
pub(super) const PRIMARY: u8 = 17;

/// How tightly an expression binds; `None` for what is no expression.
pub(super) fn of(node: Node) -> Option<u8> {
    Some(match node.kind() {
        "assignment_expression" => ASSIGNMENT,
        "lambda_expression" => LAMBDA,
        "ternary_expression" => TERNARY,
        "binary_expression" => match node.field("operator")?.kind() {
            "||" => 4,
            "&&" => 5,
            "|" => 6,
            "^" => 7,
            "&" => 8,
            "==" | "!=" => 9,
            "<" | ">" | "<=" | ">=" => RELATIONAL,
            "<<" | ">>" | ">>>" => 11,
            "+" | "-" => 12,
            _ => 13,
        },
        "instanceof_expression" => RELATIONAL,
        "unary_expression" | "cast_expression" | "switch_expression" => UNARY,
        "update_expression" if node.children().next()?.is_named() => POSTFIX,
        "update_expression" => UNARY,
        "array_creation_expression" => NEW_ARRAY,
        "identifier"
        | "this"
        | "true"
        | "false"
        | "parenthesized_expression"
        | "object_creation_expression"
        | "field_access"
        | "array_access"
        | "method_invocation"
        | "method_reference" => PRIMARY,
        kind if kind.ends_with("_literal") => PRIMARY,
        _ => return None,
    })
}

pub(super) fn fit(slot: Node, filler: Node) -> Fit {
    let (Some(binding), Some(parent)) = (of(filler), slot.parent()) else { return Fit::Bare };
    let first = slot.start() == parent.start();
    let needed = match (parent.kind(), slot.field_name()) {
        ("method_invocation" | "field_access", "object") => NEW_ARRAY,
        ("method_reference" | "object_creation_expression", _) if first => NEW_ARRAY,
        ("assignment_expression", "left") if binding < PRIMARY => return Fit::Never,
        ("array_access", "array") => PRIMARY,
        ("update_expression", _) => POSTFIX,
        ("unary_expression", _) => UNARY,
        ("cast_expression", "value") => return cast_operand(parent, filler, binding),
        ("instanceof_expression", "left") => RELATIONAL,
        ("binary_expression", side) => of(parent).unwrap_or(PRIMARY) + u8::from(side == "right"),
        ("ternary_expression", "condition") => TERNARY + 1,
        ("ternary_expression", "alternative") => LAMBDA,
        ("expression_statement", _) | ("for_statement", "init" | "update") => return statement(parent, filler),
        _ => ASSIGNMENT,
    };
    Fit::bare_if(binding >= needed)
}

fn cast_operand(cast: Node, filler: Node, binding: u8) -> Fit {
    // `(Integer) -1` is a subtraction; only a primitive type can be followed by a sign.
    let primitive =
        cast.field("type").is_some_and(|kind| matches!(kind.kind(), "integral_type" | "floating_point_type"));
    let signed = filler.text().starts_with(['+', '-']);
    Fit::bare_if(binding == LAMBDA || (binding >= UNARY && (primitive || !signed)))
}

/// The grammar takes any expression as a statement, but Java only one that does something.
fn statement(statement: Node, filler: Node) -> Fit {
    let acts = matches!(
        filler.kind(),
        "method_invocation"
            | "object_creation_expression"
            | "assignment_expression"
            | "update_expression"
            | "switch_expression"
    );
    let is_value = statement.parent().is_some_and(|parent| matches!(parent.kind(), "switch_rule" | "program"));
    if acts || is_value { Fit::Bare } else { Fit::Never }
}
