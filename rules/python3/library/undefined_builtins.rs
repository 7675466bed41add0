use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::{Resolver, Scopes};
use portwright_engine::{Context, File, Literals, Meta, Native, Node, Project, Rule};

use super::entry::runs_only_on_2;
use crate::python3::dialect::is_on_3;
use crate::python3::handler::is_guarded;
use crate::python3::is_python;
use crate::python3::reads::{REMOVED_BUILTINS as REMOVED, removed_builtins};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::detector("undefined-builtins", "A builtin of Python 2 that is still used.")
        .catch_all()
        .examples(include_str!("undefined_builtins.examples.yml"));
    Native::on_files(meta.language(PYTHON), is_python, Literals::any_word(REMOVED), check_file).shared()
}

/// Whether the file still spells a name that it used as a builtin when it came. It spares most files a parse.
fn is_suspect(file: &File, project: &Project) -> bool {
    let reads = |name: &str| file.text().is_ok_and(|text| removed_builtins(text).contains(&name));
    if !file.is_old_dialect() && !REMOVED.into_iter().any(reads) {
        return false;
    }
    let Some(before) = project.input().files().nth(file.id().index()).and_then(Scopes::of) else { return true };
    before.free_uses().map(Node::text).any(|name| REMOVED.contains(&name) && reads(name))
}

fn check_file<'p>(file: &'p File, context: &mut Context<'p>) {
    let scopes = is_suspect(file, context.project()).then(|| Scopes::of(file)).flatten();
    let names = scopes.into_iter().flat_map(Scopes::free_uses);
    names.filter(|name| REMOVED.contains(&name.text())).for_each(|name| check(name, context));
}

fn check<'p>(name: Node<'p>, context: &mut Context<'p>) {
    let resolver = Resolver::new(context.project());
    if !resolver.is_builtin(name) || is_guarded(name, &["NameError"]) {
        return;
    }
    if runs_only_on_2(resolver, name) {
        // Such a project did not run the branch before either, and a library may keep it for its users.
        if is_on_3(context.project()) {
            return;
        }
        let reason = format!("`{}` is in a branch that only Python 2 runs; delete the branch", name.text());
        context.leftover(name, "python2-branch", reason);
    } else {
        context.leftover(name, "undefined-builtin", super::table::Table::of(context.project()).gone(name.text(), ""));
    }
}
