//! Makes a string bytes: at its origins, or where it is needed.

use rustc_hash::FxHashSet;

use super::Step;
use super::origins::{Origins, is_plain_literal};
use super::solver::{MAX_SPREAD, Solver, Weight};
use crate::language::python::types::infer::Slot;
use crate::language::python::types::path::{Part, Path};
use crate::language::python::types::{Kinds, call_on, call_taking, last_name, literal};
use crate::syntax::Node;

/// The name of the function that takes a node, or of its own method that is called.
fn user(node: Node<'_>) -> &str {
    call_on(node).or_else(|| call_taking(node)).map_or("", last_name)
}

/// Whether the function that needs these bytes reads a format in them. Encoding text does not give such bytes.
fn is_parsed(node: Node) -> bool {
    let name = user(node);
    ["unpack", "loads", "decompress", "inet_nto", "decode", "unicode"].iter().any(|word| name.starts_with(word))
}

impl<'p> Solver<'p, '_> {
    /// Whether a function that needs bytes takes any data here, as a digest or a socket does.
    fn is_payload(&self, (place, path): Slot) -> bool {
        let node = self.inference.node(place);
        path.is_whole() && !is_parsed(node) && !matches!(user(node), "bytes" | "bytearray" | "memoryview" | "array")
    }

    /// Converts the origins of a payload that are data themselves: binary literals, and files that serve nothing else.
    pub(super) fn prepare_sink(&mut self, slot: Slot) {
        if !self.is_payload(slot) {
            return;
        }
        for &origin in &self.origins(slot).open {
            let node = self.inference.node(origin.0);
            let is_data =
                node.kind() == "call" && Some(self.uses(origin)).is_some_and(|uses| !uses.as_text && !uses.escapes);
            if is_data || self.is_binary(origin) {
                self.convert(origin, Weight::Light);
            }
        }
    }

    /// Gives a function the bytes that it needs. Text is encoded on the spot, so that it stays text for all else.
    pub(super) fn supply_sink(&mut self, slot @ (place, path): Slot) {
        let (origins, node) = (self.origins(slot), self.inference.node(place));
        let has_text = origins.has_text || !origins.open.is_empty();
        let is_decoded = path.is_whole() && node.is_leaf() && matches!(user(node), "decode" | "unicode");
        let is_on_the_spot = self.is_payload(slot) || (is_decoded && has_text && origins.is_given);
        if !is_on_the_spot || literal::is_literal(node) && !origins.has_text || origins.open == [slot] {
            return self.require(slot, Weight::Light, &mut FxHashSet::default());
        }
        // What a `+` joins to bytes has been made bytes, or is reported.
        let is_joined = node.kind() == "binary_operator" && origins.has_bytes;
        let is_string = !origins.has_other || has_text;
        let is_open = origins.has_unknown || (origins.is_given && is_string);
        if is_joined && has_text {
            self.require(slot, Weight::Light, &mut FxHashSet::default());
        } else if (has_text || is_open) && !is_joined {
            let is_mixed = origins.has_bytes || origins.has_other || is_open;
            self.set(place, if is_mixed { Step::EncodeIfText } else { Step::Encode });
        }
    }

    pub(super) fn is_binary(&mut self, (place, _): Slot) -> bool {
        let node = self.inference.node(place);
        literal::is_binary(node) || last_name(node) == "chr"
    }

    pub(super) fn can_convert(&mut self, origins: &Origins) -> bool {
        if origins.open.iter().any(|origin| self.textual.contains(origin)) {
            return false;
        }
        let textual = origins.open.iter().find(|&&origin| !self.is_binary(origin) && self.uses(origin).as_text);
        self.textual.extend(textual);
        textual.is_none()
    }

    /// Whether the text among many literals is a few calls such as `str(n)`, which can be encoded where they are.
    fn can_encode_early(&mut self, origins: &Origins) -> bool {
        let is_free = |this: &mut Self, origin: Slot| {
            this.inference.is_ported(this.inference.node(origin.0)) && !this.uses(origin).as_text
        };
        !origins.has_other_text
            && !origins.has_unknown
            && !origins.is_given
            && origins.natives.len() < origins.open.len()
            && origins.natives.iter().all(|&origin| is_free(self, origin))
            && self.can_convert(origins)
    }

    /// Makes a slot bytes: at its origins if they allow it, else where it stands.
    pub(super) fn require(&mut self, slot @ (place, path): Slot, weight: Weight, seen: &mut FxHashSet<Slot>) {
        if !seen.insert(slot) || seen.len() > self.horizon.steps {
            return;
        }
        let (origins, node) = (self.origins(slot), self.inference.node(place));
        let is_own_origin = matches!(origins.open[..], [(only, _)] if only == place);
        if !origins.has_text && (is_own_origin || self.can_convert(&origins)) {
            return origins.open.iter().for_each(|&origin| self.convert(origin, weight));
        }
        if self.can_encode_early(&origins) {
            for &origin in &origins.natives {
                self.set(origin.0, Step::Encode);
                self.mark(origin, weight);
            }
            return origins.open.iter().for_each(|&origin| self.convert(origin, weight));
        }
        for &origin in &origins.open {
            if self.is_binary(origin) {
                self.convert(origin, weight);
            }
        }
        let origins = self.origins(slot);
        let is_value = !self.inference.is_bound(node) && node.kind() != "augmented_assignment";
        let is_simple = matches!(node.kind(), "identifier" | "attribute");
        let is_string = path.is_whole() || (path.picks_character() && self.inference.type_of(node).is(Kinds::STRINGS));
        let is_mixed = origins.has_bytes || origins.has_unknown || origins.is_given;
        if is_value
            && is_string
            && (is_simple || !(origins.has_bytes || origins.has_unknown))
            && self.inference.is_ported(node)
        {
            self.set(place, if is_mixed { Step::EncodeIfText } else { Step::Encode });
            return self.mark((place, Path::WHOLE), weight);
        }
        let is_joined = matches!(user(node), "join" | "writelines") && call_taking(node).is_some();
        if is_value && is_joined && origins.is_given && node.is_leaf() && path == Part::EACH.into() {
            return self.set(place, Step::EncodeEach);
        }
        let is_content = path == Part::CONTENT.into();
        if is_content && self.is_standard_stream(node) && !self.uses(slot).as_text {
            return self.convert(slot, weight);
        }
        let mut sources = self.inference.sources(slot);
        sources.retain(|&(source, only)| {
            only.meets(Kinds::TEXT) && {
                let own = self.origins(source);
                own.has_text || !own.open.is_empty()
            }
        });
        if sources.len() > MAX_SPREAD || (is_content && is_value && origins.open.is_empty() && sources.is_empty()) {
            return self.set(place, Step::Mixed);
        }
        if origins.open.contains(&slot) || self.is_entry(slot) {
            return self.convert(slot, weight);
        }
        // The callers' own strings stay as they are.
        if self.inference.is_parameter(node) && !is_content {
            return self.set(place, Step::Mixed);
        }
        for (source, _) in sources {
            self.require(source, weight, seen);
        }
    }

    fn is_entry(&self, slot: Slot) -> bool {
        self.inference.is_parameter(self.inference.node(slot.0)) && self.inference.can_encode_on_entry(slot)
    }

    /// Lets a public function go on taking text, although the plain literal that `slot` meets is about to be bytes.
    pub(super) fn keep_accepting_text(&mut self, slot: Slot, other: Slot) {
        let (own, theirs) = (self.origins(slot), self.origins(other));
        let is_plain = |&(place, _): &Slot| is_plain_literal(self.inference.node(place));
        if theirs.open.iter().any(is_plain) {
            let entries = own.given.iter().filter(|&&entry| self.marked.contains_key(&entry) && self.is_entry(entry));
            let entries: Vec<_> = entries.map(|&(place, _)| (place, Step::EncodeOnEntry)).collect();
            self.plan.remarks.extend(entries);
        }
    }

    fn is_standard_stream(&self, node: Node<'p>) -> bool {
        let name = self.inference.resolver.full_name(node).filter(|_| self.inference.is_ported(node));
        node.kind() == "attribute" && name.is_some_and(|name| name.starts_with("sys.std"))
    }
}
