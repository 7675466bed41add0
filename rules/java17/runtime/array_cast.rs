//! Casts of `Collection.toArray()`, which worked on Java 8 for the lists of `Arrays.asList`.

use std::sync::Arc;

use portwright_engine::language::java::{Resolver, Type};
use portwright_engine::{Answer, Change, Context, Edit, Literals, Meta, Node, Rule, Safety};

use crate::java17::common::rule::on_nodes;
use crate::java17::common::syntax;

pub fn rule() -> Arc<dyn Rule> {
    let message =
        "Since Java 9 `Arrays.asList(…).toArray()` gives an Object[], so this cast throws ClassCastException.";
    let meta = Meta::new("to-array-cast", Safety::Review, message)
        .corner("For other collections the cast threw on Java 8 too, and now succeeds.")
        .examples(include_str!("array_cast.examples.yml"));
    // An array's type, and then a call without arguments. A slash may start a comment.
    let literals =
        Literals::any_word(["toArray"]).and(Literals::of_regex(r"(?s)\]\s*[)/&].*toArray\s*(?:/|\(\s*[)/])"));
    on_nodes(meta, &["cast_expression"], literals, check)
}

fn check(cast: Node, context: &mut Context) {
    if let Some(change) = change(Resolver::new(context.project()), cast) {
        context.rewrite(cast, change);
    }
}

fn change(java: Resolver, cast: Node) -> Option<Change> {
    let array = cast.field("type").filter(|written| written.kind() == "array_type")?;
    let value = cast.field("value")?;
    let call = Some(syntax::bare(value))
        .filter(|call| syntax::is_call(*call, "toArray") && syntax::arguments(*call).is_empty())?;
    let element = array.field("element")?;
    let depth = array.field("dimensions")?.text().matches('[').count();
    let is_erased = java.type_of(element).is_ok_and(|found| match found {
        Type::Variable(_) => true,
        Type::Primitive(_) => depth == 1,
        found => depth == 1 && found.is("java.lang.Object"),
    });
    if is_erased || java.resolves(call, "java.util.Collection.toArray") != Answer::Yes {
        return None;
    }
    let class = if element.kind() == "generic_type" { element.named_child(0)? } else { element };
    let list = call.field("arguments")?;
    let argument = format!("new {}[0]{}", class.text(), "[]".repeat(depth - 1));
    let mut change = Change::from(Edit::text(cast.file(), list.end() - 1..list.end() - 1, argument));
    // On a raw collection the result is still an Object[].
    let is_typed = call
        .field("object")
        .and_then(|object| java.type_of(object).ok())
        .is_some_and(|found| !found.arguments().is_empty());
    if is_typed && class == element && !syntax::has_comment(cast) {
        change = change.and(Edit::new(cast.file(), cast.start()..value.start(), []));
    }
    Some(change)
}
