//! `new HashMap<>() {{ put(…); }}`, which makes a class that holds on to its outer object.

use std::sync::Arc;

use portwright_engine::language::java::{Class, Resolver};
use portwright_engine::{Change, Edit, Literals, Node, Part, Rule};

use crate::java17::common::{syntax, variables};

const FILLERS: [&str; 6] = ["add", "addAll", "put", "putAll", "push", "setProperty"];

pub fn rule() -> Arc<dyn Rule> {
    let meta = super::meta("double-brace", "Plain calls fill this collection without an anonymous class.")
        .corner(
            "The object's class is now the collection itself, which serialisers treat differently from an \
         anonymous one.",
        )
        .examples(include_str!("double_brace.examples.yml"));
    super::optional(
        meta,
        &["object_creation_expression"],
        Literals::any_word(FILLERS).and(Literals::any_word(["new"])),
        change,
    )
}

fn change(java: Resolver, creation: Node) -> Option<Change> {
    let body = creation.child_of_kind("class_body").filter(|body| !syntax::has_comment(*body))?;
    let is_version =
        |member: &Node| syntax::sole_declarator(*member).is_some_and(|it| syntax::name(it) == "serialVersionUID");
    let [initialiser] = body.named_children().filter(|member| !is_version(member)).collect::<Vec<_>>()[..] else {
        return None;
    };
    let declarator =
        variables::initialised_by(creation).filter(|it| it.end() == creation.end() && initialiser.kind() == "block")?;
    let declaration = declarator.parent().filter(|it| syntax::sole_declarator(*it).is_some())?;
    let text = creation.tree().text();
    let class = java
        .class_of(creation.field("type")?)
        .ok()
        .filter(|class| class.is_jdk() && class.package().starts_with("java.util"))?;
    let declared = java.type_of(declaration.field("type")?).ok()?;
    // The calls must fit the variable's type as they fit the class.
    let takes_the_same = declared.arguments() == java.type_of(creation.field("type")?).ok()?.arguments();
    if !takes_the_same
        || class.modifiers().is_abstract()
        || !text.starts_line(declaration.start())
        || !text.ends_line(declaration.end())
    {
        return None;
    }
    let name = syntax::name(declarator);
    let is_field = match (declaration.kind(), declaration.parent()?.kind()) {
        ("local_variable_declaration", "block" | "constructor_body") => false,
        ("field_declaration", _) => true,
        _ => return None,
    };
    let (newline, indentation) = (text.newline(declaration.end()), text.indentation(declaration.start()));
    let inner = if is_field { text.indent_unit() } else { "" };
    let mut parts = vec![Part::from(";")];
    if is_field {
        parts.push(
            format!(
                "{newline}{indentation}{}{{",
                if syntax::has_modifier(declaration, "static") { "static " } else { "" }
            )
            .into(),
        );
    }
    for statement in initialiser.named_children() {
        let call = statement
            .named_child(0)
            .filter(|call| statement.kind() == "expression_statement" && FILLERS.contains(&syntax::name(*call)))?;
        let arguments = call
            .field("arguments")
            .filter(|it| !it.text().contains('\n') && stands_alone(java, *it, &class, name, is_field))?;
        let offered = java.methods(declared.class()?, syntax::name(call)).ok()?;
        let is_offered = offered.iter().any(|method| method.parameters.len() == syntax::arguments(call).len());
        if !is_offered || call.field("object").is_some_and(|object| object.kind() != "this") {
            return None;
        }
        parts.extend([
            format!("{newline}{indentation}{inner}{name}.{}", syntax::name(call)).into(),
            arguments.into(),
            ";".into(),
        ]);
    }
    parts.extend(is_field.then(|| format!("{newline}{indentation}}}").into()));
    Some(Edit::new(creation.file(), creation.field("arguments")?.end()..declaration.end(), parts).into())
}

/// Whether the arguments mean the same outside the anonymous class.
fn stands_alone(java: Resolver, arguments: Node, class: &Class, variable: &str, is_field: bool) -> bool {
    let is_inherited = |name: &str| java.methods(class, name).map_or(true, |found| !found.is_empty());
    // Outside a class body, a field's initialiser cannot read the fields that follow it.
    let is_later_field = |name: Node| {
        is_field
            && variables::declaration_of(java, name)
                .is_some_and(|it| it.start() > arguments.start() || it.field("value").is_none())
    };
    arguments.descendants().all(|node| match node.kind() {
        "this" | "super" => false,
        "method_invocation" if node.field("object").is_none() => !is_inherited(syntax::name(node)),
        _ if syntax::is_simple_use(node) => {
            let is_member = matches!(node.text(), "Entry" | "SimpleEntry" | "SimpleImmutableEntry")
                || java.field(class, node.text()).is_ok_and(|it| it.is_some());
            node.text() != variable && !is_member && !is_later_field(node)
        }
        _ => true,
    })
}
