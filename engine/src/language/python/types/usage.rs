//! What is done with a value, which decides whether it must stay a list or an int.

use super::infer::Inference;
use super::library::Need;
use super::path::Path;
use super::{Kinds, call_on, call_taking, last_name, literal, positional, receiver};
use crate::language::python::{BindingKind, ScopeKind};
use crate::syntax::Node;

/// Through how many variables and calls a value is followed.
const MAX_HOPS: usize = 3;

/// The least that a sequence must be able to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Demand {
    /// It is iterated over once, at once.
    Iterator,
    /// It is measured, tested or searched too, as a dictionary's view can be.
    Collection,
    /// It is indexed, or read later and again, as a `range` can be.
    Sequence,
    List,
}

impl<'p> Inference<'p, '_> {
    pub(super) fn demand_on(&mut self, node: Node<'p>, hops: usize) -> Demand {
        let Some(parent) = node.parent() else { return Demand::List };
        match (parent.kind(), node.field_name()) {
            ("parenthesized_expression", _) if !parent.text().starts_with('`') => self.demand_on(parent, hops),
            ("for_statement", "right") | ("list_splat", _) => Demand::Iterator,
            ("for_in_clause", "right") if parent.child_of_kind(",").is_none() => match parent.parent() {
                // A generator reads its source when it is read itself.
                Some(lazy)
                    if lazy.kind() == "generator_expression" && self.demand_on(lazy, hops) > Demand::Iterator =>
                {
                    Demand::Sequence
                }
                _ => Demand::Iterator,
            },
            (_, "condition") | ("not_operator", _) => Demand::Collection,
            ("comparison_operator", _)
                if node.previous_sibling().is_some_and(|operator| operator.kind().ends_with("in")) =>
            {
                if node.next_sibling().is_none() { Demand::Iterator } else { Demand::List }
            }
            ("subscript", "value") if !super::index::is_stored(parent) && parent.child_of_kind("slice").is_none() => {
                if parent.parent().is_some_and(|outer| outer.kind() == "delete_statement") {
                    Demand::List
                } else {
                    Demand::Sequence
                }
            }
            ("assignment", "right") if parent.field_name() != "right" => match parent.field("left") {
                Some(left) if left.kind().contains("pattern") => Demand::Iterator,
                Some(left) if left.kind() == "identifier" => self.demand_on_variable(left, hops),
                _ => Demand::List,
            },
            _ => call_taking(node).map_or(Demand::List, |call| self.demand_of_call(call, node, hops)),
        }
    }

    fn demand_of_call(&mut self, call: Node<'p>, node: Node<'p>, hops: usize) -> Demand {
        let callees = self.callees(call);
        let iterates =
            |signature: &&super::library::Signature| signature.needs_of(call, node, Need::Iterable).next().is_some();
        let is_lazy = callees.library.iter().any(|signature| signature.result() == Kinds::ITERATOR);
        match callees.name.as_str() {
            "builtins.len" | "builtins.bool" => Demand::Collection,
            "builtins.reversed" | "random.choice" => Demand::Sequence,
            // A rule of its own lists these views, in files of either version.
            "random.sample" if matches!(last_name(node), "keys" | "items") => Demand::Collection,
            "random.sample" => Demand::Sequence,
            _ if !callees.library.is_empty()
                && callees.library.iter().all(iterates)
                && callees.own.objects.is_empty() =>
            {
                // What `zip`, `map` and `filter` give is made a list where it is kept, so they read at once.
                if is_lazy && self.demand_on(call, hops) > Demand::Iterator {
                    Demand::Sequence
                } else {
                    Demand::Iterator
                }
            }
            _ if callees.library.is_empty() && !callees.own.is_open() => {
                let parameters = self.parameters_taking(node);
                parameters.into_iter().map(|name| self.demand_on_variable(name, hops)).max().unwrap_or(Demand::List)
            }
            _ => Demand::List,
        }
    }

    fn demand_on_variable(&mut self, binding: Node<'p>, hops: usize) -> Demand {
        let variable =
            self.resolver.variable(binding).filter(|variable| variable.scope().kind() == ScopeKind::Function);
        let Some(variable) = variable.filter(|_| hops < MAX_HOPS) else { return Demand::List };
        if let Some(&known) = self.session.demands.get(&(binding.into(), hops)) {
            return known;
        }
        let demands = variable.reached_by(binding).map(|name| self.demand_on(name, hops + 1));
        let found = demands.max().map_or(Demand::List, |demand| demand.max(Demand::Sequence));
        *self.session.demands.entry((binding.into(), hops)).or_insert(found)
    }

    /// Whether Python 2 would have failed, had this value been a float.
    pub(super) fn must_be_int(&mut self, node: Node<'p>, hops: usize) -> bool {
        let Some(parent) = node.parent() else { return false };
        let other = node.previous_named_sibling().or(node.next_named_sibling());
        match (parent.kind(), parent.field("operator").map_or("", |operator| operator.kind().trim_end_matches('='))) {
            ("slice", _) | ("unary_operator", "~") => true,
            ("binary_operator" | "augmented_assignment", "<<" | ">>" | "&" | "|" | "^") => true,
            ("binary_operator", "*")
                if other.is_some_and(|other| self.type_of(other).is(Kinds::STRINGS | Kinds::LIST | Kinds::TUPLE)) =>
            {
                true
            }
            ("binary_operator", _) if literal::conversion_of(node).is_some() => false,
            ("parenthesized_expression" | "unary_operator", _)
            | ("binary_operator", "+" | "-" | "*" | "/" | "//" | "%") => self.must_be_int(parent, hops),
            ("subscript", _) if node.field_name() == "subscript" => parent.field("value").is_some_and(|sequence| {
                let measures = |each: Node| {
                    last_name(each) == "len" && positional(each).next().is_some_and(|own| own.text() == sequence.text())
                };
                node.descendants().any(measures)
                    || self.type_of(sequence).is(Kinds::STRINGS | Kinds::LIST | Kinds::TUPLE | Kinds::BYTEARRAY)
            }),
            ("assignment", _) => parent.field("left").is_some_and(|name| self.binding_must_be_int(name, hops)),
            _ => call_taking(node).is_some_and(|call| {
                self.callees(call)
                    .library
                    .iter()
                    .any(|signature| signature.needs_of(call, node, Need::Int).any(Path::is_whole))
            }),
        }
    }

    pub(super) fn binding_must_be_int(&mut self, binding: Node<'p>, hops: usize) -> bool {
        let variable = Some(binding)
            .filter(|name| name.is_leaf() && hops < MAX_HOPS)
            .and_then(|name| self.resolver.variable(name));
        let Some(variable) = variable else { return false };
        if let Some(&known) = self.session.needs_int.get(&(binding.into(), hops)) {
            return known;
        }
        let found = variable.reached_by(binding).any(|name| self.must_be_int(name, hops + 1));
        *self.session.needs_int.entry((binding.into(), hops)).or_insert(found)
    }

    /// Whether the dictionary or list that `source` names may change while `site`, which reads it, is looped over.
    pub(super) fn may_change_during(&mut self, source: Node<'p>, site: Node<'p>) -> bool {
        let is_loop = |outer: &Node| matches!(outer.kind(), "for_statement" | "for_in_clause");
        let Some(clause) = site.ancestors().take_while(|outer| outer.kind() != "block").find(is_loop) else {
            return false;
        };
        let body = if clause.kind() == "for_statement" { clause.field("body") } else { clause.parent() };
        let variable = Some(source).filter(|name| name.is_leaf()).and_then(|name| self.resolver.variable(name));
        let is_private = variable.is_some_and(|variable| {
            variable.scope().kind() == ScopeKind::Function
                && variable.uses().all(|name| {
                    self.resolver.scopes(name).is_some_and(|scopes| scopes.scope_at(name) == variable.scope())
                })
        });
        let is_copy = source.kind() == "call"
            && !matches!(last_name(source), "globals" | "locals" | "vars")
            && receiver(source).is_none();
        if is_copy || matches!(source.kind(), "dictionary" | "list" | "tuple") {
            return false;
        }
        let key = clause.field("left").map(|left| left.named_child(0).unwrap_or(left).text());
        let name = last_name(source);
        let mut seen = Vec::new();
        let is_shared =
            !is_private || variable.is_some_and(|variable| variable.first_binding().kind == BindingKind::Parameter);
        body.into_iter().flat_map(Node::descendants).any(|node| match node.kind() {
            _ if node != source && node.kind() == source.kind() && node.text() == source.text() => {
                let replaces = node
                    .parent()
                    .and_then(|parent| parent.field("subscript"))
                    .is_some_and(|index| Some(index.text()) == key);
                changes(node, replaces) || call_taking(node).is_some_and(|call| self.callees(call).library.is_empty())
            }
            "yield" => is_shared,
            "call" if name == "__dict__" || name == "modules" || source.kind() == "call" => {
                self.callees(node).library.is_empty()
                    || last_name(node).ends_with("etattr") && last_name(node) != "getattr"
                    || last_name(node) == "delattr"
            }
            "call" if !is_private => self.call_changes(node, name, &mut seen),
            _ => false,
        })
    }

    /// Whether a function that the call runs, or one that it calls, changes a container of this name.
    fn call_changes(&mut self, call: Node<'p>, name: &str, seen: &mut Vec<Node<'p>>) -> bool {
        const MAX_FUNCTIONS: usize = 12;
        let is_changed = |this: &Self, place: &super::Place| changes(this.node(*place), false);
        if !self
            .index()
            .within(super::index::Mention::Read, name, call.file())
            .iter()
            .any(|place| is_changed(self, place))
        {
            return false;
        }
        self.functions_called(call).into_iter().any(|(function, _)| {
            if seen.contains(&function) {
                return false;
            }
            seen.push(function);
            seen.len() > MAX_FUNCTIONS
                || function.descendants().any(|node| match node.kind() {
                    "identifier" | "attribute" => last_name(node) == name && changes(node, false),
                    "call" => self.call_changes(node, name, seen),
                    _ => false,
                })
        })
    }
}

/// Whether this mention of a container may add to it or take from it. `replaces` says that its key is there already.
fn changes(container: Node, replaces: bool) -> bool {
    const CHANGERS: [&str; 11] =
        ["pop", "popitem", "clear", "update", "setdefault", "append", "extend", "insert", "remove", "sort", "add"];
    let subscript =
        container.parent().filter(|parent| parent.kind() == "subscript" && container.field_name() == "value");
    call_on(container).is_some_and(|call| CHANGERS.contains(&last_name(call)))
        || subscript.is_some_and(|subscript| {
            subscript.ancestors().take(2).any(|outer| outer.kind() == "delete_statement")
                || (super::index::is_stored(subscript) && !replaces)
        })
}
