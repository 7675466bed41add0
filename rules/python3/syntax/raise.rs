use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::{BindingKind, Resolver};
use portwright_engine::{Change, Context, Edit, File, Literals, Meta, Native, Node, Part, Refusal, Rule, Safety};

use crate::python3::writing::{called_name, last_name, resolve, ungrouped, values};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("raise", Safety::Safe, "`raise` takes one exception.")
        .corner(
            "Python 2 spread a value that was a tuple into arguments, and raised one that was already an instance \
             as it was. Where the value's type cannot be seen, the edit is graded review.",
        )
        .examples(include_str!("raise.examples.yml"));
    Native::on_nodes(meta, &[PYTHON], &["raise_statement"], Literals::any_word(["raise"]), check)
        .only_in(File::is_old_dialect)
        .shared()
}

fn check(statement: Node, context: &mut Context) {
    let Some(list) = statement.child_of_kind("expression_list").filter(|list| !list.has_error()) else { return };
    let Some((resolver, list)) = resolve(context, list) else { return };
    let operands: Vec<_> = list.named_children().collect();
    if let [class, value, ref trace @ ..] = operands[..] {
        context.report(statement, single(resolver, list, class, value, trace.first().copied()));
    }
}

fn single<'p>(
    resolver: Resolver<'p>,
    list: Node<'p>,
    class: Node<'p>,
    value: Node<'p>,
    trace: Option<Node<'p>>,
) -> Result<Change, Refusal> {
    if matches!(class.kind(), "string" | "tuple" | "binary_operator") {
        return Err(Refusal::new(
            "no-exception-class",
            format!("`{}` is no exception class; choose one", class.text()),
        ));
    }
    let names_class = matches!(class.kind(), "identifier" | "attribute") && is_class(resolver, class);
    let mut is_certain = true;
    let mut parts = match value.kind() {
        "none" if names_class && trace.is_some() => vec![class.into(), "()".into()],
        "none" => primary(class),
        "tuple" if value.text().starts_with('(') => [primary(class), vec![Part::Kept(value.range())]].concat(),
        _ if is_instance(resolver, class, value, names_class, trace.is_some()) => primary(value),
        _ => {
            let sources = values(resolver, ungrouped(value));
            is_certain = sources.iter().all(|&source| is_plain_value(source));
            let open = if sources.iter().all(|source| matches!(source.kind(), "tuple" | "expression_list")) {
                "(*"
            } else {
                "("
            };
            [primary(class), argument(class, value, open)].concat()
        }
    };
    if let Some(trace) = trace.filter(|trace| trace.kind() != "none") {
        parts.extend([".with_traceback(".into(), trace.into(), ")".into()]);
    }
    let change = Change::from(Edit::new(list.file(), list.range(), parts).enclosing());
    Ok(if is_certain { change } else { change.graded(Safety::Review) })
}

fn primary(node: Node) -> Vec<Part> {
    if node.tree().language().is_primary(node) { vec![node.into()] } else { vec!["(".into(), node.into(), ")".into()] }
}

/// `value` in the parentheses of a call, on a line of its own if it was.
fn argument(class: Node, value: Node, open: &str) -> Vec<Part> {
    let text = value.tree().text();
    let mut parts = vec![Part::from(open)];
    if text[class.end()..value.start()].contains('\\') {
        parts.push(Part::Kept(text.line_end(class.end())..value.end()));
    } else if ungrouped(value) != value {
        parts.push(Part::Kept(value.start() + 1..value.end() - 1));
    } else {
        parts.push(value.into());
    }
    parts.push(")".into());
    parts
}

fn is_class<'p>(resolver: Resolver<'p>, name: Node<'p>) -> bool {
    let last = last_name(name).trim_start_matches('_');
    let is_defined = |variable: portwright_engine::language::python::Variable| {
        variable.bindings().all(|binding| matches!(binding.kind, BindingKind::Class | BindingKind::Import))
    };
    last.starts_with(char::is_uppercase)
        || last.ends_with("Exception")
        || (name.kind() == "attribute" && last == "error")
        || resolver.variable(name).is_some_and(is_defined)
}

/// Whether `value` is already an instance of `class`, as after `sys.exc_info()`.
fn is_instance<'p>(
    resolver: Resolver<'p>,
    class: Node<'p>,
    value: Node<'p>,
    names_class: bool,
    has_trace: bool,
) -> bool {
    let statement = |name: Node<'p>| resolver.variable(name)?.reaching(name).first()?.name.ancestor(&["assignment"]);
    let is_unpacked =
        statement(value).is_some_and(|made| Some(made) == statement(class) && made.text().contains("exc_info"));
    let is_pair = class.text().strip_suffix("[0]").is_some_and(|info| value.text().strip_suffix("[1]") == Some(info));
    value.field("function").is_some_and(|function| function.text() == class.text())
        || [format!("type({})", value.text()), format!("{}.__class__", value.text())]
            .iter()
            .any(|own| own == class.text())
        || is_unpacked
        || is_pair
        || (has_trace
            && !names_class
            && matches!(value.kind(), "identifier" | "attribute")
            && class.kind() == value.kind())
}

/// Whether an expression is seen to give neither a tuple nor an exception.
fn is_plain_value(value: Node) -> bool {
    match value.kind() {
        "string"
        | "concatenated_string"
        | "integer"
        | "float"
        | "list"
        | "dictionary"
        | "tuple"
        | "expression_list" => true,
        "parenthesized_expression" => value.text().starts_with('`') || value.named_child(0).is_some_and(is_plain_value),
        "binary_operator" => value.named_children().any(is_plain_value),
        "call" => matches!(called_name(value), "str" | "repr" | "unicode" | "format" | "join" | "_"),
        _ => false,
    }
}
