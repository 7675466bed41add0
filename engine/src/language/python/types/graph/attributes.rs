//! What flows into attributes.

use std::sync::Arc;

use super::Inflow;
use crate::language::python::types::index::Mention;
use crate::language::python::types::infer::Inference;
use crate::language::python::types::{Kinds, Object, Place, Type, last_name, library, positional, receiver};
use crate::language::python::{Base, Binding, Class, Target};
use crate::syntax::Node;

const MAX_DESCENDANTS: usize = 60;
/// An attribute of an unknown object is taken by its name if the project sets it in no more places.
const MAX_NAMESAKES: usize = 6;
/// A name is a module only if one of its first few bindings is an import.
const MAX_REBINDINGS: usize = 8;
const MAX_FOREIGN_STORES: usize = 12;

/// A class with those that it shares attributes with.
#[derive(Default)]
pub(in super::super) struct Family {
    /// Itself, then what it inherits from in the project.
    pub lineage: Vec<Place>,
    pub descendants: Vec<Place>,
    /// The kinds of its bases outside the project.
    pub inherited: Kinds,
    pub library_class: Option<&'static str>,
}

/// Whether a `def` has a decorator of this last name.
pub(super) fn is_decorated(function: Node, names: &[&str]) -> bool {
    let decorators = std::iter::successors(function.previous_named_sibling(), |node| node.previous_named_sibling());
    let mut decorators =
        decorators.take_while(|node| node.kind() == "decorator").filter_map(|node| node.named_child(0));
    decorators.any(|decorator| names.iter().any(|name| last_name(decorator).ends_with(name)))
}

impl<'p> Inference<'p, '_> {
    pub(in super::super) fn class(&self, place: Place) -> Option<Class<'p>> {
        Class::new(self.resolver, self.node(place))
    }

    pub(in super::super) fn family(&mut self, place: Place) -> Arc<Family> {
        if let Some(known) = self.session.families.get(&place) {
            return known.clone();
        }
        let mut family = Family::default();
        for base in self.class(place).map(Class::lineage).unwrap_or_default() {
            match base {
                Base::Class(class) => family.lineage.push(class.node().into()),
                Base::External(name) if name == "builtins.object" => {}
                Base::External(name) => {
                    let base = library::function(&name);
                    family.inherited |= base.map_or(Kinds::UNKNOWN, |base| base.result());
                    family.library_class = family.library_class.or(base.and_then(|base| base.class));
                }
                Base::Unknown => family.inherited |= Kinds::UNKNOWN,
            }
        }
        let mut waiting = Vec::from_iter(self.class(place));
        while let Some(parent) = waiting.pop() {
            let candidates = self.index().near(Mention::Base, parent.name(), parent.node(), MAX_DESCENDANTS).0;
            for child in candidates.iter().filter_map(|&child| self.class(child)) {
                let is_new =
                    !family.descendants.contains(&child.node().into()) && family.descendants.len() < MAX_DESCENDANTS;
                if is_new && child.bases().contains(&Base::Class(parent)) {
                    family.descendants.push(child.node().into());
                    waiting.push(child);
                }
            }
        }
        self.session.families.entry(place).or_insert(family.into()).clone()
    }

    /// Whether a class of the project has a member of this name.
    pub(in super::super) fn is_member_name(&self, name: &str) -> bool {
        !self.index().get(Mention::Member, name).is_empty()
    }

    pub(super) fn attribute(&mut self, node: Node<'p>, flow: &mut Inflow) {
        let (Some(object), name) = (receiver(node), last_name(node)) else { return flow.make_unknown() };
        if self.is_static(object) {
            return self.add_targets(self.resolver.targets(node), flow);
        }
        let owner = self.type_of(object);
        flow.is_presumed = owner.is_presumed;
        if let Some(value) = self.library_member(&owner, name, false) {
            return super::calls::apply(value, node, flow);
        }
        for object in &owner.objects {
            match *object {
                Object::Instance(class) if name == "__class__" => flow.make(Object::Class(class)),
                Object::Instance(class) | Object::Class(class) if self.member(class, name, flow) => {}
                _ => self.library_attribute(node, Kinds::UNKNOWN, flow),
            }
        }
        let others = owner.kinds & !(Kinds::OBJECT | Kinds::NONE | Kinds::UNKNOWN);
        if !others.is_empty() && owner.objects.is_empty() {
            self.library_attribute(node, others, flow);
        }
        if owner.is_open() && !self.namesakes(name, flow) {
            self.library_attribute(node, Kinds::UNKNOWN, flow);
        }
    }

    /// Whether an expression is a module, or something outside the project, rather than a value.
    pub(super) fn is_static(&self, node: Node<'p>) -> bool {
        let first = std::iter::successors(Some(node), |node| node.field("object")).last().unwrap_or(node);
        let is_imported = |binding: Binding| binding.kind == crate::language::python::BindingKind::Import;
        first.kind() == "identifier"
            && self
                .resolver
                .variable(first)
                .is_none_or(|variable| variable.bindings().take(MAX_REBINDINGS).any(is_imported))
            && self.resolver.targets(node).iter().any(|target| match target {
                Target::External(name) | Target::Starred(name) => library::value(name).is_none(),
                other => matches!(other, Target::Module(_)),
            })
    }

    fn library_attribute(&mut self, node: Node<'p>, owner: Kinds, flow: &mut Inflow) {
        let applies = |kinds: Kinds| {
            kinds.meets(owner | Kinds::OTHER)
                || (owner == Kinds::UNKNOWN && kinds.meets(Kinds::MOMENT | Kinds::TIMEDELTA))
        };
        match library::members(last_name(node), false).iter().find(|(kinds, _)| applies(*kinds)) {
            Some((kinds, signature)) => {
                flow.is_presumed |= !kinds.meets(owner | Kinds::OTHER);
                super::calls::apply(signature, node, flow);
            }
            None => flow.make_unknown(),
        }
    }

    /// Adds what a class, its bases and its subclasses set under `name`. Says whether there is any.
    fn member(&mut self, class: Place, name: &str, flow: &mut Inflow) -> bool {
        let family = self.family(class);
        let before = flow.edges.len() + flow.made.len();
        let own = |place: &Place| self.class(*place)?.own(name);
        let variables: Vec<_> =
            family.lineage.iter().find_map(own).into_iter().chain(family.descendants.iter().filter_map(own)).collect();
        for variable in variables {
            self.live(variable.bindings().collect()).into_iter().for_each(|binding| self.class_binding(binding, flow));
        }
        if !self.index().get(Mention::OwnStore, name).is_empty() {
            for &relative in family.lineage.iter().chain(&family.descendants) {
                let stores = self.index().inside(Mention::OwnStore, name, self.node(relative));
                stores.iter().for_each(|&store| flow.copy(store));
            }
        }
        for &store in self.index().near(Mention::ForeignStore, name, self.node(class), MAX_FOREIGN_STORES).0 {
            let Some(owner) = receiver(self.node(store)).map(|owner| self.type_of(owner)) else { continue };
            let is_related = |other: Place| family.lineage.contains(&other) || family.descendants.contains(&other);
            let is_relative = |object: &Object| matches!(*object, Object::Instance(other) | Object::Class(other) if is_related(other));
            if owner.is_open() || owner.kinds.is_empty() || owner.objects.iter().any(is_relative) {
                flow.copy(store);
            }
        }
        flow.edges.len() + flow.made.len() > before
    }

    fn class_binding(&mut self, binding: Binding<'p>, flow: &mut Inflow) {
        let getter = binding.value().filter(|&value| value.kind() == "call" && last_name(value) == "property");
        match (binding.definition(), getter) {
            (Some(function), _) if is_decorated(function, &["setter", "deleter"]) => {}
            (Some(function), _) if is_decorated(function, &["property"]) => self.result_of(function, flow),
            (_, Some(call)) => {
                let getter = positional(call).next().map_or_else(Type::default, |getter| self.type_of(getter));
                self.call_objects(&getter, flow);
            }
            _ => flow.copy(binding.name),
        }
    }

    /// Takes an attribute of an unknown object to be one of the few that the project has under that name.
    fn namesakes(&mut self, name: &str, flow: &mut Inflow) -> bool {
        let [members, own, foreign] =
            [Mention::Member, Mention::OwnStore, Mention::ForeignStore].map(|mention| self.index().get(mention, name));
        let count = members.len() + own.len() + foreign.len();
        let is_standard = name.starts_with("__") || !library::members(name, true).is_empty();
        if count == 0 || count > MAX_NAMESAKES || is_standard {
            return false;
        }
        flow.is_presumed = true;
        own.iter().chain(foreign).for_each(|&store| flow.copy(store));
        for &member in members {
            let bindings =
                self.resolver.variable(self.node(member)).into_iter().flat_map(|variable| variable.bindings());
            bindings.for_each(|binding| self.class_binding(binding, flow));
        }
        true
    }
}
