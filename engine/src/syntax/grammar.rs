//! A tree-sitter grammar, with its names at hand.

use std::sync::OnceLock;

pub(crate) const ERROR_KIND: u16 = u16::MAX;

/// Declare one as a `static`: `Grammar::new(|| tree_sitter_java::LANGUAGE.into())`.
pub struct Grammar {
    load: fn() -> tree_sitter::Language,
    loaded: OnceLock<Loaded>,
}

struct Loaded {
    language: tree_sitter::Language,
    kinds: Vec<Box<str>>,
    fields: Vec<Box<str>>,
}

impl Grammar {
    pub const fn new(load: fn() -> tree_sitter::Language) -> Self {
        Self { load, loaded: OnceLock::new() }
    }

    fn loaded(&self) -> &Loaded {
        self.loaded.get_or_init(|| {
            let language = (self.load)();
            let kinds = (0..language.node_kind_count() as u16).map(|id| language.node_kind_for_id(id));
            let fields = (0..=language.field_count() as u16).map(|id| language.field_name_for_id(id));
            Loaded {
                kinds: kinds.map(|name| name.unwrap_or("").into()).collect(),
                fields: fields.map(|name| name.unwrap_or("").into()).collect(),
                language,
            }
        })
    }

    pub(crate) fn tree_sitter(&self) -> &tree_sitter::Language {
        &self.loaded().language
    }

    pub(crate) fn kind_name(&self, id: u16) -> &str {
        self.loaded().kinds.get(usize::from(id)).map_or("ERROR", |name| name)
    }

    /// The id of the named node of this kind, else of the token.
    pub(crate) fn kind_id(&self, name: &str) -> Option<u16> {
        [true, false].into_iter().map(|named| self.tree_sitter().id_for_node_kind(name, named)).find(|&id| id != 0)
    }

    /// Empty for 0, which is no field.
    pub(crate) fn field_name(&self, id: u16) -> &str {
        &self.loaded().fields[usize::from(id)]
    }
}
