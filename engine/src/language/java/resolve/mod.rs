//! The resolver: what names mean and what types expressions have, without a compiler.
//!
//! ```
//! # use portwright_engine::{Answer, Project, language::java::Resolver};
//! let project = Project::in_memory([("A.java", "class A { int n = \"a\".indexOf('b'); }")]);
//! let tree = project.find("A.java").unwrap().tree().unwrap();
//! let call = tree.root().descendants().find(|node| node.kind() == "method_invocation").unwrap();
//! let java = Resolver::new(&project);
//! assert_eq!(java.target(call).unwrap().to_string(), "java.lang.String.indexOf(int)");
//! assert_eq!(java.resolves(call, "java.lang.String.indexOf(String)"), Answer::No);
//! assert!(java.type_of(call).unwrap().is("int"));
//! ```
//!
//! A node may be of a skeleton tree, if that has the function round the node. This file holds the whole interface.

mod blocks;
mod cache;
mod calls;
mod dependencies;
mod expressions;
mod hierarchy;
mod index;
mod inference;
mod lambdas;
mod locals;
mod lombok;
mod lookup;
mod names;
mod overloads;
mod patterns;
mod questions;
mod scope;
mod subclasses;
mod subtyping;
mod visibility;

pub(super) use questions::QUESTIONS;
pub(super) use visibility::{Namespace, Sight};

use super::model::{Class, Meaning, Member, MemberKind, Resolved, Type};
use crate::base::{Answer, FileId};
use crate::project::Project;
use crate::syntax::Node;

/// Costs nothing to make: what it learns is kept with the project's snapshot and its files.
#[derive(Clone, Copy)]
pub struct Resolver<'p> {
    project: &'p Project,
    tables: &'p cache::Tables,
}

impl<'p> Resolver<'p> {
    pub fn new(project: &'p Project) -> Self {
        Self { project, tables: project.scratch(cache::Tables::default) }
    }

    /// Whether `node` refers to what `pattern` names. It is the `where` question `resolves`, and can often say
    /// yes or no when [`meaning`](Self::meaning) cannot. Patterns look like these:
    ///
    /// - `org.junit.Test`, `sun.misc.*` (in that package), `javax.xml.bind.**` (or below it): a type or annotation
    /// - `org.junit.Assert.assertTrue`, `org.junit.Assert.assert*`, `java.io.File.separator`: a member, any overload
    /// - `org.junit.Assert.assertEquals(String, *, *)`, `java.lang.Integer.new(int)`, `a.B.c(int, ..)`: some overloads
    ///
    /// A method also matches through a method that it overrides, and a member through a class that inherits it.
    pub fn resolves(self, node: Node, pattern: &str) -> Answer {
        self.matches(node, pattern).into()
    }

    /// What a name refers to. `node` is an identifier (a declaration's own name too), a type, an annotation, an import,
    /// a field access, a call, a `new`, a `this(…)` or `super(…)`, an enum constant or a method reference.
    pub fn meaning(self, node: Node) -> Resolved<Meaning> {
        self.meaning_of(node)
    }

    /// The field, method or constructor that `node` uses or declares, with overloads told apart.
    pub fn target(self, node: Node) -> Resolved<Member> {
        match self.meaning(node)? {
            Meaning::Member(member) => Ok(member),
            _ => Err(unknown_at(node, "is no field, method or constructor")),
        }
    }

    /// The class that a type, an annotation, an import or a name refers to, or that a declaration or the body of
    /// an anonymous class declares. An explicit import is enough: the class may be [missing](Class::is_missing).
    pub fn class_of(self, node: Node) -> Resolved<Class> {
        match self.meaning(node)? {
            Meaning::Type(Type::Class(class, _)) => Ok(class),
            _ => Err(unknown_at(node, "is no class")),
        }
    }

    /// The innermost class whose body holds `node`.
    pub fn enclosing_class(self, node: Node) -> Option<Class> {
        self.classes_around(node).next()
    }

    /// The class of this full name, with dots only, as the file of `site` would see it.
    pub fn class_named(self, name: &str, site: Node) -> Resolved<Class> {
        let class = self.canonical(name, Some(site.file()))?;
        if class.is_missing() { Err(class.why_missing()) } else { Ok(class) }
    }

    /// Whether the project itself declares the class of this full name. It is much cheaper than
    /// [`class_named`](Self::class_named), which parses that class's file.
    pub fn is_own(self, name: &str, from: FileId) -> bool {
        self.has_source(name, from)
    }

    /// The class that the simple name `name` would mean if it were written at `site`; `None` if there is none.
    pub fn class_in_scope(self, name: &str, site: Node) -> Resolved<Option<Class>> {
        Ok(self.type_in_scope(name, site)?.and_then(|found| found.class().cloned()))
    }

    /// The variable or field that the simple name `name` would mean at `site`; `None` if the name is free.
    pub fn variable_in_scope(self, name: &str, site: Node) -> Resolved<Option<Meaning>> {
        Ok(self.variable(name, site)?.map(names::Named::into_meaning))
    }

    /// The methods that a call of `name` without a qualifier would choose among at `site`.
    pub fn methods_in_scope(self, name: &str, site: Node) -> Resolved<Vec<Member>> {
        self.unqualified_methods(name, site, lookup::Era::Java8).into_complete()
    }

    /// The type of an expression, of a declared variable, or that a type node names. Never [`Type::Unknown`] as a whole.
    pub fn type_of(self, node: Node) -> Resolved<Type> {
        self.expression(node).known()
    }

    /// The type that the context of an expression asks for: its variable's, its parameter's, its method's result.
    pub fn expected_type(self, node: Node) -> Resolved<Type> {
        self.expected(node).unwrap_or_else(|| Type::Unknown(unknown_at(node, "is not assigned or passed"))).known()
    }

    /// Whether `subject` is the type of this full name or a subtype, type arguments apart: `java.util.List`, `int`,
    /// `java.lang.Object[]`. Nothing is boxed or widened, and `null` is only `null`.
    pub fn is_a(self, subject: &Type, name: &str) -> Answer {
        self.is_named_subtype(subject, name).into()
    }

    /// Whether `class` is, extends or implements the class of this full name.
    pub fn inherits(self, class: &Class, name: &str) -> Answer {
        self.is_a(&class.clone().into(), name)
    }

    /// Whether a value of type `from` can be passed for a `to`, with boxing and widening.
    pub fn is_assignable(self, from: &Type, to: &Type) -> Answer {
        self.converts(from, to, true).into()
    }

    /// Without type arguments, and with each type variable replaced by its bound.
    pub fn erasure(self, of: &Type) -> Type {
        self.erased(of)
    }

    /// `None` for `Object` and for interfaces. It may be [missing](Class::is_missing).
    pub fn superclass(self, class: &Class) -> Resolved<Option<Class>> {
        if class.is_missing() {
            return Err(class.why_missing());
        }
        self.parents(class).first().filter(|_| !class.is_interface()).cloned().transpose()
    }

    /// Every class and interface above `class`: superclasses from the nearest, then interfaces. Unknown if one is missing.
    pub fn supertypes(self, class: &Class) -> Resolved<Vec<Class>> {
        let lineage = self.lineage(class);
        lineage.gap.clone().map_or_else(|| Ok(lineage.classes[1..].to_vec()), Err)
    }

    /// The fields, methods and constructors that `class` itself declares, in order.
    pub fn declared_members(self, class: &Class) -> Resolved<Vec<Member>> {
        if class.is_missing() {
            return Err(class.why_missing());
        }
        Ok((0..class.0.members.len()).map(|index| self.member(class, index)).collect())
    }

    /// The methods of this name that `class` declares or inherits, without those that are overridden.
    pub fn methods(self, class: &Class, name: &str) -> Resolved<Vec<Member>> {
        self.members_named(&self.own_type(class), name, MemberKind::Method, lookup::Era::Any).into_complete()
    }

    /// The field of this name that `class` declares or inherits.
    pub fn field(self, class: &Class, name: &str) -> Resolved<Option<Member>> {
        Ok(self.field_of(&self.own_type(class), name)?.map(|found| found.member))
    }

    /// The methods that `method` overrides or hides, from the nearest.
    pub fn overridden(self, method: &Member) -> Resolved<Vec<Member>> {
        self.overridden_by(method).into_complete()
    }

    /// The project's classes that directly extend or implement `class`, local and anonymous ones too, by file and
    /// position. The first call reads every Java file; [`prepare_subclasses`](Self::prepare_subclasses) does so in parallel.
    pub fn subclasses(self, class: &Class) -> Resolved<Vec<Class>> {
        self.direct_subclasses(class)
    }

    /// The checked exceptions that a call or a `new` declares.
    pub fn checked_exceptions(self, call: Node) -> Resolved<Vec<Type>> {
        let mut checked = Vec::new();
        for thrown in self.thrown_by(call)? {
            let unchecked = |name| self.is_named_subtype(&thrown, name);
            if !unchecked("java.lang.RuntimeException")? && !unchecked("java.lang.Error")? {
                checked.push(thrown);
            }
        }
        Ok(checked)
    }
}

/// A reason that quotes the start of `node`.
fn unknown_at(node: Node, predicate: &str) -> super::model::Unknown {
    const QUOTED: usize = 60;
    let text = node.text();
    let line = text[..text.floor_char_boundary(QUOTED)].lines().next().unwrap_or("");
    let more = if line.len() < text.len() { "…" } else { "" };
    super::model::Unknown::new(format!("`{line}{more}` {predicate}"))
}
