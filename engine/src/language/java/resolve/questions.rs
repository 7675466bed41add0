//! The questions that a rule's `where` may ask about Java. docs/java-resolver.md describes each.

use super::names::{is_call, whole_reference};
use super::patterns::{Pattern, glob};
use super::subtyping::any;
use super::{Resolver, unknown_at};
use crate::language::java::model::{Availability, Meaning, MemberKind, Primitive, Resolved, Type, Unknown};
use crate::syntax::Node;

pub const QUESTIONS: &[&str] = &[
    "resolves",
    "type",
    "exact-type",
    "assignable",
    "expected-type",
    "is",
    "inside-class",
    "throws",
    "overrides",
    "removed-in",
    "unexported-in",
];

const KINDS: &str = "static, local, field, method, constructor, type, varargs, project or jdk";

impl Resolver<'_> {
    pub(in crate::language::java) fn ask(self, node: Node, question: &str, argument: &str) -> Resolved<bool> {
        match question {
            "resolves" => self.matches(node, argument),
            "type" => self.has_type(&self.type_of(node)?, argument),
            "exact-type" => {
                let erased = self.erased(&self.type_of(node)?).known()?;
                Ok(glob(argument, &erased.to_string()))
            }
            "assignable" => self.converts(&self.type_of(node)?, &self.type_named(argument, node)?, true),
            "expected-type" => self.expected(node).map_or(Ok(false), |it| self.has_type(&it.known()?, argument)),
            "is" => self.is_kind(node, argument),
            "inside-class" => {
                self.enclosing_class(node).map_or(Ok(false), |class| self.is_named_subtype(&class.into(), argument))
            }
            "throws" if argument == "checked" => Ok(!self.checked_exceptions(node)?.is_empty()),
            "throws" => any(self.thrown_by(node)?.iter().map(|thrown| self.is_named_subtype(thrown, argument))),
            "overrides" => self.overrides_match(&self.target(node)?, &Pattern::new(argument)),
            "removed-in" => self.has_become(node, argument, Availability::Absent),
            "unexported-in" => self.has_become(node, argument, Availability::NotExported),
            _ => Err(Unknown::new(format!("`{question}` cannot be asked of Java"))),
        }
    }

    fn has_type(self, subject: &Type, name: &str) -> Resolved<bool> {
        match name {
            "primitive" => Ok(subject.primitive().is_some()),
            "array" => Ok(subject.element().is_some()),
            _ => self.is_named_subtype(subject, name),
        }
    }

    fn type_named(self, name: &str, site: Node) -> Resolved<Type> {
        match (name.strip_suffix("[]"), Primitive::named(name)) {
            (Some(element), _) => Ok(self.type_named(element, site)?.array()),
            (_, Some(primitive)) => Ok(Type::Primitive(primitive)),
            _ => self.canonical(name, Some(site.file())).map(Type::from),
        }
    }

    /// What `node` means; for a call whose overload is unknown, everything that it may mean.
    fn meanings(self, node: Node) -> Resolved<Vec<Meaning>> {
        let node = whole_reference(node);
        match self.meaning(node) {
            Err(_) if is_call(node) => {
                Ok(self.possible_targets(node)?.into_iter().map(|it| Meaning::Member(it.member)).collect())
            }
            meaning => Ok(vec![meaning?]),
        }
    }

    /// The answer on which all that `node` may mean agree.
    fn agreed(self, node: Node, test: impl Fn(&Meaning) -> Resolved<bool>) -> Resolved<bool> {
        let answers = self.meanings(node)?.iter().map(test).collect::<Resolved<Vec<_>>>()?;
        let first = answers.first().filter(|first| answers.iter().all(|answer| answer == *first));
        first.copied().ok_or_else(|| unknown_at(node, "could mean several overloads"))
    }

    fn is_kind(self, node: Node, kind: &str) -> Resolved<bool> {
        self.agreed(node, |meaning| {
            let member = if let Meaning::Member(member) = meaning { Some(member) } else { None };
            let named = if let Meaning::Type(named) = meaning { named.class() } else { None };
            let class = named.or(member.map(|member| &member.owner));
            let is = |kind| member.is_some_and(|member| member.kind() == kind);
            Ok(match kind {
                "static" => {
                    member.map(|it| it.modifiers()).or(named.map(|it| it.modifiers())).is_some_and(|it| it.is_static())
                }
                "local" => matches!(meaning, Meaning::Local(_)),
                "field" => is(MemberKind::Field),
                "method" => is(MemberKind::Method),
                "constructor" => is(MemberKind::Constructor),
                "type" => matches!(meaning, Meaning::Type(_)),
                "varargs" => member.is_some_and(|member| member.is_varargs()),
                "project" => meaning.definition().or(class.and_then(|class| class.definition())).is_some(),
                "jdk" => class.is_some_and(|class| class.is_jdk()),
                _ => return Err(Unknown::new(format!("`is: {kind}` is no question; expected {KINDS}"))),
            })
        })
    }

    /// Whether `node` uses something that an earlier release offered, and that has this availability on `release`.
    fn has_become(self, node: Node, release: &str, wanted: Availability) -> Resolved<bool> {
        let release: u32 = release.parse().map_err(|_| Unknown::new(format!("`{release}` is no release of Java")))?;
        self.agreed(node, |meaning| {
            let on = |release| match meaning {
                Meaning::Member(member) => member.availability(release),
                Meaning::Type(Type::Class(class, _)) => class.availability(release),
                _ => Availability::Available,
            };
            Ok(on(release) == wanted && (8..release).any(|earlier| on(earlier) == Availability::Available))
        })
    }
}
