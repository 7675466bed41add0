use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::{BindingKind, Resolver, ScopeKind, Variable};
use portwright_engine::{Change, Context, Edit, Literals, Meta, Native, Node, Rule, Safety};

use super::comprehension_loop::as_loop;
use crate::python3::writing::resolve;

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta =
        Meta::new("leaking-variables", Safety::Safe, "The variable of a list comprehension is not seen outside it.")
            .old_dialect_only()
            .examples(include_str!("leaking_variables.examples.yml"));
    Native::on_nodes(meta, &[PYTHON], &["list_comprehension"], Literals::any_word(["for"]), check).shared()
}

fn check(comprehension: Node, context: &mut Context) {
    let Some((resolver, comprehension)) = resolve(context, comprehension) else { return };
    let targets = comprehension
        .named_children()
        .filter_map(|clause| clause.field("left").filter(|_| clause.kind() == "for_in_clause"));
    let (mut deletions, mut read) = (Vec::new(), None);
    for name in targets.flat_map(Node::descendants).filter(|node| node.kind() == "identifier") {
        let Some(variable) = resolver.variable(name) else { continue };
        for used in
            variable.uses().filter(|&used| !comprehension.contains(used) && sees(resolver, variable, name, used))
        {
            let is_only_binder = variable.bindings().all(|binding| binding.kind == BindingKind::Comprehension);
            match used.ancestors().take(2).find(|outer| outer.kind() == "delete_statement") {
                Some(_) if used.parent().is_some_and(|parent| matches!(parent.kind(), "subscript" | "attribute")) => {
                    read = read.or(Some(used))
                }
                Some(statement) if is_only_binder => deletions.push((statement, used)),
                Some(_) => {}
                None => read = read.or(Some(used)),
            }
        }
    }
    match (read, as_loop(comprehension)) {
        (Some(_), Some(edit)) => context.rewrite(comprehension, edit),
        (Some(used), None) => {
            let line = context.project().file(used.file()).text().map_or(0, |text| text.position(used.start()).line);
            let reason = format!(
                "line {line} may read the `{}` that this comprehension left behind; write it as a loop",
                used.text()
            );
            context.leftover(comprehension, "leaking-variable", reason);
        }
        (None, _) if deletions.is_empty() => {}
        (None, _) => {
            let edits = deletions.into_iter().flat_map(|(statement, _)| without_deletions(resolver, statement));
            context.rewrite(comprehension, edits.map(Edit::shared).collect::<Change>());
        }
    }
}

/// Whether `used` may read what the comprehension's target `name` was last given.
fn sees<'p>(resolver: Resolver<'p>, variable: Variable<'p>, name: Node<'p>, used: Node<'p>) -> bool {
    let Some(scopes) = resolver.scopes(used) else { return false };
    let mut outer = std::iter::successors(Some(scopes.scope_at(used)), |scope| scope.parent());
    let runs_later = outer.find(|scope| scope.kind() != ScopeKind::Comprehension) != Some(variable.scope());
    // A function most likely runs after all that binds its outer variables.
    (!runs_later || variable.bindings().next_back().is_some_and(|last| last.name == name))
        && variable.reaching(used).iter().any(|binding| binding.name == name)
}

/// Takes the variables of comprehensions out of a `del`.
fn without_deletions(resolver: Resolver, statement: Node) -> Vec<Edit> {
    let list = statement.child_of_kind("expression_list").unwrap_or(statement);
    let is_unbound = |name: &Node| {
        resolver
            .variable(*name)
            .is_some_and(|variable| variable.bindings().all(|binding| binding.kind == BindingKind::Comprehension))
    };
    let unbound: Vec<_> = list.named_children().filter(is_unbound).collect();
    if unbound.len() == list.named_children().count() {
        vec![Edit::delete(statement)]
    } else {
        Edit::delete_from_list(&unbound)
    }
}
