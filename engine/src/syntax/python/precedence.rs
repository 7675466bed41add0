//! Where a Python expression needs parentheses.

use crate::syntax::{Fit, Node};

const YIELD: u8 = 0;
const TUPLE: u8 = 1;
const WALRUS: u8 = 2;
const LAMBDA: u8 = 3;
const CONDITIONAL: u8 = 4;
const OR: u8 = 5;
const AND: u8 = 6;
const NOT: u8 = 7;
const COMPARISON: u8 = 8;
const BIT_OR: u8 = 9;
const UNARY: u8 = 15;
const POWER: u8 = 16;
const AWAIT: u8 = 17;
/// An integer is primary, except that a dot after it would be a decimal point.
const INTEGER: u8 = 18;
pub(super) const PRIMARY: u8 = 19;

/// How tightly an expression binds; `None` for what is no expression.
pub(super) fn of(node: Node) -> Option<u8> {
    if !node.is_named() {
        return None;
    }
    Some(match node.kind() {
        "yield" => YIELD,
        "expression_list" => TUPLE,
        "named_expression" => WALRUS,
        "lambda" => LAMBDA,
        "conditional_expression" => CONDITIONAL,
        "not_operator" => NOT,
        "comparison_operator" => COMPARISON,
        "boolean_operator" | "binary_operator" => match node.field("operator")?.kind() {
            "or" => OR,
            "and" => AND,
            "|" => BIT_OR,
            "^" => 10,
            "&" => 11,
            "<<" | ">>" => 12,
            "+" | "-" => 13,
            "**" => POWER,
            _ => 14,
        },
        "unary_operator" => UNARY,
        "await" => AWAIT,
        "integer" => INTEGER,
        "identifier"
        | "float"
        | "true"
        | "false"
        | "none"
        | "ellipsis"
        | "string"
        | "concatenated_string"
        | "attribute"
        | "subscript"
        | "call"
        | "list"
        | "set"
        | "dictionary"
        | "tuple"
        | "list_comprehension"
        | "set_comprehension"
        | "dictionary_comprehension"
        | "generator_expression"
        | "parenthesized_expression" => PRIMARY,
        _ => return None,
    })
}

pub(super) fn fit(slot: Node, filler: Node) -> Fit {
    let Some(parent) = slot.parent() else { return Fit::Bare };
    let Some(binding) = of(filler) else {
        let listed =
            matches!(parent.kind(), "argument_list" | "list" | "set" | "tuple" | "dictionary" | "expression_list");
        let only_in_lists = matches!(filler.kind(), "keyword_argument" | "list_splat" | "dictionary_splat");
        let is_operand = of(parent).is_some() || parent.kind().ends_with("_splat");
        return if only_in_lists && is_operand && !listed { Fit::Never } else { Fit::Bare };
    };
    let level = of(parent).unwrap_or(PRIMARY);
    let needed = match (parent.kind(), slot.field_name()) {
        ("attribute", "object") => PRIMARY,
        ("subscript", "value") | ("call", "function") | ("await", _) => INTEGER,
        ("binary_operator", "left") if level == POWER => AWAIT,
        ("binary_operator", _) if level == POWER => UNARY,
        // `and` and `or` give the same value however a chain of one of them is grouped.
        ("boolean_operator" | "unary_operator" | "not_operator", _) | ("binary_operator", "left") => level,
        ("binary_operator" | "comparison_operator", _) => level + 1,
        ("conditional_expression", _) if slot.end() < parent.end() => OR,
        ("for_in_clause", "right") | ("if_clause", _) => OR,
        ("list_splat" | "dictionary_splat", _)
            if parent.parent().is_some_and(|list| list.kind() != "argument_list") =>
        {
            BIT_OR
        }
        ("interpolation", _) => CONDITIONAL,
        ("parenthesized_expression" | "expression_statement" | "assignment" | "augmented_assignment", _) => {
            // A bare walrus is no statement and no right-hand side.
            return Fit::bare_if(binding != WALRUS || parent.kind() == "parenthesized_expression");
        }
        ("return_statement" | "yield" | "for_statement", _) => {
            return Fit::bare_if(binding == TUPLE || binding >= LAMBDA);
        }
        (
            "argument_list" | "list" | "set" | "tuple" | "subscript" | "if_statement" | "elif_clause"
            | "while_statement",
            _,
        ) => WALRUS,
        _ => LAMBDA,
    };
    Fit::bare_if(binding >= needed)
}

/// Whether `node` stands inside brackets, where a line may break.
pub(super) fn is_bracketed(node: Node) -> bool {
    let opens = |sibling: Node| sibling.start() < node.start() && matches!(sibling.kind(), "(" | "[" | "{");
    node.ancestors().take_while(|outer| outer.kind() != "block").any(|outer| outer.children().take(3).any(opens))
}
