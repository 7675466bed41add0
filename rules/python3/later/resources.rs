//! `pkg_resources`, which came with every environment until Python 3.12.

use std::sync::Arc;

use portwright_engine::fix::Value;
use portwright_engine::language::PYTHON;
use portwright_engine::language::python::{Resolver, Scopes, modules};
use portwright_engine::{Change, Context, File, Literals, Meta, Native, Node, Refusal, Rule, Safety};

use crate::python3::aim::may_use;
use crate::python3::is_python;
use crate::python3::library::Entry;
use crate::python3::literal::Literal;
use crate::python3::repairs::is_carried;
use crate::python3::writing::{arguments, attribute_of, call_of, is_positional};

const MODULE: &str = "pkg_resources";
/// The minor versions that brought `importlib.metadata`, `resources.files`, and its use with a plain module.
const METADATA: u32 = 8;
const FILES: u32 = 9;
const FILES_OF_MODULES: u32 = 12;

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "`importlib` gives a package's version and its files, if the file needs no more of `pkg_resources`.";
    let meta = Meta::new("package-resources", Safety::Review, message)
        .corner("The package's requirements are no longer checked, and a file in a zip archive has no path.")
        .examples(include_str!("resources.examples.yml"));
    Native::on_files(meta.language(PYTHON), is_python, Literals::any_word([MODULE]), check).shared()
}

pub(super) fn detector() -> Arc<dyn Rule> {
    let meta = Meta::detector("undeclared-setuptools", "`pkg_resources` is imported, and nothing requires setuptools.")
        .examples("- leftover: import pkg_resources\n- { path: setup.py, unchanged: import pkg_resources }");
    let files = |file: &File| is_python(file) && file.name() != "setup.py";
    Native::on_files(meta.language(PYTHON), files, Literals::any_word([MODULE]), report).shared()
}

fn report<'p>(file: &'p File, context: &mut Context<'p>) {
    let Some(scopes) = Scopes::of(file).filter(|_| !is_carried(context.project(), MODULE)) else { return };
    let resolver = Resolver::new(context.project());
    let is_needed = |entry: &Entry<'p>| !entry.is_spare(resolver) && !resolver.is_probe(entry.node, &["ImportError"]);
    for entry in entries(scopes).filter(is_needed) {
        let reason = "`pkg_resources` no longer comes with Python; use `importlib`, or require `setuptools<81`";
        context.leftover(entry.node, "removed-import", reason);
    }
}

fn entries(scopes: &Scopes) -> impl Iterator<Item = Entry<'_>> {
    scopes.imports().flat_map(Entry::all).filter(|entry| entry.full_name().split('.').next() == Some(MODULE))
}

/// A file's uses go together, since the errors of the two modules differ.
fn check<'p>(file: &'p File, context: &mut Context<'p>) {
    let Some(scopes) = Scopes::of(file) else { return };
    let resolver = Resolver::new(context.project());
    let mut changes = Vec::new();
    for entry in entries(scopes) {
        let Some(variable) = resolver.variable(entry.local).filter(|it| it.bindings().len() == 1) else { return };
        for root in variable.uses() {
            let member = if entry.from.is_some() { Some(root) } else { root.parent() };
            let Some((member, name)) = member.and_then(|member| Some((member, resolver.full_name(member)?))) else {
                return;
            };
            match name.strip_prefix("pkg_resources.").unwrap_or("") {
                // It has a rule of its own.
                "iter_entry_points" => {}
                name => match ported(context, file, member, name) {
                    Some(Ok(change)) => changes.push((member, change.releasing(file.id(), root.text()))),
                    _ => return,
                },
            }
        }
    }
    if let Some(&(first, _)) = changes.first() {
        context.rewrite(first, changes.into_iter().fold(Change::default(), |all, (_, change)| all.and(change)));
    }
}

fn ported(context: &Context, file: &File, member: Node, name: &str) -> Option<Result<Change, Refusal>> {
    let project = context.project();
    if name == "DistributionNotFound" {
        return may_use(project, METADATA)
            .then(|| context.fill(member, "{{importlib.metadata.PackageNotFoundError}}", &[]));
    }
    let call = call_of(member)?;
    let given = Some(arguments(call)).filter(|given| given.iter().all(|it| is_positional(*it)))?;
    let starts_with = |node: Node, marks: &[char]| Literal::of(node).is_some_and(|it| it.body.starts_with(marks));
    let (site, code, since) = match (name, &given[..]) {
        ("get_distribution" | "require", [package]) => {
            let first = call.parent().filter(|it| it.field("subscript").is_some_and(|index| index.text() == "0"));
            let distribution = if name == "require" { first? } else { call };
            let has_range = Literal::of(*package).is_some_and(|it| it.body.contains(['<', '>', '=', '[']));
            let version = attribute_of(distribution, "version").filter(|_| !has_range)?;
            (version, "{{importlib.metadata.version}}($A)".to_owned(), METADATA)
        }
        (_, [anchor, path]) if !starts_with(*path, &['/']) && anchor.kind() != "call" => {
            let found = "{{importlib.resources.files}}($A).joinpath($B)";
            let code = match name {
                "resource_filename" => format!("str({found})"),
                "resource_string" => format!("{found}.read_bytes()"),
                "resource_stream" => format!("{found}.open(\"rb\")"),
                "resource_isdir" => format!("{found}.is_dir()"),
                _ => return None,
            };
            let is_package = match Literal::of(*anchor) {
                Some(name) => {
                    modules::loaded_by(project, file, name.body).last().is_some_and(|it| modules::is_package(it))
                }
                None => anchor.text() == "__package__" || (anchor.text() == "__name__" && modules::is_package(file)),
            };
            (call, code, if is_package { FILES } else { FILES_OF_MODULES })
        }
        _ => return None,
    };
    let captures: Vec<_> = ["A", "B"].into_iter().zip(given.into_iter().map(Value::from)).collect();
    may_use(project, since).then(|| context.fill(site, &code, &captures))
}
