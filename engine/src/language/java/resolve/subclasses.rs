//! Finds the project's classes that extend or implement a class.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Resolver;
use super::index::java_files;
use crate::base::FileId;
use crate::language::java::model::{Class, Resolved, Unknown};
use crate::language::java::source::{heritage, shapes};
use crate::syntax::Node;

/// The types that a class's declaration, or the body of an anonymous class, inherits from.
fn inherited_types(node: Node<'_>) -> Vec<Node<'_>> {
    if node.kind() == "class_body" {
        return node.parent().and_then(|creation| creation.field("type")).into_iter().collect();
    }
    let clauses =
        node.children().filter(|it| matches!(it.kind(), "superclass" | "super_interfaces" | "extends_interfaces"));
    clauses.flat_map(|clause| clause.child_of_kind("type_list").unwrap_or(clause).named_children()).collect()
}

impl Resolver<'_> {
    /// Reads in parallel what [`subclasses`](Self::subclasses) needs. Call it from [`Rule::prepare`](crate::Rule::prepare).
    pub fn prepare_subclasses(self) {
        java_files(self.project).collect::<Vec<_>>().into_par_iter().for_each(|file| _ = heritage(file));
    }

    pub(super) fn direct_subclasses(self, class: &Class) -> Resolved<Vec<Class>> {
        struct Heirs(FxHashMap<String, Vec<FileId>>);
        let Heirs(heirs) = self.project.memo(|| {
            let mut heirs: FxHashMap<String, Vec<FileId>> = FxHashMap::default();
            for file in java_files(self.project) {
                heritage(file).iter().for_each(|name| heirs.entry(name.clone()).or_default().push(file.id()));
            }
            Heirs(heirs)
        });
        let mut found = Vec::new();
        for file in heirs.get(class.simple_name()).into_iter().flatten().map(|&id| self.project.file(id)) {
            let tree = file.tree().map_err(|fault| Unknown::new(format!("{} cannot be read: {fault}", file.path())))?;
            for node in tree.root().descendants().filter(|&it| shapes::is_class(it) || it.kind() == "class_body") {
                for stated in
                    inherited_types(node).into_iter().filter(|&it| shapes::used_name(it) == Some(class.simple_name()))
                {
                    match self.class_of(stated) {
                        Ok(parent) => found.extend((parent == *class).then(|| self.declared_class(node))),
                        Err(_) if self.matches(stated, class.name()) == Ok(false) => {}
                        Err(unknown) => return Err(unknown),
                    }
                }
            }
        }
        Ok(found)
    }
}
