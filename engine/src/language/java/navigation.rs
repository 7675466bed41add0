//! `jump` for Java.

use super::{Meaning, Resolver};
use crate::language::{Destination, Item, ItemKind, Navigation, Place, items_of_tree};
use crate::project::{File, Project};
use crate::syntax::Node;

pub(super) struct JavaNavigation;

impl Navigation for JavaNavigation {
    fn destinations<'p>(&self, project: &'p Project, name: Node<'p>) -> Vec<Destination> {
        let Ok(meaning) = Resolver::new(project).meaning(name) else { return Vec::new() };
        vec![match (meaning.definition(), &meaning) {
            (Some(found), _) => {
                Destination::Project(Place { file: found.file, range: found.range.clone(), name: found.name.start })
            }
            (None, Meaning::Member(member)) => Destination::Outside(member.full_name()),
            (None, Meaning::Type(named)) => Destination::Outside(named.to_string()),
            (None, Meaning::Package(_) | Meaning::Local(_)) => return Vec::new(),
        }]
    }

    fn items(&self, file: &File) -> Vec<Item> {
        let Ok(tree) = file.outline() else { return Vec::new() };
        items_of_tree(tree.root(), |node| {
            let kind = match node.kind().strip_suffix("_declaration")? {
                "class" | "interface" | "enum" | "record" | "annotation_type" => ItemKind::Class,
                "method" | "constructor" | "compact_constructor" => ItemKind::Function,
                _ => return None,
            };
            Some((kind, node.field("name")?, node))
        })
    }
}
