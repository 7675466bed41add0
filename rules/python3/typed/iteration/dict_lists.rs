use std::sync::Arc;

use portwright_engine::language::python::Target;
use portwright_engine::language::python::types::{Demand, Kinds, call_of, positional};
use portwright_engine::{Meta, Node, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, as_attribute, on_names};

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "`keys()`, `values()` and `items()` give live views. They are copied where a list is needed.";
    let meta = Meta::new("dict-views", Safety::Safe, message).examples(include_str!("dict_lists.examples.yml"));
    on_names(meta, &["keys", "values", "items"], check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let (object, attribute) = as_attribute(name)?;
    let call = call_of(attribute)?;
    let is_unbound = matches!(object.text(), "dict" | "OrderedDict" | "collections.OrderedDict");
    let source = if is_unbound { positional(call).next()? } else { object };
    if (!is_unbound && call.field("arguments")?.named_child(0).is_some())
        || call.parent()?.kind() == "expression_statement" && call.parent()?.range() == call.range()
    {
        return None;
    }
    if view.types.demand_on(call) <= Demand::Collection && !view.types.may_change_during(source, call) {
        return None;
    }
    let owner = view.types.of(source);
    let inherits_view = |class| {
        let is_own = view.types.class(class).is_some_and(|class| class.find(name.text()).is_some());
        is_unbound || (!is_own && view.types.inherited(name, class).meets(Kinds::DICT | Kinds::UNKNOWN))
    };
    let is_module = view.resolver.targets(object).iter().any(|target| matches!(target, Target::Module(_)));
    let gives_view =
        owner.may_be(Kinds::DICT | Kinds::UNKNOWN) || owner.kinds == Kinds::NONE || owner.classes().any(inherits_view);
    // A query set has `values()` too, and its result has methods that no list has.
    let method = call.parent().and_then(|parent| parent.field("attribute")).map(Node::text);
    let is_list_method = method.is_none_or(|method| {
        matches!(method, "sort" | "reverse" | "index" | "count" | "pop" | "remove" | "append" | "extend" | "insert")
    });
    (gives_view && !is_module && is_list_method).then(|| view.call("builtins.list", call))
}
