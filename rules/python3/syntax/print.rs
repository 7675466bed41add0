use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::{Change, Context, Edit, File, Literals, Meta, Native, Node, Part, Rule, Safety};

use crate::python3::dialect::has_future;
use crate::python3::tokens::string_prefix;
use crate::python3::writing::called_name;

const ID: &str = "print";

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new(ID, Safety::Safe, "`print` is a function.")
        .corner(
            "After a trailing comma, Python 2 wrote its space only if another `print` came next and the text did not \
             end in a line end or a tab; `end=\" \"` always writes it. Such edits are graded review.",
        )
        .examples(include_str!("print.examples.yml"));
    // The statement is never Python 3, so only the forms that are valid in both mind what earlier runs did.
    Native::on_nodes(
        meta,
        &[PYTHON],
        &["print_statement", "expression_statement"],
        Literals::any_word(["print"]),
        check,
    )
    .only_in(File::is_old_dialect)
    .local()
    .shared()
}

/// A `print` statement, in any of the shapes that the mask gives it.
struct Print<'t> {
    destination: Option<Node<'t>>,
    arguments: Vec<Node<'t>>,
    ends_line: bool,
}

impl<'t> Print<'t> {
    fn of(statement: Node<'t>) -> Option<Self> {
        let first = statement.children().next()?;
        let is_masked = first.kind() == "none" && statement.text().starts_with("print");
        if statement.kind() != "print_statement" && !is_masked {
            return None;
        }
        let chevron = statement.child_of_kind("chevron");
        let arguments = statement.named_children().filter(|&child| child != first && Some(child) != chevron).collect();
        let destination = chevron.and_then(|chevron| chevron.named_child(0));
        Some(Self { destination, arguments, ends_line: !statement.text().ends_with(',') })
    }
}

fn check(statement: Node, context: &mut Context) {
    if statement.has_error() {
        return;
    }
    if let Some(print) = Print::of(statement) {
        context.rewrite(statement, call(statement, &print));
    } else if let Some(tuple) = printed_tuple(statement, context) {
        context.rewrite(statement, Edit::wrap(tuple, "(", ")"));
    }
}

/// The brackets of `print(a, b)` or `print()`, where that is still the statement.
fn printed_tuple<'t>(statement: Node<'t>, context: &Context) -> Option<Node<'t>> {
    let call = statement.named_child(0).filter(|call| call.kind() == "call" && call.range() == statement.range())?;
    let list = call.field("arguments").filter(|list| list.kind() == "argument_list")?;
    let is_tuple = list.named_child(0).is_none() || list.child_of_kind(",").is_some();
    let is_function =
        list.named_children().any(|item| item.kind() == "keyword_argument" || item.kind().ends_with("splat"));
    if call.field("function")?.text() != "print" || !is_tuple || is_function || context.written_by(list).is_some() {
        return None;
    }
    let file = context.project().file(statement.file());
    (!has_future(file, "print_function") && file.awaits(ID)).then_some(list)
}

fn call(statement: Node, print: &Print) -> Change {
    let mut parts = vec![Part::from("print(")];
    let mut keywords = Vec::new();
    let mut is_exact = true;
    if let [leading @ .., last] = &print.arguments[..] {
        let first = leading.first().unwrap_or(last);
        let gap = statement.start() + "print".len()..first.start();
        let keeps_break = print.destination.is_none() && statement.tree().text()[gap.clone()].contains('\\');
        parts.push(Part::Kept(if keeps_break { gap.start } else { first.start() }..last.end()));
        let unspaced = leading.iter().filter(|&&argument| ends_in_break(argument) == Some(true)).count();
        if unspaced > 0 && unspaced == leading.len() {
            keywords.push("sep=\"\"");
        } else {
            is_exact = unspaced == 0;
        }
        if !print.ends_line {
            let (is_spaced, is_certain) = space_follows(statement, print, *last);
            keywords.push(if is_spaced { "end=\" \"" } else { "end=\"\"" });
            is_exact &= is_certain;
        }
    }
    keywords.extend(print.destination.map(|_| "file="));
    if !keywords.is_empty() {
        parts.push(format!("{}{}", if print.arguments.is_empty() { "" } else { ", " }, keywords.join(", ")).into());
    }
    parts.extend(print.destination.map(Part::from));
    parts.push(")".into());
    let change = Change::from(Edit::new(statement.file(), statement.range(), parts).enclosing());
    if is_exact { change } else { change.graded(Safety::Review) }
}

/// Whether Python 2 wrote a space after a trailing comma, and whether that is certain.
fn space_follows(statement: Node, print: &Print, last: Node) -> (bool, bool) {
    let ending = ends_in_break(last);
    if ending == Some(true) || is_line_of_file(last) {
        return (false, ending.is_some());
    }
    let destination = print.destination.map_or("sys.stdout", Node::text);
    let Some(next) = statement.next_named_sibling() else { return (true, false) };
    match Print::of(next) {
        Some(other) if other.destination.map_or("sys.stdout", Node::text) == destination => {
            (!other.arguments.is_empty(), other.arguments.is_empty() || ending.is_some())
        }
        // Writing to a file makes it forget the space.
        _ if next.text().strip_prefix(destination).is_some_and(|rest| rest.starts_with(".write(")) => (false, true),
        _ => (true, false),
    }
}

/// Whether the text of `value` ends in white space other than a blank, after which `print` put no space.
fn ends_in_break(value: Node) -> Option<bool> {
    match value.kind() {
        "integer" | "float" | "list" | "tuple" | "dictionary" => Some(false),
        "parenthesized_expression" if value.text().starts_with('`') => Some(false),
        "parenthesized_expression" | "concatenated_string" => ends_in_break(value.named_children().last()?),
        "string" => {
            let content = value.child_of_kind("string_content")?.text();
            let is_raw = string_prefix(value.text()).contains(['r', 'R']);
            let escaped = content.strip_suffix(['n', 't', 'r', 'f', 'v']).filter(|_| !is_raw).unwrap_or("");
            let backslashes = escaped.len() - escaped.trim_end_matches('\\').len();
            Some(backslashes % 2 == 1 || content.ends_with(['\n', '\r', '\t']))
        }
        "binary_operator" => match value.field("operator")?.kind() {
            "+" => ends_in_break(value.field("right")?),
            // The format may end in a field.
            "%" | "*" => ends_in_break(value.field("left")?).filter(|&ends| ends),
            _ => Some(false),
        },
        "call" => {
            let method = value.field("function")?;
            (method.field("attribute")?.text() == "format").then_some(())?;
            ends_in_break(method.field("object")?).filter(|&ends| ends)
        }
        _ => None,
    }
}

/// Whether `value` is a line as a file gives it, with its line end.
fn is_line_of_file(value: Node) -> bool {
    let gives_lines = |source: Node| {
        source.text() == "sys.stdin"
            || matches!(called_name(source), "open" | "file" | "readlines" | "xreadlines" | "popen")
    };
    let is_opened = |source: Node| {
        let Some(scope) = source.ancestors().take_while(|outer| outer.kind() != "module").last() else { return false };
        scope.descendants().any(|node| match node.kind() {
            "assignment" => {
                node.field("left").map(Node::text) == Some(source.text())
                    && node.field("right").is_some_and(gives_lines)
            }
            "as_pattern" => {
                node.field("alias").map(Node::text) == Some(source.text())
                    && node.named_child(0).is_some_and(gives_lines)
            }
            _ => false,
        })
    };
    let mut loops = value.ancestors().filter(|outer| outer.kind() == "for_statement");
    let source = loops
        .find(|outer| outer.field("left").map(Node::text) == Some(value.text()))
        .and_then(|found| found.field("right"));
    called_name(value) == "readline" || source.is_some_and(|source| gives_lines(source) || is_opened(source))
}
