use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::{Resolver, Target};
use portwright_engine::{Answer, Context, Edit, File, Literals, Meta, Native, Node, Rule, Safety};

use super::definitions::is_library_member;
use super::entry::runs_only_on_2;
use crate::python3::writing::{arguments, called_name, rename, resolve};

const RENAMED: [(&str, &str); 10] = [
    ("func_closure", "__closure__"),
    ("func_code", "__code__"),
    ("func_defaults", "__defaults__"),
    ("func_dict", "__dict__"),
    ("func_doc", "__doc__"),
    ("func_globals", "__globals__"),
    ("func_name", "__name__"),
    ("im_class", "__self__.__class__"),
    ("im_func", "__func__"),
    ("im_self", "__self__"),
];

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("function-attributes", Safety::Safe, "The attributes `func_*` and `im_*` have new names.")
        .corner(
            "A method that is taken from its class is now a plain function, without `__self__` and `__func__`. \
             Edits of `im_*` are graded review.",
        )
        .examples(include_str!("function_attributes.examples.yml"));
    Native::on_nodes(
        meta,
        &[PYTHON],
        &["identifier", "string_content"],
        Literals::any_word(RENAMED.map(|(old, _)| old)),
        check,
    )
    .only_in(File::is_old_dialect)
    .shared()
}

fn check(name: Node, context: &mut Context) {
    let Some(&(old, new)) = RENAMED.iter().find(|(old, _)| *old == name.text()) else { return };
    let Some((resolver, name)) = resolve(context, name) else { return };
    let Some(object) = owner(name).filter(|_| !runs_only_on_2(resolver, name)) else { return };
    let is_plain_function = || old == "im_func" && name.kind() == "identifier" && is_unbound(resolver, object);
    match is_library_member(resolver, object, old) {
        Answer::No => {}
        Answer::Unknown(reason) => {
            context.leftover(name, "unknown", format!("{reason}; if it is a function, write `{new}`"))
        }
        Answer::Yes if is_plain_function() => {
            context.rewrite(name, Edit::new(name.file(), object.end()..name.end(), []))
        }
        Answer::Yes
            if old == "im_class"
                && name.kind() != "identifier"
                && name.ancestors().nth(2).is_some_and(|call| called_name(call) == "hasattr") =>
        {
            context.rewrite(name, portwright_engine::Change::from(rename(name, "__self__")).graded(Safety::Review));
        }
        Answer::Yes if name.kind() != "identifier" && new.contains('.') => {
            context.leftover(name, "removed-name", format!("a method has no `{old}`; its class is `{new}`"));
        }
        Answer::Yes => {
            let safety = if old.starts_with("im_") { Safety::Review } else { Safety::Safe };
            context.rewrite(name, portwright_engine::Change::from(rename(name, new)).graded(safety));
        }
    }
}

/// The object of `object.name` or of `getattr(object, "name")`.
fn owner(name: Node) -> Option<Node> {
    if name.field_name() == "attribute" {
        return name.parent()?.field("object");
    }
    let (string, call) = (name.parent()?, name.ancestors().nth(2)?);
    let is_lookup = matches!(called_name(call), "getattr" | "hasattr" | "setattr") && string.kind() == "string";
    arguments(call).first().copied().filter(|&object| is_lookup && object.next_named_sibling() == Some(string))
}

/// Whether this is an undecorated method, named through its class.
fn is_unbound(resolver: Resolver, method: Node) -> bool {
    let is_plain = |target: &Target| match target {
        Target::Binding(binding) => {
            binding.definition().and_then(Node::parent).is_some_and(|parent| parent.kind() == "block")
        }
        _ => false,
    };
    method.kind() == "attribute" && resolver.targets(method).iter().all(is_plain)
}
