//! What tree-sitter's grammars take and JavaScript refuses before it runs.

use super::nodes::{FUNCTIONS, operator, unwrapped};
use crate::syntax::Node;

/// The grammar reads one as a name where a keyword does not fit.
const KEYWORDS: &[&str] = &[
    "break",
    "case",
    "catch",
    "class",
    "const",
    "continue",
    "debugger",
    "delete",
    "do",
    "else",
    "export",
    "extends",
    "finally",
    "for",
    "function",
    "if",
    "in",
    "instanceof",
    "new",
    "return",
    "switch",
    "throw",
    "try",
    "typeof",
    "var",
    "while",
    "with",
];
const LOOPS: &[&str] = &["for_statement", "for_in_statement", "while_statement", "do_statement"];

pub(super) fn objection(node: Node) -> Option<&'static str> {
    let parent = node.parent().unwrap_or(node);
    let function = || node.ancestors().find(|it| FUNCTIONS.contains(&it.kind()) || it.kind() == "class_body");
    let is_module = || super::nodes::has_module_syntax(node.tree().root());
    let is_within = |kinds: &[&str]| {
        node.ancestors().take_while(|it| !FUNCTIONS.contains(&it.kind())).any(|outer| kinds.contains(&outer.kind()))
    };
    let (fails, why) = match node.kind() {
        "identifier" => (
            KEYWORDS.contains(&node.text())
                && !parent.kind().ends_with("_specifier")
                && !parent.kind().starts_with("jsx"),
            "a keyword stands where a name must",
        ),
        "await" => (
            function().map_or_else(|| !is_module(), |function| function.child_of_kind("async").is_none()),
            "`await` stands outside an `async` function",
        ),
        "yield_expression" => {
            (function().is_none_or(|it| it.child_of_kind("*").is_none()), "`yield` stands outside a generator")
        }
        "return_statement" => (function().is_none() && is_module(), "`return` stands outside a function"),
        "break_statement" | "continue_statement" if node.named_child(0).is_none() => (
            !is_within(LOOPS) && (node.kind() == "continue_statement" || !is_within(&["switch_body"])),
            "`break` or `continue` stands outside a loop",
        ),
        "assignment_expression" | "augmented_assignment_expression" | "update_expression" => {
            (node.named_child(0).is_some_and(|target| !is_target(target)), "this cannot be assigned to")
        }
        "lexical_declaration" | "class_declaration"
            if node.field_name() != "initializer"
                && (parent.kind() == "else_clause"
                    || LOOPS.contains(&parent.kind())
                    || parent.kind() == "if_statement") =>
        {
            (true, "a declaration stands where only one statement may")
        }
        "program" | "statement_block" => (declares_twice(node), "a name is declared twice in one block"),
        "import_statement" => {
            (parent.kind() != "program" && node.ancestor(&["module"]).is_none(), "an import stands in a block")
        }
        "binary_expression" => (needs_brackets(node), "these operators cannot be mixed without brackets"),
        _ => return None,
    };
    fails.then_some(why)
}

fn is_target(node: Node) -> bool {
    let node = unwrapped(node);
    let is_place = matches!(node.kind(), "identifier" | "member_expression" | "subscript_expression" | "undefined")
        || node.kind().ends_with("_pattern");
    is_place && !super::precedence::has_optional_link(node)
}

/// Whether a `let` or `const` of the block has the name of another of its variables or parameters.
fn declares_twice(block: Node) -> bool {
    let parameters = block.parent().and_then(|function| function.field("parameters")).into_iter();
    let parameters = parameters.flat_map(Node::named_children).map(|it| (it.field("pattern").unwrap_or(it), false));
    let declarations =
        block.named_children().filter(|it| matches!(it.kind(), "lexical_declaration" | "variable_declaration"));
    let variables = declarations.flat_map(|declaration| {
        let names = declaration.named_children().filter_map(|declarator| declarator.field("name"));
        names.map(move |name| (name, declaration.kind() == "lexical_declaration"))
    });
    let mut seen = rustc_hash::FxHashMap::default();
    let mut names = parameters.chain(variables).filter(|(name, _)| name.kind() == "identifier");
    names.any(|(name, is_lexical)| seen.insert(name.text(), is_lexical).is_some_and(|was| was || is_lexical))
}

fn needs_brackets(operation: Node) -> bool {
    let is_logical = |node: Node| matches!(operator(node), "||" | "&&");
    match operator(operation) {
        "**" => operation.field("left").is_some_and(|it| matches!(it.kind(), "unary_expression" | "await_expression")),
        "??" => operation.named_children().any(is_logical),
        "||" | "&&" => operation.named_children().any(|side| operator(side) == "??"),
        _ => false,
    }
}
