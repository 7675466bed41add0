use std::sync::Arc;

use portwright_engine::language::python::types::{call_of, positional};
use portwright_engine::rule::example::Example;
use portwright_engine::{Meta, Node, Rule, Safety};

use super::definer;
use crate::python3::typed::helper::add_members;
use crate::python3::typed::rule::{Outcome, View, as_attribute, change, leftover, on_names};

const METHODS: [(&str, &str); 5] =
    [("__eq__", "=="), ("__lt__", "<"), ("__le__", "<="), ("__gt__", ">"), ("__ge__", ">=")];

pub(super) fn rule() -> Arc<dyn Rule> {
    let before = "class A:\n    def __eq__(self, other):\n        pass\n    def __cmp__(self, other):\n        return self.n - other.n\n";
    let added: String = METHODS[1..]
        .iter()
        .map(|(name, operator)| {
            format!("\n    def {name}(self, other):\n        return self.__cmp__(other) {operator} 0\n")
        })
        .collect();
    let meta = Meta::new(
        "cmp-method",
        Safety::Review,
        "`__cmp__` is not called, so each operator gets a method that calls it.",
    )
    .corner("Where `__cmp__` returns `NotImplemented`, the other operand is not asked.")
    .example(Example::rewrites(before, &format!("{before}{added}")))
    .example(Example::leftover("a = int.__cmp__(b, c)\n"));
    on_names(meta, &["__cmp__"], check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    if let Some((object, attribute)) = as_attribute(name) {
        let is_builtin =
            view.resolver.is_builtin(object) && call_of(attribute).is_some_and(|call| positional(call).count() == 2);
        return is_builtin.then(|| {
            leftover("ignored-method", format!("`{}` has no `__cmp__`; compare with `<` and `==`", object.text()))
        })?;
    }
    let class = definer(name, view)?;
    // An inherited rich comparison came before `__cmp__`, and an inherited `__cmp__` gets methods that find this one.
    let inherits_cmp = class.lineage().iter().skip(1).any(
        |base| matches!(base, portwright_engine::language::python::Base::Class(base) if base.own("__cmp__").is_some()),
    );
    let missing = METHODS.iter().filter(|(method, _)| !inherits_cmp && class.find(method).is_none());
    let methods: Vec<_> = missing
        .map(|(method, operator)| format!("def {method}(self, other):\n    return self.__cmp__(other) {operator} 0\n"))
        .collect();
    if methods.is_empty() {
        return None;
    }
    match add_members(name, &methods.join("\n")) {
        Some(edit) => change(edit),
        None => leftover("ignored-method", "Python 3 never calls `__cmp__`; define `__eq__`, `__lt__` and the others"),
    }
}
