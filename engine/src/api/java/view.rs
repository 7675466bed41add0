//! Looks classes and members up in a release together with the JDK, and compares them across releases.

use std::collections::BTreeMap;

use elsa::FrozenMap;

use super::JavaIndex;
use super::model::{Class, Flags, Member, OBJECT};
use crate::api::{Indexed, parent};
use crate::language::java::{self, ClassKind, MemberKind, Primitive, Resolver};
use crate::project::Project;

/// The resolver's table of the JDK, in the index's form.
pub struct Jdk {
    /// The resolver answers only from within a file.
    project: Project,
    classes: FrozenMap<String, Box<Option<Class>>>,
}

impl Default for Jdk {
    fn default() -> Self {
        Self { project: Project::in_memory([("A.java", "class A {}")]), classes: FrozenMap::new() }
    }
}

impl Jdk {
    fn class(&self, name: &str) -> Option<&Class> {
        self.classes.get(name).unwrap_or_else(|| self.classes.insert(name.into(), self.load(name).into())).as_ref()
    }

    fn load(&self, name: &str) -> Option<Class> {
        let (resolver, file) = (Resolver::new(&self.project), self.project.files().next()?);
        let class = resolver.class_named(name, file.tree().ok()?.root()).ok().filter(java::Class::is_jdk)?;
        let erased = |all: &[java::Type]| all.iter().map(|it| resolver.erasure(it).to_string()).collect();
        let member = |member: java::Member| Member {
            name: member.name().to_owned(),
            flags: Flags(member.modifiers().0),
            parameters: (member.kind() != MemberKind::Field).then(|| erased(&member.parameters)),
            result: resolver.erasure(&member.result).to_string(),
            generic_result: matches!(member.result, java::Type::Variable(_)).then(|| "T;".to_owned()),
            throws: erased(&member.throws),
            ..Member::default()
        };
        let members = resolver.declared_members(&class).ok()?.into_iter().map(member);
        Some(Class {
            flags: Flags(class.modifiers().0 | if class.kind() == ClassKind::Enum { Flags::ENUM } else { 0 }),
            parents: resolver.supertypes(&class).ok()?.iter().map(|it| it.name().to_owned()).collect(),
            members: members.filter(|member| member.flags.is_offered()).collect(),
            type_parameters: usize::from(class.is_generic()),
            is_foreign: true,
            ..Class::default()
        })
    }
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub version: &'a str,
    pub classes: &'a BTreeMap<String, Class>,
    jdk: &'a Jdk,
}

/// A member, with the class that declares it.
pub type Owned<'a> = (&'a str, &'a Member);

impl<'a> View<'a> {
    pub fn class(self, name: &str) -> Option<&'a Class> {
        self.classes.get(name).or_else(|| self.jdk.class(name))
    }

    /// The class, if code in another package can name it.
    pub fn public(self, name: &str) -> Option<&'a Class> {
        let class = self.classes.get(name).or_else(|| self.jdk.class(name).filter(|_| name.starts_with("java")))?;
        (class.flags.is_offered() && (!class.is_nested || self.public(parent(name)).is_some())).then_some(class)
    }

    /// The library's own public classes.
    pub fn offered(self) -> impl Iterator<Item = (&'a str, &'a Class)> {
        let own = self.classes.iter().filter(move |(name, class)| !class.is_foreign && self.public(name).is_some());
        own.map(|(name, class)| (name.as_str(), class))
    }

    /// The class and all above it, from the nearest. Some may not be at hand.
    pub fn lineage(self, name: &'a str) -> Vec<&'a str> {
        let (mut all, mut done) = (vec![name], 0);
        while let Some(next) = all.get(done) {
            for parent in self.class(next).iter().flat_map(|class| &class.parents) {
                if !all.contains(&parent.as_str()) {
                    all.push(parent);
                }
            }
            done += 1;
        }
        all
    }

    /// What the class declares and inherits, from the nearest, with overridden members too.
    pub fn members(self, name: &'a str) -> impl Iterator<Item = Owned<'a>> {
        self.lineage(name).into_iter().filter_map(move |owner| Some((owner, self.class(owner)?))).flat_map(
            move |(owner, class)| {
                let is_interface = class.flags.has(Flags::INTERFACE);
                let is_inherited =
                    move |it: &Member| !it.is_constructor() && (it.is_field() || !(is_interface && it.is_static()));
                class.members.iter().filter(move |it| owner == name || is_inherited(it)).map(move |it| (owner, it))
            },
        )
    }

    /// Whether a `from` can be passed for a `to`.
    pub fn converts(self, from: &str, to: &str) -> bool {
        let unboxed = |name| Primitive::named(name).or_else(|| Primitive::boxed_by(name));
        match (from.strip_suffix("[]").zip(to.strip_suffix("[]")), Primitive::named(to)) {
            _ if from == to || to == OBJECT && from != "void" => true,
            (Some((from, to)), _) => from.contains('.') && to.contains('.') && self.converts(from, to),
            (_, Some(to)) => unboxed(from).is_some_and(|from| from == to || from.widens_to(to)),
            _ => self.lineage(Primitive::named(from).map_or(from, |it| it.box_name())).contains(&to),
        }
    }

    /// Whether a caller must handle it. `false` if its parents are not at hand.
    pub fn is_checked(self, exception: &str) -> bool {
        let lineage = self.lineage(exception);
        lineage.contains(&"java.lang.Throwable")
            && !lineage.iter().any(|it| ["java.lang.RuntimeException", "java.lang.Error"].contains(it))
    }

    /// The class that `written` means in a comment of `class`.
    pub fn class_meant(self, written: &str, class: &str) -> Option<String> {
        let (first, rest) = written.split_at(written.find('.').unwrap_or(written.len()));
        let imports = self.classes.get(class).map_or(&[][..], |class| &class.imports);
        let around = std::iter::successors(Some(class), |it| self.classes.get(*it).map(|_| parent(it)));
        let imported = imports.iter().find(|import| import.strip_suffix(first).is_some_and(|it| it.ends_with('.')));
        let scopes = around.chain(imports.iter().filter_map(|import| import.strip_suffix(".*"))).chain(["java.lang"]);
        let mut names = scopes.map(|scope| format!("{scope}.{written}")).chain([written.to_owned()]);
        imported.map(|import| format!("{import}{rest}")).or_else(|| names.find(|name| self.class(name).is_some()))
    }
}

pub struct Comparison<'a> {
    pub old: View<'a>,
    /// The releases between the two and the old one, from the latest.
    pub history: Vec<View<'a>>,
    pub new: View<'a>,
    /// The classes that have another name in the new release.
    pub moves: BTreeMap<String, String>,
}

impl<'a> Comparison<'a> {
    pub fn new(earlier: &[&'a Indexed<JavaIndex>], new: &'a Indexed<JavaIndex>, jdk: &'a Jdk) -> Self {
        let view = |it: &'a Indexed<JavaIndex>| View { version: &it.version, classes: &it.index.classes, jdk };
        let history = earlier.iter().rev().map(|release| view(release)).collect();
        Self { old: view(earlier[0]), history, new: view(new), moves: BTreeMap::new() }
    }

    /// What an old type is called in the new release.
    pub fn moved(&self, name: &str) -> String {
        let element = name.trim_end_matches("[]");
        self.moves.get(element).map_or(name.to_owned(), |to| format!("{to}{}", &name[element.len()..]))
    }

    /// Whether each call of `old` has arguments that `new` takes.
    pub fn takes_arguments(&self, new: &Member, old: &Member) -> bool {
        let (has, given) = (new.parameters(), old.parameters());
        let converts = |(given, has): (&String, &String)| self.new.converts(&self.moved(given), has);
        if has.len() == given.len() && given.iter().zip(has).all(converts) {
            return new.is_field() == old.is_field() && (new.is_varargs() || !old.is_varargs());
        }
        let Some((last, fixed)) = has.split_last().filter(|_| new.is_varargs() && !old.is_field()) else {
            return false;
        };
        let element = last.strip_suffix("[]").unwrap_or(last).to_owned();
        given.len() >= fixed.len() && given.iter().zip(fixed.iter().chain(std::iter::repeat(&element))).all(converts)
    }

    /// Whether a `result` of the new release serves where that of `old` did.
    pub fn gives_result(&self, result: &str, old: &Member) -> bool {
        old.result == "void" || self.new.converts(result, &self.moved(&old.result))
    }

    /// A checked exception of `new` that a caller of `old` does not handle.
    pub fn new_exception<'m>(&self, new: &'m Member, old: &Member) -> Option<&'m String> {
        let is_handled = |thrown: &str| old.throws.iter().any(|it| self.new.converts(thrown, &self.moved(it)));
        new.throws.iter().find(|thrown| !is_handled(thrown) && self.new.is_checked(thrown))
    }
}
