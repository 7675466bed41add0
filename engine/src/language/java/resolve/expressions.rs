//! The types of expressions (JLS 15).

use std::iter::successors;

use super::inference::Effort;
use super::locals::local_declaration;
use super::names::{Named, whole_reference};
use super::{Resolver, unknown_at};
use crate::language::java::model::{Class, Meaning, Primitive, Resolved, Type};
use crate::language::java::source::shapes;
use crate::syntax::Node;

pub(super) const INT: Type = Type::Primitive(Primitive::Int);
const BOOLEAN: Type = Type::Primitive(Primitive::Boolean);
const STRING: &str = "java.lang.String";

/// The operand that a chain such as `a + b + c` or `a.b().c()` grows from.
fn first_operand(node: Node<'_>) -> Option<Node<'_>> {
    let operand = match node.kind() {
        "binary_expression" => node.field("left"),
        "method_invocation" => node.field("object"),
        _ => None,
    };
    operand.filter(|operand| matches!(operand.kind(), "binary_expression" | "method_invocation"))
}

/// The expressions that give a `switch` its value.
fn switch_results(switch: Node<'_>) -> Vec<Node<'_>> {
    let inside = switch.descendants_where(|it| {
        it == switch || !matches!(it.kind(), "lambda_expression" | "class_body") && !is_switch_value(it)
    });
    let is_arm = |it: Node| it.parent().and_then(Node::parent) == switch.field("body");
    let results = inside.filter(|&it| {
        it.kind() == "yield_statement"
            || (it.kind() == "expression_statement"
                && is_arm(it)
                && it.parent().is_some_and(|arm| arm.kind() == "switch_rule"))
    });
    results.filter_map(|statement| statement.named_child(0)).collect()
}

fn is_switch_value(node: Node) -> bool {
    node.kind() == "switch_expression"
        && node.parent().is_some_and(|it| !matches!(it.kind(), "block" | "switch_block_statement_group"))
}

impl Resolver<'_> {
    pub(super) fn expression(self, node: Node) -> Type {
        self.type_with(node, Effort::Full)
    }

    pub(super) fn type_with(self, node: Node, effort: Effort) -> Type {
        self.warm_chain(node);
        let find = || Type::from(self.find_type(node, effort));
        let found = match effort {
            Effort::Full => self.noted(node, |notes| &notes.types, find),
            Effort::Standalone => self.noted(node, |notes| &notes.standalone_types, find),
        };
        found.unwrap_or_else(|| Type::Unknown(unknown_at(node, "is too deeply nested, or depends on itself")))
    }

    /// Types the links of a chain from its start, so that a long one needs no deep recursion.
    pub(super) fn warm_chain(self, node: Node) {
        let notes = self.notes(node);
        let links = successors(first_operand(node), |&link| first_operand(link));
        let untyped: Vec<_> = links.take_while(|link| !notes.types.borrow().contains_key(&link.id())).collect();
        for link in untyped.into_iter().rev() {
            self.noted(link, |notes| &notes.types, || Type::from(self.find_type(link, Effort::Full)));
        }
    }

    fn find_type(self, node: Node, effort: Effort) -> Resolved<Type> {
        let broken = || unknown_at(node, "does not parse");
        let part = |field: &str| node.field(field).ok_or_else(broken);
        let first = || node.named_child(0).ok_or_else(broken);
        let has_suffix = |suffix: char| node.text().ends_with([suffix, suffix.to_ascii_uppercase()]);
        Ok(match node.kind() {
            "string_literal" => self.built_in(STRING),
            "character_literal" => Type::Primitive(Primitive::Char),
            "true" | "false" | "instanceof_expression" => BOOLEAN,
            "null_literal" => Type::Null,
            kind if kind.ends_with("_integer_literal") => {
                if has_suffix('l') {
                    Type::Primitive(Primitive::Long)
                } else {
                    INT
                }
            }
            kind if kind.ends_with("_point_literal") => {
                Type::Primitive(if has_suffix('f') { Primitive::Float } else { Primitive::Double })
            }
            "class_literal" => self.class_object(self.boxed(&self.stated_type(first()?))),
            "this" => self.own_type(&self.class_around(node)?),
            "super" => self.superclass_type(&self.class_around(node)?)?,
            "identifier" | "field_access" | "scoped_identifier" => self.name_type(node)?,
            "parenthesized_expression" => self.type_with(shapes::without_parentheses(first()?), effort),
            "update_expression" => self.expression(first()?),
            "assignment_expression" => self.expression(part("left")?),
            "cast_expression" => {
                let mut types: Vec<_> = node.fields("type").map(|stated| self.stated_type(stated)).collect();
                if types.len() == 1 { types.swap_remove(0) } else { Type::Intersection(types.into()) }
            }
            "array_access" => {
                let array = self.type_of(part("array")?)?;
                let element = self.upper_bounds(&array)[0].element().cloned();
                element.ok_or_else(|| unknown_at(node, "indexes what is no array"))?
            }
            "array_creation_expression" => {
                (0..shapes::dimensions(node)).fold(self.stated_type(part("type")?), |element, _| element.array())
            }
            "unary_expression" if part("operator")?.kind() == "!" => BOOLEAN,
            "unary_expression" => self.promoted(&[part("operand")?])?,
            "binary_expression" => self.binary_type(part("left")?, part("operator")?.kind(), part("right")?)?,
            "ternary_expression" => self.choice_type(&[part("consequence")?, part("alternative")?], effort)?,
            "switch_expression" => self.choice_type(&switch_results(node), effort)?,
            "method_invocation" => self.result_type(node, effort)?,
            "object_creation_expression" => match node.child_of_kind("class_body") {
                Some(body) if effort == Effort::Full || !super::calls::has_diamond(node) => {
                    self.declared_class(body).into()
                }
                _ => self.instance_type(node, effort),
            },
            "lambda_expression" | "method_reference" | "array_initializer" => self.expected_type(node)?,
            _ if shapes::is_type(node) && self.is_inferred(node) => self.type_of(node.parent().ok_or_else(broken)?)?,
            _ if shapes::is_type(node) => self.stated_type(node),
            _ => self.declared_type(node)?,
        })
    }

    fn name_type(self, node: Node) -> Resolved<Type> {
        match whole_reference(node) {
            whole if whole.kind() == "method_invocation" || whole.kind() == "field_access" && whole != node => {
                self.type_of(whole)
            }
            _ if local_declaration(node).is_some() => self.local_type(node),
            whole if whole != node || node.kind() == "scoped_identifier" || self.declared_by(node).is_some() => {
                self.declared_type(node)
            }
            _ => self.value_type(self.named(node)?, node),
        }
    }

    /// The type of what a declaration declares.
    fn declared_type(self, node: Node) -> Resolved<Type> {
        match self.meaning(node)? {
            Meaning::Type(named) => Ok(named),
            Meaning::Member(member) => Ok(member.result),
            Meaning::Local(local) => self.local_type(node.tree().covering(local.definition.name)),
            Meaning::Package(_) => Err(unknown_at(node, "is a package")),
        }
    }

    /// `Class<argument>`
    pub(super) fn class_object(self, argument: Type) -> Type {
        match self.built_in("java.lang.Class") {
            Type::Class(class, _) => Type::Class(class, [argument].into()),
            other => other,
        }
    }

    pub(super) fn class_around(self, node: Node) -> Resolved<Class> {
        self.enclosing_class(node).ok_or_else(|| unknown_at(node, "is outside any class"))
    }

    pub(super) fn superclass_type(self, class: &Class) -> Resolved<Type> {
        let parent = self.parents(class).first().cloned().transpose()?;
        Ok(parent.and_then(|parent| self.as_super(&self.own_type(class), &parent)).unwrap_or_else(|| self.object()))
    }

    /// The class before `.this` or `.super`.
    pub(super) fn qualifying_class(self, qualifier: Node) -> Resolved<Class> {
        match self.named(qualifier)? {
            Named::Type(Type::Class(class, _)) => Ok(class),
            _ => Err(unknown_at(qualifier, "is no class")),
        }
    }

    /// The type of `qualifier.super`, where the qualifier is an interface or an enclosing class.
    pub(super) fn qualified_super(self, qualifier: Node) -> Resolved<Type> {
        let named = self.qualifying_class(qualifier)?;
        if self.classes_around(qualifier).any(|class| class == named) && !named.is_interface() {
            return self.superclass_type(&named);
        }
        Ok(self.as_super(&self.own_type(&self.class_around(qualifier)?), &named).unwrap_or_else(|| named.into()))
    }

    /// The receiver of a call or field access that goes through `super` or `object.super`.
    pub(super) fn super_receiver(self, access: Node, object: Node) -> Resolved<Type> {
        if object.kind() == "super" {
            self.superclass_type(&self.class_around(access)?)
        } else {
            self.qualified_super(object)
        }
    }

    fn promoted(self, operands: &[Node]) -> Resolved<Type> {
        let mut widest = Primitive::Int;
        for &operand in operands {
            let number = self.unboxed(&self.type_of(operand)?).filter(|it| it.is_numeric());
            widest = widest.max(number.ok_or_else(|| unknown_at(operand, "is no number"))?);
        }
        Ok(Type::Primitive(widest))
    }

    fn binary_type(self, left: Node, operator: &str, right: Node) -> Resolved<Type> {
        let either =
            |test: &dyn Fn(Type) -> bool| [right, left].into_iter().any(|operand| test(self.expression(operand)));
        match operator {
            "==" | "!=" | "<" | ">" | "<=" | ">=" | "&&" | "||" => Ok(BOOLEAN),
            "<<" | ">>" | ">>>" => self.promoted(&[left]),
            "+" if either(&|operand| self.erased(&operand).is(STRING)) => Ok(self.built_in(STRING)),
            "&" | "|" | "^" if either(&|operand| self.unboxed(&operand) == Some(Primitive::Boolean)) => Ok(BOOLEAN),
            _ => self.promoted(&[left, right]),
        }
    }

    /// The type of a conditional or a `switch` with these results (JLS 15.25).
    fn choice_type(self, results: &[Node], effort: Effort) -> Resolved<Type> {
        let types: Vec<Type> = results.iter().map(|&result| self.type_with(result, effort)).collect();
        if let Some(first) = types.first().filter(|first| types.iter().all(|it| it == *first)) {
            return Ok(first.clone());
        }
        let Some(primitives) = types.iter().map(|it| self.unboxed(it)).collect::<Option<Vec<_>>>() else {
            return Ok(self.common_supertype(&types.iter().map(|it| self.boxed(it)).collect::<Vec<_>>()));
        };
        let fits = |wide: &&Primitive| primitives.iter().all(|it| it.widens_to(**wide));
        let widest = match primitives.iter().find(fits) {
            Some(widest) => *widest,
            None if primitives.iter().all(|it| it.is_numeric()) => Primitive::Int,
            None => return Ok(self.object()),
        };
        // An `int` constant takes the narrower type of the other result, if it fits there.
        let mut narrow = primitives.iter().copied().filter(|it| *it != Primitive::Int);
        let Some(narrow) = narrow.next().filter(|first| widest == Primitive::Int && narrow.all(|it| it == *first))
        else {
            return Ok(Type::Primitive(widest));
        };
        let ints = results.iter().zip(&types).filter(|(_, of)| of.unboxed() == Some(Primitive::Int));
        let is_narrow = super::subtyping::all(ints.map(|(&result, _)| self.is_constant_within(result, narrow)))?;
        Ok(Type::Primitive(if is_narrow { narrow } else { widest }))
    }

    fn is_constant_within(self, node: Node, narrow: Primitive) -> Resolved<bool> {
        let range = match narrow {
            Primitive::Byte => -0x80..0x80,
            Primitive::Short => -0x8000..0x8000,
            _ => 0..0x1_0000,
        };
        let text = shapes::without_parentheses(node).text();
        if let Ok(value) = text.strip_prefix("0x").map_or_else(|| text.parse(), |hex| i64::from_str_radix(hex, 16)) {
            return Ok(range.contains(&value));
        }
        let varies = |part: Node| match part.kind() {
            "method_invocation" | "array_access" | "update_expression" | "assignment_expression" => true,
            "identifier" => match self.meaning(part) {
                Ok(Meaning::Member(field)) => !field.modifiers().is_final(),
                Ok(Meaning::Local(local)) => {
                    let modifiers = part.tree().covering(local.definition.range).child_of_kind("modifiers");
                    modifiers.is_none_or(|modifiers| modifiers.child_of_kind("final").is_none())
                }
                _ => false,
            },
            _ => false,
        };
        if node.descendants().any(varies) {
            Ok(false)
        } else {
            Err(unknown_at(node, "may be a constant, whose value decides a type"))
        }
    }
}
