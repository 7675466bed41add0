//! `jump` for Python. Beyond the resolver's names it follows annotations, instances, results and containers.
//!
//! Rules need certainty about a value and look at the whole project. This needs the likely class, from few files.

mod annotations;
mod calls;
mod members;
mod names;
mod narrowing;
mod outline;
mod values;

use rustc_hash::FxHashMap;

use super::{Class, Resolver};
use crate::base::FileId;
use crate::language::{Destination, Item, Navigation, Place};
use crate::project::{File, Project};
use crate::syntax::{Node, NodeId};
use values::Value;

/// Past these a value is unknown.
const MAX_DEPTH: usize = 40;
const MAX_STEPS: usize = 2000;

pub(super) struct PythonNavigation;

impl Navigation for PythonNavigation {
    fn destinations<'p>(&self, project: &'p Project, name: Node<'p>) -> Vec<Destination> {
        let resolver = Resolver::new(project);
        let mut search = Search { resolver, steps: 0, open: Vec::new(), lineages: FxHashMap::default() };
        let destination = |declaration| match declaration {
            Declaration::Name(name) => Some(Destination::Project(place(name))),
            Declaration::Module(file) => Some(Destination::Project(Place::whole(project.file(file)))),
            Declaration::Folder(_) => None,
            Declaration::Outside(name) => Some(Destination::Outside(name)),
        };
        search.declarations(name).into_iter().filter_map(destination).collect()
    }

    fn items(&self, file: &File) -> Vec<Item> {
        outline::items(file)
    }
}

/// What a name leads to once imports are followed.
#[derive(Clone, PartialEq)]
enum Declaration<'p> {
    /// The identifier that a definition, an assignment or a parameter binds, or the `x` of `self.x = …`.
    Name(Node<'p>),
    Module(FileId),
    /// A package without `__init__.py`.
    Folder(String),
    Outside(String),
}

/// The state of one question.
struct Search<'p> {
    resolver: Resolver<'p>,
    steps: usize,
    /// The nodes whose evaluation is under way.
    open: Vec<Node<'p>>,
    lineages: FxHashMap<(FileId, NodeId), Vec<Value<'p>>>,
}

impl<'p> Search<'p> {
    /// Runs `work` unless it is under way for `node` already, or the question has cost too much.
    fn guarded<T>(&mut self, node: Node<'p>, work: impl FnOnce(&mut Self) -> Vec<T>) -> Vec<T> {
        self.steps += 1;
        if self.steps > MAX_STEPS || self.open.len() > MAX_DEPTH || self.open.contains(&node) {
            return Vec::new();
        }
        self.open.push(node);
        let found = work(self);
        self.open.pop();
        found
    }

    /// All that `find` gives for any of `items`, each once.
    fn each<I, T: PartialEq>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut find: impl FnMut(&mut Self, I) -> Vec<T>,
    ) -> Vec<T> {
        let mut all = Vec::new();
        for found in items.into_iter().flat_map(|item| find(self, item)) {
            if !all.contains(&found) {
                all.push(found);
            }
        }
        all
    }

    fn declarations(&mut self, name: Node<'p>) -> Vec<Declaration<'p>> {
        let Some(parent) = name.parent() else { return Vec::new() };
        match (parent.kind(), name.field_name(), parent.named_child(0)) {
            ("attribute" | "member_type", _, Some(object)) if object != name => {
                let owners = self.values(object);
                self.each(&owners, |search, owner| search.member(owner, name.text()))
            }
            ("keyword_argument", "name", _) => self.parameters_for(parent, name.text()),
            _ if name.ancestor(names::IMPORTS).is_some() => self.imported(name),
            _ => self.variable(name),
        }
    }

    fn class(&self, definition: Node<'p>) -> Option<Class<'p>> {
        Class::new(self.resolver, definition)
    }
}

/// The `def` or `class` that `name` is the name of.
fn definition_of(name: Node<'_>) -> Option<Node<'_>> {
    let is_definition = |node: &Node| matches!(node.kind(), "function_definition" | "class_definition");
    name.parent().filter(|parent| is_definition(parent) && name.field_name() == "name")
}

fn with_decorators(definition: Node<'_>) -> Node<'_> {
    definition.parent().filter(|outer| outer.kind() == "decorated_definition").unwrap_or(definition)
}

/// The last name of each decorator: `setter` for `@x.setter`.
fn decorators(definition: Node<'_>) -> impl Iterator<Item = &str> {
    let all = with_decorators(definition).named_children().filter(|part| part.kind() == "decorator");
    all.filter_map(|decorator| decorator.named_child(0)?.text().split('(').next()?.rsplit('.').next())
}

/// A definition whole; else the statement that binds the name, without its body.
fn place(name: Node) -> Place {
    if let Some(definition) = definition_of(name) {
        return Place::of(with_decorators(definition), name);
    }
    let is_statement = |node: &Node| {
        node.child_of_kind("block").is_some()
            || node.parent().is_some_and(|outer| matches!(outer.kind(), "block" | "module"))
    };
    let statement = name.ancestors().find(is_statement).unwrap_or(name);
    let end = statement.child_of_kind(":").map_or(statement.end(), Node::end).max(name.end());
    Place { file: name.file(), range: statement.start()..end, name: name.start() }
}
