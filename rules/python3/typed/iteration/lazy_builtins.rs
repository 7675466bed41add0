use std::sync::Arc;

use portwright_engine::language::python::ScopeKind;
use portwright_engine::language::python::types::{Demand, Kinds, positional};
use portwright_engine::{Change, Edit, Meta, Node, Part, Refusal, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, around, change, is_simple, on_names};
use crate::python3::writing::{fresh_name, rename};

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "`map`, `filter` and `zip` give iterators. They are made what they were where more is needed.";
    let meta = Meta::new("map-filter-zip", Safety::Safe, message)
        .corner(
            "`map` over several sequences stops at the shortest, where it padded with `None`, and `filter` of what may \
             be a string or a tuple becomes a list. Such edits are graded review.",
        )
        .examples(include_str!("lazy_builtins.examples.yml"));
    on_names(meta, &["map", "filter", "zip"], check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let call = view.builtin_call(name)?;
    let arguments: Vec<_> = positional(call).collect();
    let sources = arguments.iter().skip(usize::from(name.text() != "zip"));
    let is_lazy_enough = view.types.demand_on(call) == Demand::Iterator
        && !sources.clone().any(|&source| source.kind() != "call" && view.types.may_change_during(source, call));
    let statement =
        call.parent().filter(|parent| parent.kind() == "expression_statement" && parent.range() == call.range());
    match (name.text(), &arguments[..]) {
        ("map", &[function, source]) if function.text() == "None" || is_ord_of_bytes(view, function, source) => {
            Some(view.symbol(name, "builtins.list").map(|list| without_function(name, list, function, source)))
        }
        ("map", &[function, first, ..]) if function.text() == "None" => {
            Some(view.symbol(name, "itertools.zip_longest").and_then(|zip| {
                let change = without_function(name, zip, function, first);
                Ok(if is_lazy_enough { change } else { change.and(view.call("builtins.list", call)?) })
            }))
        }
        _ if is_lazy_enough => None,
        ("map", &[function, source])
            if let Some(edit) = statement.and_then(|statement| as_loop(statement, function, source)) =>
        {
            change(edit)
        }
        ("map", &[function, source]) => Some(as_comprehension(view, call, function, source, "[$B for $A in $C]")),
        ("filter", &[function, source]) => Some(filtered(view, call, function, source)),
        ("map", _) => Some(view.call("builtins.list", call).map(|change| change.graded(Safety::Review))),
        _ => Some(view.call("builtins.list", call)),
    }
}

fn is_ord_of_bytes(view: View, function: Node, source: Node) -> bool {
    function.text() == "ord" && view.types.may_be_bytes(source) && view.types.of(source).seems(Kinds::BYTES)
}

fn without_function(name: Node, new: Part, function: Node, next: Node) -> Change {
    Change::from_iter([rename(name, new), Edit::new(name.file(), function.start()..next.start(), [])])
}

/// A `map` that is called for its effects.
fn as_loop(statement: Node, function: Node, source: Node) -> Option<Edit> {
    let text = statement.tree().text();
    let stands_alone =
        text.starts_line(statement.start()) && statement.next_sibling().is_none_or(|next| next.kind() != ";");
    if !stands_alone || !is_simple(function) || function.kind() == "lambda" || source.text().contains(['\n', '\r']) {
        return None;
    }
    let item = fresh_name(statement, "item");
    let body =
        format!(":{}{}{}", text.newline(statement.start()), text.indentation(statement.start()), text.indent_unit());
    let parts =
        [format!("for {item} in ").into(), source.into(), body.into(), function.into(), format!("({item})").into()];
    Some(Edit::new(statement.file(), statement.range(), parts).enclosing())
}

/// A comprehension if the function is a plain `lambda`, else `list(…)`.
fn as_comprehension<'p>(
    view: View<'_, 'p>,
    call: Node<'p>,
    function: Node<'p>,
    source: Node<'p>,
    template: &str,
) -> Result<Change, Refusal> {
    let parameters =
        function.field("parameters").filter(|_| function.kind() == "lambda" && !call.text().contains(['\n', '\r']));
    let parameter =
        parameters.and_then(|all| all.named_child(0).filter(|first| first.is_leaf() && first.range() == all.range()));
    let is_in_class = view.resolver.scopes(call).is_some_and(|scopes| scopes.scope_at(call).kind() == ScopeKind::Class);
    // Each call of the lambda had a variable of its own for closures to keep.
    let body = function
        .field("body")
        .filter(|body| body.descendants().all(|node| !matches!(node.kind(), "lambda" | "generator_expression")));
    match (parameter, body) {
        (Some(parameter), Some(body)) if !is_in_class && !view.types.may_be_bytes(source) => {
            view.fill(call, template, &[parameter, body, source])
        }
        _ => view.call("builtins.list", call),
    }
}

/// Python 2 gave a string for a string, and a tuple for a tuple.
fn filtered<'p>(view: View<'_, 'p>, call: Node<'p>, function: Node<'p>, source: Node<'p>) -> Result<Change, Refusal> {
    let found = view.types.of(source);
    let change = match () {
        () if found.seems(Kinds::BYTES) => around(call, ["b\"\".join(".into()], ")").into(),
        () if found.seems(Kinds::STRINGS) => around(call, ["\"\".join(".into()], ")").into(),
        () if found.seems(Kinds::TUPLE) => view.call("builtins.tuple", call)?,
        () => as_comprehension(view, call, function, source, "[$A for $A in $C if $B]")?,
    };
    let is_certain = !found.is_open()
        && (!found.may_be(Kinds::STRINGS | Kinds::TUPLE) || found.is(Kinds::STRINGS) || found.is(Kinds::TUPLE));
    if !is_certain {
        view.types.note_undecided(source);
    }
    Ok(if is_certain { change } else { change.graded(Safety::Review) })
}
