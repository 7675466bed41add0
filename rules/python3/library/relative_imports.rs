use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::{Resolver, Scopes, modules};
use portwright_engine::{Change, Context, Edit, File, Literals, Meta, Native, Node, Rule, Safety};

use super::entry::{Entry, Import, is_public, restate};
use crate::python3::is_python;
use crate::python3::writing::{attribute_of, rename};

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("relative-imports", Safety::Safe, "A module of the same package is imported with a dot.")
        .corner("A module that is also a script must then be run with `python -m`. Its edits are graded review.")
        .old_dialect_only()
        .examples(include_str!("relative_imports.examples.yml"));
    Native::on_files(
        meta.language(PYTHON),
        |file| is_python(file) && file.name() != "setup.py",
        Literals::none(),
        check,
    )
    .shared()
}

fn check<'p>(file: &'p File, context: &mut Context<'p>) {
    let project = context.project();
    let Some(scopes) = modules::is_in_package(project, file).then(|| Scopes::of(file)).flatten() else { return };
    let resolver = Resolver::new(project);
    let is_extension = |module: Node| {
        let stem = format!("{}{}", file.path().strip_suffix(file.name()).unwrap_or(""), module.text());
        module.text().starts_with('_')
            && ["c", "pyx", "so"].iter().any(|kind| project.find(&format!("{stem}.{kind}")).is_some())
    };
    let is_relative = |module: Node| {
        resolver.is_implicit_relative(module) || (is_extension(module) && !scopes.has_future("absolute_import"))
    };
    for statement in scopes.imports() {
        let mut change = Change::default();
        match statement.field("module_name") {
            Some(module) if is_relative(module) => change.edits.push(Edit::insert_before(module, ".")),
            None if statement.kind() == "import_statement"
                && Entry::all(statement).any(|entry| is_relative(entry.name)) =>
            {
                let imports = |entry: Entry<'p>| match is_relative(entry.name) {
                    true => (entry, from_package(resolver, scopes, entry, &mut change)),
                    false => (entry, vec![Import::as_written(entry)]),
                };
                let entries: Vec<_> = Entry::all(statement).map(imports).collect();
                change.edits.extend(restate(statement, &entries));
            }
            _ => continue,
        }
        let is_script = scopes.tree().text().contains("__main__") || file.name() == "__main__.py";
        context.rewrite(statement, if is_script { change.graded(Safety::Review) } else { change });
    }
}

fn from_package<'p>(resolver: Resolver<'p>, scopes: &'p Scopes, entry: Entry<'p>, change: &mut Change) -> Vec<Import> {
    let (name, alias) = (entry.name.text(), entry.alias.map(Node::text));
    let Some((package, module)) = name.rsplit_once('.') else { return vec![Import::new(Some("."), name, alias)] };
    let direct = vec![Import::new(Some(&format!(".{package}")), module, alias)];
    let Some(variable) = resolver.variable(entry.local).filter(|_| alias.is_none()) else { return direct };
    let whole = |root: Node<'p>| {
        let found = name.split('.').skip(1).try_fold(root, attribute_of)?;
        scopes.scope_at(root).lookup(module).is_none().then_some(found)
    };
    let is_alone = variable.bindings().len() == 1
        && variable.scope().get(module).is_none()
        && !scopes.free_uses().any(|free| free.text() == module)
        && !is_public(resolver, scopes, variable);
    if let Some(uses) = variable.uses().map(whole).collect::<Option<Vec<_>>>().filter(|_| is_alone) {
        change.edits.extend(uses.into_iter().map(|found| rename(found, module)));
        return direct;
    }
    // One import loads the module, and the other binds its package.
    let loaded = Import::new(Some(&format!(".{package}")), module, Some(&format!("_{}", name.replace('.', "_"))));
    vec![Import::new(Some("."), entry.local.text(), None), loaded]
}
