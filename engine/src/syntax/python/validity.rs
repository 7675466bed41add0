//! What tree-sitter's grammar takes and Python's compiler refuses.

use super::lines;
use crate::syntax::Node;

/// Those of Python 2 and 3 alike. The grammar reads one as a name where a keyword does not fit.
const KEYWORDS: &[&str] = &[
    "and", "as", "assert", "break", "class", "continue", "def", "del", "elif", "else", "except", "finally", "for",
    "from", "global", "if", "import", "in", "is", "lambda", "not", "or", "pass", "raise", "return", "try", "while",
    "with", "yield", "None", "True", "False",
];
const COMPREHENSIONS: &[&str] =
    &["list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression"];

pub(super) fn objection(node: Node) -> Option<&'static str> {
    let parent = node.parent()?;
    if node.is_extra() {
        return None;
    }
    let is_statement = matches!(parent.kind(), "module" | "block") && node.is_named();
    if (is_statement || node.kind().ends_with("_clause") || node.kind() == "decorator") && breaks_line(node) {
        return Some("a line breaks outside brackets");
    }
    if is_statement && is_misindented(node) {
        return Some("a statement is not indented as its block is");
    }
    let in_function = || scope_of(node).is_some_and(|scope| matches!(scope.kind(), "function_definition" | "lambda"));
    let in_coroutine = || scope_of(node).is_some_and(|scope| scope.child_of_kind("async").is_some());
    let (fails, why) = match node.kind() {
        "identifier" => (KEYWORDS.contains(&node.text()), "a keyword stands where a name must"),
        "await" | "async" if parent.kind() != "function_definition" => (
            !in_coroutine() && node.ancestor(&["generator_expression"]).is_none(),
            "`await` or `async` stands outside an `async` function",
        ),
        "yield" if node.is_named() => (
            !in_function() || in_comprehension(node) || (node.child_of_kind("from").is_some() && in_coroutine()),
            "`yield` cannot stand there",
        ),
        "return_statement" => (!in_function(), "`return` stands outside a function"),
        "nonlocal_statement" => (scope_of(node).is_none(), "`nonlocal` stands outside a function"),
        "wildcard_import" => (scope_of(node).is_some(), "`import *` stands inside a function or class"),
        "break_statement" | "continue_statement" => (!in_loop(node), "`break` or `continue` stands outside a loop"),
        "future_import_statement" => (follows_code(node), "an import from `__future__` stands after other code"),
        "import_from_statement" => (node.fields("name").any(is_dotted), "a dotted name is imported from a module"),
        "argument_list" => {
            (has_misplaced_argument(node), "an argument is repeated, or stands after a keyword argument")
        }
        "parameters" | "lambda_parameters" => {
            (has_misplaced_parameter(node), "a parameter is repeated, or lacks a default after one that has it")
        }
        "delete_statement" | "as_pattern_target" => {
            (!node.named_children().all(is_target), "this cannot be assigned to")
        }
        "augmented_assignment" => (
            node.field("left").is_some_and(|left| {
                left.kind() == "list_pattern" || left.child_of_kind(",").is_some_and(|_| left.kind() != "subscript")
            }) || parent.kind() != "expression_statement",
            "an augmented assignment cannot stand there",
        ),
        "named_expression" => (
            matches!(parent.kind(), "expression_statement" | "assignment" | "keyword_argument" | "return_statement")
                || node.ancestor(&["for_in_clause"]).is_some()
                || (in_comprehension(node) && scope_of(node).is_some_and(|scope| scope.kind() == "class_definition")),
            "`:=` cannot stand there",
        ),
        // The grammar reads `a as b if c else d` with the `as` innermost.
        "as_pattern" => {
            (parent.kind() == "conditional_expression" && parent.start() == node.start(), "this cannot be assigned to")
        }
        "string" => (is_left_open(node), "a line ends inside a string"),
        "list_splat" => (!is_listed(node), "`*` stands outside a list"),
        _ => return None,
    };
    fails.then_some(why)
}

fn is_left_open(string: Node) -> bool {
    let is_short = string.child_of_kind("string_end").is_some_and(|quotes| quotes.text().len() == 1);
    let text = string.text();
    let breaks = || text.match_indices('\n').any(|(at, _)| !text[..at].trim_end_matches('\r').ends_with('\\'));
    // An f-string's expression may take several lines.
    is_short && string.child_of_kind("interpolation").is_none() && breaks()
}

/// Whether a simple statement, or the header of a compound one, is more than one logical line.
fn breaks_line(node: Node) -> bool {
    if matches!(node.kind(), "decorated_definition" | "for_in_clause" | "if_clause" | "with_clause") {
        return false;
    }
    let end = node.child_of_kind(":").map_or(node.end(), Node::end);
    let header = &node.tree().text()[node.start()..end];
    header.contains('\n') && lines::logical(header).is_some_and(|lines| lines.len() > 1)
}

fn is_misindented(statement: Node) -> bool {
    let text = statement.tree().text();
    // Python 2 takes a tab to the next multiple of eight.
    let width = |node: Node| {
        let blanks = text.indentation(node.start()).bytes();
        blanks.fold(0, |width, blank| if blank == b'\t' { width / 8 * 8 + 8 } else { width + 1 })
    };
    let is_first = statement.parent().is_some_and(|parent| parent.kind() == "module");
    text.starts_line(statement.start())
        && match statement.previous_named_sibling() {
            Some(previous) => text.starts_line(previous.start()) && width(previous) != width(statement),
            None => is_first && width(statement) > 0,
        }
}

/// The function, lambda or class in whose body `node` stands.
fn scope_of(node: Node<'_>) -> Option<Node<'_>> {
    let bodies = std::iter::once(node).chain(node.ancestors()).filter(|inner| inner.field_name() == "body");
    bodies
        .filter_map(Node::parent)
        .find(|it| matches!(it.kind(), "function_definition" | "lambda" | "class_definition"))
}

fn in_comprehension(node: Node) -> bool {
    let mut outer = node.ancestors().take_while(|outer| !matches!(outer.kind(), "lambda" | "block"));
    // What a comprehension first loops over is evaluated outside it.
    outer.any(|it| {
        COMPREHENSIONS.contains(&it.kind())
            && !it.child_of_kind("for_in_clause").is_some_and(|first| first.contains(node))
    })
}

fn in_loop(node: Node) -> bool {
    let owners = node.ancestors().filter(|inner| inner.field_name() == "body").filter_map(Node::parent);
    let mut owners = owners.take_while(|owner| !owner.kind().ends_with("_definition"));
    owners.any(|owner| matches!(owner.kind(), "for_statement" | "while_statement"))
}

fn follows_code(import: Node) -> bool {
    let is_docstring = |node: Node| node.named_child(0).is_some_and(|first| first.kind().ends_with("string"));
    import.parent().is_some_and(|parent| parent.kind() != "module")
        || import.previous_named_sibling().is_some_and(|it| it.kind() != import.kind() && !is_docstring(it))
}

fn is_dotted(imported: Node) -> bool {
    imported.field("name").unwrap_or(imported).named_child(1).is_some()
}

fn has_misplaced_argument(list: Node) -> bool {
    let (mut keywords, mut after_mapping) = (rustc_hash::FxHashSet::default(), false);
    list.named_children().any(|argument| match argument.kind() {
        "keyword_argument" => !keywords.insert(argument.field("name").map(Node::text)),
        "dictionary_splat" => {
            after_mapping = true;
            false
        }
        "list_splat" => after_mapping,
        _ => after_mapping || !keywords.is_empty(),
    })
}

fn has_misplaced_parameter(list: Node) -> bool {
    let (mut names, mut after_default, mut after_star) = (Vec::new(), false, false);
    list.named_children().any(|parameter| {
        let name = parameter.descendants().find(|node| node.kind() == "identifier").map(Node::text);
        let is_repeated = name.is_some() && names.contains(&name);
        names.push(name);
        after_star |= parameter.text().starts_with('*');
        let has_default = parameter.field("value").is_some();
        after_default |= has_default;
        is_repeated || (name.is_some() && after_default && !has_default && !after_star)
    })
}

fn is_target(node: Node) -> bool {
    match node.kind() {
        "identifier" | "attribute" | "subscript" => true,
        "expression_list" | "tuple" | "list" | "parenthesized_expression" | "list_splat" => {
            node.named_children().all(is_target)
        }
        _ => false,
    }
}

/// The grammar reads `*a.b + c` with the star innermost, so the whole expression that it starts is asked.
fn is_listed(splat: Node) -> bool {
    let is_operation = |outer: &Node| {
        outer.start() == splat.start() && super::precedence::of(*outer).is_some() && outer.kind() != "expression_list"
    };
    let whole = splat.ancestors().take_while(is_operation).last().unwrap_or(splat);
    whole.parent().is_some_and(|list| match list.kind() {
        "argument_list" | "list" | "set" | "subscript" | "expression_list" | "type" => true,
        _ => list.child_of_kind(",").is_some() && matches!(list.kind(), "tuple" | "expression_statement"),
    })
}
