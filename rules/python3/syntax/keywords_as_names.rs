use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::{Resolver, Target};
use portwright_engine::project::Access;
use portwright_engine::{Change, Context, Edit, File, Meta, Native, Node, Part, Rule, Safety};
use rayon::prelude::*;

use crate::python3::tokens::{self, Kind};
use crate::python3::writing::{is_target, rename};

const KEYWORDS: [&str; 3] = ["async", "await", "nonlocal"];

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "`async`, `await` and `nonlocal` are keywords, so such names get an underscore in every module.";
    let meta = Meta::new("keywords-as-names", Safety::Review, message)
        .language(PYTHON)
        .corner(
            "Callers outside the project, and strings that hold the name, must follow. A name that the project does \
             not define is kept as a string, though its library has probably renamed it.",
        )
        .examples(include_str!("keywords_as_names.examples.yml"));
    Native::on_project(meta, check_project).preparing(prepare).shared()
}

fn prepare(project: &portwright_engine::Project) {
    let files: Vec<_> = project.files().filter(|file| file.language() == Some(PYTHON)).collect();
    let holders = files.par_iter().filter(|file| holds_keyword(file)).map(|file| file.id()).collect();
    project.memo(|| Holders(holders));
}

fn check_project(context: &mut Context) {
    let project = context.project();
    let files = project.memo(|| Holders(Vec::new())).0.iter().map(|&id| project.file(id));
    // Other people's code that cannot be edited must not hold back the project's own.
    let (own, foreign): (Vec<_>, Vec<_>) =
        files.partition(|file| file.access() == Access::OutsidePaths || file.protection().is_none());
    for files in std::iter::once(&own[..]).chain(foreign.chunks(1)) {
        let nodes = files.iter().filter_map(|file| file.tree().ok()).flat_map(|tree| tree.root().descendants());
        let names: Vec<_> =
            nodes.filter(|node| node.kind() == "identifier" && KEYWORDS.contains(&node.text())).collect();
        for keyword in KEYWORDS {
            port(&names.iter().copied().filter(|name| name.text() == keyword).collect::<Vec<_>>(), context);
        }
    }
}

/// The Python 2 files that use one of the keywords.
struct Holders(Vec<portwright_engine::FileId>);

fn holds_keyword(file: &File) -> bool {
    let Ok(text) = file.text() else { return false };
    let mut found = false;
    if KEYWORDS.iter().any(|word| memchr::memmem::find(text.as_bytes(), word.as_bytes()).is_some())
        && file.is_old_dialect()
    {
        tokens::for_each_line(text, |line| {
            found |= line.iter().any(|token| token.kind == Kind::Name && KEYWORDS.contains(&token.text));
        });
    }
    found
}

/// Ports every use of one keyword as one change.
fn port<'p>(names: &[Node<'p>], context: &mut Context<'p>) {
    let resolver = Resolver::new(context.project());
    let is_parameter = |name: &Node| name.ancestors().take(2).any(|outer| outer.kind().ends_with("parameters"));
    let has_parameter = names.iter().any(is_parameter);
    let has_member = names.iter().any(|&name| match resolver.variable(name) {
        Some(variable) => variable.scope().node().kind() != "function_definition",
        None => name.parent().is_some_and(is_target),
    });
    let is_foreign = |node: Node<'p>| resolver.targets(node).iter().all(|target| matches!(target, Target::External(_)));
    let mut change = Change::default();
    for &name in names {
        let Some(parent) = name.parent() else { continue };
        let quoted = format!("\"{}\"", name.text());
        let function = || parent.ancestor(&["call"])?.field("function");
        let parts: Vec<Part> =
            match (parent.kind(), name.field_name(), parent.field("object").or(parent.field("value"))) {
                ("dotted_name", ..) if !is_own_member(resolver, parent) => {
                    let reason = format!(
                        "a module or a library's name cannot be `{}`; rename it, or use importlib",
                        name.text()
                    );
                    return context.leftover(name, "keyword-in-import", reason);
                }
                ("keyword_argument", "name", Some(value)) if !has_parameter || function().is_some_and(is_foreign) => {
                    vec![format!("**{{{quoted}: ").into(), value.into(), "}".into()]
                }
                ("attribute", "attribute", Some(object))
                    if !is_target(parent) && (!has_member || is_foreign(object)) =>
                {
                    vec!["getattr(".into(), object.into(), format!(", {quoted})").into()]
                }
                _ => {
                    change.edits.push(rename(name, format!("{}_", name.text())));
                    continue;
                }
            };
        change.edits.push(Edit::new(name.file(), parent.range(), parts).enclosing().keeping_shape());
    }
    let is_selected = |name: &&Node| context.project().file(name.file()).access() != Access::OutsidePaths;
    if let Some(&first) = names.iter().find(is_selected) {
        context.rewrite(first, change);
    }
}

/// Whether this name of an import statement is a variable, function or class of the project.
fn is_own_member(resolver: Resolver, dotted: Node) -> bool {
    let module = dotted.ancestor(&["import_from_statement"]).and_then(|statement| statement.field("module_name"));
    module.filter(|module| !module.contains(dotted)).is_some_and(|module| {
        resolver
            .member(&resolver.module(module), dotted.text())
            .iter()
            .all(|target| matches!(target, Target::Binding(_)))
    })
}
