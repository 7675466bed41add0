//! What is done about the bytes that still meet text, or something unknown, when nothing more can be converted.

use super::contacts::Contact;
use super::solver::Solver;
use super::uses::Uses;
use super::{Plan, Step};
use crate::language::python::types::infer::Slot;
use crate::language::python::types::library::Colour;
use crate::language::python::types::path::Part;
use crate::language::python::types::{Kinds, Place, argument, call_taking, last_name, literal, mode_of, positional};
use crate::syntax::Node;

impl Solver<'_, '_> {
    pub(super) fn finish(mut self, sources: &[(Slot, Colour)], sinks: &[Slot], text_files: &[Slot]) -> Plan {
        let mut notes = Vec::new();
        for (slot, contact, _) in std::mem::take(&mut self.doubtful) {
            self.settle(slot, contact, &mut notes);
        }
        for (slot, other) in std::mem::take(&mut self.met) {
            self.settle(slot, Contact::Meets(other), &mut notes);
        }
        for &slot in sinks {
            let origins = self.origins(slot);
            if origins.has_unknown && !origins.has_bytes {
                notes.extend(self.by_observation(slot));
            }
        }
        let ascii = sources.iter().filter(|(_, colour)| *colour == Colour::Ascii);
        notes.extend(ascii.map(|&((place, _), _)| (place, Step::MakeText)));
        for &slot @ (place, _) in text_files {
            if !self.plan.converted.contains(&place) && self.minds_line_ends(slot) {
                self.plan.remarks.push((place, Step::KeepLineEnds));
            }
        }
        let mut marked: Vec<_> = self.marked.keys().copied().collect();
        marked.sort_by_key(|(place, _)| *place);
        for slot @ (place, path) in marked {
            if path.is_whole() {
                self.plan.reached.insert(place);
            } else if path == Part::CONTENT.into() && self.inference.node(place).kind() == "call" {
                let origins = self.origins(slot);
                self.plan
                    .filled
                    .extend((origins.has_bytes && !origins.has_text && origins.open.is_empty()).then_some(place));
            }
        }
        for (place, step) in notes {
            let is_report = matches!(step, Step::Escapes | Step::UsedAsText | Step::Mixed);
            match self.plan.steps.get(&place) {
                None => drop(self.plan.steps.insert(place, step)),
                Some(&planned) if is_report && planned != step && planned != Step::Decode => {
                    self.plan.remarks.push((place, step))
                }
                Some(_) => {}
            }
        }
        self.plan
    }

    fn settle(&mut self, slot: Slot, contact: Contact, notes: &mut Vec<(Place, Step)>) {
        let own = self.origins(slot);
        if !own.has_bytes {
            return;
        }
        match contact {
            Contact::Meets(other) => {
                let theirs = self.origins(other);
                let node = self.inference.node(slot.0);
                // A test that compares with something unknown shows by itself whether it holds.
                let is_asserted = call_taking(node).is_some_and(|call| last_name(call).starts_with("assert"));
                let is_text = theirs.has_text || !theirs.open.is_empty();
                let is_own_text = own.has_text || !own.open.is_empty();
                match () {
                    // Code that takes values of any type gives back what each caller gave it.
                    () if own.has_other => {}
                    () if is_text && !(is_own_text && theirs.has_bytes) => notes.push((slot.0, Step::Mixed)),
                    () if !theirs.has_unknown || theirs.has_bytes || is_asserted => {}
                    () if other.1.is_whole() && (is_own_text || own.has_unknown) => {
                        notes.push((other.0, Step::Undecided))
                    }
                    () if other.1.is_whole() => notes.extend(self.by_observation(other)),
                    () => notes.push((slot.0, Step::Escapes)),
                }
            }
            Contact::Formats(format) if self.marked.contains_key(&format) => {}
            Contact::Escapes => notes.push((slot.0, Step::Escapes)),
            _ => self.decode(slot, notes),
        }
    }

    /// Decodes bytes that are used as text, also inside a display.
    fn decode(&mut self, slot @ (place, path): Slot, notes: &mut Vec<(Place, Step)>) {
        let (own, node) = (self.origins(slot), self.inference.node(place));
        let is_display = matches!(node.kind(), "list" | "tuple" | "dictionary" | "list_comprehension");
        let is_mixed = own.has_text || own.has_unknown || own.has_other || !own.open.is_empty();
        match () {
            () if !own.has_bytes => {}
            () if is_display => {
                for (entry, _) in self.inference.sources(slot) {
                    if self.marked.contains_key(&entry) {
                        self.decode(entry, notes);
                    }
                }
            }
            () if !path.is_whole() || self.holds_binary(&own) || self.plan.steps.contains_key(&place) => {
                notes.push((place, Step::UsedAsText));
            }
            () => notes.push((place, if is_mixed { Step::DecodeIfBytes } else { Step::Decode })),
        }
    }

    /// What to do with an unknown value that must be bytes, by what it was on a run.
    fn by_observation(&mut self, (place, _): Slot) -> Option<(Place, Step)> {
        let node = self.inference.node(place);
        let seen = self.inference.with_observed(Kinds::UNKNOWN.into(), node);
        let step = match () {
            () if seen.is(Kinds::UNICODE) => Step::Encode,
            () if seen.is(Kinds::STRINGS) && seen.may_be(Kinds::TEXT) && node.is_leaf() => Step::EncodeIfText,
            () if seen.is(Kinds::BYTES | Kinds::BYTEARRAY) => return None,
            () => Step::Undecided,
        };
        Some((place, step))
    }

    fn spells_carriage_return(&self, site: Node) -> bool {
        struct Spells(bool);
        self.inference.project().file(site.file()).memo(|| Spells(site.tree().text().contains("\\r\\n"))).0
    }

    /// Whether it would show that Python 3 reads `\r\n` from this text file as `\n`.
    fn minds_line_ends(&mut self, slot: Slot) -> bool {
        let call = self.inference.node(slot.0);
        let mode = if last_name(call) == "makefile" { positional(call).next() } else { mode_of(call) };
        let mode = mode.map_or(Some("r"), literal::content);
        let reads = mode.is_some_and(|mode| mode.contains(['r', '+']) && !mode.contains('U'));
        reads && argument(call, 5, "newline").is_none() && {
            let Uses { counts, must_be_bytes, minds_line_ends, .. } = self.uses(slot);
            counts
                || must_be_bytes
                || minds_line_ends
                || last_name(call) == "makefile"
                || self.spells_carriage_return(call)
        }
    }
}
