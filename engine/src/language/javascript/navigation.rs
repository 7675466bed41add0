//! `jump` for JavaScript and TypeScript.

use super::Resolver;
use crate::language::{Destination, Item, ItemKind, Navigation, Place, items_of_tree};
use crate::project::{File, Project};
use crate::syntax::Node;
use crate::syntax::javascript::nodes::FUNCTIONS;

pub(super) struct ScriptNavigation;

impl Navigation for ScriptNavigation {
    fn destinations<'p>(&self, project: &'p Project, name: Node<'p>) -> Vec<Destination> {
        if let Some(owner) = name.parent().filter(|&owner| is_member_declared(owner, name)) {
            return vec![Destination::Project(place(owner))];
        }
        let resolver = Resolver::new(project);
        let reference = match name.parent() {
            Some(access) if name.field_name() == "property" => access,
            Some(entry) if entry.kind() == "import_specifier" => entry.field("alias").unwrap_or(name),
            _ => name,
        };
        if let Some(outside) = resolver.full_name(reference) {
            // A name that nothing declares is only taken for a global, as a key or a label would be.
            return Vec::from_iter(
                (name.kind() != "property_identifier" || reference != name).then_some(Destination::Outside(outside)),
            );
        }
        // The resolver gives a property that it cannot follow as its own value.
        let found = resolver.definitions(reference).into_iter().filter(|found| found.kind() != "member_expression");
        let mut found: Vec<_> = found.collect();
        if found.is_empty() {
            found.extend(fields_of_this(reference));
        }
        if found.is_empty() {
            let declared = resolver.scopes(name).variable(reference).into_iter().flat_map(|each| &each.declarations);
            found.extend(declared.map(|&id| name.tree().node(id)));
        }
        found.into_iter().map(|node| Destination::Project(place(node))).collect()
    }

    fn items(&self, file: &File) -> Vec<Item> {
        let Ok(tree) = file.tree() else { return Vec::new() };
        items_of_tree(tree.root(), |node| {
            let kind = match node.kind() {
                "class_declaration" | "abstract_class_declaration" | "interface_declaration" => ItemKind::Class,
                "class" if node.is_named() => ItemKind::Class,
                kind if FUNCTIONS.contains(&kind) => ItemKind::Function,
                _ => return None,
            };
            let holder = holder(node);
            Some((kind, name_of(holder).or(name_of(node))?, statement(holder)))
        })
    }
}

fn is_member_declared(owner: Node, name: Node) -> bool {
    name.kind().ends_with("property_identifier") && name_of(owner) == Some(name)
}

/// For `this.name`, the fields of that name in the class round it, else what the class assigns to it.
fn fields_of_this(access: Node<'_>) -> Vec<Node<'_>> {
    let is_of_this = access.field("object").is_some_and(|object| object.kind() == "this");
    let (Some(body), Some(name), true) = (access.ancestor(&["class_body"]), access.field("property"), is_of_this)
    else {
        return Vec::new();
    };
    let is_named = |member: &Node| name_of(*member).is_some_and(|own| own.text() == name.text());
    let fields: Vec<_> = body.named_children().filter(is_named).collect();
    let assigns = |node: &Node| {
        node.kind() == "assignment_expression" && node.field("left").is_some_and(|left| left.text() == access.text())
    };
    if fields.is_empty() { body.descendants().filter(assigns).collect() } else { fields }
}

/// The declarator, entry or assignment that gives `value` its name, else `value` itself.
fn holder(value: Node<'_>) -> Node<'_> {
    let holds = |outer: &Node| match outer.kind() {
        "assignment_expression" => value.field_name() == "right",
        _ => matches!(value.field_name(), "value" | "name"),
    };
    value.parent().filter(holds).unwrap_or(value)
}

fn name_of(holder: Node<'_>) -> Option<Node<'_>> {
    match holder.kind() {
        "assignment_expression" => {
            let left = holder.field("left").filter(|left| left.text() != "module.exports")?;
            Some(left.field("property").unwrap_or(left))
        }
        "field_definition" => holder.field("property"),
        _ => holder.field("name").or(holder.field("key")),
    }
}

/// With the `const` and the `export` before it.
fn statement(holder: Node<'_>) -> Node<'_> {
    let wraps = |outer: &Node| match outer.kind() {
        "lexical_declaration" | "variable_declaration" => outer.named_children().count() == 1,
        kind => matches!(kind, "export_statement" | "expression_statement"),
    };
    holder.ancestors().take_while(wraps).last().unwrap_or(holder)
}

fn place(definition: Node) -> Place {
    let holder = holder(definition);
    Place::of(statement(holder), name_of(holder).unwrap_or(holder))
}
