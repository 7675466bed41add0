//! A new `HashMap` that a run of `put` calls fills with constants.

use std::iter::successors;
use std::sync::Arc;

use portwright_engine::language::java::{Resolver, Type};
use portwright_engine::{Answer, Change, Context, Edit, Literals, Node, Part, Rule};

use crate::java17::common::rule::on_nodes;
use crate::java17::common::{syntax, variables};

/// `Map.of` takes no more.
const MOST_ENTRIES: usize = 10;

/// What cannot see the order of the entries, which `Map.of` shuffles.
const UNORDERED: [&str; 9] =
    ["get", "getOrDefault", "containsKey", "containsValue", "size", "isEmpty", "put", "putIfAbsent", "remove"];

pub fn rule() -> Arc<dyn Rule> {
    let meta = super::meta(
        "map-entries",
        "Map.of lists these entries. The HashMap stays, since it can change and takes null keys.",
    )
    .examples(include_str!("map_entries.examples.yml"));
    on_nodes(
        meta,
        &["object_creation_expression"],
        Literals::any_word(["HashMap"]).and(Literals::any_word(["put"])),
        |creation, context| {
            if let Some(change) = change(context, creation) {
                context.rewrite(creation, change);
            }
        },
    )
}

/// A literal in the one spelling of its value, so that two that differ are different keys.
fn is_plain_key(key: Node) -> bool {
    syntax::integer(key).is_some()
        || (matches!(key.kind(), "string_literal" | "character_literal") && !key.text().contains(['\\', '\n']))
}

fn is_never_null(java: Resolver, value: Node) -> bool {
    let is_constant =
        value.descendants().all(|node| !node.tree().language().has_effect(node)) && !value.text().contains('\n');
    is_constant
        && (matches!(value.kind(), "string_literal" | "class_literal")
            || java.type_of(value).is_ok_and(|it| matches!(it, Type::Primitive(_))))
}

fn change(context: &Context, creation: Node) -> Option<Change> {
    let java = Resolver::new(context.project());
    let declarator =
        variables::initialised_by(creation).filter(|it| variables::is_local(*it) && it.end() == creation.end())?;
    let declaration =
        declarator.parent().filter(|it| it.field("type").is_some_and(|declared| declared.kind() == "generic_type"))?;
    let empty = creation.field("arguments").filter(|it| it.text() == "()" && it.end() == creation.end())?;
    let calls = variables::sole_calls(java, declarator)
        .filter(|calls| calls.iter().all(|call| UNORDERED.contains(&syntax::name(*call))))?;
    let text = creation.tree().text();
    let entry = |statement: Node<'_>| {
        let call = calls.iter().find(|call| call.parent() == Some(statement) && syntax::name(**call) == "put")?;
        let [key, value] = syntax::arguments(*call)[..] else { return None };
        let is_plain = statement.kind() == "expression_statement"
            && !syntax::has_comment(statement)
            && text.ends_line(statement.end());
        (is_plain && is_plain_key(key) && is_never_null(java, value)).then_some((statement.end(), key, value))
    };
    let entries: Vec<_> =
        successors(super::next_statement(declaration), |it| super::next_statement(*it)).map_while(entry).collect();
    let repeats = entries
        .iter()
        .enumerate()
        .any(|(index, (_, key, _))| entries[..index].iter().any(|(_, other, _)| other.text() == key.text()));
    if !(2..=MOST_ENTRIES).contains(&entries.len())
        || repeats
        || java.resolves(creation, "java.util.HashMap.new") != Answer::Yes
    {
        return None;
    }
    let line =
        [text.newline(empty.start()), text.indentation(declaration.start()), text.indent_unit(), text.indent_unit()]
            .concat();
    let mut parts = vec!["(".into(), context.symbol(creation, "java.util.Map").ok()?, ".of(".into()];
    for (index, &(_, key, value)) in entries.iter().enumerate() {
        parts.extend([
            Part::from(format!("{}{line}", if index == 0 { "" } else { "," })),
            key.into(),
            ", ".into(),
            value.into(),
        ]);
    }
    parts.push("));".into());
    Some(Edit::new(creation.file(), empty.start()..entries.last()?.0, parts).into())
}
