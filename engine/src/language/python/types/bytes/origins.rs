//! Where a string comes from.

use rustc_hash::FxHashSet;

use super::{Plan, Step};
use crate::language::python::BindingKind;
use crate::language::python::types::infer::{Inference, Slot};
use crate::language::python::types::library::Colour;
use crate::language::python::types::path::{Part, Path};
use crate::language::python::types::{Kinds, Place, index, literal};
use crate::project::{File, Project};
use crate::syntax::Node;

/// How many slots one walk visits. A string with more behind it is unknown.
pub(super) struct Horizon {
    pub steps: usize,
    /// The slots that are known to have more. A walk that comes to one need not go on.
    pub tangled: FxHashSet<Slot>,
}

impl Horizon {
    /// A large project has many more walks to make, so each is shorter.
    pub fn of(project: &Project) -> Self {
        const NODES_IN_LARGE_FILE: usize = 6000;
        let size = |file: &File| file.tree().map_or(1, |tree| tree.node_count().div_ceil(NODES_IN_LARGE_FILE));
        let count: usize = index::files(project).map(size).sum();
        Self { steps: (150_000 / count.max(1)).clamp(200, 3000), tangled: FxHashSet::default() }
    }
}

#[derive(Default)]
pub(super) struct Origins {
    /// Those that a rule can make give either bytes or text. A parameter stands for its callers' plain literals.
    pub open: Vec<Slot>,
    pub has_bytes: bool,
    /// What makes those bytes.
    pub makers: Vec<Place>,
    /// The nearest parameters that it comes through, and to which code outside the project may give text.
    pub given: Vec<Slot>,
    /// Whether there is such a parameter anywhere on its way.
    pub is_given: bool,
    pub has_text: bool,
    /// The calls that give text which was a `str`, and whether there is no other text.
    pub natives: Vec<Slot>,
    pub has_other_text: bool,
    pub has_unknown: bool,
    /// Values that are no strings come too, so the code takes anything.
    pub has_other: bool,
    /// So much flows into it that the walk gave up.
    pub is_tangled: bool,
    /// The places that the walk visited. A step planned elsewhere cannot change the result.
    pub through: Vec<Place>,
}

/// Whether a literal is text to whoever reads it: it spells no byte by its number.
pub(super) fn is_plain_literal(node: Node) -> bool {
    let spells_byte = |escape: Node| {
        escape.kind() == "escape_sequence"
            && escape.text()[1..].starts_with(|next: char| next == 'x' || next.is_ascii_digit())
    };
    literal::is_literal(node) && !node.descendants().any(spells_byte)
}

/// Whether code outside the project can call the function of this parameter.
fn is_public(parameter: Node) -> bool {
    let function = parameter
        .ancestor(&["function_definition", "lambda"])
        .filter(|own| own.ancestor(&["function_definition"]).is_none());
    let name = function.and_then(|function| function.field("name"));
    name.is_some_and(|name| !name.text().starts_with('_') || name.text().ends_with("__"))
}

impl<'p> Inference<'p, '_> {
    /// The slots that this one takes its string from, each with the kinds that get through.
    pub(super) fn sources(&mut self, (place, path): Slot) -> Vec<(Slot, Kinds)> {
        let (inflow, stores) =
            (self.inflow(place), if path.is_whole() { Default::default() } else { self.stores(place) });
        let edges = inflow.edges.iter().chain(&*stores).filter_map(|edge| {
            let rest = path.after(edge.at)?;
            Some(((edge.from, edge.within.then(rest)?), if rest.is_whole() { edge.filter.only } else { Kinds::ALL }))
        });
        edges.collect()
    }

    pub(super) fn origins(&mut self, start: Slot, plan: &Plan, horizon: &Horizon) -> Origins {
        let mut found = Origins::default();
        let mut seen = FxHashSet::default();
        let mut waiting = vec![(start, Kinds::STRINGS | Kinds::BYTEARRAY | Kinds::OTHER, None)];
        let mut entries = Vec::new();
        while let Some((slot @ (place, path), passing, entry)) = waiting.pop() {
            if passing.is_empty() || !seen.insert((slot, passing, entry.is_some())) {
                continue;
            }
            if seen.len() > horizon.steps || (horizon.tangled.contains(&slot) && passing.meets(Kinds::NATIVE)) {
                return Origins { has_unknown: true, is_tangled: true, ..Origins::default() };
            }
            if plan.encodes(place) {
                found.has_bytes = true;
                found.makers.push(place);
                continue;
            }
            if plan.decodes(place) {
                (found.has_text, found.has_other_text) = (true, true);
                continue;
            }
            let node = self.node(place);
            let is_parameter = self.is_parameter(node);
            let is_entry = is_parameter && !path.ends_in_content();
            if is_parameter && passing.meets(Kinds::TEXT) && is_public(node) {
                found.is_given = true;
                found.given.extend(entry.is_none().then_some(slot));
            }
            let is_test_input = place.file != start.0.file && self.project().file(place.file).path().contains("test");
            for (at, made) in &self.inflow(place).made {
                let kinds = match path.after(*at) {
                    Some(Path::WHOLE) => made.kinds,
                    Some(rest) if rest.picks_character() => made.kinds & (Kinds::STRINGS | Kinds::UNKNOWN),
                    Some(_) => made.kinds & Kinds::UNKNOWN,
                    None => continue,
                };
                let kinds = plan.recolour(place, kinds);
                let mut is_open =
                    kinds.meets(Kinds::NATIVE) && passing.meets(Kinds::BYTES) && self.is_convertible(place, plan);
                let is_foreign = is_open && (entry.is_some() || is_test_input) && is_plain_literal(node);
                match entry.filter(|&(parameter, own): &Slot| self.can_encode_on_entry((parameter, own))) {
                    _ if !is_open || !passing.meets(Kinds::NATIVE) => {}
                    _ if !is_foreign => found.open.push((place, *at)),
                    Some(parameter) => entries.push(parameter),
                    None => is_open = false,
                }
                if (kinds & passing).meets(Kinds::BYTES | Kinds::BYTEARRAY) {
                    found.makers.push(place);
                }
                found.has_other |=
                    passing.meets(Kinds::OTHER) && kinds.meets(Kinds::NUMBERS | Kinds::CONTAINERS | Kinds::OBJECT);
                let is_unknown = kinds.meets(Kinds::UNKNOWN) && passing.meets(Kinds::STRINGS);
                found.has_bytes |= (kinds & passing).meets(Kinds::BYTES | Kinds::BYTEARRAY)
                    || (is_unknown && !passing.meets(Kinds::TEXT));
                if (!is_open && (kinds & passing).meets(Kinds::TEXT)) || (is_unknown && !passing.meets(Kinds::BYTES)) {
                    found.has_text = true;
                    match kinds == Kinds::NATIVE && at.is_whole() && self.node(place).kind() == "call" {
                        true => found.natives.push((place, *at)),
                        false => found.has_other_text = true,
                    }
                }
                found.has_unknown |= is_unknown && passing.meets(Kinds::TEXT) && passing.meets(Kinds::BYTES);
            }
            let entry = entry.or_else(|| {
                // A string of which a character is picked is encoded whole.
                let is_string = is_entry && path.picks_character() && self.type_of(node).seems(Kinds::STRINGS);
                is_entry.then_some((place, if is_string { Path::WHOLE } else { path }))
            });
            waiting.extend(self.sources(slot).into_iter().map(|(source, only)| (source, passing & only, entry)));
        }
        match found.has_other && !entries.is_empty() {
            true => (found.has_text, found.has_other_text) = (true, true),
            false => found.open.extend(entries),
        }
        found.through = seen.into_iter().map(|((place, _), ..)| place).collect();
        found.open.sort_by_key(|(place, _)| *place);
        found.open.dedup();
        found
    }

    pub(super) fn is_parameter(&self, node: Node<'p>) -> bool {
        let binding = Some(node)
            .filter(|node| node.kind() == "identifier")
            .and_then(|name| self.resolver.variable(name)?.binding_at(name));
        binding.is_some_and(|binding| binding.kind == BindingKind::Parameter)
    }

    pub(super) fn can_encode_on_entry(&self, (parameter, path): Slot) -> bool {
        let node = self.node(parameter);
        let fits = match node.parent().map_or("", Node::kind) {
            "list_splat_pattern" => path.after(Part::ELEMENT.into()) == Some(Path::WHOLE),
            kind => path.is_whole() && kind != "dictionary_splat_pattern",
        };
        fits && node.ancestors().take(2).any(|list| list.kind() == "parameters") && self.is_ported(node)
    }

    pub(super) fn colour(&mut self, node: Node<'p>) -> Colour {
        self.inflow(node.into()).colour
    }

    /// Whether the port may edit this node, and Python 3 runs it as Python 2 did.
    pub(super) fn is_ported(&self, node: Node<'p>) -> bool {
        self.project().file(node.file()).is_old_dialect() && self.resolver.only_on(node).is_none()
    }

    fn is_convertible(&mut self, place: Place, plan: &Plan) -> bool {
        let is_convertible = self.session.convertible.get(&place).copied().unwrap_or_else(|| {
            let node = self.node(place);
            let found = (literal::is_literal(node) || matches!(self.colour(node), Colour::Either | Colour::Ascii))
                && self.is_ported(node);
            *self.session.convertible.entry(place).or_insert(found)
        });
        is_convertible && !matches!(plan.steps.get(&place), Some(Step::MakeText | Step::Keep))
    }
}
