//! Matches references against patterns such as `org.junit.Assert.assertEquals(String, *, *)`.

use super::Resolver;
use super::lookup::{Era, Members};
use super::names::{enclosing_directive, is_call, whole_reference};
use super::subtyping::{all, any};
use crate::language::java::model::{
    Class, Meaning, Member, MemberKind, Resolved, Type, Unknown, qualified, qualifier, simple_name,
};
use crate::language::java::source::{Import, shapes};
use crate::syntax::Node;

pub(super) struct Pattern<'a> {
    path: &'a str,
    parameters: Option<Vec<&'a str>>,
}

/// `*` stands for any text without a dot, and `**` for any text.
pub(super) fn glob(pattern: &str, text: &str) -> bool {
    let Some((prefix, rest)) = pattern.split_once('*') else { return pattern == text };
    let Some(text) = text.strip_prefix(prefix) else { return false };
    let (rest, reach) = match rest.strip_prefix('*') {
        Some(rest) => (rest, text.len()),
        None => (rest, text.find('.').unwrap_or(text.len())),
    };
    (0..=reach).any(|at| text.get(at..).is_some_and(|tail| glob(rest, tail)))
}

impl<'a> Pattern<'a> {
    pub fn new(text: &'a str) -> Self {
        let (path, list) = text.split_once('(').map_or((text, None), |(path, list)| (path, Some(list)));
        let split = |list: &'a str| {
            list.trim_end().trim_end_matches(')').split(',').map(str::trim).filter(|it| !it.is_empty()).collect()
        };
        Self { path: path.trim(), parameters: list.map(split) }
    }

    fn owner(&self) -> &'a str {
        qualifier(self.path)
    }

    fn admits_name(&self, name: &str) -> bool {
        glob(simple_name(self.path), name)
    }

    fn names(&self, class: &Class) -> bool {
        self.parameters.is_none() && glob(self.path, class.name())
    }

    fn names_through(&self, class: &Class, name: &str) -> bool {
        glob(self.path, &qualified(class.name(), name))
    }

    fn admits_parameters(&self, member: &Member) -> Resolved<bool> {
        let Some(wanted) = &self.parameters else { return Ok(true) };
        let has = &member.erased_parameters;
        let (wanted, fits) = match wanted.split_last() {
            Some((&"..", first)) => (first, has.len() >= first.len()),
            _ => (&wanted[..], has.len() == wanted.len()),
        };
        if !fits || member.kind() == MemberKind::Field {
            return Ok(false);
        }
        all(wanted.iter().zip(&**has).map(|(wanted, has)| {
            let wanted = wanted.replace("...", "[]");
            let has = if wanted == "*" { return Ok(true) } else { has.clone().known()?.to_string() };
            Ok(glob(&wanted, &has) || wanted == simple_name(&has))
        }))
    }
}

impl Resolver<'_> {
    pub(super) fn matches(self, node: Node, pattern: &str) -> Resolved<bool> {
        let pattern = Pattern::new(pattern);
        let node = whole_reference(shapes::without_parentheses(node));
        if enclosing_directive(node) == Some(node)
            && let Some(import) = Import::of(node)
        {
            return Ok(import_matches(&import, &pattern));
        }
        // A `new` also counts as a use of its class.
        if node.kind() == "object_creation_expression"
            && simple_name(pattern.path) != Member::CONSTRUCTOR
            && let Some(stated) = node.field("type")
        {
            return self.reference_matches(stated, &pattern);
        }
        self.reference_matches(node, &pattern)
    }

    fn reference_matches(self, node: Node, pattern: &Pattern) -> Resolved<bool> {
        let declared = node.field("declarator").filter(|_| node.kind().ends_with("_declaration"));
        let name = match node.parent() {
            Some(parent) if parent.kind() == "constructor_declaration" && node.field_name() == "name" => {
                Some(Member::CONSTRUCTOR)
            }
            _ => shapes::used_name(declared.unwrap_or(node)),
        };
        let is_reference = name.is_some() || is_call(node) || shapes::is_type(node) || shapes::is_class_body(node);
        if !is_reference || name.is_some_and(|name| !pattern.admits_name(name)) {
            return Ok(false);
        }
        let meaning = self.meaning(node);
        match (meaning, name) {
            (Ok(Meaning::Member(member)), _) => self.member_matches(&member, pattern, || self.searched(node).through),
            (Ok(Meaning::Type(named)), _) => Ok(named.class().is_some_and(|class| pattern.names(class))),
            (Ok(Meaning::Package(package)), _) => Ok(pattern.parameters.is_none() && *package == *pattern.path),
            (Ok(Meaning::Local(_)), _) => Ok(false),
            (Err(unknown), Some(name)) => self.unresolved_matches(node, name, pattern, unknown),
            (Err(unknown), None) => Err(unknown),
        }
    }

    /// `through` gives the classes in which the member was looked for, which may have inherited it.
    pub(super) fn member_matches(
        self,
        member: &Member,
        pattern: &Pattern,
        through: impl FnOnce() -> Vec<Class>,
    ) -> Resolved<bool> {
        if !pattern.admits_name(member.name()) {
            return Ok(false);
        }
        let names = |class: &Class| pattern.names_through(class, member.name());
        let is_exact =
            !pattern.owner().contains('*') && simple_name(pattern.path) != "*" && !pattern.path.ends_with("**");
        let is_inherited = |class: &Class| names(class) && self.lineage(class).classes.contains(&member.owner);
        let is_named = names(&member.owner)
            || is_exact
                && member.kind() != MemberKind::Constructor
                && through().iter().any(|start| self.lineage(start).classes.iter().any(is_inherited));
        if is_named && pattern.admits_parameters(member) != Ok(false) {
            return pattern.admits_parameters(member);
        }
        if member.is_static() || member.kind() != MemberKind::Method {
            return Ok(false);
        }
        self.overrides_match(member, pattern)
    }

    /// Whether `method` overrides one that the pattern names.
    pub(super) fn overrides_match(self, method: &Member, pattern: &Pattern) -> Resolved<bool> {
        let overridden = self.overridden_by(method);
        let named = overridden.found.iter().filter(|it| pattern.names_through(&it.member.owner, method.name()));
        let unseen =
            overridden.gap.filter(|_| self.may_be_missed(pattern, method.name(), Some(method.parameters.len()), true));
        any(named.map(|it| pattern.admits_parameters(&it.member)).chain(unseen.map(Err)))
    }

    /// Whether a member that the pattern names could be among those of a class that is not at hand.
    fn may_be_missed(self, pattern: &Pattern, name: &str, count: Option<usize>, is_override: bool) -> bool {
        let owner = self.canonical(pattern.owner(), None).ok().filter(|class| !class.is_missing());
        let Some(owner) = owner else { return pattern.admits_name(name) };
        let kind = if name == Member::CONSTRUCTOR { MemberKind::Constructor } else { MemberKind::Method };
        let members = self.members_named(&owner.clone().into(), name, kind, Era::Any);
        let fits = |member: &Member| {
            count.is_none_or(|count| member.is_varargs() || member.parameters.len() == count)
                && !(is_override && (member.is_static() || member.modifiers().is_final()))
                && pattern.admits_parameters(member) != Ok(false)
        };
        let is_field = count.is_none() && self.field(&owner, name) != Ok(None);
        pattern.admits_name(name)
            && (is_field || members.gap.is_some() || members.found.iter().any(|it| fits(&it.member)))
    }

    /// The members of its name that a call, a method reference or a field's use was resolved among.
    fn searched(self, node: Node) -> Members {
        let name = shapes::used_name(node).unwrap_or_default();
        let fields = |owner: Type| self.members_named(&owner, name, MemberKind::Field, Era::Any);
        let members = match node.kind() {
            _ if is_call(node) => Ok(self.candidates(node, Era::Any)),
            "method_reference" => self.referable(node, Era::Any).map(|(members, ..)| members),
            "field_access" if let Some(object) = node.field("object") => self.receiver_type(object).map(fields),
            "identifier" => {
                let mut around = self.classes_around(node).map(|class| fields(class.into()));
                let own = around.find(|members| !members.found.is_empty() || members.gap.is_some());
                Ok(own.unwrap_or_else(|| self.imported_members(name, MemberKind::Field, node, Era::Any)))
            }
            _ => Ok(Members::default()),
        };
        members.unwrap_or_else(Members::unknown)
    }

    /// What can be said of a reference whose meaning is unknown.
    fn unresolved_matches(self, node: Node, name: &str, pattern: &Pattern, unknown: Unknown) -> Resolved<bool> {
        if shapes::is_type(node) || shapes::is_annotation(node) {
            let written = shapes::dotted(node.field("name").unwrap_or(node));
            return if self.may_name_class(node, &written, pattern) { Err(unknown) } else { Ok(false) };
        }
        let members = self.searched(node);
        let possible = match is_call(node) {
            true => self.possible_targets(node).map(|calls| calls.into_iter().map(|call| call.member).collect()),
            false => members.clone().into_complete(),
        };
        if let Some(possible) = possible.ok().filter(|possible: &Vec<Member>| !possible.is_empty()) {
            let answers: Vec<_> =
                possible.iter().map(|it| self.member_matches(it, pattern, || members.through.clone())).collect();
            return if answers.iter().all(|answer| *answer == answers[0]) { answers[0].clone() } else { Err(unknown) };
        }
        // A member that is reached through a missing class has that class's name, whoever declares it.
        let is_sure = !members.gap_is_wildcard && members.found.is_empty();
        if let [only] = &members.through[..]
            && only.is_missing()
            && is_sure
        {
            if pattern.names_through(only, name) {
                return if pattern.parameters.is_none() { Ok(true) } else { Err(unknown) };
            }
            if name == Member::CONSTRUCTOR {
                return Ok(false);
            }
        }
        if node.kind() == "object_creation_expression"
            && let Some(stated) = node.field("type")
            && self.reference_matches(stated, &Pattern::new(pattern.owner())) == Ok(false)
        {
            return Ok(false);
        }
        let count = is_call(node).then(|| shapes::arguments(node).len());
        let is_extensible = members.through.is_empty()
            && node.child_of_kind(".").or(node.child_of_kind("::")).is_some()
            || pattern.owner().contains('*')
            || self.may_be_extended(pattern.owner());
        let is_member = members.gap.is_some()
            && is_extensible
            && !names_package(pattern.owner())
            && self.may_be_missed(pattern, name, count, false);
        let is_seen = members.found.iter().any(|it| {
            self.member_matches(&it.member, pattern, || members.through.clone()) != Ok(false)
                && count.is_none_or(|count| it.member.is_varargs() || it.member.parameters.len() == count)
        });
        let is_class = !is_call(node)
            && node.kind() != "method_reference"
            && self.may_name_class(node, &shapes::dotted(node), pattern);
        if is_member || is_seen || is_class { Err(unknown) } else { Ok(false) }
    }

    /// Whether a type name that could not be resolved may be one that the pattern names.
    fn may_name_class(self, node: Node, written: &str, pattern: &Pattern) -> bool {
        let first = written.split('.').next().unwrap_or(written);
        self.with_summary(node, |summary| {
            let imported = summary.imports.iter().filter(|import| import.is_wildcard || import.names(first));
            let prefixes =
                imported.map(|import| if import.is_wildcard { &*import.name } else { qualifier(&import.name) });
            let mut prefixes = prefixes.chain([&*summary.package, "java.lang", ""]);
            let is_lost = |name: String| {
                glob(pattern.path, &name) && (!pattern.path.contains('*') || !self.is_known_absent(&name))
            };
            // A member class may also be inherited from a parent that is not at hand.
            let is_inherited = || {
                !names_package(pattern.owner())
                    && self.classes_around(node).any(|class| self.lineage(&class).gap.is_some())
                    && !self
                        .canonical(pattern.owner(), None)
                        .is_ok_and(|owner| !owner.is_missing() && self.member_class(&owner, first).is_none())
            };
            pattern.parameters.is_none()
                && (prefixes.any(|prefix| is_lost(qualified(prefix, written))) || is_inherited())
        })
    }

    /// Whether the embedded table has the package of this class, and not the class.
    fn is_known_absent(self, name: &str) -> bool {
        crate::language::java::library::table::has_package(qualifier(name)) && self.library_class(name, None).is_none()
    }
}

/// By Java's convention, a name with no capital letter is a package's.
fn names_package(name: &str) -> bool {
    !name.is_empty() && !name.contains(char::is_uppercase) && !name.ends_with('*')
}

/// A wildcard import matches a pattern that names its class or package, or everything in that.
fn import_matches(import: &Import, pattern: &Pattern) -> bool {
    glob(pattern.path, &import.name) || import.is_wildcard && glob(pattern.path, &qualified(&import.name, "*"))
}
