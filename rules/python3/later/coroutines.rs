use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::types::{Kinds, Types};
use portwright_engine::language::python::{Resolver, Scopes};
use portwright_engine::{Change, Context, Edit, File, Literals, Meta, Native, Node, Refusal, Rule, Safety};

use crate::python3::is_python;
use crate::python3::library::runs_only_on_2;
use crate::python3::typed::with_helper;
use crate::python3::writing::{last_name, ungrouped};

const AWAITED: &str = "_awaited";

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("generator-coroutines", Safety::Review, "`async def` takes the place of `asyncio.coroutine`.")
        .corner("A plain generator can no longer `yield from` the function, nor the function from such a generator.")
        .examples(include_str!("coroutines.examples.yml"));
    Native::on_files(meta.language(PYTHON), is_python, Literals::any_word(["coroutine"]), check).shared()
}

fn check<'p>(file: &'p File, context: &mut Context<'p>) {
    let Some(scopes) = Scopes::of(file) else { return };
    let resolver = Resolver::new(context.project());
    let names = scopes.tree().root().descendants().filter(|node| {
        let is_whole = node.field_name() != "attribute" && node.parent().is_some_and(|it| it.kind() != "dotted_name");
        matches!(node.kind(), "identifier" | "attribute") && last_name(*node) == "coroutine" && is_whole
    });
    for name in names.filter(|name| is_old(resolver, *name)) {
        let decorator = name.parent().filter(|parent| parent.kind() == "decorator");
        let outcome = match decorator.and_then(|it| Some((it, it.parent()?.field("definition")?))) {
            Some((decorator, function)) => made_native(context, decorator, function),
            None => Err(left("it is no decorator here")),
        };
        context.report(name, outcome.map(|change| change.releasing_names_in(name)));
    }
}

fn is_old<'p>(resolver: Resolver<'p>, name: Node<'p>) -> bool {
    matches!(resolver.full_name(name).as_deref(), Some("asyncio.coroutine" | "asyncio.coroutines.coroutine"))
        && !runs_only_on_2(resolver, name)
}

fn left(why: &str) -> Refusal {
    Refusal::new("removed-name", format!("`asyncio.coroutine` is gone, and {why}; write an `async def`"))
}

fn made_native(context: &Context, decorator: Node, function: Node) -> Result<Change, Refusal> {
    let (text, file) = (function.tree().text(), function.file());
    if decorator.next_named_sibling() != Some(function) {
        return Err(left("another decorator comes first"));
    }
    let line = text.line_start(decorator.start())..text.next_line(decorator.start());
    let mut change = Change::from(Edit::new(file, line, []));
    if function.child_of_kind("async").is_some() {
        return Ok(change);
    }
    change.edits.push(Edit::insert_before(function, "async "));
    let is_own = |node: Node| node == function || !matches!(node.kind(), "function_definition" | "lambda");
    let own = |kind: &'static str| function.descendants_where(is_own).filter(move |node| node.kind() == kind);
    let yields: Vec<_> = own("yield").filter(|node| !node.is_leaf()).collect();
    for wait in &yields {
        let value = wait.named_child(0).filter(|_| wait.child_of_kind("from").is_some());
        let value = value.ok_or_else(|| left("this function has a plain `yield`"))?;
        // `with (yield from lock):` took the lock.
        let statement = wait.ancestor(&["with_item"]).filter(|item| item.field("value").map(ungrouped) == Some(*wait));
        if let Some((item, statement)) = statement.zip(wait.ancestor(&["with_statement"])) {
            change.edits.extend([
                Edit::insert_before(statement, "async "),
                Edit::new(file, item.start()..value.start(), []),
                Edit::new(file, value.end()..item.end(), []),
            ]);
        } else if matches!(value.kind(), "call" | "identifier" | "attribute" | "subscript" | "parenthesized_expression")
        {
            change.edits.push(Edit::text(file, wait.start()..value.start(), "await "));
        } else {
            change
                .edits
                .extend([Edit::text(file, wait.start()..value.start(), "await ("), Edit::insert_after(value, ")")]);
        }
    }
    // The decorator also waited for a future that a plain function returned.
    let types = Types::new(context.project());
    for value in own("return_statement").filter_map(|exit| exit.named_child(0)).filter(|_| yields.is_empty()) {
        let may_wait = types.of(value).is_open() || types.of(value).may_be(Kinds::OBJECT) || value.kind() == "call";
        if may_wait
            && matches!(value.kind(), "call" | "identifier" | "attribute" | "subscript" | "conditional_expression")
        {
            change = change.and(with_helper(context, value, AWAITED)?);
            change.edits.push(Edit::wrap(value, format!("await {AWAITED}("), ")"));
        }
    }
    Ok(change)
}
