use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::ScopeKind;
use portwright_engine::{Change, Context, Edit, File, Literals, Meta, Native, Node, Rule, Safety};

use crate::python3::writing::{prepend, resolve};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("late-global", Safety::Safe, "`global` must come before the name is used.")
        .examples(include_str!("late_global.examples.yml"));
    Native::on_nodes(meta, &[PYTHON], &["global_statement"], Literals::any_word(["global"]), check)
        .only_in(File::is_old_dialect)
        .shared()
}

fn check(statement: Node, context: &mut Context) {
    let Some((resolver, statement)) = resolve(context, statement) else { return };
    let Some(scopes) = resolver.scopes(statement) else { return };
    let scope = scopes.scope_at(statement);
    let is_mention = |node: Node| {
        node.kind() == "identifier"
            && statement.named_children().any(|name| name.text() == node.text())
            && scopes.scope_at(node) == scope
            && (scopes.variable(node).is_some() || scopes.is_free(node))
            && node.parent().is_some_and(|parent| parent.kind() != "global_statement")
    };
    if !scope.node().descendants().take_while(|node| node.start() < statement.start()).any(is_mention) {
        return;
    }
    let body = scope.node().field("body").filter(|_| scope.kind() != ScopeKind::Module);
    let moved = body.and_then(|body| prepend(body, statement.text())).map(Edit::shared);
    context.rewrite(statement, Change::from_iter(moved.into_iter().chain([Edit::delete(statement)])));
}
