//! Where a node's value goes: the edges of the flow, read forwards.

use super::{Caller, Edge};
use crate::language::python::ScopeKind;
use crate::language::python::types::index::{Mention, is_stored};
use crate::language::python::types::infer::Inference;
use crate::language::python::types::{Place, call_on, call_taking, last_name, receiver};
use crate::syntax::Node;

const MAX_READS: usize = 250;

impl<'p> Inference<'p, '_> {
    /// Each node that takes from `place`, with the edge by which it does.
    pub(in super::super) fn consumers(&mut self, place: Place) -> Vec<(Place, Edge)> {
        let mut candidates: Vec<Place> = self.candidates(self.node(place)).into_iter().map(Place::from).collect();
        candidates.sort_unstable();
        candidates.dedup();
        let mut found = Vec::new();
        for candidate in candidates {
            let (inflow, stores) = (self.inflow(candidate), self.stores(candidate));
            found.extend(
                inflow.edges.iter().chain(&*stores).filter(|edge| edge.from == place).map(|edge| (candidate, *edge)),
            );
        }
        found
    }

    fn reads(&self, name: &str, near: Node) -> impl Iterator<Item = Node<'p>> {
        let reads = self.index().near(Mention::Read, name, near, MAX_READS).0.iter().map(|&place| self.node(place));
        // An imported name takes its value through the binding that its import makes.
        reads.flat_map(|read| {
            let variable = Some(read).filter(|read| read.is_leaf()).and_then(|name| self.resolver.variable(name));
            [read].into_iter().chain(variable.map(|variable| variable.first_binding().name))
        })
    }

    fn results(&mut self, function: Node<'p>) -> Vec<Node<'p>> {
        let callers = self.callers(function);
        let calls = callers.iter().filter_map(|caller| {
            if let Caller::Call(call, _) | Caller::Mapped(call) = caller { Some(*call) } else { None }
        });
        let properties = function
            .field("name")
            .filter(|_| function.previous_named_sibling().is_some_and(|node| node.kind() == "decorator"));
        let mut found: Vec<_> = calls.map(|call| self.node(call)).collect();
        found.extend(properties.into_iter().flat_map(|name| self.reads(name.text(), name)));
        // `x = property(getter)`
        let uses = function
            .field("name")
            .and_then(|name| self.resolver.variable(name))
            .into_iter()
            .flat_map(|variable| variable.uses());
        let names = uses
            .filter_map(call_taking)
            .filter(|&call| last_name(call) == "property")
            .filter_map(|call| call.parent()?.field("left"));
        found.extend(names.flat_map(|name| self.reads(name.text(), name)));
        found
    }

    /// The nodes that may take from `node`. It errs on the side of too many.
    fn candidates(&mut self, node: Node<'p>) -> Vec<Node<'p>> {
        let Some(parent) = node.parent() else { return Vec::new() };
        let variable =
            Some(node).filter(|node| node.kind() == "identifier").and_then(|name| self.resolver.variable(name));
        let augmented =
            |read: Node<'p>| read.parent().filter(|parent| parent.kind() == "augmented_assignment" && is_stored(read));
        if let Some(variable) = variable.filter(|variable| variable.binding_at(node).is_some()) {
            let mut found: Vec<_> = variable.uses_after(node).map(|read| augmented(read).unwrap_or(read)).collect();
            if matches!(variable.scope().kind(), ScopeKind::Module | ScopeKind::Class) {
                found.extend(
                    self.reads(variable.name(), node).filter(|read| !read.is_leaf() || read.file() != node.file()),
                );
            }
            return found;
        }
        if node.kind() == "attribute" && is_stored(node) {
            let stores = self.index().within(Mention::OwnStore, last_name(node), node.file()).iter();
            return self
                .reads(last_name(node), node)
                .chain(stores.filter_map(|&store| augmented(self.node(store))))
                .collect();
        }
        if node.kind() == "parameters" {
            return self.results(parent);
        }
        let mut found = Vec::from_iter(node.field("left").filter(|_| node.kind() == "augmented_assignment"));
        found.extend(call_taking(parent).filter(|&call| super::polled(call).is_some()));
        let is_target = |node: &Node| matches!(node.kind(), "identifier" | "attribute");
        match parent.kind() {
            "assignment" | "for_statement" | "for_in_clause" => {
                let owners =
                    std::iter::once(parent).chain(parent.ancestors().take_while(|outer| outer.kind() == "assignment"));
                for left in owners.filter_map(|owner| owner.field("left")) {
                    found.extend(left.descendants().filter(|each| is_target(each) && is_stored(*each)));
                    found.extend(left.field("value").map(|container| self.holders(container)).unwrap_or_default());
                }
            }
            "as_pattern" => found.extend(parent.field("alias").and_then(|alias| alias.named_child(0))),
            "default_parameter" => found.extend(parent.field("name")),
            "return_statement" | "yield" => found
                .extend(parent.ancestor(&["function_definition"]).and_then(|function| function.field("parameters"))),
            "lambda" => found.extend(self.results(parent)),
            "subscript" if node.field_name() == "subscript" && is_stored(parent) => {
                found.extend(parent.field("value").map(|container| self.holders(container)).unwrap_or_default());
            }
            "pair" => found.extend(parent.parent()),
            "attribute" => found.push(call_on(node).unwrap_or(parent)),
            "expression_statement" | "comparison_operator" => {}
            _ => match call_taking(node) {
                Some(call) => {
                    found.push(call);
                    found.extend(self.parameters_taking(node));
                    found.extend(receiver(call).map(|container| self.holders(container)).unwrap_or_default());
                }
                None => found.push(parent),
            },
        }
        found
    }

    /// The bindings and stored attributes whose container an expression reads.
    fn holders(&mut self, container: Node<'p>) -> Vec<Node<'p>> {
        match container.kind() {
            "identifier" => self
                .resolver
                .variable(container)
                .into_iter()
                .flat_map(|variable| variable.reaching_nearby(container).0)
                .map(|each| each.name)
                .collect(),
            "attribute" => self.inflow(container.into()).edges.iter().map(|edge| self.node(edge.from)).collect(),
            _ => super::table_of(container).map(|table| self.holders(table)).unwrap_or_default(),
        }
    }
}
