//! Which method or constructor a call means, and what it gives.

use std::rc::Rc;

use super::inference::Effort;
use super::lookup::{Era, Found, Members};
use super::names::Named;
use super::overloads::Argument;
use super::subtyping::is_open;
use super::{Resolver, unknown_at};
use crate::language::java::model::{Class, Member, MemberKind, Resolved, Type, Unknown, Variable};
use crate::language::java::source::shapes;
use crate::syntax::Node;

/// A method or constructor as one call sees it: with the receiver's type arguments, and its own still to infer.
#[derive(Clone)]
pub(super) struct Call {
    pub member: Member,
    /// The member's class, with its type arguments.
    pub owner: Type,
    pub variables: Vec<Variable>,
    pub parameters: Vec<Type>,
    pub result: Type,
    /// Whether the last parameter takes the remaining arguments.
    pub spreads: bool,
}

impl Call {
    /// The type for the argument of this index.
    pub fn parameter(&self, index: usize) -> Option<&Type> {
        let is_spread = self.spreads && index + 1 >= self.parameters.len();
        if is_spread { self.parameters.last()?.element() } else { self.parameters.get(index) }
    }
}

pub(super) fn has_diamond(creation: Node) -> bool {
    let arguments = creation.field("type").and_then(|stated| stated.child_of_kind("type_arguments"));
    creation.kind() == "object_creation_expression" && arguments.is_some_and(|list| list.named_child(0).is_none())
}

impl Resolver<'_> {
    pub(super) fn call(self, node: Node) -> Resolved<Rc<Call>> {
        self.warm_chain(node);
        let choose = || {
            let arguments = self.arguments(node);
            let choose = |era| self.choose(&self.candidates(node, era), &arguments, node);
            choose(Era::Java8).or_else(|_| choose(Era::Any)).map(Rc::new)
        };
        let chosen = self.noted(node, |notes| &notes.calls, choose);
        chosen.unwrap_or_else(|| Err(unknown_at(node, "is too deeply nested, or depends on itself")))
    }

    pub(super) fn arguments<'t>(self, call: Node<'t>) -> Vec<Argument<'t>> {
        shapes::arguments(call).into_iter().map(|argument| self.argument(argument, Effort::Standalone)).collect()
    }

    /// The accessible members that a call chooses among.
    pub(super) fn candidates(self, node: Node, era: Era) -> Members {
        self.find_candidates(node, era).unwrap_or_else(Members::unknown)
    }

    fn find_candidates(self, node: Node, era: Era) -> Resolved<Members> {
        if node.kind() != "method_invocation" {
            let mut members =
                self.members_named(&self.constructed(node)?, Member::CONSTRUCTOR, MemberKind::Constructor, era);
            // A subclass, which an anonymous class is too, may call protected constructors.
            let extends = node.kind() != "object_creation_expression" || node.child_of_kind("class_body").is_some();
            members.found.retain(|Found { member, .. }| match member.modifiers().is_protected() {
                true => extends || self.with_summary(node, |summary| *summary.package == *member.owner.package()),
                false => self.is_accessible(member, node, None),
            });
            return Ok(members);
        }
        let name = shapes::name_of(node);
        let Some(object) = node.field("object") else { return Ok(self.unqualified_methods(name, node, era)) };
        let through_super = node.child_of_kind("super").is_some();
        let receiver = if through_super { self.super_receiver(node, object)? } else { self.receiver_type(object)? };
        let mut members = self.members_named(&receiver, name, MemberKind::Method, era);
        // An array's `clone` is public.
        if receiver.element().is_none() {
            let receiver = Some(&receiver).filter(|_| !through_super);
            members.found.retain(|found| self.is_accessible(&found.member, node, receiver));
        }
        Ok(members)
    }

    /// The type of the value, or the class, before a dot or `::`.
    pub(super) fn receiver_type(self, object: Node) -> Resolved<Type> {
        match self.named(object)? {
            Named::Value(value) => value.known(),
            named => self.value_type(named, object)?.known(),
        }
    }

    /// The type whose constructor `node` calls. With a diamond, its type arguments are its own parameters.
    fn constructed(self, node: Node) -> Resolved<Type> {
        if node.kind() == "explicit_constructor_invocation" {
            return self.type_of(node.field("constructor").ok_or_else(|| unknown_at(node, "does not parse"))?);
        }
        let class = self.created_class(node)?;
        Ok(match () {
            () if class.is_interface() => self.object(),
            () if has_diamond(node) => self.own_type(&class),
            () => self.instance_type(node, Effort::Standalone),
        })
    }

    /// The class that a `new` or an enum constant names.
    pub(super) fn created_class(self, creation: Node) -> Resolved<Class> {
        let Some(stated) = creation.field("type") else { return self.class_around(creation) };
        let name = shapes::dotted(stated);
        let found = match shapes::outer_instance(creation) {
            Some(outer) => match self.erased(&self.type_of(outer)?).class() {
                Some(outer) => Some(self.nested(outer, &name)?),
                None => None,
            },
            None => self.named_type(&name, super::scope::Scope::Node(stated))?.class().cloned(),
        };
        found.ok_or_else(|| unknown_at(stated, "is no class"))
    }

    /// The supertype of an anonymous class.
    pub(super) fn created_type(self, creation: Node) -> Type {
        self.instance_type(creation, Effort::Full)
    }

    /// The type that a `new` names, with a diamond's type arguments inferred.
    pub(super) fn instance_type(self, creation: Node, effort: Effort) -> Type {
        let class = match self.created_class(creation) {
            Ok(class) => class,
            Err(unknown) => return Type::Unknown(unknown),
        };
        if !has_diamond(creation) {
            let list = creation.field("type").and_then(|stated| stated.child_of_kind("type_arguments"));
            return Type::Class(
                class,
                list.into_iter().flat_map(Node::named_children).map(|it| self.stated_type(it)).collect(),
            );
        }
        let variables: Vec<_> = Variable::all_of(&class, None).collect();
        match self.call(creation) {
            Ok(call) if class.is_interface() => self.inferred_result(
                &Call { variables, result: self.own_type(&class), ..Call::clone(&call) },
                creation,
                effort,
            ),
            Ok(call) => self.inferred_result(&call, creation, effort),
            Err(unknown) => Type::Class(class, variables.iter().map(|_| Type::Unknown(unknown.clone())).collect()),
        }
    }

    /// A type in the declaration of a member, as a use of it at `site` sees it.
    pub(super) fn seen_at(self, declared: &Type, found: &Found, site: Node) -> Type {
        if found.member.is_static() {
            return declared.clone();
        }
        // An inner class may use the type parameters of its outer class, whose arguments its type does not carry.
        let is_outer = |it: &Variable| it.class != found.member.owner;
        let declared = declared.substituted(&|variable| {
            if !is_outer(variable) {
                return None;
            }
            let enclosing =
                self.classes_around(site).find_map(|it| self.as_super(&self.own_type(&it), &variable.class));
            Some(match enclosing {
                Some(enclosing) => self.as_member_of(&Type::Variable(variable.clone()), &enclosing),
                None => Type::Unknown(Unknown::new(format!(
                    "the type arguments of `{}` are not known here",
                    variable.class
                ))),
            })
        });
        self.as_member_of(&declared, &found.owner)
    }

    pub(super) fn as_called(self, found: &Found, site: Node) -> Call {
        let Found { member, owner } = found.clone();
        let mut variables = Vec::new();
        if member.is_static() || !owner.is_raw() {
            variables.extend(Variable::all_of(&member.owner, Some(member.index)));
        }
        if member.kind() == MemberKind::Constructor && has_diamond(site) {
            variables.extend(Variable::all_of(&member.owner, None));
        }
        let parameters = member.parameters.iter().map(|parameter| self.seen_at(parameter, found, site)).collect();
        let result = self.seen_at(&member.result, found, site);
        Call { member, owner, variables, parameters, result, spreads: false }
    }

    pub(super) fn result_type(self, node: Node, effort: Effort) -> Resolved<Type> {
        let call = match self.call(node) {
            Ok(call) => call,
            Err(unknown) => return self.shared_result(node).ok_or(unknown),
        };
        let receiver = || match node.field("object") {
            Some(object) => self.receiver_type(object),
            None => Ok(self.class_around(node)?.into()),
        };
        match call.member.name() {
            "getClass" if call.member.owner.is_object() => {
                Ok(self.class_object(Type::wildcard(Some(self.erased(&receiver()?)), None)))
            }
            "clone" if call.member.owner.is_object() && receiver()?.element().is_some() => receiver(),
            _ => Ok(self.as_value(self.inferred_result(&call, node, effort))),
        }
    }

    /// The result of a call whose overload is unknown, if all that it may be agree on one, as `append`'s do.
    fn shared_result(self, node: Node) -> Option<Type> {
        let possible = self.possible_targets(node).ok()?;
        let first = possible.first()?;
        let is_fixed =
            |call: &Call| !call.result.mentions(&|it| matches!(it, Type::Variable(it) if call.variables.contains(it)));
        possible
            .iter()
            .all(|call| call.result == first.result && is_fixed(call))
            .then(|| self.as_value(first.result.clone()))
    }

    /// Every overload that the call may mean. Unknown if there may be others.
    pub(super) fn possible_targets(self, node: Node) -> Resolved<Vec<Call>> {
        let arguments = self.arguments(node);
        let possible = |era| self.possible(&self.candidates(node, era), &arguments, node);
        possible(Era::Java8).or_else(|_| possible(Era::Any))
    }

    pub(super) fn thrown_by(self, node: Node) -> Resolved<Vec<Type>> {
        let node = super::names::whole_reference(node);
        if !super::names::is_call(node) {
            return Ok(self.target(node)?.throws.to_vec());
        }
        let call = match self.call(node) {
            Ok(call) => call,
            Err(unknown) => {
                let possible = self.possible_targets(node)?;
                let agreed =
                    possible.first().filter(|first| possible.iter().all(|it| it.member.throws == first.member.throws));
                return agreed.filter(|it| it.variables.is_empty()).map(|it| it.member.throws.to_vec()).ok_or(unknown);
            }
        };
        let on_array = || node.field("object").is_some_and(|it| self.expression(it).element().is_some());
        if call.member.name() == "clone" && on_array() {
            return Ok(Vec::new());
        }
        let found = Found { member: call.member.clone(), owner: call.owner.clone() };
        let thrown = call.member.throws.iter().map(|declared| {
            let result = self.seen_at(declared, &found, node);
            let inferred = self.inferred_result(&Call { result, ..Call::clone(&call) }, node, Effort::Standalone);
            match inferred {
                _ if is_open(&inferred) => Err(unknown_at(node, "throws what only inference could tell")),
                _ => self.as_value(inferred).known(),
            }
        });
        thrown.collect()
    }
}
