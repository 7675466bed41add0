//! Local variables, parameters and pattern variables: their scopes (JLS 6.3) and their types.

use std::iter::successors;

use super::lookup::Era;
use super::names::Named;
use super::scope::steps_out;
use super::{Resolver, blocks, unknown_at};
use crate::language::java::model::{MemberKind, Resolved, Type};
use crate::language::java::source::shapes;
use crate::syntax::Node;

/// The name node of the variable that `parent` puts in scope for its child `child`.
fn declared_for<'t>(parent: Node<'t>, child: Node<'t>, name: &str) -> Option<Node<'t>> {
    let named = |holder: Node<'t>| holder.field("name").filter(|it| it.text() == name);
    let earlier = || successors(child.previous_sibling(), |node| node.previous_sibling());
    let parameter = |function| {
        shapes::parameters(function).into_iter().filter_map(shapes::parameter_name).find(|it| it.text() == name)
    };
    let condition = |when| bound_by(parent.field("condition")?, when, name);
    match (parent.kind(), child.field_name()) {
        ("block" | "constructor_body" | "program", _) => {
            blocks::declaring(parent, child.previous_sibling(), name).find_map(|it| declared_by_statement(it, name))
        }
        ("switch_block_statement_group" | "switch_rule", _) => earlier().find_map(|it| match it.kind() {
            "switch_label" => pattern_variable(it, name),
            _ => declared_by_statement(it, name),
        }),
        ("switch_label", _) => pattern_variable(parent, name),
        ("switch_block", _) => earlier().flat_map(Node::children).find_map(|it| declared_by_statement(it, name)),
        ("local_variable_declaration", "declarator") => earlier().chain([child]).find_map(named),
        ("for_statement", part) => {
            let initial =
                parent.fields("init").filter(|&it| it != child).find_map(|it| declared_by_statement(it, name));
            initial.or_else(|| condition(true).filter(|_| matches!(part, "body" | "update")))
        }
        ("enhanced_for_statement", "body") => named(parent),
        ("catch_clause", "body") => named(parent.child_of_kind("catch_formal_parameter")?),
        ("try_with_resources_statement", "body") => parent.field("resources")?.named_children().find_map(named),
        ("resource_specification", _) => earlier().find_map(named),
        ("method_declaration" | "constructor_declaration" | "lambda_expression", "body") => parameter(parent),
        ("compact_constructor_declaration", "body") => parameter(parent.parent()?.parent()?),
        ("if_statement" | "ternary_expression", "consequence") | ("while_statement", "body") => condition(true),
        ("if_statement" | "ternary_expression", "alternative") => condition(false),
        ("binary_expression", "right") => match parent.field("operator")?.kind() {
            operator @ ("&&" | "||") => bound_by(parent.field("left")?, operator == "&&", name),
            _ => None,
        },
        _ => None,
    }
}

/// The variable that a statement leaves in scope for those after it.
fn declared_by_statement<'t>(statement: Node<'t>, name: &str) -> Option<Node<'t>> {
    match statement.kind() {
        "local_variable_declaration" => {
            statement.fields("declarator").filter_map(|it| it.field("name")).find(|it| it.text() == name)
        }
        "if_statement" => [("consequence", false), ("alternative", true)].into_iter().find_map(|(branch, when)| {
            bound_by(statement.field("condition")?, when, name)
                .filter(|_| statement.field(branch).is_some_and(always_leaves))
        }),
        "while_statement" | "do_statement" => bound_by(statement.field("condition")?, false, name),
        _ => None,
    }
}

/// Whether the statement plainly cannot complete normally.
pub(super) fn always_leaves(mut statement: Node) -> bool {
    loop {
        let next = match statement.kind() {
            "return_statement" | "throw_statement" | "break_statement" | "continue_statement" | "yield_statement" => {
                return true;
            }
            "block" => statement.named_children().last(),
            "if_statement" => {
                statement.field("alternative").filter(|_| statement.field("consequence").is_some_and(always_leaves))
            }
            _ => None,
        };
        let Some(next) = next else { return false };
        statement = next;
    }
}

/// The pattern variable that is bound when `condition` has the value `when`.
fn bound_by<'t>(mut condition: Node<'t>, mut when: bool, name: &str) -> Option<Node<'t>> {
    loop {
        condition = shapes::without_parentheses(condition);
        match (condition.kind(), condition.field("operator").map(Node::kind), when) {
            ("instanceof_expression", _, true) => {
                let simple = condition.field("name").filter(|it| it.text() == name);
                return simple.or_else(|| pattern_variable(condition.field("pattern")?, name));
            }
            ("unary_expression", Some("!"), _) => (condition, when) = (condition.field("operand")?, !when),
            ("binary_expression", Some("&&"), true) | ("binary_expression", Some("||"), false) => {
                if let Some(found) = bound_by(condition.field("right")?, when, name) {
                    return Some(found);
                }
                condition = condition.field("left")?;
            }
            _ => return None,
        }
    }
}

fn pattern_variable<'t>(pattern: Node<'t>, name: &str) -> Option<Node<'t>> {
    let patterns = pattern.descendants().filter(|it| matches!(it.kind(), "type_pattern" | "record_pattern_component"));
    patterns.filter_map(|it| it.child_of_kind("identifier")).find(|it| it.text() == name)
}

/// The declaration of the local variable or parameter that `name` declares, if it declares one.
pub(super) fn local_declaration(name: Node<'_>) -> Option<Node<'_>> {
    let parent = name.parent()?;
    match (parent.kind(), name.field_name()) {
        ("variable_declarator", "name") => {
            parent.parent().filter(|it| matches!(it.kind(), "local_variable_declaration" | "spread_parameter"))
        }
        ("formal_parameter" | "catch_formal_parameter" | "resource" | "enhanced_for_statement", "name")
        | ("instanceof_expression", "name")
        | ("type_pattern" | "record_pattern_component", _) => Some(parent),
        ("inferred_parameters", _) | ("lambda_expression", "parameters") => Some(name),
        _ => None,
    }
}

impl Resolver<'_> {
    /// The local variable or the field that a simple name means at `site`.
    pub(super) fn variable<'t>(self, name: &str, site: Node<'t>) -> Resolved<Option<Named<'t>>> {
        let mut gap = None;
        for (parent, child) in steps_out(site) {
            // An effectively final local that an anonymous class uses is taken not to be a field of its missing parent.
            if let Some(local) = declared_for(parent, child, name) {
                return Ok(Some(Named::Local(local)));
            }
            if shapes::is_class_body(parent) {
                match self.field_of(&self.own_type(&self.declared_class(parent)), name) {
                    Ok(Some(field)) => return gap.map_or(Ok(Some(Named::Field(field))), Err),
                    Ok(None) => {}
                    Err(unknown) => gap = gap.or(Some(unknown)),
                }
            }
        }
        let imported = gap.map_or_else(|| Ok(self.imported_members(name, MemberKind::Field, site, Era::Any)), Err)?;
        match imported.found.into_iter().next() {
            Some(field) => Ok(Some(Named::Field(field))),
            None => imported.gap.map_or(Ok(None), Err),
        }
    }

    /// The type of the variable that the name node `name` declares.
    pub(super) fn local_type(self, name: Node) -> Resolved<Type> {
        let unreadable = || unknown_at(name, "has no type that can be read");
        let declaration = local_declaration(name).ok_or_else(unreadable)?;
        let holder = name.parent().ok_or_else(unreadable)?;
        if let Some(caught) = declaration.child_of_kind("catch_type") {
            return Ok(
                self.common_supertype(&caught.named_children().map(|it| self.stated_type(it)).collect::<Vec<_>>())
            );
        }
        let stated = declaration.named_children().find(|&child| shapes::is_type(child));
        match (stated.filter(|&stated| !self.is_inferred(stated)), holder.field("value")) {
            (Some(stated), _) => {
                let count = shapes::dimensions(holder) + usize::from(declaration.kind() == "spread_parameter");
                Ok((0..count).fold(self.stated_type(stated), |element, _| element.array()))
            }
            (None, Some(values)) if holder.kind() == "enhanced_for_statement" => self.element_type(values),
            (None, Some(value)) => Ok(self.expression(value)),
            (None, None) if declaration.kind().contains("pattern") => Err(unreadable()),
            (None, None) => self.lambda_parameter_type(declaration),
        }
    }

    /// Whether a type is `var`, or Lombok's `val`.
    pub(super) fn is_inferred(self, stated: Node) -> bool {
        matches!(stated.text(), "var" | "val")
            && self.stated_type(stated).class().is_none_or(|class| class.package() == "lombok")
    }

    fn element_type(self, values: Node) -> Resolved<Type> {
        let of_values = self.type_of(values)?;
        let iterated = || {
            let iterable = self.as_super(&self.captured(&of_values), self.built_in("java.lang.Iterable").class()?)?;
            Some(iterable.arguments().first().map_or_else(|| self.object(), |it| self.as_value(it.clone())))
        };
        of_values.element().cloned().or_else(iterated).ok_or_else(|| unknown_at(values, "is not known to be iterable"))
    }
}
