use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::{Resolver, Scopes, modules};
use portwright_engine::{Context, File, Literals, Meta, Native, Node, Rule, Site};

use super::entry::{Entry, is_changed_library};
use super::table::{Replacement, TABLE, package_of};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta =
        Meta::detector("shadowed-modules", "A module of the project has the name that one of the library has taken.")
            .examples(include_str!("shadowed.examples.yml"));
    Native::on_files(meta.language(PYTHON), File::is_old_dialect, Literals::any_word(["import"]), check).shared()
}

/// The new name of a module of the library, unless the project has its own of the old name.
pub(in crate::python3) fn new_module_name(resolver: Resolver, site: Node, old: &str) -> Option<&'static str> {
    let project = resolver.project();
    let Replacement::Modules(homes) = TABLE.get(old)?.replacement()? else { return None };
    (homes.len() == 1 && modules::top_level(project, project.file(site.file()), old).is_none()).then_some(homes[0])
}

fn check<'p>(file: &'p File, context: &mut Context<'p>) {
    let input = context.project().input();
    let Some(scopes) = input.files().nth(file.id().index()).and_then(Scopes::of) else { return };
    let resolver = Resolver::new(input);
    let entries = scopes.imports().flat_map(Entry::all);
    for entry in entries.filter(|entry| is_changed_library(resolver, entry.from.unwrap_or(entry.name))) {
        let uses = resolver.variable(entry.local).into_iter().flat_map(|variable| variable.uses());
        let members =
            uses.filter_map(|root| Some(format!("{}.{}", entry.meaning(), root.parent()?.field("attribute")?.text())));
        let hiding = std::iter::once(entry.full_name()).chain(members).find_map(|old| {
            let new = TABLE.new_name(&old).or_else(|| (old == "cgi.escape").then(|| "html".to_owned()))?;
            let own =
                modules::top_level(input, file, package_of(&new)).filter(|_| package_of(&new) != package_of(&old))?;
            Some((old, own))
        });
        let (Some((old, own)), Ok(text)) = (hiding, file.text()) else { continue };
        let name = modules::short_name(own);
        let at = text.find(&format!("import {name}")).or(text.find(&format!("from {name}"))).unwrap_or(0);
        let reason = format!("`{old}` is now in the library's `{name}`, which {} hides; rename that file", own.path());
        context.leftover(Site { file: file.id(), text, range: at..text.line_end(at) }, "name-clash", reason);
    }
}
