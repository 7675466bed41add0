use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::project::Access;
use portwright_engine::{Answer, Change, Context, Edit, Literals, Meta, Native, Node, Project, Rule, Safety};

use crate::python3::packaging::requirements::on_python3;
use crate::python3::writing::resolve;

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new(
        "appengine-vendor",
        Safety::Review,
        "Packages come from `requirements.txt`, and no longer from a folder in the app.",
    )
    .corner("The folder is left for you to delete. What pip did not install there must be required by hand.")
    .examples(include_str!("vendor.examples.yml"));
    Native::on_nodes(meta, &[PYTHON], &["call"], Literals::any_word(["vendor"]), check)
        .only_in(|file| file.name() == "appengine_config.py")
        .shared()
}

fn check(call: Node, context: &mut Context) {
    let Some((resolver, call)) = resolve(context, call) else { return };
    let is_statement = call.parent().is_some_and(|parent| parent.kind() == "expression_statement");
    if is_statement
        && call
            .field("function")
            .is_some_and(|add| resolver.resolves(add, "google.appengine.ext.vendor.add") == Answer::Yes)
    {
        context.rewrite(call, Change::from(Edit::delete(call)).releasing_names_in(call));
    }
}

/// The packages that pip installed under an app's folder, as Python 3 needs them.
pub(super) fn installed(project: &Project, folder: &str) -> Vec<String> {
    let files = project.files().filter(|file| file.access() == Access::Vendored && file.path().starts_with(folder));
    let records = files.filter_map(|file| file.folder().rsplit('/').next()).filter(|name| name.ends_with("-info"));
    records.filter_map(|record| on_python3(record.split('-').next()?)).map(str::to_owned).collect()
}
