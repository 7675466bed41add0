//! Project-wide inference of the few types that matter to a port.
//!
//! Types are those of the project as the run found it, so they stay the same while rules rewrite it.

mod bytes;
mod graph;
mod index;
mod infer;
mod kinds;
mod library;
pub mod literal;
mod observed;
mod path;
mod usage;

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

pub use bytes::{Step, is_in_message};
pub use graph::narrowing::TypeTest;
pub use graph::{Codec, mode_of, replaced_file};
pub use kinds::{Kinds, Object, Type};
pub use library::{argument, call_of, call_on, call_taking, keyword, last_name, positional, receiver};
pub use observed::{Observed, Span, Undecided};
pub use usage::Demand;

use super::{Class, Resolver, Scopes};
use crate::base::FileId;
use crate::project::{File, Project};
use crate::syntax::{Node, NodeId};
use bytes::Plan;
use infer::{Inference, Session};
use library::Need;
use path::{Part, Path};

/// A node of some file, without its tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    file: FileId,
    node: NodeId,
}

impl From<Node<'_>> for Place {
    fn from(node: Node) -> Self {
        Self { file: node.file(), node: node.id() }
    }
}

impl Place {
    fn node(self, project: &Project) -> Node<'_> {
        let tree = project.file(self.file).tree().expect("a place is only made of a file's own tree");
        tree.node(self.node)
    }
}

struct Sessions(Vec<Mutex<Session>>);

/// Answers questions about types. Ask it only of the file that the rule was called with.
#[derive(Clone, Copy)]
pub struct Types<'p> {
    present: &'p Project,
    input: &'p Project,
}

impl<'p> Types<'p> {
    pub fn new(project: &'p Project) -> Self {
        Self { present: project, input: project.input() }
    }

    /// Does in parallel the work that all questions share. See [`Rule::prepare`](crate::Rule::prepare).
    pub fn prepare(project: &Project) {
        struct Prepared;
        project.input().memo(|| {
            // Code that is on Python 3 seldom raises a question, so its files are parsed only when it does.
            if index::files(project.input()).any(File::is_old_dialect) {
                Vec::from_iter(index::files(project.input())).par_iter().with_max_len(1).for_each(|file| {
                    index::mentions_in(file);
                    bytes::seeds_in(file);
                });
                index::Index::of(project.input()).complete();
            }
            Prepared
        });
        Plan::of(project.input());
    }

    /// `node` as it stood in the input; `None` if a rule has written it.
    pub fn original(self, node: Node) -> Option<Node<'p>> {
        let before = self.input.files().nth(node.file().index())?;
        let (scopes, now) = (Scopes::of(before)?, self.present.file(node.file()));
        if std::ptr::eq(before, now) {
            return Some(scopes.own(node));
        }
        let range = now.input_range(node.range());
        let inner = scopes.tree().covering(range.clone());
        let mut same = std::iter::once(inner).chain(inner.ancestors()).take_while(|each| each.range() == range);
        same.find(|each| each.kind() == node.kind())
    }

    fn ask<T>(self, node: Node, question: impl FnOnce(&mut Inference<'p, '_>, Node<'p>) -> T) -> Option<T> {
        let node = self.original(node)?;
        let plan = Plan::of(self.input);
        let sessions = self.input.memo(|| Sessions(self.input.files().map(|_| Mutex::default()).collect()));
        let mut session = sessions.0[node.file().index()].lock().unwrap_or_else(PoisonError::into_inner);
        Some(question(&mut Inference::new(self.input, &mut session, Some(plan)), node))
    }

    /// The type of an expression. For the target of `x += y`, it is the type before.
    pub fn of(self, node: Node) -> Type {
        known(self.ask(node, |inference, node| inference.operand(node)))
    }

    /// The type of the strings in a file.
    pub fn of_content(self, node: Node) -> Type {
        known(self.ask(node, |inference, node| inference.type_at((node.into(), Part::CONTENT.into()))))
    }

    /// The type of what a loop over the expression gets.
    pub fn of_each(self, node: Node) -> Type {
        known(self.ask(node, |inference, node| inference.type_at((node.into(), Part::EACH.into()))))
    }

    /// Resolves names in the input, as [`original`](Self::original) gives them.
    pub fn resolver(self) -> Resolver<'p> {
        Resolver::new(self.input)
    }

    /// A class that a type names, in the input.
    pub fn class(self, place: Place) -> Option<Class<'p>> {
        Class::new(Resolver::new(self.input), place.node(self.input))
    }

    /// The classes of the input that bind `name` in their body.
    pub fn classes_with(self, name: &str) -> impl Iterator<Item = Class<'p>> {
        let members = index::Index::of(self.input).get(index::Mention::Member, name).iter();
        members.filter_map(move |member| Class::owning(Resolver::new(self.input), member.node(self.input)))
    }

    /// The expressions of the input that read an attribute or a module-level name of this name.
    pub fn reads_of(self, name: &str) -> impl Iterator<Item = Node<'p>> {
        index::Index::of(self.input).get(index::Mention::Read, name).iter().map(move |read| read.node(self.input))
    }

    /// The kinds of a class's bases outside the project.
    pub fn inherited(self, site: Node, class: Place) -> Kinds {
        self.ask(site, |inference, _| inference.family(class).inherited).unwrap_or(Kinds::UNKNOWN)
    }

    pub fn demand_on(self, node: Node) -> Demand {
        self.ask(node, |inference, node| inference.demand_on(node, 0)).unwrap_or(Demand::List)
    }

    /// Whether the value is used as only an int can be: as an index, a count or with a bit operator.
    /// Of a variable, any use of the same value counts.
    pub fn must_be_int(self, node: Node) -> bool {
        let question = |inference: &mut Inference<'p, '_>, node: Node<'p>| {
            let variable = Some(node).filter(|node| node.is_leaf()).and_then(|name| inference.resolver.variable(name));
            let bindings = variable.map(|variable| variable.reaching_nearby(node).0).unwrap_or_default();
            inference.must_be_int(node, 0)
                || bindings.iter().any(|binding| inference.binding_must_be_int(binding.name, 1))
        };
        self.ask(node, question).unwrap_or(false)
    }

    /// Whether the value is given to a function of the library that takes only bytes there.
    pub fn must_be_bytes(self, node: Node) -> bool {
        let question = |inference: &mut Inference<'p, '_>, node: Node<'p>| {
            let Some(call) = call_taking(node) else { return false };
            let signatures = inference.callees(call).library;
            signatures.iter().any(|signature| signature.needs_of(call, node, Need::Bytes).any(Path::is_whole))
        };
        self.ask(node, question).unwrap_or(false)
    }

    /// Whether the container `source` may change during the loop over `site`, an expression that reads it.
    pub fn may_change_during(self, source: Node, site: Node) -> bool {
        let site = self.original(site);
        self.ask(source, |inference, source| site.is_none_or(|site| inference.may_change_during(source, site)))
            .unwrap_or(true)
    }

    /// Says that a rule needed the type of this expression and lacked it. See [`Undecided`].
    pub fn note_undecided(self, node: Node) {
        if let (Some(undecided), Some(node)) = (self.input.supplied::<Undecided>(), self.original(node)) {
            undecided.add(Span::of(self.input, node));
        }
    }

    /// Whether bytes are known to reach the expression. It is much cheaper than [`of`](Self::of).
    pub fn may_be_bytes(self, node: Node) -> bool {
        self.original(node).is_some_and(|node| Plan::of(self.input).reaches(node.into()))
    }

    /// Whether a call makes a file that holds bytes.
    pub fn holds_bytes(self, node: Node) -> bool {
        self.original(node).is_some_and(|node| Plan::of(self.input).fills(node.into()))
    }

    /// What must be done in a file so that bytes and text stay apart, in source order.
    pub fn steps_in(self, scopes: &'p Scopes) -> Vec<(Node<'p>, &'p Step)> {
        let tree = scopes.tree();
        let steps = Plan::of(self.input).steps_in(tree.file());
        if steps.is_empty() || self.original(tree.root()) == Some(tree.root()) {
            return steps.iter().map(|(node, step)| (tree.node(*node), step)).collect();
        }
        let pairs = tree.root().descendants().filter_map(|node| Some((node, self.original(node)?.id())));
        let at = |id: NodeId| {
            steps[steps.partition_point(|(own, _)| *own < id)..].iter().take_while(move |(own, _)| *own == id)
        };
        pairs.flat_map(|(node, id)| at(id).map(move |(_, step)| (node, step))).collect()
    }
}

/// Nothing that is known to flow into a node is not knowing its type.
fn known(found: Option<Type>) -> Type {
    found.filter(|found| !found.kinds.is_empty()).unwrap_or_else(|| Kinds::UNKNOWN.into())
}
