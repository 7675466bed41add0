use std::sync::Arc;

use portwright_engine::language::PYTHON;
use std::collections::BTreeSet;

use portwright_engine::language::python::{Target, standard};
use portwright_engine::{Context, Edit, File, Literals, Meta, Native, Node, Rule, Safety};

use crate::python3::writing::resolve;

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta =
        Meta::new("local-star-import", Safety::Review, "`import *` is allowed only at the top level of a module.")
            .corner("The names that the function uses and nothing else defines are taken to come from that module.")
            .examples(include_str!("local_star_import.examples.yml"));
    Native::on_nodes(meta, &[PYTHON], &["wildcard_import"], Literals::any_text(["*"]), check)
        .only_in(File::is_old_dialect)
        .shared()
}

fn check(star: Node, context: &mut Context) {
    if star.ancestor(&["function_definition", "class_definition"]).is_none() {
        return;
    }
    let Some((resolver, star)) = resolve(context, star) else { return };
    let (Some(scopes), Some(statement)) = (resolver.scopes(star), star.parent()) else { return };
    let owner = scopes.scope_at(star).node();
    let rivals =
        scopes.star_imports().filter(|other| *other != statement && scopes.scope_at(*other).node().contains(star));
    let module = statement.field("module_name").map(|name| resolver.module(name));
    let is_given = |name: &str| match &module {
        Some(module @ Target::Module(_)) => resolver.member(module, name) != [Target::Value],
        _ => !standard::is_builtin(name),
    };
    let used = scopes.free_uses().filter(|used| owner.contains(*used)).map(Node::text);
    let names: Vec<_> = used.filter(|name| is_given(name)).collect::<BTreeSet<_>>().into_iter().collect();
    let is_class = owner.kind() == "class_definition";
    if names.is_empty() || is_class || (rivals.count() > 0 && !matches!(module, Some(Target::Module(_)))) {
        return context.leftover(
            statement,
            "local-star-import",
            "`import *` is not allowed here; list the names that are needed",
        );
    }
    context.rewrite(statement, Edit::replace(star, names.join(", ")));
}
