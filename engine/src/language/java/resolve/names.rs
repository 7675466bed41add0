//! What a name refers to, by where it stands (JLS 6.5).

use super::index::missing;
use super::locals::local_declaration;
use super::lookup::{Era, Found};
use super::scope::{Scope, member_at};
use super::{Resolver, unknown_at};
use crate::language::java::model::{
    Definition, Local, Meaning, MemberKind, Name, Resolved, Type, Unknown, qualified, simple_name,
};
use crate::language::java::source::{Import, shapes};
use crate::syntax::Node;

pub(super) enum Named<'t> {
    /// With why its first part may be something else, as it must be if no class follows.
    Package(Name, Unknown),
    Type(Type),
    /// The name in its declaration.
    Local(Node<'t>),
    Field(Found),
    /// Any other expression, such as an array's length.
    Value(Type),
}

impl Named<'_> {
    pub fn into_meaning(self) -> Meaning {
        match self {
            Self::Package(name, _) => Meaning::Package(name),
            Self::Type(named) | Self::Value(named) => Meaning::Type(named),
            Self::Local(name) => {
                let range = local_declaration(name).unwrap_or(name).range();
                let definition = Definition { file: name.file(), range, name: name.range() };
                Meaning::Local(Local { name: name.text().into(), definition })
            }
            Self::Field(found) => Meaning::Member(found.member),
        }
    }
}

/// The node that an identifier is the last part of, such as its call or its qualified name; else itself.
pub(super) fn whole_reference(mut node: Node<'_>) -> Node<'_> {
    while let Some(parent) = node.parent() {
        let is_last = node.end() == parent.end();
        let is_its_name = match parent.kind() {
            "method_invocation" | "annotation" | "marker_annotation" => node.field_name() == "name",
            "field_access" | "scoped_identifier" | "scoped_type_identifier" | "method_reference" => is_last,
            "explicit_constructor_invocation" => node.field_name() == "constructor",
            "import_declaration" => parent.child_of_kind("asterisk").is_none(),
            _ => false,
        };
        if !is_its_name {
            break;
        }
        node = parent;
    }
    node
}

pub(super) fn is_call(node: Node) -> bool {
    matches!(
        node.kind(),
        "method_invocation" | "object_creation_expression" | "explicit_constructor_invocation" | "enum_constant"
    )
}

/// The import or package declaration whose name `node` is part of.
pub(super) fn enclosing_directive(node: Node<'_>) -> Option<Node<'_>> {
    let holder = std::iter::once(node).chain(node.ancestors()).find(|it| !it.kind().ends_with("identifier"));
    holder.filter(|it| matches!(it.kind(), "import_declaration" | "package_declaration"))
}

impl Resolver<'_> {
    pub(super) fn meaning_of(self, node: Node) -> Resolved<Meaning> {
        let node = whole_reference(node);
        if let Some(directive) = enclosing_directive(node) {
            return self.meaning_in_directive(node, directive);
        }
        match node.kind() {
            _ if is_call(node) => Ok(Meaning::Member(self.call(node)?.member.clone())),
            "method_reference" => Ok(Meaning::Member(self.referenced(node)?.member)),
            "identifier" if let Some(declared) = self.declared_by(node) => declared,
            "identifier" | "field_access" => match self.named(node)? {
                Named::Value(_) => Err(unknown_at(node, "has no declaration")),
                Named::Package(_, doubt) if !self.leads_to_class(node) => Err(doubt),
                named => Ok(named.into_meaning()),
            },
            "parenthesized_expression" if node != shapes::without_parentheses(node) => {
                self.meaning_of(shapes::without_parentheses(node))
            }
            "scoped_identifier" => self.qualifier_or_type(node),
            _ if shapes::is_type(node) => self.qualifier_or_type(node),
            _ if shapes::is_class_body(node) => Ok(Meaning::Type(self.own_type(&self.declared_class(node)))),
            _ if shapes::is_annotation(node)
                && let Some(name) = node.field("name") =>
            {
                self.stated_type(name).known().map(Meaning::Type)
            }
            _ => {
                let holder = node.field("declarator").unwrap_or(node);
                let declared = shapes::parameter_name(holder).and_then(|name| self.declared_by(name));
                declared.unwrap_or_else(|| Err(unknown_at(node, "is no name")))
            }
        }
    }

    /// Whether a qualified name that starts with `node` goes on to name a class.
    fn leads_to_class(self, node: Node) -> bool {
        let mut longer = node.ancestors().take_while(|it| it.kind() == "field_access");
        longer.any(|it| matches!(self.named(it), Ok(Named::Type(_))))
    }

    fn qualifier_or_type(self, node: Node) -> Resolved<Meaning> {
        let parent = node.parent();
        let is_qualifier = parent.is_some_and(|parent| parent.kind().starts_with("scoped_"));
        let is_created = |it: &Node| it.kind() == "object_creation_expression" && shapes::outer_instance(*it).is_some();
        if let Some(creation) = parent.filter(is_created) {
            return Ok(Meaning::Type(self.created_class(creation)?.into()));
        }
        let name = shapes::dotted(node);
        let stated = if shapes::is_type(node) {
            self.stated_type(node).known()
        } else {
            self.named_type(&name, Scope::Node(node))
        };
        let is_found = stated.as_ref().is_ok_and(|it| it.class().is_none_or(|class| !class.is_missing()));
        if is_qualifier && !is_found && !simple_name(&name).starts_with(char::is_uppercase) {
            return Ok(Meaning::Package(name.into()));
        }
        stated.map(Meaning::Type)
    }

    fn meaning_in_directive(self, node: Node, directive: Node) -> Resolved<Meaning> {
        let name = shapes::dotted(node);
        let import = Import::of(directive).filter(|_| directive.kind() == "import_declaration");
        let Some(import) = import else { return Ok(Meaning::Package(name.into())) };
        let is_whole = !import.is_wildcard && *import.name == *name;
        if is_whole && import.is_static {
            let [fields, methods] = [MemberKind::Field, MemberKind::Method]
                .map(|kind| self.members_imported_by(&import, simple_name(&name), kind, node, Era::Any));
            if let Some(first) = fields.found.into_iter().chain(methods.found).next() {
                return Ok(Meaning::Member(first.member));
            }
            methods.gap.map_or(Ok(()), Err)?;
        }
        let class = self.canonical(&name, Some(node.file()))?;
        let is_package = class.is_missing() && !is_whole && !simple_name(&name).starts_with(char::is_uppercase);
        Ok(if is_package { Meaning::Package(name.into()) } else { Meaning::Type(class.into()) })
    }

    /// What an identifier declares, or names in a place where it is no expression.
    pub(super) fn declared_by(self, name: Node) -> Option<Resolved<Meaning>> {
        let parent = name.parent()?;
        if local_declaration(name).is_some() {
            return Some(Ok(Named::Local(name).into_meaning()));
        }
        Some(match (parent.kind(), name.field_name()) {
            (_, "name") if shapes::is_class(parent) => Ok(Meaning::Type(self.own_type(&self.declared_class(parent)))),
            ("scoped_identifier" | "record_pattern", _) => self.qualifier_or_type(name),
            ("labeled_statement" | "break_statement" | "continue_statement", _) => Err(unknown_at(name, "is a label")),
            ("element_value_pair", "key") => self.class_of(parent.parent()?.parent()?).and_then(|annotation| {
                let element = self.methods(&annotation, name.text())?.into_iter().next();
                element
                    .map(Meaning::Member)
                    .ok_or_else(|| unknown_at(name, &format!("is no element of `{annotation}`")))
            }),
            (_, "name") => {
                let class = self.enclosing_class(name)?;
                Ok(Meaning::Member(self.member(&class, member_at(&class, name)?)))
            }
            _ => return None,
        })
    }

    /// What an expression, or the qualifier of a call or field, stands for.
    pub(super) fn named<'t>(self, node: Node<'t>) -> Resolved<Named<'t>> {
        // A long chain of fields is followed from its start, without recursion.
        let mut chain = Vec::new();
        let mut first = node;
        while first.kind() == "field_access"
            && first.child_of_kind("super").is_none()
            && let (Some(object), Some(field)) = (first.field("object"), first.field("field"))
            && field.kind() == "identifier"
        {
            chain.push(field);
            first = object;
        }
        let start = match first.kind() {
            "identifier" => self.simple_name_meaning(first)?,
            "field_access" => self.special_access(first)?,
            _ if shapes::is_type(first) => Named::Type(self.stated_type(first)),
            _ => Named::Value(self.expression(first)),
        };
        chain.into_iter().rev().try_fold(start, |qualifier, field| self.selected(qualifier, field))
    }

    /// `Outer.this`, `super.field` or `Outer.super.field`.
    fn special_access<'t>(self, access: Node<'t>) -> Resolved<Named<'t>> {
        let parts = access.field("object").zip(access.field("field"));
        let (object, field) = parts.ok_or_else(|| unknown_at(access, "does not parse"))?;
        match field.kind() {
            "this" => Ok(Named::Value(self.own_type(&self.qualifying_class(object)?))),
            "identifier" => self.selected(Named::Value(self.super_receiver(access, object)?), field),
            _ => Ok(Named::Value(self.qualified_super(object)?)),
        }
    }

    fn simple_name_meaning<'t>(self, node: Node<'t>) -> Resolved<Named<'t>> {
        let name = node.text();
        if let Some(constant) = self.case_constant(node)? {
            return Ok(Named::Field(constant));
        }
        let doubt = match self.variable(name, node) {
            Ok(Some(variable)) => return Ok(variable),
            Ok(None) => None,
            Err(unknown) => Some(unknown),
        };
        let qualifies =
            node.field_name() == "object" || node.parent().is_some_and(|it| it.kind() == "method_reference");
        // What is not at hand is taken to have no field that is named as a class in scope is.
        if qualifies && let Some(found) = self.type_in_scope(name, node)? {
            return Ok(Named::Type(found));
        }
        let doubt = doubt.unwrap_or_else(|| self.why_not_found(name, Some(node.file())));
        if qualifies && !name.starts_with(char::is_uppercase) {
            Ok(Named::Package(name.into(), doubt))
        } else {
            Err(doubt)
        }
    }

    /// The enum constant that a `case` names, which needs no import.
    fn case_constant(self, label: Node) -> Resolved<Option<Found>> {
        let switch =
            label.parent().filter(|it| it.kind() == "switch_label").and_then(|it| it.ancestor(&["switch_expression"]));
        let Some(selector) = switch.and_then(|switch| switch.field("condition")) else { return Ok(None) };
        let selector = self.type_of(selector)?;
        if self.is_named_subtype(&selector, "java.lang.Enum")? {
            self.field_of(&selector, label.text())
        } else {
            Ok(None)
        }
    }

    fn selected<'t>(self, qualifier: Named<'t>, field: Node<'t>) -> Resolved<Named<'t>> {
        let name = field.text();
        let lacks = |owner: &Type| Unknown::new(format!("`{owner}` has no field `{name}`"));
        match qualifier {
            Named::Package(package, doubt) => Ok(match self.top_level(&package, name, Some(field.file()))? {
                Some(class) => Named::Type(class.into()),
                None if !name.starts_with(char::is_uppercase) || self.knows_package(&qualified(&package, name)) => {
                    Named::Package(qualified(&package, name).into(), doubt)
                }
                // `a.B` is as likely a field of an unknown variable, but `a.b.C` is a class.
                None if package.contains('.') => Named::Type(missing(&qualified(&package, name)).into()),
                None => return Err(doubt),
            }),
            Named::Type(owner) => match self.field_of(&owner, name) {
                Ok(Some(found)) => Ok(Named::Field(found)),
                _ if let Some(nested) = owner.class().and_then(|class| self.member_class(class, name)) => {
                    Ok(Named::Type(nested.into()))
                }
                other => Err(other.err().unwrap_or_else(|| lacks(&owner))),
            },
            value => match self.value_type(value, field)?.known()? {
                Type::Array(_) if name == "length" => Ok(Named::Value(super::expressions::INT)),
                owner => self.field_of(&owner, name)?.map(Named::Field).ok_or_else(|| lacks(&owner)),
            },
        }
    }

    /// The type of what is named; for a class, the class.
    pub(super) fn value_type(self, named: Named, site: Node) -> Resolved<Type> {
        match named {
            Named::Package(_, doubt) => Err(doubt),
            Named::Type(named) | Named::Value(named) => Ok(named),
            Named::Local(name) => Ok(self.expression(name)),
            Named::Field(found) => Ok(self.as_value(self.seen_at(&found.member.result, &found, site))),
        }
    }
}
