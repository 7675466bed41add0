use std::sync::Arc;

use portwright_engine::language::python::Base;
use portwright_engine::language::python::types::Kinds;
use portwright_engine::{Meta, Node, Rule, Safety};

use super::{definer, is_new_style};
use crate::python3::typed::helper::add_members;
use crate::python3::typed::rule::{Outcome, View, change, leftover, on_names};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta =
        Meta::new("inherited-hash", Safety::Safe, "A class that defines `__eq__` no longer inherits `__hash__`.")
            .examples(include_str!("hash.examples.yml"));
    on_names(meta, &["__eq__", "__cmp__"], check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let class = definer(name, view).filter(|class| class.own("__hash__").is_none())?;
    let inherited = class.find("__hash__").map(|(_, variable)| variable);
    let gets_equality = name.text() == "__eq__" || class.find("__eq__").is_none();
    let is_unhashable = match inherited {
        Some(variable) => variable.first_binding().value().is_some_and(|value| value.kind() == "none"),
        None => {
            let is_mutable = |base: &Base| matches!(base, Base::External(name) if name.contains("Mutable") || name.contains("User") || name.ends_with(".set") || name.ends_with("Mapping"));
            !is_new_style(class)
                || class.lineage().iter().any(is_mutable)
                || view.types.inherited(name, class.node().into()).meets(Kinds::LIST | Kinds::DICT | Kinds::BYTEARRAY)
        }
    };
    if !gets_equality || is_unhashable {
        return None;
    }
    let source = match inherited.is_none() && class.is_self_contained() {
        true => "__hash__ = object.__hash__",
        false => "def __hash__(self):\n    return super().__hash__()",
    };
    match add_members(name, source) {
        Some(edit) => change(edit),
        None => leftover("inherited-hash", "its instances were hashable; define `__hash__` to keep them so"),
    }
}
