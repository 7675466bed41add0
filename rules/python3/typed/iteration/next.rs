use std::sync::Arc;

use portwright_engine::language::python::types::{Kinds, Object, call_of, call_taking, last_name};
use portwright_engine::language::python::{Class, ScopeKind, Target};
use portwright_engine::{Change, Edit, Meta, Node, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, as_attribute, change, on_names, quoted};
use crate::python3::writing::{is_target, rename};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("next", Safety::Safe, "An iterator's method is `__next__`, and the builtin `next` calls it.")
        .corner("An object of unknown type is taken for an iterator. Such edits are graded review.")
        .examples(include_str!("next.examples.yml"));
    on_names(meta, &["next"], check)
}

/// Whether the `next` of a class is that of the iterator protocol.
fn is_iterator(class: Class, view: View) -> bool {
    let Some((owner, variable)) = class.find("next") else { return false };
    let takes_only_self = |method: Node| {
        method
            .field("parameters")
            .is_some_and(|all| all.named_children().skip(1).all(|each| each.kind() != "identifier"))
    };
    let is_plain = variable.bindings().all(|binding| match (binding.definition(), binding.value()) {
        (Some(method), _) => {
            takes_only_self(method) && method.previous_named_sibling().is_none_or(|node| node.kind() != "decorator")
        }
        (_, value) => value.is_some_and(|value| matches!(value.kind(), "identifier" | "attribute")),
    });
    let gives_itself = |class: Class| {
        let method = class.find("__iter__").and_then(|(owner, _)| owner.own_method("__iter__"));
        method.is_some_and(|method| {
            method.descendants().any(|node| {
                node.kind() == "return_statement" && node.named_child(0).is_some_and(|value| value.text() == "self")
            })
        })
    };
    let stops = owner
        .own_method("next")
        .is_some_and(|method| method.text().contains("StopIteration") || method.text().contains(".next()"));
    let is_handed_out = || {
        view.types.reads_of(owner.name()).any(|read| {
            read.ancestor(&["function_definition"])
                .and_then(|method| method.field("name"))
                .is_some_and(|name| name.text() == "__iter__")
        })
    };
    let is_itself = gives_itself(owner)
        || view.types.classes_with("__iter__").any(|other| gives_itself(other) && other.is_subclass_of(owner));
    is_plain
        && owner.find("__next__").is_none()
        && (is_itself || is_handed_out() || (stops && owner.find("__iter__").is_none()) || inherits_protocol(owner))
}

fn inherits_protocol(class: Class) -> bool {
    let names = ["builtins.file", "collections.Iterator", "csv.DictReader", "StringIO.StringIO", "codecs.StreamReader"];
    names.iter().any(|name| class.inherits(name) == portwright_engine::Answer::Yes)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let Some((object, attribute)) = as_attribute(name) else { return definition(name, view) };
    let call = call_of(attribute);
    let is_module = view.resolver.targets(object).iter().any(|target| matches!(target, Target::Module(_)));
    let owner = view.types.of(object);
    let classes = owner.objects.iter().filter_map(|object| match *object {
        Object::Instance(class) | Object::Class(class) => view.types.class(class),
        Object::Function(_) => None,
    });
    let (renamed, kept): (Vec<_>, Vec<_>) =
        classes.filter(|class| class.find("next").is_some()).partition(|&class| is_iterator(class, view));
    let is_certain = !renamed.is_empty() || owner.may_be(Kinds::ITERATOR | Kinds::FILE);
    let is_called = call.is_some() || call_taking(attribute).is_some_and(|outer| last_name(outer).contains("aises"));
    if is_module || is_target(attribute) || (!is_certain && (!kept.is_empty() || !is_called)) {
        return None;
    }
    let is_method = |class: &Class| {
        class.own_method("next").is_some() && class.find("__next__").is_none() && !is_iterator(*class, view)
    };
    let top_folder = |node: Node| view.context.project().file(node.file()).folder().split('/').next();
    let is_near = |class: &Class| !is_certain && top_folder(class.node()) == top_folder(name);
    let rival = view.types.classes_with("next").filter(is_near).chain(kept).find(is_method);
    let call = call.filter(|&call| call.field("arguments").is_some_and(|list| list.named_child(0).is_none()));
    match (call, rival) {
        (None, _) if !is_certain && call_of(attribute).is_some() => None,
        (_, Some(class)) => {
            let reason = format!(
                "{} may be an iterator, or a `{}`, whose `next` is a plain method",
                quoted(object),
                class.name()
            );
            view.undecided(&[object], "iterator-or-not", reason)
        }
        (Some(call), None)
            if !object.text().starts_with("super(")
                && view
                    .resolver
                    .scopes(name)?
                    .scope_at(name)
                    .lookup("next")
                    .is_none_or(|own| own.scope().kind() == ScopeKind::Class) =>
        {
            let edit = Edit::new(name.file(), call.range(), ["next(".into(), object.into(), ")".into()])
                .enclosing()
                .keeping_shape();
            change(Change::from(edit).graded(if is_certain { Safety::Safe } else { Safety::Review }))
        }
        _ => change(rename(name, "__next__")),
    }
}

/// The name where a class's body binds or uses it.
fn definition<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let original = view.types.original(name)?;
    let variable =
        view.types.resolver().variable(original).filter(|variable| variable.scope().kind() == ScopeKind::Class)?;
    is_iterator(Class::new(view.types.resolver(), variable.scope().node())?, view)
        .then(|| Ok(rename(name, "__next__").into()))
}
