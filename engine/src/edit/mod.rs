//! What rules return: edits, grouped into changes.

mod replacement;

pub use replacement::{Edit, Part};

use crate::base::{FileId, Safety};
use crate::syntax::Node;

/// Edits that only work together, in any number of files. It is applied whole or not at all.
#[derive(Debug, Clone, Default)]
pub struct Change {
    pub edits: Vec<Edit>,
    /// Paths from the project's root, with their text. Changes that create the same file share it.
    pub new_files: Vec<(String, String)>,
    /// Names whose imports go if nothing uses them afterwards.
    pub released: Vec<(FileId, String)>,
    /// Overrides the rule's own.
    pub safety: Option<Safety>,
}

impl From<Edit> for Change {
    fn from(edit: Edit) -> Self {
        Self::from_iter([edit])
    }
}

impl FromIterator<Edit> for Change {
    fn from_iter<I: IntoIterator<Item = Edit>>(edits: I) -> Self {
        Self { edits: edits.into_iter().collect(), ..Self::default() }
    }
}

impl Change {
    pub fn and(mut self, other: impl Into<Self>) -> Self {
        let other = other.into();
        self.edits.extend(other.edits);
        self.new_files.extend(other.new_files);
        self.released.extend(other.released);
        self.safety = self.safety.max(other.safety);
        self
    }

    pub fn creating(mut self, path: impl Into<String>, text: impl Into<String>) -> Self {
        self.new_files.push((path.into(), text.into()));
        self
    }

    pub fn releasing(mut self, file: FileId, name: impl Into<String>) -> Self {
        self.released.push((file, name.into()));
        self
    }

    /// Releases every name in `node`. Those that the change keeps are still used, so their imports stay.
    pub fn releasing_names_in(mut self, node: Node) -> Self {
        let names = node.descendants().filter(|node| node.is_leaf() && node.kind().ends_with("identifier"));
        self.released.extend(names.map(|name| (node.file(), name.text().to_owned())));
        self
    }

    pub fn graded(self, safety: Safety) -> Self {
        Self { safety: Some(safety), ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.edits.is_empty() && self.new_files.is_empty()
    }
}
