use std::sync::Arc;

use portwright_engine::language::python::types::{Kinds, TypeTest};
use portwright_engine::{Meta, Node, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, on_names};

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "Constants such as `calendar.MONDAY` and `signal.SIGINT` are of subclasses of `int`.";
    let meta = Meta::new("enum-constants", Safety::Review, message)
        .corner("`isinstance` is true of `True` and `False` too.")
        .examples(include_str!("exact_int.examples.yml"));
    on_names(meta, &["type"], check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let subject = view.builtin_call(name)?.field("arguments")?.named_child(0)?;
    let test = TypeTest::of_subject(subject).filter(|test| test.classes.text() == "int")?;
    let template = if test.is_negated { "not isinstance($A, int)" } else { "isinstance($A, int)" };
    let is_plain = test.node.named_children().count() == 2;
    (is_plain && view.types.of(subject).may_be(Kinds::ENUM)).then(|| view.fill(test.node, template, &[subject]))
}
