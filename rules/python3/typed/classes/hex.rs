use std::sync::Arc;

use portwright_engine::language::python::types::{Kinds, positional};
use portwright_engine::{Meta, Node, Rule, Safety};

use crate::python3::typed::rule::{Outcome, View, on_names};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("hex-method", Safety::Review, "`hex` and `oct` no longer call `__hex__` and `__oct__`.")
        .corner("The value is taken to be always of the class that is known to reach it.")
        .examples(include_str!("hex.examples.yml"));
    on_names(meta, &["hex", "oct"], check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let (call, method) = (view.builtin_call(name)?, format!("__{}__", name.text()));
    let value = positional(call).next().filter(|_| view.types.classes_with(&method).next().is_some())?;
    let found = Some(view.types.of(value)).filter(|found| found.seems(Kinds::OBJECT))?;
    let has_method = |class| view.types.class(class).is_some_and(|class| class.find(&method).is_some());
    (found.classes().next().is_some() && found.classes().all(has_method))
        .then(|| view.fill(call, &format!("$A.{method}()"), &[value]))
}
