use std::sync::Arc;

use indoc::indoc;
use portwright_engine::{Meta, Node, Rule, Safety};

use super::sort_cmp;
use crate::python3::typed::helper;
use crate::python3::typed::rule::{Outcome, View, change, on_names};

const SOURCE: &str = indoc! {r#"
    def cmp(a, b):
        """Return -1, 0 or 1 as a is less than, equal to or greater than b."""
        return 0 if a == b else -1 if a < b else 1
"#};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("cmp", Safety::Review, "`cmp` is no builtin, so the file defines it.")
        .corner("Unequal values that have no order, such as `None` and a number, raise `TypeError`.")
        .examples(include_str!("cmp.examples.yml"));
    on_names(meta, &["cmp"], check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    if !view.resolver.is_builtin(name) || view.resolver.is_probe(name, &["NameError"]) || sort_cmp::removes(name, view)
    {
        return None;
    }
    change(helper::define(view, name, "cmp", SOURCE))
}
