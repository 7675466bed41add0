//! What flows into literals and operators.

use super::Inflow;
use crate::language::python::types::index::is_stored;
use crate::language::python::types::infer::Inference;
use crate::language::python::types::kinds::Filter;
use crate::language::python::types::path::{Part, Path};
use crate::language::python::types::{Kinds, Object, Type, literal};
use crate::syntax::Node;

/// Only so many entries of a display are read. The rest are unknown.
const MAX_ENTRIES: usize = 300;

/// The part that a subscript picks, or that a dictionary's key names.
pub(super) fn part_at(index: Node, otherwise: Part) -> Part {
    match index.kind() {
        "integer" if otherwise == Part::ITEM => index.text().parse().map_or(otherwise, Part::nth),
        "string" => Part::named(index.text()),
        _ => otherwise,
    }
}

impl<'p> Inference<'p, '_> {
    pub(in super::super) fn find_inflow(&mut self, node: Node<'p>) -> Inflow {
        let mut inflow = Inflow::default();
        let flow = &mut inflow;
        match node.kind() {
            "identifier" => self.identifier(node, flow),
            "attribute" if is_stored(node) => self.target(node, flow),
            "attribute" => self.attribute(node, flow),
            "call" => self.call(node, flow),
            "parameters" => self.returns(node, flow),
            "integer" | "float" if node.text().ends_with(['j', 'J']) => flow.make(Kinds::EXACT),
            "integer" | "true" | "false" | "not_operator" | "comparison_operator" => flow.make(Kinds::INT),
            "float" => flow.make(Kinds::FLOAT),
            "none" => flow.make(Kinds::NONE),
            "string" | "concatenated_string" => flow.make(literal::kinds(self.resolver, node)),
            "lambda" => flow.make(Object::Function(node.into())),
            "parenthesized_expression" | "boolean_operator" => node.named_children().for_each(|each| flow.copy(each)),
            "conditional_expression" => node.named_children().step_by(2).for_each(|each| flow.copy(each)),
            "unary_operator" if node.text().starts_with('~') => flow.make(Kinds::INT),
            "unary_operator" if !node.text().starts_with('`') => node.named_children().for_each(|each| flow.copy(each)),
            "binary_operator" | "augmented_assignment" => self.operator(node, flow),
            "subscript" => subscript(node, flow),
            "list" | "set" | "tuple" | "expression_list" | "dictionary" => display(node, flow),
            "list_comprehension" => comprehension(node, Kinds::LIST, flow),
            "set_comprehension" => comprehension(node, Kinds::SET, flow),
            "dictionary_comprehension" => comprehension(node, Kinds::DICT, flow),
            "generator_expression" => comprehension(node, Kinds::ITERATOR, flow),
            _ => flow.make_unknown(),
        }
        // The Python 2 mask shows backticks as brackets.
        if node.text().starts_with('`') && node.child_of_kind(")").or(node.child_of_kind("]")).is_some() {
            inflow = Inflow::default();
            inflow.make(Kinds::NATIVE);
        }
        inflow
    }

    /// The value that an operand has before the operator is applied.
    pub(in super::super) fn operand(&mut self, node: Node<'p>) -> Type {
        if node.field_name() != "left" || node.parent().is_none_or(|parent| parent.kind() != "augmented_assignment") {
            return self.type_of(node);
        }
        let mut before = Inflow::default();
        self.read(node, &mut before);
        let mut found = Type { is_presumed: before.is_presumed, ..Type::default() };
        before.made.iter().filter(|(at, _)| at.is_whole()).for_each(|(_, made)| found.add(made));
        for edge in before.edges.iter().filter(|edge| edge.at.is_whole()) {
            found.add(&self.type_at((edge.from, edge.within)).filtered(edge.filter));
        }
        self.with_observed(found, node)
    }

    /// What flows into a target when it is read.
    pub(in super::super) fn read(&mut self, target: Node<'p>, flow: &mut Inflow) {
        match target.kind() {
            "identifier" => self.name(target, flow),
            "attribute" => self.attribute(target, flow),
            "subscript" => subscript(target, flow),
            _ => flow.make_unknown(),
        }
    }

    fn operator(&mut self, node: Node<'p>, flow: &mut Inflow) {
        let (Some(left), Some(operator), Some(right)) =
            (node.field("left"), node.field("operator"), node.field("right"))
        else {
            return flow.make_unknown();
        };
        let operator = operator.kind().trim_end_matches('=');
        let a = self.operand(left);
        let b = if operator == "%" && a.is(Kinds::STRINGS) { Type::default() } else { self.type_of(right) };
        let both = a.kinds | b.kinds;
        let sequences = Kinds::STRINGS | Kinds::BYTEARRAY | Kinds::LIST | Kinds::TUPLE;
        let passed = match operator {
            "+" | "*" => sequences,
            "%" => Kinds::STRINGS,
            "|" | "&" | "^" | "-" => Kinds::SET,
            _ => Kinds::EMPTY,
        };
        let is_sequence = if operator == "%" { a.may_be(passed) } else { both.meets(passed) };
        let assumed = match operator {
            "+" if both.meets(Kinds::STRINGS) => Kinds::STRING,
            _ => Kinds::EMPTY,
        };
        // In a cycle the kinds are not known yet.
        if is_sequence || a.kinds.is_empty() || b.kinds.is_empty() {
            let filter = Filter { only: passed, assumed };
            if node.kind() == "augmented_assignment" {
                let mut before = Inflow::default();
                self.read(left, &mut before);
                flow.edges.extend(before.edges.into_iter().map(|edge| super::Edge { filter, ..edge }));
            } else {
                flow.copy_filtered(left, filter);
            }
            if operator != "%" {
                flow.copy_filtered(right, filter);
            }
        }
        let mut kinds = if is_sequence && !(a.may_be(Kinds::NUMBERS) && b.may_be(Kinds::NUMBERS)) {
            Kinds::EMPTY
        } else {
            arithmetic(operator, a.kinds, b.kinds)
        };
        let divides_truly = || self.resolver.scopes(node).is_some_and(|scopes| scopes.has_future("division"));
        let is_fraction = (operator == "/" && (divides_truly() || !self.project().file(node.file()).is_old_dialect()))
            || (operator == "**" && right.text().trim_start_matches('(').starts_with('-'));
        if is_fraction && kinds.meets(Kinds::INT) {
            kinds = (kinds & !Kinds::INT) | Kinds::FLOAT;
        }
        if !kinds.is_empty() {
            flow.make(Type { is_presumed: a.is_presumed || b.is_presumed, ..kinds.into() });
        }
    }
}

fn arithmetic(operator: &str, a: Kinds, b: Kinds) -> Kinds {
    let (a, b) = (a & !Kinds::NONE, b & !Kinds::NONE);
    let both = a | b;
    let is_only = |side: Kinds, kinds: Kinds| !side.is_empty() && !side.meets(!kinds);
    let may_be_int = |side: Kinds| side.is_empty() || side.meets(Kinds::INT | Kinds::UNKNOWN);
    if both.meets(Kinds::OBJECT | Kinds::OTHER) {
        return Kinds::UNKNOWN | (both & Kinds::FLOAT) | (a & b & Kinds::INT);
    }
    if both.meets(Kinds::MOMENT | Kinds::TIMEDELTA) {
        return match (a.meets(Kinds::MOMENT), b.meets(Kinds::MOMENT)) {
            (true, true) => Kinds::TIMEDELTA,
            (false, false) => Kinds::TIMEDELTA | (both & Kinds::UNKNOWN),
            _ => Kinds::MOMENT | (both & Kinds::UNKNOWN),
        };
    }
    if matches!(operator, "<<" | ">>" | "&" | "|" | "^") {
        return if both.meets(Kinds::INT) || both.is_empty() { both & Kinds::INT } else { Kinds::UNKNOWN };
    }
    if is_only(a, Kinds::FLOAT) || is_only(b, Kinds::FLOAT) {
        return Kinds::FLOAT;
    }
    // An unknown operand may be a float, so it is no evidence of an int.
    let is_known = |side: Kinds| side != Kinds::UNKNOWN;
    let is_int = both.meets(Kinds::INT) && may_be_int(a) && may_be_int(b) && is_known(a) && is_known(b);
    (both & (Kinds::FLOAT | Kinds::EXACT | Kinds::UNKNOWN)) | if is_int { Kinds::INT } else { Kinds::EMPTY }
}

fn subscript(node: Node, flow: &mut Inflow) {
    match (node.field("value"), node.field("subscript")) {
        (Some(value), Some(index)) if index.kind() == "slice" => {
            let only = Kinds::STRINGS | Kinds::BYTEARRAY | Kinds::LIST | Kinds::TUPLE | Kinds::OBJECT;
            flow.copy_filtered(value, Filter { only, ..Filter::ANY });
        }
        (Some(value), Some(index)) => flow.link(Path::WHOLE, value, part_at(index, Part::ITEM)),
        _ => flow.make_unknown(),
    }
}

fn display(node: Node, flow: &mut Inflow) {
    let kinds = match node.kind() {
        "list" => Kinds::LIST,
        "set" => Kinds::SET,
        "dictionary" => Kinds::DICT,
        _ => Kinds::TUPLE,
    };
    flow.make(kinds);
    for (position, entry) in node.named_children().enumerate() {
        match entry.kind() {
            kind if position >= MAX_ENTRIES || kind.ends_with("_splat") => {
                return flow.made.push((Part::ANY.into(), Kinds::UNKNOWN.into()));
            }
            "pair" => pair(entry, flow),
            _ => flow.link(if kinds == Kinds::TUPLE { Part::nth(position) } else { Part::ELEMENT }, entry, Path::WHOLE),
        }
    }
}

fn pair(entry: Node, flow: &mut Inflow) {
    if let (Some(key), Some(value)) = (entry.field("key"), entry.field("value")) {
        flow.link(Part::KEY, key, Path::WHOLE);
        flow.link(part_at(key, Part::VALUE), value, Path::WHOLE);
    }
}

fn comprehension(node: Node, kinds: Kinds, flow: &mut Inflow) {
    flow.make(kinds);
    match node.field("body") {
        Some(body) if body.kind() == "pair" => pair(body, flow),
        Some(body) => flow.link(Part::ELEMENT, body, Path::WHOLE),
        None => {}
    }
}
