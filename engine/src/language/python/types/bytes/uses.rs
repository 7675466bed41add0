//! Follows a string forwards, and sums up what is done with it.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::contacts::Contact;
use super::solver::Solver;
use crate::language::python::types::infer::Slot;
use crate::language::python::types::{Kinds, last_name, literal};

/// Encoded text that goes through more expressions than this serves as the `str` of its program.
const MAX_LOCAL: usize = 80;

/// What a string is used for, all the way forwards.
#[derive(Clone, Copy, Default)]
pub(super) struct Uses {
    pub as_bytes: bool,
    /// A function takes it only as bytes.
    pub must_be_bytes: bool,
    pub as_text: bool,
    pub counts: bool,
    pub cuts: bool,
    pub escapes: bool,
    pub is_returned: bool,
    /// It meets a `\r`, or is copied to another file.
    pub minds_line_ends: bool,
    pub is_widespread: bool,
    pub is_compared_with_unicode: bool,
    pub is_spelling: bool,
    /// How many more plain literals it meets than bytes.
    pub native_lead: isize,
}

impl Uses {
    /// Whether it is returned to callers outside the project, and nothing here takes it for bytes.
    pub fn leaves_as_text(self) -> bool {
        self.is_returned && !self.as_bytes
    }
}

impl Solver<'_, '_> {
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
                    Contact::Resembles(other) => {
                        let other = self.origins(other);
                        let is_text = other.has_text || !other.open.is_empty();
                        uses.native_lead += if other.has_bytes { -1 } else { isize::from(is_text) };
                    }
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
}
