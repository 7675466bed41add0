use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::{BindingKind, ScopeKind};
use portwright_engine::{Context, Edit, Literals, Meta, Native, Node, Rule, Safety};

use super::comprehension_loop::as_loop;
use crate::python3::writing::resolve;

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "Of a list comprehension in a class's body, only the first iterable sees the class's variables.";
    let meta = Meta::new("class-comprehensions", Safety::Safe, message)
        .old_dialect_only()
        .examples(include_str!("class_comprehensions.examples.yml"));
    Native::on_nodes(meta, &[PYTHON], &["list_comprehension"], Literals::any_word(["for"]), check).shared()
}

fn check(comprehension: Node, context: &mut Context) {
    let Some((resolver, comprehension)) = resolve(context, comprehension) else { return };
    let Some(scope) = resolver.scopes(comprehension).map(|scopes| scopes.scope_at(comprehension)) else { return };
    let Some(first) = comprehension.child_of_kind("for_in_clause") else { return };
    if scope.kind() != ScopeKind::Class || comprehension.ancestor(&["list_comprehension"]).is_some() {
        return;
    }
    let is_of_class = |name: &Node| {
        let variable =
            resolver.variable(*name).filter(|variable| name.kind() == "identifier" && variable.scope() == scope);
        variable.is_some_and(|variable| {
            !variable
                .bindings()
                .any(|binding| binding.kind == BindingKind::Comprehension && comprehension.contains(binding.name))
        })
    };
    let uses: Vec<_> = comprehension.descendants().filter(is_of_class).collect();
    if uses.iter().all(|&used| first.contains(used)) {
        return;
    }
    let mut names: Vec<_> = uses.iter().map(|used| used.text()).collect();
    names.sort_unstable();
    names.dedup();
    let names = names.join(", ");
    let values = if names.contains(',') { format!("({names})") } else { names.clone() };
    let carried = || Edit::insert_before(first, format!("for {names} in [{values}] ")).claiming(first.range());
    if context.written_by(first).is_none() {
        context.rewrite(comprehension, as_loop(comprehension).unwrap_or_else(carried));
    }
}
