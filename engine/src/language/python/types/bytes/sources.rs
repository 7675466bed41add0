//! Finds what gives and takes bytes, and decides whether each source goes on giving them.

use super::Step;
use super::origins::Origins;
use super::solver::{Solver, Weight};
use super::uses::Uses;
use crate::language::python::types::infer::Slot;
use crate::language::python::types::library::{Colour, Need};
use crate::language::python::types::path::{Part, Path};
use crate::language::python::types::{
    Kinds, Place, argument, call_taking, last_name, literal, positional, replaced_file,
};
use crate::syntax::Node;

/// What the seeds turned out to be.
#[derive(Default)]
pub(super) struct Sown {
    pub sources: Vec<(Slot, Colour)>,
    pub sinks: Vec<Slot>,
    pub text_files: Vec<Slot>,
    /// The plain literals that have more than ASCII.
    pub accented: Vec<Place>,
}

/// Whether a call reads so many bytes, which may end inside a character.
fn reads_piece(node: Node) -> bool {
    last_name(node).starts_with("re") && last_name(node) != "readline" && positional(node).next().is_some()
}

impl Solver<'_, '_> {
    pub fn sow(&mut self, place: Place, Sown { sources, sinks, text_files, accented }: &mut Sown) {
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
            let values = positional(node).skip(1).zip(literal::packed_codes(format));
            return sinks.extend(
                values.filter(|(_, code)| "spc".contains(*code)).map(|(value, _)| (value.into(), Path::WHOLE)),
            );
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
    pub fn settle_source(&mut self, slot @ (place, _): Slot, colour: Colour) {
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
    pub fn check_accented(&mut self, place: Place) {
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
    pub fn decode_on_reading(&mut self, slot @ (place, _): Slot) -> bool {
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
}
