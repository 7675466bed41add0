//! One file's scopes: which variable each name is, where that is bound and where it is used.

mod build;
mod flow;

pub(super) use flow::leaves;

use rustc_hash::FxHashMap;

use crate::project::File;
use crate::syntax::{Node, NodeId, Tree};

const NONE: u32 = u32::MAX;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ScopeKind {
    Module,
    Class,
    /// A `def` or a `lambda`.
    Function,
    /// In Python 2 a list comprehension is none: its variables are those of the scope round it.
    Comprehension,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BindingKind {
    Assignment,
    /// `x += 1`, whose name is a use too.
    Augmented,
    Parameter,
    Function,
    Class,
    Import,
    /// The target of a `for` statement.
    Loop,
    Comprehension,
    With,
    Except,
    /// A capture of a `case`.
    Pattern,
}

/// One place where a variable gets a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Binding<'t> {
    pub kind: BindingKind,
    /// The identifier.
    pub name: Node<'t>,
}

impl<'t> Binding<'t> {
    /// The right side of `name = value`, also in a chain of assignments, but not where the name is unpacked.
    pub fn value(self) -> Option<Node<'t>> {
        assigned_value(self.name).filter(|_| self.kind == BindingKind::Assignment)
    }

    /// The `function_definition` or `class_definition`, if it is one.
    pub fn definition(self) -> Option<Node<'t>> {
        self.name.parent().filter(|_| matches!(self.kind, BindingKind::Function | BindingKind::Class))
    }
}

/// The value that `target` is given, if it is the whole left side of an assignment.
pub fn assigned_value(target: Node) -> Option<Node> {
    let assignment = target.parent().filter(|parent| parent.kind() == "assignment" && target.field_name() == "left")?;
    let mut value = assignment.field("right")?;
    while value.kind() == "assignment" {
        value = value.field("right")?;
    }
    Some(value)
}

struct ScopeData {
    kind: ScopeKind,
    node: NodeId,
    parent: u32,
    names: FxHashMap<Box<str>, u32>,
}

struct VariableData {
    scope: u32,
    bindings: Vec<(BindingKind, NodeId)>,
    uses: Vec<NodeId>,
    /// Whether another scope binds it, or a function inside its own reads it.
    is_shared: bool,
}

pub struct Scopes {
    tree: Tree,
    scopes: Vec<ScopeData>,
    variables: Vec<VariableData>,
    /// By node: the scope in which it is evaluated.
    scope_of: Vec<u32>,
    /// By node: the variable that an identifier binds or uses.
    variable_of: Vec<u32>,
    /// The uses that no scope of the file binds: builtins, and names from star imports.
    free: Vec<NodeId>,
    imports: Vec<NodeId>,
    star_imports: Vec<NodeId>,
    futures: Vec<Box<str>>,
}

impl Scopes {
    /// Those of a file's whole tree, kept until the file changes. `None` if it cannot be parsed.
    pub fn of(file: &File) -> Option<&Self> {
        file.memo(|| file.tree().ok().map(|tree| Self::new(tree, file.is_old_dialect()))).as_ref()
    }

    pub fn new(tree: &Tree, is_python2: bool) -> Self {
        build::scopes(tree, is_python2)
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn module(&self) -> Scope<'_> {
        Scope { all: self, index: 0 }
    }

    /// Every scope, outer ones first.
    pub fn all(&self) -> impl Iterator<Item = Scope<'_>> {
        (0..self.scopes.len() as u32).map(|index| Scope { all: self, index })
    }

    /// `node` in this tree, although it may come from a skeleton of the same text.
    pub fn own(&self, node: Node) -> Node<'_> {
        if node.tree().root() == self.tree.root() {
            self.tree.node(node.id())
        } else {
            self.tree.covering(node.range())
        }
    }

    /// The scope in which `node` is evaluated. Defaults, decorators and base classes belong to the outer one.
    pub fn scope_at(&self, node: Node) -> Scope<'_> {
        Scope { all: self, index: self.scope_of[self.own(node).id().index()] }
    }

    /// The scope that a function, lambda, class or comprehension opens.
    pub fn scope_inside(&self, definition: Node) -> Option<Scope<'_>> {
        let id = self.own(definition).id();
        let index = self.scopes.binary_search_by_key(&id, |scope| scope.node).ok()?;
        Some(Scope { all: self, index: index as u32 })
    }

    /// The variable that an identifier binds or uses; `None` for a builtin, an attribute's name or a keyword's.
    pub fn variable(&self, identifier: Node) -> Option<Variable<'_>> {
        let index = self.variable_of[self.own(identifier).id().index()];
        (index != NONE).then_some(Variable { all: self, index })
    }

    /// Whether an identifier is a use that no scope of this file binds.
    pub fn is_free(&self, identifier: Node) -> bool {
        self.free.binary_search(&self.own(identifier).id()).is_ok()
    }

    pub fn free_uses(&self) -> impl Iterator<Item = Node<'_>> {
        self.nodes(&self.free)
    }

    /// Every import statement, at any depth.
    pub fn imports(&self) -> impl Iterator<Item = Node<'_>> {
        self.nodes(&self.imports)
    }

    pub fn star_imports(&self) -> impl DoubleEndedIterator<Item = Node<'_>> {
        self.nodes(&self.star_imports)
    }

    /// Whether the file has `from __future__ import feature`.
    pub fn has_future(&self, feature: &str) -> bool {
        self.futures.iter().any(|known| **known == *feature)
    }

    /// The names in the strings that are assigned or added to `__all__`; `None` if there is no such variable.
    pub fn declared_exports(&self) -> Option<Vec<&str>> {
        let all = self.module().get("__all__")?;
        let mentions = all.bindings().map(|binding| binding.name).chain(all.uses());
        let statements = mentions.filter_map(|name| name.ancestor(&["expression_statement"]));
        let strings = statements.flat_map(Node::descendants).filter(|node| node.kind() == "string_content");
        Some(strings.flat_map(|content| content.text().split_whitespace()).collect())
    }

    fn nodes<'s>(&'s self, ids: &'s [NodeId]) -> impl DoubleEndedIterator<Item = Node<'s>> + Clone {
        ids.iter().map(|&id| self.tree.node(id))
    }
}

#[derive(Clone, Copy)]
pub struct Scope<'s> {
    all: &'s Scopes,
    index: u32,
}

impl PartialEq for Scope<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && std::ptr::eq(self.all, other.all)
    }
}

impl<'s> Scope<'s> {
    fn data(self) -> &'s ScopeData {
        &self.all.scopes[self.index as usize]
    }

    pub fn kind(self) -> ScopeKind {
        self.data().kind
    }

    /// The module, definition, lambda or comprehension.
    pub fn node(self) -> Node<'s> {
        self.all.tree.node(self.data().node)
    }

    pub fn parent(self) -> Option<Self> {
        (self.index != 0).then(|| Self { index: self.data().parent, ..self })
    }

    /// The variable of this name that this very scope binds.
    pub fn get(self, name: &str) -> Option<Variable<'s>> {
        self.data().names.get(name).map(|&index| Variable { all: self.all, index })
    }

    /// The variable that `name` would be if it were written in this scope.
    pub fn lookup(self, name: &str) -> Option<Variable<'s>> {
        let outer = std::iter::successors(self.parent(), |scope| scope.parent());
        self.get(name)
            .or_else(|| outer.filter(|scope| scope.kind() != ScopeKind::Class).find_map(|scope| scope.get(name)))
    }

    /// In the order in which they are first bound.
    pub fn variables(self) -> impl Iterator<Item = Variable<'s>> {
        let mut indices: Vec<_> = self.data().names.values().copied().collect();
        indices.sort_unstable();
        indices.into_iter().map(move |index| Variable { all: self.all, index }).filter(move |each| each.scope() == self)
    }
}

/// A name in a scope. It has at least one binding.
#[derive(Clone, Copy)]
pub struct Variable<'s> {
    all: &'s Scopes,
    index: u32,
}

impl PartialEq for Variable<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && std::ptr::eq(self.all, other.all)
    }
}

impl<'s> Variable<'s> {
    fn data(self) -> &'s VariableData {
        &self.all.variables[self.index as usize]
    }

    pub fn name(self) -> &'s str {
        self.first_binding().name.text()
    }

    pub fn scope(self) -> Scope<'s> {
        Scope { all: self.all, index: self.data().scope }
    }

    pub fn first_binding(self) -> Binding<'s> {
        let (kind, name) = self.data().bindings[0];
        Binding { kind, name: self.all.tree.node(name) }
    }

    /// In source order.
    pub fn bindings(self) -> impl DoubleEndedIterator<Item = Binding<'s>> + ExactSizeIterator + Clone {
        self.data().bindings.iter().map(move |&(kind, name)| Binding { kind, name: self.all.tree.node(name) })
    }

    /// The binding that this identifier makes, if it makes one.
    pub fn binding_at(self, name: Node) -> Option<Binding<'s>> {
        let bindings = &self.data().bindings;
        let (kind, name) = bindings[bindings.binary_search_by_key(&name.id(), |&(_, own)| own).ok()?];
        Some(Binding { kind, name: self.all.tree.node(name) })
    }

    /// The uses that start in this range of the text.
    pub fn uses_within(self, range: std::ops::Range<usize>) -> impl DoubleEndedIterator<Item = Node<'s>> + Clone {
        let uses = &self.data().uses;
        let index = |offset: usize| uses.partition_point(|&name| self.all.tree.node(name).start() < offset);
        self.all.nodes(&uses[index(range.start)..index(range.end)])
    }

    /// The identifiers of this file that read it, or name it in `del`, in source order.
    pub fn uses(self) -> impl DoubleEndedIterator<Item = Node<'s>> + Clone {
        self.all.nodes(&self.data().uses)
    }
}
