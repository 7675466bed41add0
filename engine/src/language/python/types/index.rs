//! Where in the project each name is mentioned.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use elsa::sync::FrozenMap;
use memchr::memmem::Finder;
use rustc_hash::FxHashMap;

use super::Place;
use crate::base::FileId;
use crate::language::python::{BindingKind, ScopeKind, Scopes};
use crate::project::{Access, File, Project};
use crate::syntax::{Node, NodeId, PYTHON};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Mention {
    /// `x.name`, or a name of the module's level, where it is read.
    Read,
    /// `self.name = value`.
    OwnStore,
    /// `x.name = value`.
    ForeignStore,
    /// The name of a binding in a class's body.
    Member,
    /// In the bases of a class.
    Base,
}

fn key(mention: Mention, name: &str) -> u64 {
    rustc_hash::FxBuildHasher.hash_one((mention, name))
}

struct Mentions(Vec<(u64, NodeId)>);

/// With more names than this, to search the text for each costs more than to parse all files.
const MOST_SEARCHES: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Index<'p> {
    project: &'p Project,
    known: &'p Known,
}

#[derive(Default)]
struct Known {
    all: OnceLock<FxHashMap<u64, Vec<Place>>>,
    /// Until there is `all`: what was asked for, from the files that hold the name.
    searched: FrozenMap<u64, Vec<Place>>,
}

/// The files that inference reads. Vendored code does not call the project's.
pub(super) fn files(project: &Project) -> impl Iterator<Item = &File> {
    project.files().filter(|file| file.language() == Some(PYTHON) && file.access() != Access::Vendored)
}

/// Whether an attribute or a subscript is assigned to.
pub(super) fn is_stored(node: Node) -> bool {
    let is_group = |outer: &Node| matches!(outer.kind(), "pattern_list" | "tuple_pattern" | "list_pattern");
    let target = node.ancestors().take_while(is_group).last().unwrap_or(node);
    target.parent().is_some_and(|parent| match parent.kind() {
        "assignment" | "augmented_assignment" | "for_statement" | "for_in_clause" => target.field_name() == "left",
        kind => kind == "as_pattern_target",
    })
}

pub(super) fn mentions_in(file: &File) -> &[(u64, NodeId)] {
    &file.memo(|| Mentions(Scopes::of(file).map(collect).unwrap_or_default())).0
}

fn collect(scopes: &Scopes) -> Vec<(u64, NodeId)> {
    let mut found = Vec::new();
    let mut add = |mention, name: &str, node: Node| found.push((key(mention, name), node.id()));
    for attribute in scopes.tree().root().descendants().filter(|node| node.kind() == "attribute") {
        let (Some(object), Some(name)) = (attribute.named_child(0), attribute.named_child(1)) else { continue };
        let mention = match (is_stored(attribute), object.text()) {
            (false, _) => Mention::Read,
            (true, "self") => Mention::OwnStore,
            (true, _) => Mention::ForeignStore,
        };
        add(mention, name.text(), attribute);
    }
    let original = |name: Node<'_>| {
        let alias =
            scopes.variable(name)?.first_binding().name.parent().filter(|entry| entry.kind() == "aliased_import");
        alias?.field("name")
    };
    for variable in scopes.all().flat_map(|scope| scope.variables()) {
        let first = variable.first_binding();
        if variable.scope().kind() == ScopeKind::Class {
            add(Mention::Member, variable.name(), first.name);
        } else if variable.scope().parent().is_none()
            || first.definition().is_some()
            || first.kind == BindingKind::Import
        {
            let name = original(first.name).unwrap_or(first.name).text();
            variable.uses().for_each(|each| add(Mention::Read, name, each));
        }
    }
    if scopes.star_imports().next().is_some() {
        scopes.free_uses().for_each(|each| add(Mention::Read, each.text(), each));
    }
    for class in scopes.all().map(|scope| scope.node()) {
        for base in class.field("superclasses").into_iter().flat_map(Node::named_children) {
            add(Mention::Base, original(base).map_or(super::last_name(base), Node::text), class);
        }
    }
    found
}

/// The places of one file from the node `first` to the node `last`.
fn between(places: &[Place], first: usize, last: usize) -> &[Place] {
    &places[places.partition_point(|place| place.node.index() < first)
        ..places.partition_point(|place| place.node.index() <= last)]
}

impl<'p> Index<'p> {
    pub fn of(project: &'p Project) -> Self {
        Self { project, known: project.memo(Known::default) }
    }

    pub fn complete(self) -> &'p FxHashMap<u64, Vec<Place>> {
        self.known.all.get_or_init(|| {
            let mut index = FxHashMap::<_, Vec<_>>::default();
            for file in files(self.project) {
                for &(key, node) in mentions_in(file) {
                    index.entry(key).or_default().push(Place { file: file.id(), node });
                }
            }
            index.values_mut().for_each(|places| places.sort_unstable());
            index
        })
    }

    /// In the order of the files, and of the nodes in each.
    pub fn get(self, mention: Mention, name: &str) -> &'p [Place] {
        let (wanted, Known { all, searched }) = (key(mention, name), self.known);
        if all.get().is_some() || searched.len() >= MOST_SEARCHES {
            return self.complete().get(&wanted).map_or(&[], Vec::as_slice);
        }
        searched.get(&wanted).unwrap_or_else(|| {
            let finder = Finder::new(name);
            let holders =
                files(self.project).filter(|it| it.text().is_ok_and(|text| finder.find(text.as_bytes()).is_some()));
            let mut places = Vec::new();
            for file in holders {
                let own = mentions_in(file).iter().filter(|(key, _)| *key == wanted);
                places.extend(own.map(|&(_, node)| Place { file: file.id(), node }));
            }
            places.sort_unstable();
            searched.insert(wanted, places)
        })
    }

    /// Those in one file.
    pub fn within(self, mention: Mention, name: &str, file: FileId) -> &'p [Place] {
        let all = self.get(mention, name);
        &all[all.partition_point(|place| place.file < file)..all.partition_point(|place| place.file <= file)]
    }

    /// All, or only those in the file of `near` if there are more than `limit`. Says whether that is all.
    pub fn near(self, mention: Mention, name: &str, near: Node, limit: usize) -> (&'p [Place], bool) {
        let all = self.get(mention, name);
        if all.len() <= limit {
            return (all, true);
        }
        // In a very long file, only the part round it.
        const NEARBY_NODES: usize = 10_000;
        let at = near.id().index();
        let own = between(self.within(mention, name, near.file()), at.saturating_sub(NEARBY_NODES), at + NEARBY_NODES);
        (&own[..own.len().min(limit)], false)
    }

    /// Those inside a node.
    pub fn inside(self, mention: Mention, name: &str, outer: Node) -> &'p [Place] {
        let last = outer.descendants().next_back().unwrap_or(outer);
        between(self.within(mention, name, outer.file()), outer.id().index(), last.id().index())
    }
}
