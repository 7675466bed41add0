//! What one file declares and imports. Nothing here looks at another file.

mod declare;
mod header;
pub(super) mod shapes;

use rustc_hash::FxHashMap;

pub(super) use declare::{declare, written};
pub(super) use header::{Header, heritage};

use super::model::declaration::Origin;
use super::model::{Class, Name, qualified, simple_name};
use crate::project::File;
use crate::syntax::Node;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Import {
    /// Without the `.*` of a wildcard.
    pub name: Name,
    pub is_static: bool,
    pub is_wildcard: bool,
}

impl Import {
    pub fn of(declaration: Node) -> Option<Self> {
        Some(Self {
            name: shapes::dotted(shapes::declared_path(declaration)?).into(),
            is_static: declaration.child_of_kind("static").is_some(),
            is_wildcard: declaration.child_of_kind("asterisk").is_some(),
        })
    }

    /// Whether it names this simple name outright.
    pub fn names(&self, name: &str) -> bool {
        !self.is_wildcard && simple_name(&self.name) == name
    }
}

/// A file's package, imports and classes. It holds no tree.
#[derive(Default)]
pub(super) struct Summary {
    pub package: Name,
    pub imports: Vec<Import>,
    /// Top-level and member classes by their full names.
    pub classes: FxHashMap<Name, Class>,
}

impl Summary {
    pub fn of(file: &File) -> &Self {
        file.memo(|| {
            let Ok(tree) = file.outline() else { return Self::default() };
            let mut summary = Self::without_classes(tree.root());
            let mut pending: Vec<(Node, Option<Class>)> = vec![(tree.root(), None)];
            while let Some((body, outer)) = pending.pop() {
                for node in shapes::members(body).filter(|&node| shapes::is_class(node)) {
                    let class = declare(node, &summary.package, outer.as_ref(), Origin::Source);
                    pending.extend(node.field("body").map(|body| (body, Some(class.clone()))));
                    summary.classes.entry(class.0.name.clone()).or_insert(class);
                }
            }
            summary
        })
    }

    pub fn without_classes(root: Node) -> Self {
        let package = root.child_of_kind("package_declaration").and_then(shapes::declared_path);
        Self {
            package: package.map(shapes::dotted).unwrap_or_default().into(),
            imports: shapes::imports(root).filter_map(Import::of).collect(),
            classes: FxHashMap::default(),
        }
    }

    pub fn top_level(&self, name: &str) -> Option<&Class> {
        self.classes.get(&*qualified(&self.package, name))
    }
}
