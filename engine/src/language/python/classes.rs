//! Class hierarchies.

use super::scopes::{Scope, ScopeKind, Variable};
use super::{Resolver, Target};
use crate::base::Answer;
use crate::syntax::Node;

/// A class of the project.
#[derive(Clone, Copy)]
pub struct Class<'p> {
    resolver: Resolver<'p>,
    scope: Scope<'p>,
}

impl PartialEq for Class<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.scope == other.scope
    }
}

#[derive(Clone, PartialEq)]
pub enum Base<'p> {
    Class(Class<'p>),
    /// By its full name, such as `builtins.dict`.
    External(String),
    /// A computed one.
    Unknown,
}

impl<'p> Class<'p> {
    /// `None` unless the node is a `class_definition`.
    pub fn new(resolver: Resolver<'p>, definition: Node) -> Option<Self> {
        let scope = resolver.scopes(definition)?.scope_inside(definition)?;
        (scope.kind() == ScopeKind::Class).then_some(Self { resolver, scope })
    }

    /// The class whose body holds this function or statement directly.
    pub fn owning(resolver: Resolver<'p>, member: Node) -> Option<Self> {
        let scope = resolver.scopes(member)?.scope_at(member);
        (scope.kind() == ScopeKind::Class).then_some(Self { resolver, scope })
    }

    pub fn of_target(resolver: Resolver<'p>, target: &Target<'p>) -> Option<Self> {
        let Target::Binding(binding) = target else { return None };
        Self::new(resolver, binding.definition()?)
    }

    pub fn node(self) -> Node<'p> {
        self.scope.node()
    }

    pub fn name(self) -> &'p str {
        self.node().field("name").map_or("", Node::text)
    }

    pub fn scope(self) -> Scope<'p> {
        self.scope
    }

    /// What its own body binds to `name`.
    pub fn own(self, name: &str) -> Option<Variable<'p>> {
        self.scope.get(name)
    }

    /// Its own `def` of this name; the last, if there are several.
    pub fn own_method(self, name: &str) -> Option<Node<'p>> {
        self.own(name)?.bindings().next_back()?.definition().filter(|node| node.kind() == "function_definition")
    }

    pub fn bases(self) -> Vec<Base<'p>> {
        let listed = self.node().field("superclasses").into_iter().flat_map(Node::named_children);
        let targets =
            listed.filter(|base| base.kind() != "keyword_argument").flat_map(|base| self.resolver.targets(base));
        let base = |target: Target<'p>| match target {
            Target::External(name) | Target::Starred(name) => Base::External(name),
            other => Self::of_target(self.resolver, &other).map_or(Base::Unknown, Base::Class),
        };
        targets.map(base).collect()
    }

    /// The class itself and all that it inherits from, in the order in which attributes are looked up.
    pub fn lineage(self) -> Vec<Base<'p>> {
        let mut order = Vec::new();
        self.add_reversed(&mut order, &mut Vec::new());
        order.reverse();
        order
    }

    /// A shared base comes after all the classes that inherit from it.
    fn add_reversed(self, order: &mut Vec<Base<'p>>, seen: &mut Vec<Self>) {
        seen.push(self);
        for base in self.bases().into_iter().rev() {
            match base {
                Base::Class(class) if seen.contains(&class) => {}
                Base::Class(class) => class.add_reversed(order, seen),
                other if order.contains(&other) => {}
                other => order.push(other),
            }
        }
        order.push(Base::Class(self));
    }

    /// The first class of its lineage in the project whose body binds `name`, with that variable.
    pub fn find(self, name: &str) -> Option<(Self, Variable<'p>)> {
        self.own(name).map(|variable| (self, variable)).or_else(|| {
            self.lineage().into_iter().find_map(|base| match base {
                Base::Class(class) => Some((class, class.own(name)?)),
                _ => None,
            })
        })
    }

    /// Whether it is, or inherits from, the class of this full name.
    pub fn inherits(self, name: &str) -> Answer {
        Answer::any(self.lineage().into_iter().map(|base| match base {
            Base::Class(class) => {
                class.node().field("name").map_or(Answer::No, |own| self.resolver.resolves(own, name))
            }
            Base::External(other) if other == name => Answer::Yes,
            Base::External(other) if super::standard::is_module(other.split('.').next().unwrap_or("")) => Answer::No,
            Base::External(other) => Answer::Unknown(format!("`{other}` is not in the project")),
            Base::Unknown => Answer::Unknown(format!("a base of `{}` is computed", self.name())),
        }))
    }

    pub fn is_subclass_of(self, other: Self) -> bool {
        self == other || self.lineage().contains(&Base::Class(other))
    }

    /// Whether all that it inherits from, `object` apart, is in the project.
    pub fn is_self_contained(self) -> bool {
        self.lineage().iter().all(|base| match base {
            Base::Class(_) => true,
            Base::External(name) => name == "builtins.object",
            Base::Unknown => false,
        })
    }
}
