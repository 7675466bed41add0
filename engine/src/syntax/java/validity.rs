//! What tree-sitter's grammar takes and javac refuses, as far as that can be told without types.

use super::precedence;
use crate::syntax::{Fit, Node};

/// The grammar reads one as a name where a keyword does not fit.
const KEYWORDS: &[&str] = &[
    "assert",
    "break",
    "case",
    "catch",
    "class",
    "continue",
    "default",
    "do",
    "else",
    "extends",
    "final",
    "finally",
    "for",
    "if",
    "implements",
    "import",
    "instanceof",
    "interface",
    "new",
    "package",
    "return",
    "static",
    "switch",
    "throw",
    "throws",
    "try",
    "while",
];
/// Past these nothing can be left by `break` or `continue`.
const BODIES: &[&str] = &["lambda_expression", "class_body", "enum_body", "interface_body"];
const LOOPS: &[&str] = &["for_statement", "enhanced_for_statement", "while_statement", "do_statement"];

pub(super) fn objection(node: Node) -> Option<&'static str> {
    let parent = node.parent().filter(|_| node.is_named())?;
    let is_within = |kinds: &[&str]| {
        node.ancestors().take_while(|outer| !BODIES.contains(&outer.kind())).any(|outer| kinds.contains(&outer.kind()))
    };
    if matches!(parent.kind(), "expression_statement" | "for_statement") && precedence::fit(node, node) == Fit::Never {
        return Some("an expression that does nothing stands as a statement");
    }
    let (fails, why) = match node.kind() {
        "identifier" | "type_identifier" => (KEYWORDS.contains(&node.text()), "a keyword stands where a name must"),
        "update_expression" => (!node.named_children().all(is_variable), "this cannot be assigned to"),
        "local_variable_declaration" if parent.kind().ends_with("_statement") && node.field_name() != "init" => {
            (true, "a declaration stands where only one statement may")
        }
        "variable_declarator" if parent.kind() == "local_variable_declaration" => {
            (is_declared_again(node), "a local variable is declared twice")
        }
        "break_statement" | "continue_statement" if node.named_child(0).is_none() && !is_within(LOOPS) => (
            node.kind() == "continue_statement" || !is_within(&["switch_block"]),
            "`break` or `continue` stands outside a loop",
        ),
        "return_statement" if has_wrong_result(node) => (true, "`return` does not fit its method"),
        "return_statement" | "throw_statement" | "break_statement" | "continue_statement" => (
            matches!(parent.kind(), "block" | "constructor_body" | "switch_block_statement_group")
                && node.next_named_sibling().is_some(),
            "a statement cannot be reached",
        ),
        "import_declaration" => (
            parent.kind() != "program"
                || node
                    .previous_named_sibling()
                    .is_some_and(|it| !matches!(it.kind(), "import_declaration" | "package_declaration")),
            "an import stands after a declaration",
        ),
        _ => return None,
    };
    fails.then_some(why)
}

fn is_variable(node: Node) -> bool {
    match node.kind() {
        "parenthesized_expression" => node.named_children().all(is_variable),
        kind => matches!(kind, "identifier" | "field_access" | "array_access"),
    }
}

/// Whether a local variable or a parameter of this name is in scope already.
fn is_declared_again(declarator: Node) -> bool {
    /// How many statements back are looked at in each block, so that a long method does not cost its square.
    const REACH: usize = 50;
    let Some(name) = declarator.field("name").map(Node::text) else { return false };
    let declares = |node: Node| {
        let is_named = |it: Node| it.field("name").is_some_and(|own| own.text() == name);
        match node.kind() {
            "local_variable_declaration" | "formal_parameters" => {
                node.named_children().any(|it| it.kind() != "scoped_type_identifier" && is_named(it))
            }
            "variable_declarator" => is_named(node),
            _ => false,
        }
    };
    let outwards = std::iter::once(declarator).chain(declarator.ancestors());
    let is_local = |node: &Node| node.parent().is_some_and(|outer| !BODIES[1..].contains(&outer.kind()));
    outwards.take_while(is_local).any(|inner| {
        std::iter::successors(inner.previous_named_sibling(), |it| it.previous_named_sibling())
            .take(REACH)
            .any(declares)
    })
}

fn has_wrong_result(statement: Node) -> bool {
    let owner = statement.ancestor(&["method_declaration", "constructor_declaration", "lambda_expression"]);
    owner.filter(|owner| owner.kind() != "lambda_expression").is_some_and(|owner| {
        owner.field("type").is_none_or(|result| result.kind() == "void_type") == statement.named_child(0).is_some()
    })
}
