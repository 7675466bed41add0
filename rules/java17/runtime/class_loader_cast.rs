//! Casts of the system class loader to `URLClassLoader`.

use std::sync::Arc;

use portwright_engine::language::java::Resolver;
use portwright_engine::{Answer, Change, Context, Edit, Literals, Meta, Node, Project, Refusal, Rule, Safety};

use crate::java17::common::helper_class::{HelperClass, User};
use crate::java17::common::rule::{java_files_where, on_nodes};
use crate::java17::common::{syntax, variables};

const HELPER: HelperClass = HelperClass { name: "SystemClassPath", source: include_str!("SystemClassPath.java") };
const URL_LOADER: &str = "java.net.URLClassLoader";
const CHANGE: &str = "since Java 9 the application's class loader is no URLClassLoader";

pub fn rule() -> Arc<dyn Rule> {
    let message = "Since Java 9 the system class loader is no URLClassLoader. A small class, added once to the \
     module, lists the class path.";
    let meta = Meta::new("class-loader-cast", Safety::Review, message)
        .corner("Jars that an agent or reflection added after the start are not listed.")
        .examples(include_str!("class_loader_cast.examples.yml"));
    on_nodes(meta, &["cast_expression"], Literals::any_word(["URLClassLoader"]), check)
}

fn check(cast: Node, context: &mut Context) {
    let java = Resolver::new(context.project());
    let (Some(target), Some(loader)) = (cast.field("type"), cast.field("value")) else { return };
    if java.resolves(target, URL_LOADER) != Answer::Yes {
        return;
    }
    let sources = variables::values(java, loader);
    let is_system = sources.iter().all(|source| syntax::is_call(*source, "getSystemClassLoader"));
    let may_be_system = |source: &Node| {
        ["getSystemClassLoader", "getClassLoader", "getContextClassLoader"]
            .iter()
            .any(|name| syntax::is_call(*source, name))
    };
    let is_test = |node: Node| node.kind() == "instanceof_expression" && syntax::mentions(node, "URLClassLoader");
    let is_guarded = syntax::member_around(cast).descendants().any(is_test);
    let reason = match (is_system, is_guarded) {
        (true, true) => format!("{CHANGE}, so this branch is never taken; read the property java.class.path"),
        (true, false) => match listings(java, cast) {
            Some((calls, declaration)) => {
                let change = replace(context, &calls, declaration);
                return context.report(cast, change.map(|change| change.releasing(cast.file(), URL_LOADER)));
            }
            None => format!("{CHANGE}, so this cast throws; to load more jars, create a URLClassLoader for them"),
        },
        (false, false) if sources.iter().any(may_be_system) => {
            format!(
                "{CHANGE}, so this cast throws unless a container loaded the code; read the property java.class.path"
            )
        }
        _ => return,
    };
    context.leftover(cast, "class-loader-cast", reason);
}

/// The calls of `getURLs` that are all that is done with the loader, and the local variable that holds it.
fn listings<'t>(java: Resolver, cast: Node<'t>) -> Option<(Vec<Node<'t>>, Option<Node<'t>>)> {
    let (calls, declaration) =
        match variables::initialised_by(cast).filter(|declarator| variables::is_local(*declarator)) {
            Some(declarator) => (variables::sole_calls(java, declarator)?, declarator.parent()),
            None => (vec![syntax::call_on(cast)?], None),
        };
    calls
        .iter()
        .all(|call| syntax::name(*call) == "getURLs" && !syntax::has_comment(*call))
        .then_some((calls, declaration))
}

struct Users(Vec<User>);

fn users(project: &Project) -> &[User] {
    let lists = |text: &str| text.contains("getSystemClassLoader") && text.contains("getURLs");
    let find = || java_files_where(project, lists).map(|file| User { file: file.id(), needs_rarer_members: false });
    &project.memo(|| Users(find().collect())).0
}

fn replace(context: &Context, calls: &[Node], declaration: Option<Node>) -> Result<Change, Refusal> {
    let deleted = Change::from_iter(declaration.map(Edit::delete));
    calls.iter().try_fold(deleted, |all, &call| {
        Ok(all.and(HELPER.replace(context, call, ".urls()", users(context.project()))?))
    })
}
