use std::sync::Arc;

use portwright_engine::language::python::types::{
    Kinds, Object, call_of, call_taking, last_name, positional, receiver,
};
use portwright_engine::{Answer, Meta, Node, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, as_attribute, change, leftover, on_names, quoted};
use crate::python3::writing::rename;

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta =
        Meta::new("unbound-methods", Safety::Review, "A method that is taken from its class is a plain function.")
            .corner("A value that is called `cls` or `klass` is taken for a class.")
            .examples(include_str!("unbound.examples.yml"));
    on_names(meta, &["ismethod", "MethodType"], check)
}

fn is_class<'p>(value: Node<'p>, view: View<'_, 'p>) -> bool {
    let found = view.types.of(value);
    matches!(last_name(value), "cls" | "klass" | "__class__")
        || (found.is(Kinds::OBJECT) && found.objects.iter().all(|object| matches!(object, Object::Class(_))))
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let test = as_attribute(name).map_or(name, |(_, attribute)| attribute);
    let (module, new) = if name.text() == "ismethod" { ("inspect", "isfunction") } else { ("types", "FunctionType") };
    if view.resolver.resolves(test, &format!("{module}.{}", name.text())) != Answer::Yes {
        return None;
    }
    let compared = || test.previous_named_sibling().filter(|&other| last_name(other) == "type");
    let call = call_of(test).filter(|_| module == "inspect").or_else(|| call_taking(test)).or_else(compared)?;
    let subject = positional(call).next()?;
    let owner = match last_name(call) {
        "getmembers" => subject,
        "ismethod" | "isinstance" | "type" if subject.kind() == "attribute" => receiver(subject)?,
        _ => return None,
    };
    match is_class(owner, view) {
        false => None,
        // Any other could be a class method, which is still bound.
        true if last_name(subject) == "__init__" && test != name => change(rename(name, new)),
        true => leftover(
            "unbound-method",
            format!("the plain methods of {} are functions; test for `{new}`", quoted(owner)),
        ),
    }
}
