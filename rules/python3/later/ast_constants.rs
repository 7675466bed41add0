use std::sync::Arc;

use portwright_engine::fix::Value;
use portwright_engine::language::PYTHON;
use portwright_engine::language::python::{Resolver, Scopes};
use portwright_engine::{Change, Context, Edit, File, Literals, Meta, Native, Node, Refusal, Rule, Safety};

use crate::python3::is_python;
use crate::python3::library::runs_only_on_2;
use crate::python3::writing::{arguments, call_of, called_name, last_name, rename};

/// Each class, with the test of a `Constant` that stands for one of its nodes.
const CLASSES: [(&str, &str); 5] = [
    ("Bytes", "isinstance($NODE.value, bytes)"),
    ("Ellipsis", "$NODE.value is ..."),
    ("NameConstant", "isinstance($NODE.value, (bool, type(None)))"),
    ("Num", "type($NODE.value) in (int, float, complex)"),
    ("Str", "isinstance($NODE.value, str)"),
];

pub(super) fn rule() -> Arc<dyn Rule> {
    let message =
        "`ast.Constant` takes the place of `ast.Str`, `ast.Num` and the like, and its `value` of `s` and `n`.";
    let meta = Meta::new("ast-constants", Safety::Review, message)
        .corner("The parser makes such nodes from Python 3.8 on.")
        .examples(include_str!("ast_constants.examples.yml"));
    Native::on_files(meta.language(PYTHON), is_python, Literals::any_word(["ast"]), check).shared()
}

/// The test for the class that `node` names, if it is one of those that left.
fn test_for(resolver: Resolver, node: Node) -> Option<&'static str> {
    let (class, test) = CLASSES.iter().find(|(class, _)| *class == last_name(node))?;
    (resolver.full_name(node)?.strip_prefix("ast.")? == *class).then_some(test)
}

fn check<'p>(file: &'p File, context: &mut Context<'p>) {
    let Some(scopes) = Scopes::of(file) else { return };
    let resolver = Resolver::new(context.project());
    let nodes = || scopes.tree().root().descendants();
    let is_name = |node: &Node| {
        let is_whole = node.field_name() != "attribute" && node.parent().is_some_and(|it| it.kind() != "dotted_name");
        matches!(node.kind(), "identifier" | "attribute") && is_whole
    };
    let (mut tests, mut subjects) = (Vec::new(), Vec::new());
    let classes = nodes().filter(is_name).filter(|node| test_for(resolver, *node).is_some());
    for class in classes.filter(|class| !runs_only_on_2(resolver, *class)) {
        let test = class.ancestor(&["call"]).filter(|call| called_name(*call) == "isinstance");
        match (call_of(class), test.map(|test| (test, arguments(test)))) {
            (Some(call), _) => context.report(class, made(context, class, call)),
            (_, Some((test, _))) if tests.contains(&test) => {}
            (_, Some((test, given))) if given.len() == 2 && given[1].contains(class) && is_repeatable(given[0]) => {
                tests.push(test);
                subjects.push(given[0].text());
                context.report(test, tested(context, test, given[0], given[1]));
            }
            _ => context.leftover(class, "removed-name", "this class is gone; test for `ast.Constant` and its `value`"),
        }
    }
    for node in nodes().filter(|node| node.kind() == "attribute" && !runs_only_on_2(resolver, *node)) {
        let Some((object, name)) = node.field("object").zip(node.field("attribute")) else { continue };
        match name.text() {
            "s" | "n" if subjects.contains(&object.text()) => context.rewrite(node, rename(name, "value")),
            "s" | "n" if object.text() != "self" && uses_ast(scopes) => {
                context.leftover(node, "unknown-name", "if this is of a node of `ast`, write `value`");
            }
            _ => {}
        }
    }
    let is_visitor = |name: &Node| {
        let class = name.text().strip_prefix("visit_").filter(|_| name.field_name() == "name");
        let has_new = name.ancestor(&["class_definition"]).is_none_or(|it| it.text().contains("visit_Constant"));
        class.is_some_and(|class| CLASSES.iter().any(|(old, _)| *old == class)) && !has_new
    };
    for name in nodes().filter(|node| node.kind() == "identifier").filter(is_visitor) {
        context.leftover(
            name,
            "removed-name",
            "`ast.NodeVisitor` no longer calls this method; define `visit_Constant`",
        );
    }
}

fn uses_ast(scopes: &Scopes) -> bool {
    scopes.imports().any(|statement| statement.descendants().any(|name| name.text() == "ast"))
}

fn is_repeatable(node: Node) -> bool {
    !node.descendants().any(|inner| matches!(inner.kind(), "call" | "await" | "named_expression"))
}

fn made(context: &Context, class: Node, call: Node) -> Result<Change, Refusal> {
    let mut change = Change::from(rename(class, context.symbol(class, "ast.Constant")?)).releasing_names_in(class);
    let keywords = arguments(call).into_iter().filter_map(|argument| argument.field("name"));
    change.edits.extend(keywords.filter(|name| matches!(name.text(), "s" | "n")).map(|name| rename(name, "value")));
    match (last_name(class), arguments(call).is_empty()) {
        ("Ellipsis", true) => Ok(change.and(Edit::text(call.file(), call.end() - 1..call.end() - 1, "..."))),
        ("Ellipsis", false) => Err(Refusal::new("removed-name", "this class is gone; write `ast.Constant(...)`")),
        _ => Ok(change),
    }
}

fn tested<'t>(context: &Context, test: Node<'t>, subject: Node<'t>, classes: Node<'t>) -> Result<Change, Refusal> {
    let resolver = Resolver::new(context.project());
    let all: Vec<_> = if classes.kind() == "tuple" { classes.named_children().collect() } else { vec![classes] };
    let old: Vec<_> = all.iter().filter_map(|class| test_for(resolver, *class)).collect();
    let others: Vec<_> = all.iter().filter(|class| test_for(resolver, **class).is_none()).map(|it| it.text()).collect();
    let of_value = match &old[..] {
        [] => {
            return Err(Refusal::new("removed-name", "a class here is gone; test for `ast.Constant` and its `value`"));
        }
        [only] => (*only).to_owned(),
        several => format!("({})", several.join(" or ")),
    };
    let constant = format!("isinstance($NODE, {{{{ast.Constant}}}}) and {of_value}");
    let code = match &others[..] {
        [] => constant,
        [only] => format!("isinstance($NODE, {only}) or ({constant})"),
        several => format!("isinstance($NODE, ({})) or ({constant})", several.join(", ")),
    };
    Ok(context.fill(test, &code, &[("NODE", Value::from(subject))])?.releasing_names_in(classes))
}
