use std::sync::Arc;

use portwright_engine::language::python::types::{Demand, Kinds, Object, call_of, positional};
use portwright_engine::language::python::{Class, Target};
use portwright_engine::{Change, Meta, Node, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, as_attribute, change, is_simple, leftover, on_names, quoted};
use crate::python3::writing::{is_target, rename};

const NAMES: [&str; 7] = ["has_key", "iterkeys", "itervalues", "iteritems", "viewkeys", "viewvalues", "viewitems"];

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "A dictionary has no `has_key`, `iter…` or `view…` methods. Classes that define their own keep them.";
    let meta = Meta::new("dict-methods", Safety::Safe, message).examples(include_str!("dict_methods.examples.yml"));
    on_names(meta, &NAMES, check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let (object, attribute) = as_attribute(name).filter(|(_, attribute)| !is_target(*attribute))?;
    let (old, call) = (name.text(), call_of(attribute));
    let new = if old == "has_key" { "__contains__" } else { &old["iter".len()..] };
    let is_module = |target: &Target| match target {
        Target::External(name) => name.rsplit('.').next() == Some("six"),
        other => matches!(other, Target::Module(_)),
    };
    let given = call.and_then(|call| call.field("arguments"));
    // A dictionary's methods take no keywords.
    if given.is_some_and(|list| list.child_of_kind("keyword_argument").is_some())
        || view.resolver.targets(object).iter().any(is_module)
        || view.resolver.is_probe(name, &["AttributeError"]) && call.is_none()
    {
        return None;
    }
    let owner = view.types.of(object);
    let classes = owner.objects.iter().filter_map(|object| match *object {
        Object::Instance(class) | Object::Class(class) => view.types.class(class),
        Object::Function(_) => None,
    });
    let (own, others): (Vec<_>, Vec<_>) = classes.partition(|class| class.find(old).is_some());
    if !own.is_empty() && others.is_empty() && owner.is(Kinds::OBJECT) {
        return None;
    }
    let lacks_new = |class: &Class| class.find(new).is_none() && class.is_self_contained();
    let namesakes = view.types.classes_with(old).filter(|_| owner.is_open() && !owner.may_be(Kinds::DICT));
    if let Some(class) = own.iter().copied().chain(namesakes).find(lacks_new) {
        let reason = format!(
            "{} may be a dictionary, or a `{}`, which has `{old}` but no `{new}`",
            quoted(object),
            class.name()
        );
        return view.undecided(&[object], "dict-or-look-alike", reason);
    }
    let method = name.ancestor(&["function_definition"]).and_then(|method| method.field("name"));
    if object.text() == "self" && method.is_some_and(|method| method.text() == new) {
        return leftover("dict-or-look-alike", format!("`{new}` is defined by the inherited `{old}`, which is gone"));
    }
    let arguments: Vec<_> = call.into_iter().flat_map(positional).collect();
    let is_spread = given.is_some_and(|list| list.named_children().any(|each| each.kind().ends_with("_splat")));
    match (call, old, &arguments[..]) {
        (Some(call), "has_key", &[key]) if !is_spread && !object.text().starts_with("super(") => {
            let negation = call.parent().filter(|parent| parent.kind() == "not_operator");
            let template = if negation.is_some() { "$A not in $B" } else { "$A in $B" };
            // The key is now evaluated first.
            let safety = if is_simple(key) || is_simple(object) { Safety::Safe } else { Safety::Review };
            Some(view.fill(negation.unwrap_or(call), template, &[key, object]).map(|change| change.graded(safety)))
        }
        (Some(call), ..) if old.starts_with("iter") && view.types.demand_on(call) > Demand::Iterator => {
            Some(view.call("builtins.iter", call).map(|wrap| Change::from(rename(name, new)).and(wrap)))
        }
        _ => change(rename(name, new)),
    }
}
