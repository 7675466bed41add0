//! A class among the tests, with its superclasses and subclasses.

use std::iter::successors;

use portwright_engine::Node;
use portwright_engine::language::java::Resolved;

use super::names::{RUN_WITH, TEST, TEST_CASE};
use super::{Declared, Parent, Runner, Source, syntax};

#[derive(Clone, Copy)]
pub struct TestClass<'a> {
    pub source: Source<'a>,
    index: usize,
}

impl PartialEq for TestClass<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'a> TestClass<'a> {
    pub(super) fn new(near: Source<'a>, index: usize) -> Self {
        Self { source: near.of(near.model.node(index)), index }
    }

    fn declared(self) -> &'a Declared {
        &self.source.model.classes[self.index]
    }

    pub fn node(self) -> Node<'a> {
        self.source.model.node(self.index)
    }

    /// The name in its declaration, which is the site of what concerns the whole class.
    pub fn site(self) -> Node<'a> {
        self.node().field("name").unwrap_or(self.node())
    }

    pub fn name(self) -> &'a str {
        syntax::name(self.node())
    }

    pub fn is_concrete(self) -> bool {
        self.node().kind() == "class_declaration" && !syntax::is(self.node(), "abstract")
    }

    /// Its superclass, if the project declares that.
    pub fn parent(self) -> Option<Self> {
        if let Parent::Project(index) = self.declared().parent { Some(Self::new(self.source, index)) } else { None }
    }

    /// Itself, then its superclasses in the project.
    pub fn lineage(self) -> impl Iterator<Item = Self> + Clone {
        successors(Some(self), |class| class.parent())
    }

    /// Itself, then all its subclasses.
    pub fn family(self) -> Vec<Self> {
        let children = self.declared().children.iter().flat_map(|&index| Self::new(self.source, index).family());
        std::iter::once(self).chain(children).collect()
    }

    /// The files of its [family](Self::family).
    pub fn family_sources(self) -> Vec<Source<'a>> {
        let mut sources: Vec<_> = self.family().into_iter().map(|class| class.source).collect();
        sources.sort_by_key(|source| source.file().id());
        sources.dedup_by_key(|source| source.file().id());
        sources
    }

    /// Its superclass, if the project does not declare that.
    pub fn outside_parent(self) -> Option<&'a Resolved<String>> {
        if let Parent::Outside(name) = &self.declared().parent { Some(name) } else { None }
    }

    /// The nearest of its superclasses that the project does not declare.
    pub fn outside_base(self) -> Option<&'a str> {
        self.lineage().last()?.outside_parent()?.as_deref().ok()
    }

    /// The class of which it is a member.
    pub fn outer(self) -> Option<Self> {
        self.source.class_holding(self.node())
    }

    pub fn members(self, kind: &'static str) -> impl Iterator<Item = Node<'a>> + Clone {
        self.node().field("body").into_iter().flat_map(Node::children).filter(move |member| member.kind() == kind)
    }

    pub fn methods(self) -> impl Iterator<Item = Node<'a>> + Clone {
        self.members("method_declaration")
    }

    /// Its own method of this name that takes nothing.
    pub fn method(self, name: &str) -> Option<Node<'a>> {
        self.methods().find(|method| syntax::name(*method) == name && syntax::parameters(*method).is_empty())
    }

    /// Its own methods that bear the annotation of this full name.
    pub fn methods_with(self, annotation: &str) -> Vec<Node<'a>> {
        self.methods().filter(|method| self.source.annotation(*method, annotation).is_some()).collect()
    }

    /// The nearest method with the annotation that `method`, one of its own, overrides or hides.
    pub fn inherited(self, method: Node, annotation: &str) -> Option<(Self, Node<'a>)> {
        let name = Some(syntax::name(method)).filter(|_| syntax::parameters(method).is_empty())?;
        let mut above = self.lineage().skip(1).filter_map(|class| Some((class, class.method(name)?)));
        above.find(|(class, method)| class.source.annotation(*method, annotation).is_some())
    }

    /// Whether code of its family calls its method that takes nothing, as JUnit does.
    pub fn calls(self, method: Node) -> bool {
        let name = syntax::name(method);
        let is_call = |call: Node| {
            let is_own = call.field("object").is_none_or(|object| matches!(object.kind(), "this" | "super"));
            syntax::name(call) == name && is_own && syntax::arguments(call).is_empty()
        };
        self.family().into_iter().any(|class| syntax::calls(class.node()).any(is_call))
    }

    pub fn is_overridden(self, method: Node) -> bool {
        self.family()[1..].iter().any(|class| class.method(syntax::name(method)).is_some())
    }

    /// Its own `@RunWith`, and what that names.
    pub fn own_runner(self) -> Option<(Node<'a>, Runner)> {
        self.source
            .annotation(self.node(), RUN_WITH)
            .map(|annotation| (annotation, Runner::of(self.source, annotation)))
    }

    /// Its own or an inherited one.
    pub fn runner(self) -> Option<Runner> {
        self.lineage().find_map(Self::own_runner).map(|(_, runner)| runner)
    }

    /// Whether JUnit finds its tests by their names.
    pub fn is_junit3(self) -> bool {
        self.outside_base() == Some(TEST_CASE) && self.runner().is_none()
    }

    /// Whether it declares or inherits a test of JUnit 3 or 4.
    pub fn has_tests(self) -> bool {
        let is_test = |method| match self.is_junit3() {
            true => Self::is_junit3_test(method),
            false => self.source.annotation(method, TEST).is_some(),
        };
        self.lineage().flat_map(Self::methods).any(is_test)
    }

    pub fn is_junit3_test(method: Node) -> bool {
        syntax::name(method).starts_with("test") && syntax::is(method, "public") && syntax::is_procedure(method)
    }

    /// `wanted`, or a longer name if a class above or below has that one or might be given it.
    pub fn free_name(self, wanted: &str, is_needed_by: impl Fn(Self) -> bool) -> String {
        let has_it = |class: Self| syntax::words(class.node().text()).any(|word| word == wanted);
        let is_taken = self.lineage().chain(self.family()).any(has_it) || self.lineage().skip(1).any(is_needed_by);
        if is_taken { format!("{wanted}For{}", self.name()) } else { wanted.to_owned() }
    }
}
