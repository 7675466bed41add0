//! What a string is used for where it stands.

use crate::language::python::Only;
use crate::language::python::types::graph::{Caller, Edge, polled, table_of};
use crate::language::python::types::index::{Mention, is_stored};
use crate::language::python::types::infer::{Inference, Slot};
use crate::language::python::types::library::{Need, Operand, Signature};
use crate::language::python::types::path::{Part, Path};
use crate::language::python::types::{Kinds, call_on, call_taking, last_name, literal, positional, receiver};
use crate::syntax::Node;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Contact {
    NeedsBytes,
    NeedsText,
    /// It goes into the message of a log or an exception, which must not fail for it.
    Shows,
    /// It spells bytes as text, for code that makes bytes of it on Python 3, as `six.b` does.
    Spells,
    /// It must be of the same kind as this one.
    Meets(Slot),
    /// It is the operand of this `str()`, which gave it back as it was.
    Str(Slot),
    /// It is put into this format, which may become bytes too.
    Formats(Slot),
    /// A method returns it, and another of that name returns this to the same unseen callers.
    Resembles(Slot),
    /// Its length in bytes, or their values, matter.
    Counts,
    /// It is sliced, indexed or looped over.
    Cuts,
    /// It goes where it cannot be followed.
    Escapes,
}

/// Whether a call writes a log, or makes the exception of a `raise`.
fn takes_message(call: Node) -> bool {
    const LOGS: [&str; 9] = ["debug", "info", "warn", "warning", "error", "exception", "critical", "log", "fail"];
    LOGS.contains(&last_name(call)) || call.parent().is_some_and(|outer| outer.kind() == "raise_statement")
}

pub fn is_in_message(node: Node) -> bool {
    let mut outer = node.ancestors().take_while(|outer| outer.kind() != "block");
    outer.any(|outer| outer.kind() == "raise_statement" || (outer.kind() == "call" && takes_message(outer)))
}

fn as_text(node: Node) -> Vec<Contact> {
    vec![if is_in_message(node) { Contact::Shows } else { Contact::NeedsText }]
}

/// `repr` of bytes starts with a `b`, which only a message can bear.
fn as_repr(node: Node) -> Vec<Contact> {
    Vec::from_iter((!is_in_message(node)).then_some(Contact::Escapes))
}

impl<'p> Inference<'p, '_> {
    pub(super) fn contacts(&mut self, (place, path): Slot) -> Vec<Contact> {
        let node = self.node(place);
        let Some(parent) = node.parent().filter(|_| !self.is_bound(node)) else { return Vec::new() };
        let meets = |other: Node, path: Option<Path>| path.map(|path| Contact::Meets((other.into(), path)));
        let others = || parent.named_children().filter(move |other| *other != node);
        let has_operator = parent.kind().ends_with("_operator") || parent.kind() == "augmented_assignment";
        let operator = has_operator.then(|| parent.field("operator").or(parent.field("operators"))).flatten();
        let is_data = !path.ends_in_content();
        if let Some(call) = call_taking(parent).filter(|&call| polled(call) == Some((node, path))) {
            return Vec::from_iter(positional(call).nth(1).and_then(|end| meets(end, Some(Path::WHOLE))));
        }
        match (parent.kind(), operator.map_or("", Node::kind)) {
            ("binary_operator", "+") | ("comparison_operator", "==" | "!=" | "<>" | "<" | "<=" | ">" | ">=") => {
                others().filter_map(|other| meets(other, Some(path))).collect()
            }
            // The result stands for what was there before, too.
            ("augmented_assignment", "+=") => Vec::from_iter(meets(parent, Some(path))),
            ("comparison_operator", "in" | "not in") => {
                let each = Path::from(Part::EACH);
                let path = match node.start() == parent.start() {
                    true => each.then(path),
                    false => path.after(each).or(Some(path).filter(|path| path.is_whole())),
                };
                others().filter_map(|other| meets(other, path)).collect()
            }
            ("binary_operator", "%") if node.field_name() == "left" => {
                let values = literal::formatted(parent).into_iter().filter(|(_, letter)| *letter == 's');
                values.filter_map(|(value, _)| meets(value, Some(path))).collect()
            }
            // The values of a format that is not known, or that takes them by name or from a variable.
            ("binary_operator", "%") if is_data && literal::conversion_of(node).is_none() => {
                let is_listed = node.kind() == "tuple" && !literal::formatted(parent).is_empty();
                let is_binary = others().any(|format| self.type_of(format).is(Kinds::BYTES));
                let is_name = path.after(Part::KEY.into()).is_some();
                if is_listed || is_binary || is_name { Vec::new() } else { as_text(node) }
            }
            ("subscript", _) if node.field_name() == "subscript" && path.is_whole() => {
                let is_environment = others().any(|table| last_name(table) == "environ");
                let found = others().filter_map(|table| meets(table, Some(Part::KEY.into())));
                if is_environment { as_text(node) } else { found.collect() }
            }
            ("subscript", _) if path == Part::KEY.into() => {
                others().filter_map(|key| meets(key, Some(Path::WHOLE))).collect()
            }
            ("subscript" | "for_statement" | "for_in_clause", _) if path.is_whole() => vec![Contact::Cuts],
            ("list" | "tuple", _) if path.is_whole() && joiner(parent).is_some() => {
                let neighbours = [node.previous_named_sibling(), node.next_named_sibling(), joiner(parent)];
                neighbours.into_iter().flatten().filter_map(|other| meets(other, Some(path))).collect()
            }
            // A method of a binary file that is called somewhere else.
            ("attribute", _)
                if !is_data
                    && call_on(node).is_none()
                    && matches!(last_name(parent), "read" | "readline" | "write") =>
            {
                vec![Contact::Escapes]
            }
            ("chevron", _) if path == Part::CONTENT.into() => vec![Contact::NeedsText],
            _ if is_data && is_printed(node, parent) => vec![Contact::NeedsText],
            ("parenthesized_expression", _) if is_data && parent.text().starts_with('`') => as_repr(node),
            ("list_splat" | "dictionary_splat", _) if is_data => vec![Contact::Escapes],
            ("expression_list", _) if is_data && is_raised(parent) => vec![Contact::Shows],
            ("assignment", _) if is_data => match parent.field("left") {
                Some(target) if target.field("value").is_some_and(|table| last_name(table) == "environ") => {
                    as_text(node)
                }
                target => {
                    Vec::from_iter(target.filter(|&target| !self.follows_store(target)).map(|_| Contact::Escapes))
                }
            },
            ("return_statement" | "yield" | "lambda", _) if is_data => node
                .ancestor(&["function_definition", "lambda"])
                .map_or(Vec::new(), |function| self.contacts_of_result(function, path)),
            _ => match (literal::conversion_of(node), call_on(node).or_else(|| call_taking(node))) {
                (Some(('r', _)), _) if is_data => as_repr(node),
                (Some(('s', format)), _) if path.is_whole() && !is_in_message(node) => {
                    let is_padded = format.field("left").is_some_and(literal::pads_strings);
                    [Contact::Formats((format.into(), path))]
                        .into_iter()
                        .chain(is_padded.then_some(Contact::Counts))
                        .collect()
                }
                (Some(('s', _)), _) if is_data => as_text(node),
                (_, Some(call)) => self.contacts_in_call(call, node, path),
                _ => Vec::new(),
            },
        }
    }

    /// What a function's result meets besides the calls that are followed.
    fn contacts_of_result(&mut self, function: Node<'p>, path: Path) -> Vec<Contact> {
        const MAX_NAMESAKES: usize = 8;
        if !self.callers(function).iter().any(|each| matches!(each, Caller::Unknown | Caller::Possible)) {
            return Vec::new();
        }
        let name = function.field("name").map_or("", Node::text);
        let namesakes = self.index().get(Mention::Member, name).iter().filter_map(|&member| self.node(member).parent());
        let others = namesakes.filter(|other| *other != function && !name.starts_with("__")).take(MAX_NAMESAKES);
        let results = others.filter_map(|other| Some(Contact::Resembles((other.field("parameters")?.into(), path))));
        results.chain([Contact::Escapes]).collect()
    }

    /// Whether a node gets a value rather than gives one.
    pub(super) fn is_bound(&self, node: Node<'p>) -> bool {
        let variable = Some(node).filter(|node| node.is_leaf()).and_then(|name| self.resolver.variable(name));
        node.kind() == "parameters"
            || is_stored(node)
            || variable.is_some_and(|variable| variable.binding_at(node).is_some())
    }

    /// Whether what is assigned to a target is seen again where the target is read.
    fn follows_store(&mut self, target: Node<'p>) -> bool {
        match (target.kind(), target.field("object").or(target.field("value"))) {
            ("attribute", Some(owner)) => !self.type_of(owner).objects.is_empty(),
            ("subscript", Some(container)) => self.follows_container(container),
            _ => true,
        }
    }

    fn follows_container(&mut self, container: Node<'p>) -> bool {
        let is_own = match container.kind() {
            "identifier" => {
                self.resolver.variable(container).is_some_and(|own| !self.is_parameter(own.first_binding().name))
            }
            kind => kind == "attribute" && receiver(container).is_some_and(|owner| owner.text() == "self"),
        };
        is_own && self.type_of(container).may_be(Kinds::CONTAINERS | Kinds::OTHER | Kinds::BYTEARRAY)
    }

    fn contacts_in_call(&mut self, call: Node<'p>, node: Node<'p>, path: Path) -> Vec<Contact> {
        let callees = self.callees(call);
        let is_data = !path.ends_in_content();
        match callees.name.as_str() {
            "builtins.str" if path.is_whole() && !is_in_message(node) => {
                return vec![Contact::Str((call.into(), path))];
            }
            "builtins.str" if is_data => return as_text(node),
            "builtins.repr" if is_data => return as_repr(node),
            "builtins.map" | "itertools.imap" if path.is_whole() && call.text().contains("map(ord,") => {
                return vec![Contact::Counts];
            }
            _ => {}
        }
        let is_spelling = match callees.name.as_str() {
            "six.b" => true,
            "builtins.bytes" => positional(call).count() == 2,
            _ => last_name(call) == "encode" && self.resolver.only_on(call) == Some(Only::Python3),
        };
        if is_spelling && path.is_whole() {
            return vec![Contact::Spells];
        }
        let is_statement = call.parent().is_some_and(|outer| outer.kind() == "expression_statement");
        let is_known =
            path.is_whole() || is_statement || !callees.library.is_empty() || !callees.own.objects.is_empty();
        let keeps_its_strings = call_on(node) == Some(call) && is_known;
        let mut found = Vec::new();
        let mut is_followed = !is_data || keeps_its_strings || !self.parameters_taking(node).is_empty();
        for signature in callees.library {
            is_followed |= contacts_by(signature, call, node, path, &mut found);
            let is_stored = signature.stores.iter().any(|(_, operand)| operand.nodes(call).any(|each| each == node));
            is_followed |= is_stored
                && receiver(call).is_some_and(|container| match table_of(container) {
                    Some(table) => self.follows_container(table) && self.type_of(table).is(Kinds::DICT),
                    None => self.follows_container(container),
                });
        }
        match () {
            () if is_followed || !found.is_empty() => found,
            () if takes_message(call) => vec![Contact::Shows],
            () => vec![Contact::Escapes],
        }
    }

    /// The slots that get the string of this one, were it bytes.
    pub(super) fn onward(&mut self, (place, path): Slot) -> Vec<Slot> {
        let follow = |(consumer, edge): (_, Edge)| {
            let character = (path.is_whole() && edge.within.picks_character()).then_some(Path::WHOLE);
            let rest = path.after(edge.within).or(character)?;
            let passes = !rest.is_whole() || edge.filter.only.meets(Kinds::BYTES);
            Some((consumer, edge.at.then(rest).filter(|_| passes)?))
        };
        self.consumers(place).into_iter().filter_map(follow).collect()
    }
}

/// Adds what a signature does with a part of one operand. Says whether it only hands that on, or does not mind it.
fn contacts_by(signature: &Signature, call: Node, node: Node, path: Path, found: &mut Vec<Contact>) -> bool {
    let rest = |operand: &Operand| operand.nodes(call).any(|each| each == node).then(|| path.after(operand.path))?;
    let mut is_followed = signature.flows.iter().any(|(_, operand, _)| rest(operand).is_some());
    for (rest, need) in signature.needs.iter().filter_map(|(operand, need)| Some((rest(operand)?, *need))) {
        match need {
            Need::Bytes | Need::NoText if rest.is_whole() => found.push(Contact::NeedsBytes),
            Need::Text if rest.is_whole() || !rest.ends_in_content() => found.extend(as_text(node)),
            Need::Counted if rest.is_whole() => found.push(Contact::Counts),
            Need::Iterable if rest.is_whole() => found.push(Contact::Cuts),
            Need::Any | Need::Counted => is_followed = true,
            _ => {}
        }
    }
    for group in &signature.meetings {
        let Some(rest) = group.iter().find_map(rest) else { continue };
        is_followed = true;
        for operand in group {
            let others = operand.nodes(call).filter(|other| *other != node);
            found.extend(others.filter_map(|other| Some(Contact::Meets((other.into(), operand.path.then(rest)?)))));
        }
    }
    is_followed
}

/// Whether this is the `E, value` of `raise E, value`.
fn is_raised(list: Node) -> bool {
    list.parent().is_some_and(|statement| statement.kind() == "raise_statement")
}

/// The separator of the `join` that takes this display.
fn joiner(display: Node) -> Option<Node> {
    receiver(call_taking(display).filter(|&call| last_name(call) == "join")?)
}

/// Whether a value is printed, or is the result of a method that must give text.
fn is_printed(node: Node, parent: Node) -> bool {
    match parent.kind() {
        "print_statement" => true,
        "expression_statement" => parent.start() < node.start() && parent.text().starts_with("print"),
        "return_statement" => {
            let name = parent.ancestor(&["function_definition"]).and_then(|function| function.field("name"));
            name.is_some_and(|name| matches!(name.text(), "__str__" | "__repr__" | "__unicode__" | "tzname"))
        }
        _ => false,
    }
}
