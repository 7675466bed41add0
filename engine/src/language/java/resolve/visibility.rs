//! What settling imports must know: what an import supplies, and whether a simple name is free.

use super::Resolver;
use super::lookup::Era;
use super::names::Named;
use crate::language::java::model::{MemberKind, Resolved, qualifier, simple_name};
use crate::language::java::source::Import;
use crate::syntax::Node;

/// Java keeps the names of these apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Namespace {
    Type,
    Field,
    Method,
}

/// What a symbol's simple name means at a site, imports aside.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sight {
    /// The symbol.
    Same,
    /// Something else, or perhaps so.
    Other,
    Free,
}

impl Namespace {
    fn member_kind(self) -> MemberKind {
        if self == Self::Method { MemberKind::Method } else { MemberKind::Field }
    }
}

impl Resolver<'_> {
    /// Whether a full name is a class's. Where nothing at hand tells, Java's conventions do.
    pub(in crate::language::java) fn names_class(self, name: &str, site: Node) -> bool {
        let simple = simple_name(name);
        let is_constant =
            !simple.contains(char::is_lowercase) && simple_name(qualifier(name)).starts_with(char::is_uppercase);
        self.canonical(name, Some(site.file()))
            .is_ok_and(|class| !class.is_missing() || simple.starts_with(char::is_uppercase) && !is_constant)
    }

    pub(in crate::language::java) fn sight(self, symbol: &str, namespace: Namespace, site: Node) -> Sight {
        let name = simple_name(symbol);
        let same_if = |is_same| if is_same { Sight::Same } else { Sight::Other };
        let variable = || self.variable(name, site).ok().flatten();
        if namespace == Namespace::Type {
            let in_package = || self.with_summary(site, |it| self.near_top_level(&it.package, name, Some(site.file())));
            let is_obscured = !site.kind().contains("type_identifier") && variable().is_some();
            return match self.lexical_type(name, site) {
                _ if is_obscured => Sight::Other,
                Some(found) => same_if(found.is(symbol)),
                None => {
                    in_package().map_or(Sight::Other, |it| it.map_or(Sight::Free, |it| same_if(it.name() == symbol)))
                }
            };
        }
        if namespace == Namespace::Field && matches!(variable(), Some(Named::Local(_))) {
            return Sight::Other;
        }
        for class in self.classes_around(site) {
            let members = self.members_named(&class.into(), name, namespace.member_kind(), Era::Any);
            if members.gap.is_some() || !members.found.is_empty() {
                return same_if(
                    members.gap.is_none() && members.found.iter().all(|it| it.member.full_name() == symbol),
                );
            }
        }
        Sight::Free
    }

    /// Whether `import` gives a meaning to a simple name.
    pub(in crate::language::java) fn supplies(
        self,
        import: &Import,
        name: &str,
        namespace: Namespace,
        site: Node,
    ) -> Resolved<bool> {
        let file = Some(site.file());
        match namespace {
            _ if !import.is_wildcard && !import.names(name) => Ok(false),
            Namespace::Type if import.is_wildcard => match self.class_on_demand(import, name, file)? {
                None if !self.knows_package(&import.name) && !self.is_package_in_jars(&import.name, file) => {
                    self.class_named(&import.name, site).map(|_| false)
                }
                found => Ok(found.is_some()),
            },
            Namespace::Type => Ok(!import.is_static || self.names_class(&import.name, site)),
            _ if !import.is_static => Ok(false),
            _ => {
                let members = self.members_imported_by(import, name, namespace.member_kind(), site, Era::Any);
                match members.gap {
                    Some(gap) if members.found.is_empty() && import.is_wildcard => Err(gap),
                    gap => Ok(gap.is_some() || !members.found.is_empty()),
                }
            }
        }
    }
}
