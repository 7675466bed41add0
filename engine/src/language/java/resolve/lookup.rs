//! Finds the members of a name, in a type or in scope (JLS 8.2, 15.12.1).

use std::sync::Arc;

use super::Resolver;
use super::scope::Scope;
use crate::language::java::model::declaration::{Releases, Written};
use crate::language::java::model::{Class, Member, MemberKind, Resolved, Type, Unknown, qualifier};
use crate::language::java::source::Import;

use crate::syntax::Node;

/// Which of the JDK's members count. Code is read as Java 8 would read it, and failing that as later releases do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Era {
    Java8,
    Any,
}

#[derive(Clone)]
pub(super) struct Found {
    pub member: Member,
    /// The member's class, with the type arguments that it has where the member was looked for.
    pub owner: Type,
}

#[derive(Clone, Default)]
pub(super) struct Members {
    pub found: Vec<Found>,
    /// Why there may be more.
    pub gap: Option<Unknown>,
    /// The classes in which the search started.
    pub through: Vec<Class>,
    /// Whether the gap is only that of a static wildcard import of a missing class.
    pub gap_is_wildcard: bool,
}

impl Members {
    pub fn unknown(gap: Unknown) -> Self {
        Self { gap: Some(gap), ..Self::default() }
    }

    pub fn into_complete(self) -> Resolved<Vec<Member>> {
        self.gap.map_or_else(|| Ok(self.found.into_iter().map(|found| found.member).collect()), Err)
    }

    fn add(&mut self, other: Self) {
        for found in other.found {
            if self.found.iter().all(|known| known.member != found.member) {
                self.found.push(found);
            }
        }
        self.gap = self.gap.take().or(other.gap);
        self.through.extend(other.through);
    }
}

impl Resolver<'_> {
    pub(super) fn member(self, class: &Class, index: usize) -> Member {
        self.tables.members.get_or(class, index, || {
            let declaration = &class.0.members[index];
            let resolve = |written: &Written| self.resolve(written, Scope::Member(class, index));
            let parameters: Arc<[Type]> = declaration.parameters.iter().map(resolve).collect();
            Member {
                owner: class.clone(),
                index,
                erased_parameters: parameters.iter().map(|parameter| self.erased(parameter)).collect(),
                parameters,
                result: resolve(&declaration.result),
                throws: declaration.throws.iter().map(resolve).collect(),
            }
        })
    }

    /// Why `class` itself may have more members of this name than its source shows.
    pub(super) fn hidden_members(self, class: &Class, name: &str, kind: MemberKind) -> Option<Unknown> {
        if class.0.is_broken {
            return Some(Unknown::new(format!("`{class}` has a syntax error")));
        }
        self.lombok_member(class, name, kind)
    }

    /// The members of a name that a value of type `receiver` has.
    pub(super) fn members_named(self, receiver: &Type, name: &str, kind: MemberKind, era: Era) -> Members {
        let mut members = Members::default();
        for bound in self.upper_bounds(receiver) {
            let bound = match bound {
                Type::Unknown(unknown) => return Members::unknown(unknown),
                Type::Array(_) => self.object(),
                other => self.captured(&other),
            };
            let Some(class) = bound.class() else { continue };
            let mut of_class = self
                .tables
                .named_members
                .get_or(class, (name.into(), kind, era), || self.collect_members(class, name, kind, era));
            for found in &mut of_class.found {
                found.owner = self.as_member_of(&found.owner, &bound);
            }
            if members.found.is_empty() {
                members.add(of_class);
            } else {
                std::mem::take(&mut of_class.found)
                    .into_iter()
                    .for_each(|it| self.add_inherited(&mut members.found, it));
                members.add(of_class);
            }
        }
        members
    }

    fn collect_members(self, class: &Class, name: &str, kind: MemberKind, era: Era) -> Members {
        let lineage = self.lineage(class);
        let own_type = self.own_type(class);
        let mut members = Members { through: vec![class.clone()], ..Members::default() };
        let searched = if kind == MemberKind::Constructor { &lineage.classes[..1] } else { &lineage.classes };
        for above in searched {
            let is_old = |releases: Releases| releases.first <= 8;
            for (index, declared) in above.0.members_named(name) {
                if declared.kind != kind {
                    continue;
                }
                let modifiers = declared.modifiers;
                let is_kept_back = modifiers.is_private()
                    || (modifiers.is_package_private() && above.package() != class.package())
                    || (kind == MemberKind::Method && above.is_interface() && modifiers.is_static())
                    || (class.is_interface() && modifiers.is_protected());
                let is_too_new = era == Era::Java8 && !is_old(declared.releases) && is_old(above.0.releases);
                if !is_too_new && (above == class || !is_kept_back) {
                    let owner = self.as_super(&own_type, above).unwrap_or_else(|| above.clone().into());
                    let found = Found { member: self.member(above, index), owner };
                    // For javac, an interface has `Object`'s method unless it declares that anew itself.
                    if class.is_interface() && above.is_object() {
                        members.found.retain(|old| old.member.owner == *class || !self.same_signature(old, &found));
                    }
                    self.add_inherited(&mut members.found, found);
                }
            }
            if kind == MemberKind::Field && !members.found.is_empty() {
                return members;
            }
            members.gap = members.gap.or_else(|| self.hidden_members(above, name, kind));
        }
        if kind != MemberKind::Constructor || class.is_missing() {
            members.gap = members.gap.or_else(|| lineage.gap.clone());
        }
        members
    }

    /// Adds a member that comes later in the lineage than those in `known`, unless one of them overrides it.
    fn add_inherited(self, known: &mut Vec<Found>, new: Found) {
        let is_same = |old: &&mut Found| old.member.owner != new.member.owner && self.same_signature(old, &new);
        if known.iter().any(|old| old.member == new.member) {
            return;
        }
        let Some(old) = known.iter_mut().find(is_same) else { return known.push(new) };
        let (old_owner, new_owner) = (&old.member.owner, &new.member.owner);
        let result = |found: &Found| self.erased(&self.as_member_of(&found.member.result, &found.owner));
        let replaces = if self.lineage(new_owner).classes.contains(old_owner) {
            old_owner.is_interface() || !new_owner.is_interface()
        } else {
            // Of two abstract methods the narrower result wins. Java leaves a tie open, and javac takes the interface's.
            let wins_tie = !old_owner.is_interface() && new_owner.is_interface() && result(old) == result(&new);
            old.member.modifiers().is_abstract()
                && !self.lineage(old_owner).classes.contains(new_owner)
                && (wins_tie || self.is_subtype(&result(old), &result(&new)) == Ok(false))
        };
        if replaces {
            *old = new;
        }
    }

    fn same_signature(self, a: &Found, b: &Found) -> bool {
        let seen = |found: &Found| -> Vec<Type> {
            found.member.parameters.iter().map(|it| self.erased(&self.as_member_of(it, &found.owner))).collect()
        };
        a.member.parameters.len() == b.member.parameters.len()
            && (a.member.erased_parameters == b.member.erased_parameters || seen(a) == seen(b))
    }

    /// The methods above its class that `method` overrides or hides.
    pub(super) fn overridden_by(self, method: &Member) -> Members {
        let lineage = self.lineage(&method.owner);
        if method.kind() != MemberKind::Method || method.modifiers().is_private() {
            return Members::default();
        }
        let own = Found { member: method.clone(), owner: self.own_type(&method.owner) };
        let mut members = Members { gap: lineage.gap.clone(), ..Members::default() };
        for above in &lineage.classes[1..] {
            for (index, declared) in above.0.members_named(method.name()) {
                let modifiers = declared.modifiers;
                let is_visible = !modifiers.is_private()
                    && (!modifiers.is_package_private() || above.package() == method.owner.package());
                if declared.kind == MemberKind::Method && is_visible {
                    let owner = self.as_super(&own.owner, above).unwrap_or_else(|| above.clone().into());
                    let found = Found { member: self.member(above, index), owner };
                    members.found.extend(self.same_signature(&own, &found).then_some(found));
                }
            }
        }
        members
    }

    pub(super) fn field_of(self, receiver: &Type, name: &str) -> Resolved<Option<Found>> {
        let Members { found, gap, .. } = self.members_named(receiver, name, MemberKind::Field, Era::Any);
        found.into_iter().next().map_or_else(|| gap.map_or(Ok(None), Err), |found| Ok(Some(found)))
    }

    /// The methods of the innermost class that has any of this name, else those that are imported.
    pub(super) fn unqualified_methods(self, name: &str, site: Node, era: Era) -> Members {
        let mut gap = None;
        for class in self.classes_around(site) {
            let members = self.members_named(&self.own_type(&class), name, MemberKind::Method, era);
            if !members.found.is_empty() {
                return gap.map_or(members, Members::unknown);
            }
            gap = gap.or(members.gap);
        }
        gap.map_or_else(|| self.imported_members(name, MemberKind::Method, site, era), Members::unknown)
    }

    /// The members of a name that static imports bring. Those named outright shadow those of wildcards.
    pub(super) fn imported_members(self, name: &str, kind: MemberKind, site: Node, era: Era) -> Members {
        self.with_summary(site, |summary| {
            let (mut single, mut on_demand) = (Members::default(), Members::default());
            for import in summary.imports.iter().filter(|it| it.is_static && (it.is_wildcard || it.names(name))) {
                let members = self.members_imported_by(import, name, kind, site, era);
                if import.is_wildcard { &mut on_demand } else { &mut single }.add(members);
            }
            if single.found.is_empty() && single.gap.is_none() {
                return Members { gap_is_wildcard: true, ..on_demand };
            }
            on_demand.found.retain(|wide| !single.found.iter().any(|named| self.same_signature(named, wide)));
            if !on_demand.found.is_empty() {
                single.add(Members { gap: None, ..on_demand });
            }
            single
        })
    }

    pub(super) fn members_imported_by(
        self,
        import: &Import,
        name: &str,
        kind: MemberKind,
        site: Node,
        era: Era,
    ) -> Members {
        let owner = if import.is_wildcard { &import.name } else { qualifier(&import.name) };
        let owner = Type::from(self.canonical(owner, Some(site.file())).map(Type::from));
        let mut members = self.members_named(&owner, name, kind, era);
        members.found.retain(|found| found.member.is_static() && self.is_accessible(&found.member, site, None));
        if members.found.is_empty() && members.gap.is_none() {
            members.through.clear();
        }
        members
    }

    /// Whether code at `site` may use `member`, on a `receiver` if there is one (JLS 6.6).
    pub(super) fn is_accessible(self, member: &Member, site: Node, receiver: Option<&Type>) -> bool {
        let (modifiers, owner) = (member.modifiers(), &member.owner);
        if modifiers.is_public() {
            return true;
        }
        if modifiers.is_private() {
            let top = self.classes_around(site).last();
            let holds = |top: Class| Some(top.definition()?.range.contains(&owner.definition()?.range.start));
            return owner.file() == Some(site.file()) && top.and_then(holds) == Some(true);
        }
        let may_be_below = |subject: &Type, class: &Class| self.is_subtype(subject, &class.clone().into()) != Ok(false);
        self.with_summary(site, |summary| *summary.package == *owner.package())
            || (modifiers.is_protected()
                && self.classes_around(site).any(|class| {
                    may_be_below(&class.clone().into(), owner)
                        && (member.is_static() || receiver.is_none_or(|receiver| may_be_below(receiver, &class)))
                }))
    }
}
