//! What flows into parameters: defaults, and the arguments of the project's own calls.

use std::sync::Arc;

use super::Inflow;
use super::attributes::is_decorated;
use crate::language::python::types::index::Mention;
use crate::language::python::types::infer::Inference;
use crate::language::python::types::path::{Part, Path};
use crate::language::python::types::{
    Kinds, Object, Place, call_of, call_taking, keyword, last_name, positional, receiver,
};
use crate::language::python::{Class, ScopeKind};
use crate::syntax::Node;

/// A name that is mentioned more often is only looked for in its own file.
const MAX_MENTIONS: usize = 250;
const MAX_ALIASES: usize = 8;

#[derive(Debug, Clone, Copy)]
pub(in super::super) enum Caller {
    /// With the number of parameters that are bound already.
    Call(Place, usize),
    /// This `map` calls it.
    Mapped(Place),
    /// A method of its name is called on an object that is not known.
    Possible,
    /// The function is handed on, or not all its calls were looked for.
    Unknown,
}

/// The names of the parameters that can be given by position.
fn by_position(function: Node) -> impl Iterator<Item = Node> {
    let listed = function.field("parameters").into_iter().flat_map(Node::named_children);
    listed.take_while(|each| !each.kind().ends_with("splat_pattern")).map(|each| each.field("name").unwrap_or(each))
}

/// The name after `*`.
fn rest_parameter(function: Node) -> Option<Node> {
    function.field("parameters")?.child_of_kind("list_splat_pattern")?.named_child(0)
}

impl<'p> Inference<'p, '_> {
    pub(super) fn parameter(&mut self, name: Node<'p>, flow: &mut Inflow) {
        let Some(function) = name.ancestor(&["function_definition", "lambda"]) else { return flow.make_unknown() };
        if rest_parameter(function) == Some(name) {
            return self.rest(function, flow);
        }
        let Some(position) = by_position(function).position(|each| each == name) else {
            flow.made.push((Part::ANY.into(), Kinds::UNKNOWN.into()));
            return flow.make(match name.parent().map_or("", Node::kind) {
                "dictionary_splat_pattern" => Kinds::DICT,
                _ => Kinds::UNKNOWN,
            });
        };
        if let Some(class) = self.method_owner(function).filter(|_| position == 0) {
            let is_class = is_decorated(function, &["classmethod"]) || matches!(name.text(), "cls" | "klass" | "mcs");
            return flow.make(if is_class {
                Object::Class(class.node().into())
            } else {
                Object::Instance(class.node().into())
            });
        }
        flow.is_presumed = true;
        let default = name.parent().and_then(|parent| parent.field("value"));
        default.into_iter().for_each(|default| flow.copy(default));
        let callers = self.callers(function);
        for caller in &*callers {
            let Caller::Call(call, bound) = *caller else { continue };
            let call = self.node(call);
            let given = position.checked_sub(bound).and_then(|position| positional(call).nth(position));
            let is_spread = || {
                call.field("arguments")
                    .is_some_and(|list| list.named_children().any(|each| each.kind().ends_with("_splat")))
            };
            match given.or_else(|| keyword(call, name.text())) {
                Some(given) => flow.copy(given),
                None if is_spread() => flow.make_unknown(),
                None => {}
            }
        }
        let has_only_default = flow.edges.len() == usize::from(default.is_some());
        let says_nothing = has_only_default
            && (callers.iter().all(|caller| matches!(caller, Caller::Possible))
                || default.is_none_or(|default| default.kind() == "none"));
        if says_nothing || callers.iter().any(|caller| matches!(caller, Caller::Mapped(_) | Caller::Unknown)) {
            flow.make_unknown();
        }
    }

    /// What `*args` holds.
    fn rest(&mut self, function: Node<'p>, flow: &mut Inflow) {
        flow.make(Kinds::TUPLE);
        flow.made.push((Part::ELEMENT.into(), Kinds::UNKNOWN.into()));
        flow.is_presumed = true;
        for caller in &*self.callers(function) {
            let Caller::Call(call, bound) = *caller else { continue };
            let extra = positional(self.node(call)).skip(by_position(function).count().saturating_sub(bound));
            extra.for_each(|given| flow.link(Part::ELEMENT, given, Path::WHOLE));
        }
    }

    /// The class whose instance, or self, a function's first parameter is.
    fn method_owner(&self, function: Node<'p>) -> Option<Class<'p>> {
        let class = Class::owning(self.resolver, function).filter(|_| !is_decorated(function, &["staticmethod"]))?;
        let name = function.field("name").and_then(|name| self.resolver.variable(name));
        let is_wrapped = |name: Node| call_taking(name).is_some_and(|call| last_name(call) == "staticmethod");
        let is_plain =
            function.kind() != "lambda" || by_position(function).next().is_some_and(|first| first.text() == "self");
        (is_plain && !name.is_some_and(|name| name.uses().any(is_wrapped))).then_some(class)
    }

    /// The functions of the project that a call runs, each with the number of parameters that are bound already.
    pub(in super::super) fn functions_called(&mut self, call: Node<'p>) -> Vec<(Node<'p>, usize)> {
        let mut found = Vec::new();
        for object in self.callees(call).own.objects {
            match object {
                Object::Class(class) => {
                    let constructors =
                        ["__init__", "__new__"].map(|name| self.class(class)?.find(name)?.0.own_method(name));
                    found.extend(constructors.into_iter().flatten().map(|function| (function, 1)));
                }
                Object::Function(function) => {
                    let function = self.node(function);
                    let is_on_class = receiver(call)
                        .is_some_and(|owner| matches!(self.type_of(owner).objects[..], [Object::Class(_), ..]));
                    let is_bound = self.method_owner(function).is_some()
                        && (!is_on_class || is_decorated(function, &["classmethod"]));
                    found.push((function, usize::from(is_bound)));
                }
                Object::Instance(_) => {}
            }
        }
        found
    }

    /// The parameters that an argument is given to.
    pub(in super::super) fn parameters_taking(&mut self, given: Node<'p>) -> Vec<Node<'p>> {
        let Some(call) = call_taking(given) else { return Vec::new() };
        let keyword =
            given.parent().filter(|parent| parent.kind() == "keyword_argument").and_then(|parent| parent.field("name"));
        let position = positional(call).position(|each| each == given);
        let parameter = |(function, bound): (Node<'p>, usize)| match keyword {
            Some(keyword) => by_position(function).find(|name| name.text() == keyword.text()),
            None => by_position(function).nth(position? + bound).or_else(|| rest_parameter(function)),
        };
        self.functions_called(call).into_iter().filter_map(parameter).collect()
    }

    /// The parameters of which a value is the default, or to which it is given.
    fn parameters_holding(&mut self, value: Node<'p>) -> Vec<Node<'p>> {
        match value.parent().filter(|parent| parent.kind() == "default_parameter") {
            Some(parameter) => Vec::from_iter(parameter.field("name")),
            None => self.parameters_taking(value),
        }
    }

    pub(in super::super) fn callers(&mut self, function: Node<'p>) -> Arc<[Caller]> {
        self.remembered(|session| &mut session.callers, function.into(), |this| this.find_callers(function).into())
    }

    /// For a function in `table = {key: function}`, the calls `table[key](…)`.
    fn calls_through_table(&self, function: Node<'p>) -> Option<Vec<Caller>> {
        let table = function.parent().filter(|entry| entry.kind() == "pair")?.parent()?;
        let name = table.parent().filter(|parent| parent.kind() == "assignment")?.field("left")?;
        let reads = self.index().near(Mention::Read, last_name(name), name, MAX_MENTIONS).0.iter();
        let calls =
            reads.filter_map(|&read| call_of(self.node(read).parent().filter(|parent| parent.kind() == "subscript")?));
        Some(calls.map(|call| Caller::Call(call.into(), 0)).collect::<Vec<_>>()).filter(|calls| !calls.is_empty())
    }

    fn find_callers(&mut self, function: Node<'p>) -> Vec<Caller> {
        if let Some(calls) = self.calls_through_table(function) {
            return calls;
        }
        let assigned = || function.parent().filter(|parent| parent.kind() == "assignment")?.field("left");
        let Some(name) = function.field("name").or_else(assigned) else { return vec![Caller::Unknown] };
        let class = Class::owning(self.resolver, function);
        let mut callers = Vec::new();
        let mut mentions: Vec<Node<'p>> = Vec::new();
        let mut search = |this: &Self, name: &str| {
            let (found, is_all) = this.index().near(Mention::Read, name, function, MAX_MENTIONS);
            mentions.extend(found.iter().map(|&place| this.node(place)));
            callers.extend((!is_all).then_some(Caller::Unknown));
        };
        match (class, name.text()) {
            (Some(class), "__init__" | "__new__") => {
                let family = self.family(class.node().into());
                let heirs: Vec<_> =
                    family.descendants.iter().filter_map(|&heir| self.class(heir)).chain([class]).collect();
                heirs
                    .iter()
                    .filter(|heir| **heir == class || heir.own(name.text()).is_none())
                    .for_each(|heir| search(self, heir.name()));
                for heir in heirs {
                    let inside =
                        [name.text(), "__class__"].map(|name| self.index().inside(Mention::Read, name, heir.node()));
                    let inside = inside.into_iter().flatten().map(|&place| self.node(place));
                    mentions.extend(inside);
                }
            }
            (Some(_), special) if special.starts_with("__") && special.ends_with("__") => return vec![Caller::Unknown],
            _ => match self.resolver.variable(name) {
                Some(variable) if class.is_none() && variable.scope().parent().is_some() => {
                    mentions.extend(variable.uses())
                }
                _ => search(self, last_name(name)),
            },
        }
        let is_function = |object: &Object| *object == Object::Function(function.into());
        let is_constructor = matches!(name.text(), "__init__" | "__new__");
        let mut aliases = Vec::new();
        while let Some(mention) = mentions.pop() {
            // `self.make = Maker` is called as `self.make(…)`.
            let alias =
                mention.parent().filter(|parent| parent.kind() == "assignment" && mention.field_name() == "right");
            let alias =
                alias.and_then(|assignment| assignment.field("left")).filter(|&left| !last_name(left).is_empty());
            if let Some(alias) = alias.filter(|alias| !aliases.contains(alias) && aliases.len() < MAX_ALIASES) {
                aliases.push(alias);
                let local = Some(alias).filter(|alias| alias.is_leaf()).and_then(|alias| self.resolver.variable(alias));
                match local.filter(|variable| variable.scope().kind() == ScopeKind::Function) {
                    Some(variable) => mentions.extend(variable.uses()),
                    None => mentions.extend(
                        self.index()
                            .near(Mention::Read, last_name(alias), alias, MAX_MENTIONS)
                            .0
                            .iter()
                            .map(|&read| self.node(read)),
                    ),
                }
                continue;
            }
            match call_of(mention) {
                Some(call) => {
                    let called = self.functions_called(call);
                    let is_unresolved =
                        class.is_some() && called.is_empty() && !is_constructor && receiver(call).is_some();
                    match called.into_iter().find(|(other, _)| *other == function) {
                        Some((_, bound)) => callers.push(Caller::Call(call.into(), bound)),
                        None if is_unresolved && self.callees(call).own.is_open() => callers.push(Caller::Possible),
                        None => {}
                    }
                }
                None if is_constructor => {}
                // A test that expects an error gives the wrong arguments.
                None if call_taking(mention).is_some_and(|call| last_name(call).contains("aises")) => {}
                None if self.type_of(mention).objects.iter().any(is_function) => {
                    if let Some(map) = call_taking(mention).filter(|&call| matches!(last_name(call), "map" | "imap")) {
                        callers.push(Caller::Mapped(map.into()));
                        continue;
                    }
                    let parameters = self.parameters_holding(mention);
                    if parameters.is_empty() || aliases.len() >= MAX_ALIASES {
                        callers.extend(self.calls_through_table(mention).unwrap_or_else(|| vec![Caller::Unknown]));
                        continue;
                    }
                    for parameter in parameters {
                        if !aliases.contains(&parameter) {
                            aliases.push(parameter);
                            mentions.extend(self.resolver.variable(parameter).into_iter().flat_map(|own| own.uses()));
                        }
                    }
                }
                None => {}
            }
        }
        callers
    }
}
