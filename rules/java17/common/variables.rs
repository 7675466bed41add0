//! Following a value through local variables and fields of one file.

use portwright_engine::Node;
use portwright_engine::language::java::Resolver;

use super::syntax::{self, bare, bracketed};

/// The declarator of the variable that `value` initialises.
pub fn initialised_by(value: Node) -> Option<Node> {
    let value = bracketed(value);
    value.parent().filter(|parent| parent.kind() == "variable_declarator" && value.field_name() == "value")
}

pub fn is_local(declarator: Node) -> bool {
    declarator.parent().is_some_and(|declaration| declaration.kind() == "local_variable_declaration")
}

/// Whether no other file can use the variable.
pub fn is_confined(declarator: Node) -> bool {
    is_local(declarator) || declarator.parent().is_some_and(|field| syntax::has_modifier(field, "private"))
}

/// The expressions in its tree that may name the variable that `declarator` declares. For a field, only a
/// whole tree has them all.
pub fn uses<'t>(java: Resolver, declarator: Node<'t>) -> Vec<Node<'t>> {
    let Some(name) = declarator.field("name") else { return Vec::new() };
    let is_field =
        declarator.parent().is_some_and(|it| matches!(it.kind(), "field_declaration" | "constant_declaration"));
    let scope = if is_field { declarator.tree().root() } else { syntax::member_around(declarator) };
    let candidates = scope.descendants().filter(|node| node.kind() == "identifier" && node.text() == name.text());
    let expressions = candidates.filter_map(|node| match node.field_name() {
        "field" if is_field => node.parent(),
        _ => Some(node).filter(|node| syntax::is_simple_use(*node) && (is_field || node.start() > name.start())),
    });
    let may_be_it = |node: &Node| match java.meaning(*node) {
        Ok(meaning) => meaning.definition().is_some_and(|it| it.file == name.file() && it.name == name.range()),
        Err(_) => true,
    };
    expressions.filter(may_be_it).collect()
}

/// The assignment, `++` or `--` that changes the variable that `usage` names.
pub fn write_to(usage: Node) -> Option<Node> {
    let usage = bracketed(usage);
    usage.parent().filter(|parent| match parent.kind() {
        "assignment_expression" => usage.field_name() == "left",
        kind => kind == "update_expression",
    })
}

/// The declarator or the parameter that declares the variable that `usage` names, if that is in the same tree.
pub fn declaration_of<'t>(java: Resolver, usage: Node<'t>) -> Option<Node<'t>> {
    if !matches!(usage.kind(), "identifier" | "field_access") {
        return None;
    }
    let meaning = java.meaning(usage).ok()?;
    let definition = meaning.definition().filter(|definition| definition.file == usage.file())?;
    usage.tree().covering(definition.name.clone()).parent()
}

/// The expressions whose value `expression` can have, `null` apart: for a local variable or a final field all
/// that it is given, else only itself.
pub fn values<'t>(java: Resolver, expression: Node<'t>) -> Vec<Node<'t>> {
    let mut followed = Vec::new();
    let (mut pending, mut found) = (vec![expression], Vec::new());
    while let Some(next) = pending.pop().map(bare) {
        match declaration_of(java, next).and_then(|declarator| Some((declarator, given_to(java, declarator)?))) {
            Some((declarator, _)) if followed.contains(&declarator) => {}
            Some((declarator, given)) => {
                followed.push(declarator);
                pending.extend(given);
            }
            None if next.kind() == "null_literal" => {}
            None => found.push(next),
        }
    }
    if found.is_empty() { vec![bare(expression)] } else { found }
}

/// The one expression that `expression` stands for.
pub fn value<'t>(java: Resolver, expression: Node<'t>) -> Node<'t> {
    match values(java, expression)[..] {
        [only] => only,
        _ => bare(expression),
    }
}

fn given_to<'t>(java: Resolver, declarator: Node<'t>) -> Option<Vec<Node<'t>>> {
    let declaration = declarator.parent().filter(|_| declarator.kind() == "variable_declarator")?;
    if !is_local(declarator) {
        let is_constant = declaration.kind() == "constant_declaration" || syntax::has_modifier(declaration, "final");
        return declarator.field("value").filter(|_| is_constant).map(|value| vec![value]);
    }
    let writes = uses(java, declarator).into_iter().filter_map(write_to);
    let assigned = writes.map(|write| write.field("right").filter(|_| syntax::operator(write) == "="));
    declarator.field("value").map(Some).into_iter().chain(assigned).collect()
}

/// Where the value of `expression` is used: itself, or the uses of the variable that it initialises.
pub fn destinations<'t>(java: Resolver, expression: Node<'t>) -> Vec<Node<'t>> {
    initialised_by(expression).map_or_else(|| vec![expression], |declarator| uses(java, declarator))
}

/// The calls on a variable that is confined to its file and used for nothing else.
pub fn sole_calls<'t>(java: Resolver, declarator: Node<'t>) -> Option<Vec<Node<'t>>> {
    let is_alone = declarator.parent().and_then(syntax::sole_declarator).is_some();
    (is_alone && is_confined(declarator)).then(|| uses(java, declarator).into_iter().map(syntax::call_on).collect())?
}
