//! Spreads bytes through the project until nothing more follows.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::contacts::Contact;
use super::origins::{Horizon, Origins};
use super::{Plan, Step};
use crate::language::python::types::infer::{Inference, Slot};
use crate::language::python::types::library::{Colour, Need};
use crate::language::python::types::path::{Part, Path};
use crate::language::python::types::{
    Kinds, Place, argument, call_taking, last_name, literal, positional, replaced_file,
};
use crate::syntax::Node;

/// How often the meetings that could not be decided are tried again.
const MAX_ROUNDS: usize = 4;
/// One doubtful meeting changes no more literals than this, and one string is encoded in no more places.
pub(super) const MAX_SPREAD: usize = 16;
/// Encoded text that goes through more expressions than this serves as the `str` of its program.
const MAX_LOCAL: usize = 80;

/// How much some bytes say of the strings that share a variable with them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    /// They may be one case of code that handles text too, as the result of `encode` may.
    Light,
    /// They are binary data, as the result of `struct.pack` is.
    Heavy,
}

/// What a string is used for, all the way forwards.
#[derive(Clone, Copy, Default)]
pub(super) struct Uses {
    as_bytes: bool,
    /// A function takes it only as bytes.
    pub must_be_bytes: bool,
    pub as_text: bool,
    pub counts: bool,
    cuts: bool,
    pub escapes: bool,
    is_returned: bool,
    /// It meets a `\r`, or is copied to another file.
    pub minds_line_ends: bool,
    is_widespread: bool,
    is_compared_with_unicode: bool,
    is_spelling: bool,
    /// How many more plain literals it meets than bytes.
    native_lead: isize,
}

impl Uses {
    /// Whether it is returned to callers outside the project, and nothing here takes it for bytes.
    fn leaves_as_text(self) -> bool {
        self.is_returned && !self.as_bytes
    }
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

#[derive(Default)]
struct Sown {
    sources: Vec<(Slot, Colour)>,
    sinks: Vec<Slot>,
    text_files: Vec<Slot>,
    /// The plain literals that have more than ASCII.
    accented: Vec<Place>,
}

fn is_written(node: Node) -> bool {
    call_taking(node).is_some_and(|call| matches!(last_name(call), "write" | "communicate"))
}

/// Whether a call reads so many bytes, which may end inside a character.
fn reads_piece(node: Node) -> bool {
    last_name(node).starts_with("re") && last_name(node) != "readline" && positional(node).next().is_some()
}

impl<'p> Solver<'p, '_> {
    fn sow(&mut self, place: Place, Sown { sources, sinks, text_files, accented }: &mut Sown) {
        let node = self.inference.node(place);
        if literal::is_literal(node) {
            let is_pattern =
                call_taking(node).is_some_and(|call| matches!(last_name(call), "compile" | "sub" | "search" | "match"));
            // A key must stay like the other keys of its table.
            let is_label = node.field_name() == "key"
                || node.parent().is_some_and(|parent| parent.kind() == "expression_statement");
            match self.inference.type_of(node).kinds {
                Kinds::BYTES => sources.push(((place, Path::WHOLE), Colour::Fixed)),
                Kinds::NATIVE if !literal::is_binary(node) => {
                    accented.extend(self.inference.is_ported(node).then_some(place))
                }
                Kinds::NATIVE if !is_pattern && !is_label => {
                    sources.push(((place, Path::WHOLE), Colour::Either));
                }
                _ => {}
            }
            return;
        }
        let signature = (node.kind() == "call").then(|| self.inference.callees(node).library.first().copied());
        if matches!(signature, Some(None)) {
            return;
        }
        let (is_ported, inflow) = (self.inference.is_ported(node), self.inference.inflow(place));
        for (at, made) in &inflow.made {
            if made.may_be(Kinds::BYTES | Kinds::BYTEARRAY) || (inflow.colour == Colour::Ascii && is_ported) {
                sources.push(((place, *at), if is_ported { inflow.colour } else { Colour::Fixed }));
            }
        }
        let Some(signature) = signature.flatten().filter(|_| is_ported) else { return };
        let is_text_file = inflow.made.iter().any(|(at, made)| at.ends_in_content() && made.kinds == Kinds::NATIVE);
        if is_text_file && matches!(last_name(node), "open" | "file" | "fdopen" | "popen" | "makefile") {
            text_files.push((place, Part::CONTENT.into()));
        }
        let format = positional(node).next().filter(|_| last_name(node) == "pack").and_then(literal::content);
        if let Some(format) = format.filter(|_| self.inference.callees(node).name == "struct.pack") {
            let values = positional(node).skip(1).zip(literal::packed_strings(format));
            return sinks
                .extend(values.filter(|(_, is_string)| *is_string).map(|(value, _)| (value.into(), Path::WHOLE)));
        }
        let skipped = usize::from(self.inference.callees(node).name.starts_with("struct.pack"));
        for &(operand, need) in &signature.needs {
            for each in operand.nodes(node).skip(if need == Need::NoText { skipped } else { 0 }) {
                if need == Need::Bytes
                    || (need == Need::NoText && self.inference.type_of(each).may_be(Kinds::TEXT | Kinds::STRING))
                {
                    sinks.push((each.into(), operand.path));
                }
            }
        }
    }

    /// Decides whether something that may give bytes does.
    fn settle_source(&mut self, slot @ (place, _): Slot, colour: Colour) {
        let node = self.inference.node(place);
        let uses = if matches!(colour, Colour::Soft | Colour::Either) { self.uses(slot) } else { Uses::default() };
        let is_file = slot.1 == Part::CONTENT.into() && replaced_file(node).is_none();
        let is_base64 = last_name(node).contains("64") || last_name(node) == "decodestring";
        let is_encoded = last_name(node) == "encode";
        let is_output = matches!(last_name(node), "check_output" | "output");
        let is_handled_as_text =
            (uses.native_lead > 0 && !is_file && !is_base64) || (is_output && uses.leaves_as_text());
        let is_measured = uses.counts || (uses.cuts && is_encoded);
        let is_text =
            (uses.as_text || is_handled_as_text) && !uses.must_be_bytes && (!is_measured || uses.is_widespread);
        match colour {
            Colour::Soft if is_text => {
                self.set(place, Step::MakeText);
                self.plan.remarks.extend(is_encoded.then_some((place, Step::Recoded)));
                self.plan.remarks.extend(is_measured.then_some((place, Step::Recounted)));
            }
            Colour::Soft => self.mark(slot, Weight::Light),
            Colour::Fixed | Colour::Stream if literal::is_literal(node) || slot.1 == Part::CONTENT.into() => {
                self.mark(slot, Weight::Light)
            }
            Colour::Fixed | Colour::Stream => self.mark(slot, Weight::Heavy),
            Colour::Either if uses.is_spelling => self.set(place, Step::Keep),
            Colour::Either if uses.as_text && !uses.as_bytes => self.set(place, Step::UsedAsText),
            Colour::Either if self.inference.is_ported(node) => self.convert(slot, Weight::Light),
            Colour::Either | Colour::Ascii => {}
        }
    }

    /// Reports a literal that stays text, where it shows that its characters were several bytes each.
    fn check_accented(&mut self, place: Place) {
        if !self.plan.converted.contains(&place) {
            let uses = self.uses((place, Path::WHOLE));
            let differs = (uses.counts || uses.is_compared_with_unicode) && !uses.is_widespread;
            self.plan.remarks.extend(differs.then_some((place, Step::Respelled)));
        }
    }

    /// Whether some of these bytes are not text in UTF-8.
    pub fn holds_binary(&mut self, origins: &Origins) -> bool {
        origins.makers.iter().any(|&place| {
            let node = self.inference.node(place);
            let is_readable = |codec: Node| {
                ["utf-8", "utf8", "utf_8", "ascii"]
                    .iter()
                    .any(|name| codec.text().to_ascii_lowercase().trim_matches(['"', '\'']) == *name)
            };
            let inflow = self.inference.inflow(place);
            match last_name(node) {
                // What callers give may be anything, and what is encoded on the spot was text.
                _ if self.plan.encodes(place) => self.inference.is_parameter(node),
                _ if literal::is_literal(node) => !literal::is_utf8(node),
                "encode" => !argument(node, 0, "encoding").is_none_or(is_readable),
                "str" => false,
                name => {
                    name == "chr"
                        || (inflow.colour == Colour::Fixed && inflow.made.iter().all(|(at, _)| !at.ends_in_content()))
                }
            }
        })
    }

    /// Decodes what is read from a pipe or a binary file at once, if it is only used as text.
    fn decode_on_reading(&mut self, slot @ (place, _): Slot) -> bool {
        let node = self.inference.node(place);
        if self.inference.is_bound(node) || reads_piece(node) || !self.inference.is_ported(node) {
            return false;
        }
        let own = self.origins(slot);
        let is_pure = own.has_bytes && !own.has_text && !own.has_unknown && !own.has_other && own.open.is_empty();
        let is_read = |place: &Place| self.marked.contains_key(&(*place, Part::CONTENT.into()));
        if !is_pure || own.makers.is_empty() || !own.makers.iter().all(is_read) {
            return false;
        }
        let is_output = own.makers.iter().all(|&place| last_name(self.inference.node(place)) == "Popen");
        let uses = self.uses(slot);
        // Both outputs of a process are `None` unless they were piped, so only a use as a string shows that it is one.
        let is_string = node.kind() == "call" || node.field_name() == "object" || node.kind() == "subscript";
        let is_text = uses.as_text || (is_output && (uses.native_lead > 0 || uses.leaves_as_text()));
        let decodes = is_text && !uses.as_bytes && !uses.counts;
        if decodes && is_string {
            self.set(place, Step::Decode);
        }
        decodes && is_string
    }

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

    fn ahead(&mut self, slot: Slot) -> Rc<Ahead> {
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

    pub fn uses(&mut self, start: Slot) -> Uses {
        let mut uses = Uses::default();
        let mut seen = FxHashSet::from_iter([start]);
        let mut waiting = VecDeque::from([start]);
        while let Some(slot) = waiting.pop_front().filter(|_| seen.len() < self.horizon.steps) {
            // What takes so many strings takes text.
            if self.is_hub(slot) {
                uses.as_text = true;
                continue;
            }
            let ahead = self.ahead(slot);
            uses.is_returned |= self.inference.node(slot.0).kind() == "parameters" && ahead.0.is_empty();
            for contact in &ahead.1 {
                match *contact {
                    Contact::NeedsBytes => (uses.as_bytes, uses.must_be_bytes) = (true, true),
                    Contact::NeedsText => {
                        uses.as_text = true;
                        uses.minds_line_ends |= slot.1.ends_in_content();
                    }
                    Contact::Shows => {}
                    Contact::Counts => uses.counts = true,
                    Contact::Cuts => uses.cuts = true,
                    Contact::Escapes => uses.escapes = true,
                    Contact::Spells => (uses.as_text, uses.is_spelling) = (true, true),
                    Contact::Str(next) | Contact::Formats(next) => {
                        uses.native_lead += 1;
                        waiting.extend(seen.insert(next).then_some(next));
                    }
                    Contact::Meets(other) => {
                        uses.minds_line_ends |= other.1.ends_in_content() && !slot.1.ends_in_content();
                        let is_compared = self.inference.node(slot.0).parent().is_some_and(|outer| {
                            matches!(outer.kind(), "comparison_operator" | "subscript")
                                || matches!(last_name(outer), "get" | "has_key")
                        });
                        uses.is_compared_with_unicode |=
                            is_compared && self.inference.type_at(other).may_be(Kinds::UNICODE);
                        let other = self.origins(other);
                        uses.minds_line_ends |=
                            other.open.iter().any(|&(place, _)| self.inference.node(place).text().contains("\\r"));
                        let is_binary =
                            other.open.iter().any(|&(place, _)| literal::is_binary(self.inference.node(place)));
                        let is_bytes = (other.has_bytes || is_binary) && !other.has_text;
                        uses.as_bytes |= is_bytes;
                        uses.as_text |= other.has_text && !other.has_bytes;
                        uses.native_lead += if is_bytes { -1 } else { isize::from(!other.open.is_empty()) };
                    }
                }
            }
            waiting.extend(ahead.0.iter().filter(|next| seen.insert(**next)));
        }
        uses.is_widespread = seen.len() > MAX_LOCAL;
        uses
    }

    fn is_hub(&mut self, slot: Slot) -> bool {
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
        if matches!(contact, Contact::NeedsBytes | Contact::Counts | Contact::Cuts) || !self.inference.is_ported(node) {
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
