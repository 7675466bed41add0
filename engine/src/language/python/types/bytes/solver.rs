//! Spreads bytes through the project until nothing more follows.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::contacts::Contact;
use super::origins::{Horizon, Origins};
use super::sources::Sown;
use super::{Plan, Step};
use crate::language::python::types::infer::{Inference, Slot};
use crate::language::python::types::library::Colour;
use crate::language::python::types::path::{Part, Path};
use crate::language::python::types::{Kinds, Place, call_taking, last_name, literal};
use crate::syntax::Node;

/// How often the meetings that could not be decided are tried again.
const MAX_ROUNDS: usize = 4;
/// One doubtful meeting changes no more literals than this, and one string is encoded in no more places.
pub(super) const MAX_SPREAD: usize = 16;

/// How much some bytes say of the strings that share a variable with them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    /// They may be one case of code that handles text too, as the result of `encode` may.
    Light,
    /// They are binary data, as the result of `struct.pack` is.
    Heavy,
}

/// Where a slot's string goes next, and what it is used for there.
type Ahead = (Vec<Slot>, Vec<Contact>);

pub(super) struct Solver<'p, 's> {
    pub inference: Inference<'p, 's>,
    pub plan: Plan,
    pub marked: FxHashMap<Slot, Weight>,
    waiting: VecDeque<(Slot, Weight)>,
    /// Where bytes may meet text.
    pub doubtful: Vec<(Slot, Contact, Weight)>,
    /// Where bytes meet a string that has been made bytes, as far as it is known.
    pub met: Vec<(Slot, Slot)>,
    /// What is written to a binary file, and waits until bytes have spread.
    written: Vec<Slot>,
    onward: FxHashMap<Slot, Rc<Ahead>>,
    origins: FxHashMap<Slot, Rc<Origins>>,
    /// For each place, the slots whose origins must be found again if its step changes.
    downstream: FxHashMap<Place, Vec<Slot>>,
    pub horizon: Horizon,
    /// The origins that are known to be used as text.
    pub textual: FxHashSet<Slot>,
}

pub(super) fn solve(inference: Inference, seeds: &[Place]) -> Plan {
    let (plan, marked, waiting, doubtful, met, written, onward, origins, downstream) = Default::default();
    let (horizon, textual) = (Horizon::of(inference.project()), Default::default());
    let mut solver = Solver {
        inference,
        plan,
        marked,
        waiting,
        doubtful,
        met,
        written,
        onward,
        origins,
        downstream,
        horizon,
        textual,
    };
    let mut sown = Sown::default();
    seeds.iter().for_each(|&seed| solver.sow(seed, &mut sown));
    let Sown { mut sources, sinks, text_files, accented } = sown;
    sources.sort_by_key(|&(_, colour)| colour != Colour::Soft);
    for &(slot, colour) in &sources {
        solver.settle_source(slot, colour);
    }
    solver.spread();
    sinks.iter().for_each(|&slot| solver.prepare_sink(slot));
    solver.spread();
    for &slot in &sinks {
        solver.supply_sink(slot);
        solver.spread();
    }
    for _ in 0..MAX_ROUNDS {
        for (slot, contact, weight) in std::mem::take(&mut solver.doubtful) {
            solver.touch(slot, contact, weight);
        }
        solver.spread();
        for slot in std::mem::take(&mut solver.written) {
            solver.supply_sink(slot);
        }
        solver.spread();
    }
    accented.into_iter().for_each(|place| solver.check_accented(place));
    solver.finish(&sources, &sinks, &text_files)
}

fn is_written(node: Node) -> bool {
    call_taking(node).is_some_and(|call| matches!(last_name(call), "write" | "communicate"))
}

impl<'p> Solver<'p, '_> {
    pub fn set(&mut self, place: Place, step: Step) {
        self.plan.steps.insert(place, step);
        for slot in self.downstream.remove(&place).into_iter().flatten() {
            self.origins.remove(&slot);
        }
    }

    pub fn mark(&mut self, slot: Slot, weight: Weight) {
        if self.marked.get(&slot).is_none_or(|known| *known < weight) {
            self.marked.insert(slot, weight);
            self.waiting.push_back((slot, weight));
        }
    }

    pub fn convert(&mut self, slot @ (place, _): Slot, weight: Weight) {
        if self.inference.is_parameter(self.inference.node(place)) {
            self.set(place, Step::EncodeOnEntry);
        } else if self.plan.converted.insert(place) {
            self.set(place, Step::MakeBytes);
        }
        self.mark(slot, weight);
    }

    pub fn ahead(&mut self, slot: Slot) -> Rc<Ahead> {
        let find = || Rc::new((self.inference.onward(slot), self.inference.contacts(slot)));
        self.onward.entry(slot).or_insert_with(find).clone()
    }

    pub fn origins(&mut self, slot: Slot) -> Rc<Origins> {
        let find = || {
            let mut origins = self.inference.origins(slot, &self.plan, &self.horizon);
            self.horizon.tangled.extend(origins.is_tangled.then_some(slot));
            for place in std::mem::take(&mut origins.through) {
                self.downstream.entry(place).or_default().push(slot);
            }
            Rc::new(origins)
        };
        self.origins.entry(slot).or_insert_with(find).clone()
    }

    pub fn is_hub(&mut self, slot: Slot) -> bool {
        self.inference.inflow(slot.0).edges.len() > 1 && self.origins(slot).is_tangled
    }

    fn spread(&mut self) {
        while let Some((slot, weight)) = self.waiting.pop_front() {
            // Past a function that half the project calls, bytes would seem to be everywhere.
            if self.is_hub(slot) {
                self.plan.remarks.extend((!slot.1.ends_in_content()).then_some((slot.0, Step::Escapes)));
                continue;
            }
            if slot.1.is_whole() && self.is_fresh(slot) && self.decode_on_reading(slot) {
                continue;
            }
            let ahead = self.ahead(slot);
            ahead.1.iter().for_each(|&contact| self.touch(slot, contact, weight));
            if !self.plan.decodes(slot.0) {
                ahead.0.iter().for_each(|&next| self.mark(next, weight));
            }
        }
    }

    /// Whether a string has just been taken from a file or a container, here or where its variable was bound.
    fn is_fresh(&mut self, slot: Slot) -> bool {
        self.inference.sources(slot).into_iter().any(|(source, _)| {
            !source.1.is_whole()
                || (self.inference.is_bound(self.inference.node(source.0))
                    && self.inference.sources(source).iter().any(|((_, path), _)| !path.is_whole()))
        })
    }

    /// Whether all that reaches a marked slot is bytes. What shares it with binary data is made so.
    fn is_pure(&mut self, slot: Slot, weight: Weight) -> bool {
        let origins = self.origins(slot);
        // Code that takes values of any type says nothing of the strings that it meets.
        if origins.has_other {
            return false;
        }
        if origins.has_bytes && !origins.has_text && !origins.open.is_empty() {
            let is_blank =
                |&(place, _): &Slot| literal::content(self.inference.node(place)) == Some("") || !slot.1.is_whole();
            if (weight == Weight::Heavy || origins.open.iter().all(is_blank)) && self.can_convert(&origins) {
                origins.open.iter().for_each(|&origin| self.convert(origin, weight));
                return true;
            }
        }
        origins.has_bytes && !origins.has_text && origins.open.is_empty()
    }

    /// Follows up one use of some bytes.
    fn touch(&mut self, slot: Slot, contact: Contact, weight: Weight) {
        let node = self.inference.node(slot.0);
        if matches!(contact, Contact::NeedsBytes | Contact::Counts | Contact::Cuts | Contact::Resembles(_))
            || !self.inference.is_ported(node)
        {
            return;
        }
        let is_pure = self.is_pure(slot, weight);
        match contact {
            Contact::Meets(other)
                if is_pure
                    && slot.1 == Part::CONTENT.into()
                    && other.1.is_whole()
                    && is_written(self.inference.node(other.0))
                    && Some(self.origins(slot)).is_some_and(|file| !file.is_given && !file.has_unknown) =>
            {
                self.prepare_sink(other);
                self.written.push(other);
            }
            Contact::Meets(other) if is_pure && weight == Weight::Light && self.yields_to_text(slot, other) => {
                self.set(slot.0, Step::Decode)
            }
            Contact::Meets(other) if is_pure && !self.is_guess(slot, other, weight) => {
                self.keep_accepting_text(slot, other);
                self.require(other, weight, &mut FxHashSet::default());
                self.met.push((slot, other));
            }
            Contact::Str(call) if is_pure && !self.uses(call).as_text => self.convert(call, weight),
            Contact::Formats(format) if self.marked.contains_key(&format) => {}
            Contact::Formats(format) if is_pure && self.padding_format(format).is_some() => {
                self.padding_format(format).into_iter().for_each(|literal| self.convert(literal, weight));
            }
            Contact::Formats(format) if is_pure && !self.uses(format).as_text => {
                self.require(format, weight, &mut FxHashSet::default())
            }
            _ => self.doubtful.push((slot, contact, weight)),
        }
    }

    /// The literal of a format that counts the bytes of its strings, so that they cannot be decoded before it.
    fn padding_format(&self, (operator, _): Slot) -> Option<Slot> {
        let format = self.inference.node(operator).field("left").filter(|&format| literal::pads_strings(format))?;
        (literal::is_literal(format) && literal::kinds(self.inference.resolver, format) == Kinds::NATIVE)
            .then_some((format.into(), Path::WHOLE))
    }

    /// Whether readable bytes meet text that cannot be made bytes at its source, so that they had better be decoded.
    fn yields_to_text(&mut self, slot @ (place, path): Slot, other: Slot) -> bool {
        let (own, theirs) = (self.origins(slot), self.origins(other));
        let is_entry = |&(place, _): &Slot| self.inference.is_parameter(self.inference.node(place));
        let is_text = (theirs.has_text || theirs.open.iter().any(is_entry)) && !theirs.has_bytes;
        let is_free = path.is_whole() && !self.plan.steps.contains_key(&place) && !own.has_unknown;
        is_text && is_free && !own.makers.is_empty() && !self.holds_binary(&own) && {
            let uses = self.uses(slot);
            !uses.as_bytes
                && !uses.counts
                && self.inference.node(place).kind() != "augmented_assignment"
                && self.inference.node(other.0).kind() != "augmented_assignment"
        }
    }

    /// Whether making `other` bytes would rest on too little: on one of many things that can reach `slot`.
    fn is_guess(&mut self, slot: Slot, other: Slot, weight: Weight) -> bool {
        let (node, own) = (self.inference.node(slot.0), self.origins(slot));
        let is_compared =
            node.parent().is_some_and(|parent| matches!(parent.kind(), "comparison_operator" | "subscript"))
                || call_taking(node).is_some_and(|call| last_name(call).starts_with("assert"));
        let is_literal = literal::is_literal(self.inference.node(other.0));
        let is_far_reaching = !is_literal && (weight == Weight::Light || self.origins(other).has_text);
        let is_outnumbered =
            weight == Weight::Light && slot.1 != Part::CONTENT.into() && self.origins(other).open.len() > MAX_SPREAD;
        is_outnumbered || (is_compared && own.has_unknown && is_far_reaching)
    }
}
