use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::{Base, Class, Resolver, Scopes};
use portwright_engine::{Change, Context, Meta, Native, Node, Refusal, Rule, Safety};

use super::config::Service;
use super::{imported, modules};
use crate::python3::writing::{self, call_of, last_name, rename};

mod handler;
mod members;
mod routes;
mod template;

const FRAMEWORKS: [&str; 2] = ["webapp2", "google.appengine.ext.webapp"];

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new(
        "webapp2-to-flask",
        Safety::Review,
        "The routes and handlers of a webapp2 app become Flask's, all or none.",
    )
    .corner(
        "Error pages are Flask's, HEAD and OPTIONS are answered, the most specific route wins rather than the \
             first, uploads are in `request.files`, and no charset is added to a `Content-Type` that is set by hand.",
    )
    .phase(1)
    .examples(include_str!("flask.examples.yml"));
    Native::on_project(meta.language(PYTHON), check).shared()
}

/// What keeps an app on webapp2.
struct Obstacle<'p>(Node<'p>, Refusal);

type Ported<'p, T> = Result<T, Obstacle<'p>>;

fn obstacle<'p, T>(node: Node<'p>, what: &str) -> Ported<'p, T> {
    let code = node.text().lines().next().unwrap_or("");
    Err(Obstacle(node, Refusal::new("webapp2", format!("the app stays on webapp2, since `{code}` {what}"))))
}

fn symbol<'p>(context: &Context, site: Node<'p>, name: &str) -> Ported<'p, portwright_engine::Part> {
    writing::symbol(context, site, name).map_err(|refusal| Obstacle(site, refusal))
}

/// The name of a member of the framework, without its module.
fn framework_member(name: &str) -> Option<&str> {
    FRAMEWORKS.iter().find_map(|module| name.strip_prefix(module)?.strip_prefix('.'))
}

fn check<'p>(context: &mut Context<'p>) {
    let project = context.project();
    let mut folders: Vec<_> = Service::all(project).map(|service| service.file.folder()).collect();
    folders.dedup();
    for folder in folders {
        let is_test = |path: &str| path.split('/').any(|part| part.starts_with("test") || part.ends_with("_test.py"));
        let all = modules(project, folder, "").into_iter().filter(|(file, _)| !is_test(file.path()));
        let all: Vec<_> = all.map(|(_, scopes)| scopes).collect();
        let is_framework = |name: &str| FRAMEWORKS.iter().any(|module| name.starts_with(module));
        let Some((site, _)) = all.iter().flat_map(|scopes| imported(scopes)).find(|(_, name)| is_framework(name))
        else {
            continue;
        };
        match port(&all, context) {
            Ok(change) => context.rewrite(site, change),
            Err(Obstacle(node, refusal)) => context.report(node, Err(refusal)),
        }
    }
}

fn port<'p>(modules: &[&'p Scopes], context: &Context<'p>) -> Ported<'p, Change> {
    let resolver = Resolver::new(context.project());
    let nodes = || modules.iter().flat_map(|scopes| scopes.tree().root().descendants());
    let is_handler =
        |base: &Base| matches!(base, Base::External(name) if framework_member(name) == Some("RequestHandler"));
    let classes =
        nodes().filter(|node| node.kind() == "class_definition").filter_map(|node| Class::new(resolver, node));
    let handlers: Vec<_> = classes.filter(|class| class.lineage().iter().any(is_handler)).collect();
    let mut change = Change::default();
    for scopes in modules {
        for (entry, name) in
            imported(scopes).filter(|(_, name)| FRAMEWORKS.iter().any(|module| name.starts_with(module)))
        {
            let local = entry.field("alias").or(entry.named_child(0));
            let Some(variable) = local.and_then(|local| resolver.variable(local)) else { continue };
            if name.starts_with("webapp2_extras") {
                return obstacle(entry, "has no mechanical counterpart");
            }
            for root in variable.uses() {
                let chain = std::iter::successors(Some(root), |node| {
                    node.parent().filter(|parent| parent.field("object") == Some(*node))
                });
                let used = chain.last().unwrap_or(root);
                match (resolver.full_name(used).as_deref().and_then(framework_member), call_of(used)) {
                    (Some("RequestHandler"), None) => {
                        change.edits.push(rename(used, symbol(context, used, "flask.views#MethodView")?))
                    }
                    (Some("cached_property"), _) => {
                        change.edits.push(rename(used, symbol(context, used, "functools#cached_property")?))
                    }
                    (Some("WSGIApplication"), Some(call)) => change.edits.push(routes::port(call, &handlers, context)?),
                    (Some("Route"), _)
                        if used.ancestor(&["list"]).and_then(|list| list.ancestor(&["call"])).is_some() => {}
                    _ => return obstacle(used, "has no mechanical counterpart"),
                }
            }
            change = change.releasing(entry.file(), variable.name());
        }
    }
    for &class in &handlers {
        change.edits.extend(handler::port(class, &handlers, context)?);
    }
    // A mixin, a decorator or a function that is given a handler would go on using it as webapp2's.
    let reaches_in = |node: &Node<'p>| {
        let object = node.field("object").filter(|object| object.kind() == "identifier");
        let is_parameter = |object: Node| {
            resolver
                .variable(object)
                .is_some_and(|variable| variable.first_binding().name.ancestor(&["parameters"]).is_some())
        };
        let is_ported = object.is_some_and(|object| object.text() == "self")
            && handlers.iter().any(|class| class.node().file() == node.file() && class.node().contains(*node));
        matches!(last_name(*node), "request" | "response" | "redirect" | "abort")
            && !is_ported
            && object.is_some_and(is_parameter)
    };
    match nodes().find(reaches_in) {
        Some(node) => obstacle(node, "may use a handler from outside its class"),
        None => Ok(change),
    }
}
