use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::modules;
use portwright_engine::{Context, Edit, File, Literals, Meta, Native, Node, Project, Rule, Safety};

use super::table::Table;
use crate::python3::literal::Literal;
use crate::python3::writing::{arguments, called_name};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new(
        "names-in-strings",
        Safety::Safe,
        "A name that moved is also patched or imported under its new name.",
    )
    .examples(include_str!("patch_targets.examples.yml"));
    let literals = Literals::any_call(["patch", "__import__", "import_module"]).counting_only(may_name_library);
    Native::on_nodes(meta, &[PYTHON], &["call"], literals, check).shared()
}

/// Whether the call at `at` may start with a string that names something in a package that changed.
fn may_name_library(project: &Project, _: &File, text: &str, at: usize) -> bool {
    let is_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let Some(given) = text[at..].trim_start_matches(is_name).strip_prefix('(') else { return true };
    let after_prefix = given.trim_start().trim_start_matches(char::is_alphabetic);
    if !after_prefix.starts_with(['"', '\'']) {
        return after_prefix.starts_with(['#', '\\', '(']);
    }
    let body = after_prefix.trim_start_matches(['"', '\'']);
    Table::of(project).knows_package(body.split(|letter| !is_name(letter)).next().unwrap_or(body))
}

fn check(call: Node, context: &mut Context) {
    let function = called_name(call);
    let Some(literal) = arguments(call).first().and_then(|first| Literal::of(*first)) else { return };
    let (project, name) = (context.project(), literal.body);
    let is_own = || modules::top_level(project, project.file(call.file()), super::table::package_of(name)).is_some();
    if !matches!(function, "patch" | "__import__" | "import_module")
        || !Table::of(project).knows_package(name)
        || is_own()
    {
        return;
    }
    // `__import__` gives the package of a dotted name.
    if let Some(new) = Table::of(project).new_name(name).filter(|new| function != "__import__" || !new.contains('.')) {
        context.rewrite(literal.node, Edit::text(call.file(), literal.place(0..name.len()), new));
    }
}
