//! What a name is given where it is declared or assigned.

use crate::syntax::Node;
use crate::syntax::javascript::nodes::key_name;

/// A name, and its place in the pattern round it.
pub(super) struct Binding<'t> {
    /// The whole pattern, or the name if it stands alone.
    pub pattern: Node<'t>,
    /// The properties that lead to the name, outermost first. `None` if an index, a rest or a computed key does.
    pub path: Option<Vec<&'t str>>,
    pub default: Option<Node<'t>>,
}

impl<'t> Binding<'t> {
    pub fn of(name: Node<'t>) -> Self {
        let is_shorthand = name.kind() == "shorthand_property_identifier_pattern";
        let path = Some(Vec::from_iter(is_shorthand.then(|| name.text())));
        let mut binding = Self { pattern: name, path, default: None };
        while let Some(outer) = binding.pattern.parent() {
            match (outer.kind(), binding.pattern.field_name()) {
                ("pair_pattern", "value") => {
                    let key = outer.field("key").and_then(key_name);
                    binding.path = key.zip(binding.path).map(|(key, inner)| [vec![key], inner].concat());
                }
                ("array_pattern" | "rest_pattern", _) => binding.path = None,
                ("assignment_pattern" | "object_assignment_pattern", "left")
                | ("required_parameter" | "optional_parameter", "pattern") => {
                    let default = outer.field("right").or(outer.field("value"));
                    if binding.pattern == name {
                        binding.default = default;
                    } else if default.is_some_and(|default| default.named_child(0).is_some()) {
                        binding.path = None;
                    }
                }
                ("object_pattern", _) => {}
                _ => break,
            }
            binding.pattern = outer;
        }
        binding
    }

    /// The function whose parameter this is, and its position.
    pub fn parameter(&self) -> Option<(Node<'t>, usize)> {
        let owner = self.pattern.parent()?;
        match owner.kind() {
            "arrow_function" if self.pattern.field_name() == "parameter" => Some((owner, 0)),
            "formal_parameters" => {
                let is_this = |parameter: &Node| parameter.field("pattern").is_some_and(|name| name.kind() == "this");
                let position =
                    owner.named_children().filter(|each| !is_this(each)).position(|each| each == self.pattern);
                owner.parent().zip(position)
            }
            _ => None,
        }
    }
}
