//! `_` as a name.

use std::sync::Arc;

use portwright_engine::language::java::{Meaning, Resolver};
use portwright_engine::syntax::java::tokens::Tokens;
use portwright_engine::{Change, Context, Edit, File, Literals, Meta, Node, Project, Refusal, Rule, Safety};

use crate::java17::common::rule::{java_files_where, on_files};
use crate::java17::common::syntax::{self, Import};
use crate::java17::common::{settings, variables};

pub fn rule() -> Arc<dyn Rule> {
    let meta = Meta::new("underscore-name", Safety::Safe, "`_` has been a keyword since Java 9.")
        .corner(
            "A field or method gets a longer name, which reflection and code outside the project do not \
         know; that is graded review.",
        )
        .joins_groups()
        .examples(include_str!("underscore.examples.yml"));
    on_files(meta, Literals::any_word(["_"]), check)
}

fn check(file: &File, context: &mut Context) {
    // Most are in strings and comments, which need no parse to be passed over.
    if !file.read().is_ok_and(|source| Tokens::new(&source.text).any(|(_, token)| token == "_")) {
        return;
    }
    // A template with the extension of Java is no code yet.
    let Some(tree) = file.tree().ok().filter(|tree| !tree.root().has_error()) else { return };
    let project = context.project();
    let java = Resolver::new(project);
    let mut names: Vec<_> =
        tree.root().descendants().filter(|node| syntax::is_name(*node) && node.text() == "_").collect();
    // Java 22 gives `_` a meaning of its own.
    if names.first().is_none_or(|&name| settings::is_already_on(project, name, 22)) {
        return;
    }
    for declared in names.clone().into_iter().filter(|name| is_local_declaration(*name)) {
        let uses = declared.parent().map(|declaration| variables::uses(java, declaration)).unwrap_or_default();
        let uses: Vec<_> = uses.into_iter().filter(|usage| names.contains(usage)).collect();
        names.retain(|name| *name != declared && !uses.contains(name));
        let candidates = uses.is_empty().then(|| "ignored".to_owned()).into_iter().chain(longer_names());
        let scope = syntax::member_around(declared);
        let is_free =
            |name: &String| !syntax::mentions(scope, name) && (names.is_empty() || name != shared_name(project));
        let fresh = candidates.into_iter().find(is_free).unwrap_or_default();
        context.rewrite(
            declared,
            Change::from_iter(uses.into_iter().chain([declared]).map(|name| Edit::replace(name, &*fresh))),
        );
    }
    // Every other `_` of the project gets the same new name, so each still means what it did.
    context.join("_");
    for name in names {
        let change = || Change::from(Edit::replace(name, shared_name(project))).graded(Safety::Review);
        context.report(name, check_renamable(java, name).map(|()| change()));
    }
}

fn is_local_declaration(name: Node) -> bool {
    name.field_name() == "name"
        && name.parent().is_some_and(|parent| match parent.kind() {
            "variable_declarator" => {
                variables::is_local(parent) || parent.parent().is_some_and(|it| it.kind() == "spread_parameter")
            }
            kind => {
                matches!(kind, "formal_parameter" | "catch_formal_parameter" | "enhanced_for_statement" | "resource")
            }
        })
}

fn longer_names() -> impl Iterator<Item = String> {
    (2..).map(|length| "_".repeat(length))
}

struct SharedName(String);

/// A run of underscores that no file of the project has as a name.
fn shared_name(project: &Project) -> &str {
    let SharedName(name) = project.memo(|| {
        let is_taken = |name: &str| {
            let has_word = |text: &str| {
                text.contains(name)
                    && text.split(|it: char| !it.is_alphanumeric() && it != '_').any(|word| word == name)
            };
            java_files_where(project, has_word)
                .any(|file| file.tree().is_ok_and(|tree| syntax::mentions(tree.root(), name)))
        };
        SharedName(longer_names().find(|name| !is_taken(name)).unwrap_or_default())
    });
    name
}

fn check_renamable(java: Resolver, name: Node) -> Result<(), Refusal> {
    let refuse = |why: &str| Err(Refusal::new("reserved-name", format!("`_` is a keyword in Java 17, and {why}")));
    let Some(parent) = name.parent() else { return Ok(()) };
    if parent.kind().ends_with("_declaration") && parent.parent().is_some_and(|outer| outer.kind() == "program")
        || name.ancestor(&["package_declaration"]).is_some()
    {
        return refuse("this class or package must be renamed together with its file");
    }
    let is_ours = match name.ancestor(&["import_declaration"]) {
        Some(import) => {
            java.class_named(Import::of(import).source(), name).is_ok_and(|class| class.definition().is_some())
        }
        None if matches!(
            parent.kind(),
            "labeled_statement" | "break_statement" | "continue_statement" | "type_parameter"
        ) =>
        {
            true
        }
        None => match java.meaning(name) {
            Ok(Meaning::Member(member))
                if java.overridden(&member).is_ok_and(|all| all.iter().any(|it| it.definition().is_none())) =>
            {
                false
            }
            Ok(meaning) => meaning.definition().is_some(),
            // The overload may be unknown where the class is not.
            Err(_) => {
                let methods = match parent.field("object").and_then(|object| java.class_of(object).ok()) {
                    Some(class) => java.methods(&class, "_"),
                    None => java.methods_in_scope("_", name),
                };
                methods.is_ok_and(|all| !all.is_empty() && all.iter().all(|method| method.definition().is_some()))
            }
        },
    };
    if is_ours {
        Ok(())
    } else {
        refuse("this one is not known to be declared in the project; use the name that its library gives it now")
    }
}
