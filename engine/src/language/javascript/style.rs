//! Writes new code the way that a file is written.

use crate::syntax::{JAVASCRIPT, Node, TYPESCRIPT, Tree};

/// How many strings and statements are looked at.
const SAMPLE: usize = 50;

fn ends_with_semicolon(statement: Node) -> Option<bool> {
    let can =
        ["expression_statement", "lexical_declaration", "variable_declaration", "import_statement", "return_statement"];
    let is_in_loop_head = statement.parent().is_some_and(|parent| parent.kind() == "for_statement");
    (can.contains(&statement.kind()) && !is_in_loop_head).then(|| statement.text().ends_with(';'))
}

/// Whether no fewer of the first answers are yes than no.
fn mostly(answers: impl Iterator<Item = bool>) -> bool {
    answers.take(SAMPLE).map(|yes| if yes { 1 } else { -1 }).sum::<i32>() >= 0
}

pub fn quote(tree: &Tree) -> &'static str {
    struct PrefersSingle(bool);
    let is_code = |string: &Node| string.parent().is_some_and(|parent| parent.kind() != "jsx_attribute");
    let strings = tree.root().descendants().filter(|node| node.kind() == "string" && node.is_named()).filter(is_code);
    if tree.memo(|| PrefersSingle(mostly(strings.map(|string| string.text().starts_with('\''))))).0 {
        "'"
    } else {
        "\""
    }
}

pub(super) fn semicolon(tree: &Tree) -> &'static str {
    struct HasSemicolons(bool);
    if tree.memo(|| HasSemicolons(mostly(tree.root().descendants().filter_map(ends_with_semicolon)))).0 {
        ";"
    } else {
        ""
    }
}

/// TypeScript that has single quotes, semicolons and two spaces a level, as the file of `tree` would have it.
pub fn restyled(code: &str, tree: &Tree) -> String {
    let Ok(parsed) = Tree::parse(TYPESCRIPT, code) else { return code.to_owned() };
    let (is_untyped, quote, semicolon) = (tree.language() == JAVASCRIPT, quote(tree), semicolon(tree));
    let (mut result, mut from) = (String::new(), 0);
    for node in parsed.root().descendants() {
        let parent = node.parent().map_or("", Node::kind);
        let (range, with) = match node.kind() {
            _ if node.start() < from => continue,
            "type_annotation" | "type_parameters" | "type_predicate_annotation" if is_untyped => (node.range(), ""),
            "?" if is_untyped && parent == "optional_parameter" => (node.range(), ""),
            "!" if is_untyped && parent == "non_null_expression" => (node.range(), ""),
            "as" if is_untyped => (node.start() - 1..node.parent().map_or(node.end(), Node::end), ""),
            "'" => (node.range(), quote),
            ";" if node.parent().and_then(ends_with_semicolon).is_some() => (node.range(), semicolon),
            _ => continue,
        };
        result += &code[from..range.start];
        result += with;
        from = range.end;
    }
    result += &code[from..];
    let text = tree.text();
    struct IsIndented(bool);
    let unit = if tree.memo(|| IsIndented(text.contains("\n ") || text.contains("\n\t"))).0 {
        text.indent_unit()
    } else {
        "  "
    };
    let lines = result.lines().map(|line| {
        let content = line.trim_start_matches(' ');
        unit.repeat((line.len() - content.len()) / 2) + content
    });
    lines.collect::<Vec<_>>().join(text.newline(0))
}
