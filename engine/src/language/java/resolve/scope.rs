//! What the name of a type means (JLS 6.5.5), at a node or in a declaration.

use std::sync::Arc;

use super::index::missing;
use super::{Resolver, blocks, unknown_at};
use crate::base::FileId;
use crate::language::java::model::declaration::{MemberDeclaration, Origin, Written};
use crate::language::java::model::{
    Availability, Class, Member, Resolved, Type, Unknown, Variable, qualified, qualifier,
};
use crate::language::java::source::{self, Import, Summary, shapes};
use crate::syntax::Node;

#[derive(Clone, Copy)]
pub(super) enum Scope<'a> {
    Node(Node<'a>),
    /// A class's header, where its own members are not in scope.
    Header(&'a Class),
    /// The declaration of the member of this index.
    Member(&'a Class, usize),
}

impl Scope<'_> {
    fn file(self) -> Option<FileId> {
        match self {
            Self::Node(node) => Some(node.file()),
            Self::Header(class) | Self::Member(class, _) => class.context(),
        }
    }
}

/// Each ancestor of `node`, from the nearest, with its child that leads to the node.
pub(super) fn steps_out(node: Node<'_>) -> impl Iterator<Item = (Node<'_>, Node<'_>)> {
    node.ancestors().zip(std::iter::once(node).chain(node.ancestors()))
}

fn variable_named(class: &Class, member: Option<usize>, name: &str) -> Option<Type> {
    Variable::all_of(class, member).find(|variable| variable.name() == name).map(Type::Variable)
}

/// The index of the member whose declaration has this name node.
pub(super) fn member_at(class: &Class, name: Node) -> Option<usize> {
    let is_it = |member: &MemberDeclaration| member.definition.as_ref().is_some_and(|it| it.name == name.range());
    let mut candidates = class.0.members_named(name.text()).chain(class.0.members_named(Member::CONSTRUCTOR));
    candidates.find(|(_, member)| is_it(member)).map(|(index, _)| index)
}

impl<'p> Resolver<'p> {
    /// Gives `read` the package and imports of the file that `node` is in.
    pub(super) fn with_summary<T>(self, node: Node, read: impl FnOnce(&Summary) -> T) -> T {
        match node.file() {
            FileId::NONE => read(&Summary::without_classes(node.tree().root())),
            file => read(Summary::of(self.project.file(file))),
        }
    }

    /// The class of a declaration or of a class's body.
    pub(super) fn declared_class(self, node: Node) -> Class {
        let node =
            node.parent().filter(|&parent| shapes::is_class_body(node) && shapes::is_class(parent)).unwrap_or(node);
        let notes = self.notes(node);
        let noted = |node: Node| notes.classes.borrow().get(&node.id()).cloned();
        if let Some(class) = noted(node) {
            return class;
        }
        // From the outside in, so that deep nesting needs no recursion.
        let declares = |it: &Node| {
            shapes::is_class(*it) || (it.kind() == "class_body" && !it.parent().is_some_and(shapes::is_class))
        };
        let around: Vec<_> = node.ancestors().filter(declares).collect();
        let class_within = |outer: Option<Class>, node: Node| {
            let class = noted(node).unwrap_or_else(|| self.summarised_or_declared(node, outer.as_ref()));
            notes.classes.borrow_mut().insert(node.id(), class.clone());
            class
        };
        class_within(around.into_iter().rev().fold(None, |outer, node| Some(class_within(outer, node))), node)
    }

    fn summarised_or_declared(self, node: Node, outer: Option<&Class>) -> Class {
        self.with_summary(node, |summary| {
            let name = qualified(outer.map_or(&summary.package, Class::name), shapes::name_of(node));
            let is_this = |class: &&Class| class.definition().is_some_and(|it| it.range.start == node.start());
            summary.classes.get(&*name).filter(is_this).cloned().unwrap_or_else(|| {
                source::declare(node, &summary.package, outer, Origin::Node(node.tree().clone(), node.id()))
            })
        })
    }

    /// From the innermost.
    pub(super) fn classes_around(self, node: Node) -> impl Iterator<Item = Class> {
        node.ancestors().filter(|&body| shapes::is_class_body(body)).map(move |body| self.declared_class(body))
    }

    pub(super) fn outer(self, class: &Class) -> Option<Class> {
        match &class.0.origin {
            Origin::Source => {
                Summary::of(self.project.file(class.file()?)).classes.get(qualifier(class.name())).cloned()
            }
            Origin::Node(tree, id) => self.enclosing_class(tree.node(*id)),
            _ => self.library_class(class.binary_name().rsplit_once('$')?.0, class.context()),
        }
    }

    fn own_member_class(self, class: &Class, name: &str) -> Option<Class> {
        class.0.has_nested(name).then_some(())?;
        match &class.0.origin {
            Origin::Source => {
                Summary::of(self.project.file(class.file()?)).classes.get(&*qualified(class.name(), name)).cloned()
            }
            Origin::Node(tree, id) => {
                let node = tree.node(*id);
                let mut members = shapes::members(node.field("body").unwrap_or(node));
                members
                    .find(|&it| shapes::is_class(it) && shapes::name_of(it) == name)
                    .map(|it| self.declared_class(it))
            }
            _ => self.library_class(&format!("{}${name}", class.binary_name()), class.context()),
        }
    }

    /// The member class of this name that `class` declares or inherits from the classes at hand.
    pub(super) fn member_class(self, class: &Class, name: &str) -> Option<Class> {
        self.own_member_class(class, name).or_else(|| {
            let lineage = self.lineage(class);
            let mut inherited = lineage.classes[1..].iter().filter_map(|above| self.own_member_class(above, name));
            inherited.find(|found| {
                let modifiers = found.modifiers();
                !modifiers.is_private() && (!modifiers.is_package_private() || found.package() == class.package())
            })
        })
    }

    /// The class that `Outer.name` must be.
    pub(super) fn nested(self, outer: &Class, name: &str) -> Resolved<Class> {
        match self.member_class(outer, name) {
            Some(class) => Ok(class),
            None if outer.is_missing() => Ok(missing(&format!("{}${name}", outer.binary_name()))),
            None => Err(self
                .lineage(outer)
                .gap
                .clone()
                .or_else(|| self.lombok_class(outer))
                .unwrap_or_else(|| Unknown::new(format!("`{outer}` has no member class `{name}`")))),
        }
    }

    /// The type of this name that the code round `site` declares or inherits.
    pub(super) fn lexical_type(self, name: &str, site: Node) -> Option<Type> {
        steps_out(site).find_map(|(parent, child)| {
            let declares = |it: &Node| shapes::is_class(*it) && shapes::name_of(*it) == name;
            match parent.kind() {
                "block" | "constructor_body" | "switch_block_statement_group" => {
                    blocks::declaring(parent, Some(child), name).find(declares).map(|it| self.declared_class(it).into())
                }
                "program" => parent.children().find(declares).map(|it| self.declared_class(it).into()),
                "method_declaration" | "constructor_declaration" if parent.field("type_parameters").is_some() => self
                    .enclosing_class(parent)
                    .and_then(|class| variable_named(&class, Some(member_at(&class, parent.field("name")?)?), name)),
                _ if shapes::is_class_body(parent) => {
                    self.member_class(&self.declared_class(parent), name).map(Type::from)
                }
                _ if shapes::is_class(parent) => variable_named(&self.declared_class(parent), None, name),
                _ => None,
            }
        })
    }

    pub(super) fn type_in_scope(self, name: &str, site: Node) -> Resolved<Option<Type>> {
        if let Some(found) = self.lexical_type(name, site) {
            return Ok(Some(found));
        }
        let found = match site.file() {
            FileId::NONE => self.with_summary(site, |summary| self.imported_class(summary, name, None)),
            file => self.class_in_file(file, name),
        };
        Ok(found?.map(Type::from))
    }

    fn type_in_header(self, name: &str, class: &Class) -> Resolved<Option<Type>> {
        let mut class = class.clone();
        loop {
            if let Some(variable) = variable_named(&class, None, name) {
                return Ok(Some(variable));
            }
            if let Origin::Node(tree, id) = &class.0.origin {
                return self.type_in_scope(name, tree.node(*id));
            }
            match (self.outer(&class), class.file()) {
                (Some(outer), Some(_)) if let Some(member) = self.member_class(&outer, name) => {
                    return Ok(Some(member.into()));
                }
                (Some(outer), _) => class = outer,
                (None, Some(file)) => return Ok(self.class_in_file(file, name)?.map(Type::from)),
                (None, None) => return Ok(None),
            }
        }
    }

    fn simple_type(self, name: &str, scope: Scope) -> Resolved<Option<Type>> {
        match scope {
            Scope::Node(site) => self.type_in_scope(name, site),
            Scope::Header(class) => self.type_in_header(name, class),
            Scope::Member(class, index) => {
                let variable = variable_named(class, Some(index), name).or_else(|| variable_named(class, None, name));
                let own =
                    variable.or_else(|| class.file().and_then(|_| self.member_class(class, name)).map(Type::from));
                own.map_or_else(|| self.type_in_header(name, class), |own| Ok(Some(own)))
            }
        }
    }

    fn class_in_file(self, file: FileId, name: &str) -> Resolved<Option<Class>> {
        let find = || self.imported_class(Summary::of(self.project.file(file)), name, Some(file));
        self.tables.file_scope.get_or((file, name.into()), find)
    }

    /// The class that a file's own classes, its imports and its package give to a simple name.
    fn imported_class(self, summary: &Summary, name: &str, from: Option<FileId>) -> Resolved<Option<Class>> {
        if let Some(own) = summary.top_level(name) {
            return Ok(Some(own.clone()));
        }
        for import in summary.imports.iter().filter(|import| import.names(name)) {
            if !import.is_static {
                return self.canonical(&import.name, from).map(Some);
            }
            if let Some(member) = self.member_class(&self.canonical(qualifier(&import.name), from)?, name) {
                return Ok(Some(member));
            }
        }
        if let Some(neighbour) = self.near_top_level(&summary.package, name, from)? {
            return Ok(Some(neighbour));
        }
        // Two wildcards cannot both supply a name that compiles, so the jars need a look only if nothing else has it.
        let is_old = |class: &Class| class.availability(8) != Availability::Absent;
        if let Some(near) = self.class_by_wildcard(summary, name, false, from).ok().flatten().filter(is_old) {
            return Ok(Some(near));
        }
        let neighbour = self.class_in_jars(&qualified(&summary.package, name), from);
        neighbour.map_or_else(|| self.class_by_wildcard(summary, name, true, from), |it| Ok(Some(it)))
    }

    fn class_by_wildcard(
        self,
        summary: &Summary,
        name: &str,
        in_jars: bool,
        from: Option<FileId>,
    ) -> Resolved<Option<Class>> {
        let implied = Import { name: "java.lang".into(), is_static: false, is_wildcard: true };
        let mut found: Vec<Class> = Vec::new();
        for import in summary.imports.iter().filter(|import| import.is_wildcard).chain([&implied]) {
            let class = match () {
                () if in_jars => self.class_on_demand(import, name, from)?,
                () if !import.is_static && !import.name.contains(char::is_uppercase) => {
                    self.near_top_level(&import.name, name, from)?
                }
                () => None,
            };
            let is_visible = |class: &Class| {
                class.modifiers().is_public()
                    || (class.package() == &*summary.package && !class.modifiers().is_private())
            };
            found.extend(class.filter(|class| is_visible(class) && !found.contains(class)));
        }
        // A class that came after Java 8, such as `Record`, yields to the one that the file meant before.
        let is_new = |class: &Class| class.availability(8) == Availability::Absent;
        if found.iter().any(|class| !is_new(class)) {
            found.retain(|class| !is_new(class));
        }
        match &found[..] {
            [first, second, ..] => Err(Unknown::new(format!("`{name}` could be `{first}` or `{second}`"))),
            [only]
                if is_new(only)
                    && let Some(import) = self.blind_wildcards(summary, from).next() =>
            {
                Err(Unknown::new(format!(
                    "`{name}` could be `{only}` or come from `{}.*`, which is not at hand",
                    import.name
                )))
            }
            _ => Ok(found.pop()),
        }
    }

    /// The class of this simple name that a wildcard import brings.
    pub(super) fn class_on_demand(self, import: &Import, name: &str, from: Option<FileId>) -> Resolved<Option<Class>> {
        if !import.is_static {
            let found = self.top_level(&import.name, name, from)?;
            if found.is_some() || self.knows_package(&import.name) {
                return Ok(found);
            }
        }
        let member = self.member_class(&self.canonical(&import.name, from)?, name);
        Ok(member.filter(|member| !import.is_static || member.modifiers().is_static()))
    }

    /// The wildcard imports of packages that are not at hand.
    fn blind_wildcards(self, summary: &Summary, from: Option<FileId>) -> impl Iterator<Item = &Import> {
        summary.imports.iter().filter(move |import| {
            import.is_wildcard
                && !import.is_static
                && !self.knows_package(&import.name)
                && !self.is_package_in_jars(&import.name, from)
                && self.canonical(&import.name, from).is_ok_and(|class| class.is_missing())
        })
    }

    pub(super) fn why_not_found(self, name: &str, file: Option<FileId>) -> Unknown {
        let summary = file.filter(|&id| id != FileId::NONE).map(|id| Summary::of(self.project.file(id)));
        Unknown::new(match summary.and_then(|summary| self.blind_wildcards(summary, file).next()) {
            Some(import) => format!("`{name}` may come from `{}.*`, which is in no jar at hand", import.name),
            None => format!("`{name}` is declared neither in the project nor in a jar at hand"),
        })
    }

    /// The type, without arguments, of a simple or qualified name.
    pub(super) fn named_type(self, name: &str, scope: Scope) -> Resolved<Type> {
        let mut parts = name.split('.');
        let first = parts.next().unwrap_or(name);
        match self.simple_type(first, scope)? {
            Some(Type::Class(class, _)) => {
                parts.try_fold(class, |outer, name| self.nested(&outer, name)).map(Type::from)
            }
            Some(variable) if first == name => Ok(variable),
            None if first != name && !first.starts_with(char::is_uppercase) => {
                self.canonical(name, scope.file()).map(Type::from)
            }
            _ => Err(self.why_not_found(first, scope.file())),
        }
    }

    /// Like [`resolve`](Self::resolve), but leaves the type arguments alone.
    pub(super) fn resolve_head(self, written: &Written, scope: Scope) -> Resolved<Type> {
        match written {
            Written::Named(name, _) => self.named_type(name, scope),
            Written::Binary(name, _) => Ok(self.compiled(name, scope.file()).into()),
            _ => self.resolve(written, scope).known(),
        }
    }

    pub(super) fn resolve(self, written: &Written, scope: Scope) -> Type {
        let inner = |written: &Written| self.resolve(written, scope);
        match (written, scope) {
            (Written::Primitive(primitive), _) => Type::Primitive(*primitive),
            (Written::Named(_, arguments) | Written::Binary(_, arguments), _) => {
                match self.resolve_head(written, scope) {
                    Ok(Type::Class(class, _)) if !arguments.is_empty() => {
                        Type::Class(class, arguments.iter().map(inner).collect())
                    }
                    head => head.into(),
                }
            }
            (Written::Array(element), _) => inner(element).array(),
            (Written::Wildcard, _) => Type::wildcard(None, None),
            (Written::Extends(upper), _) => Type::wildcard(Some(inner(upper)), None),
            (Written::Super(lower), _) => Type::wildcard(None, Some(inner(lower))),
            (Written::Own, Scope::Header(class) | Scope::Member(class, _)) => self.own_type(class),
            (_, Scope::Node(node)) => Type::Unknown(unknown_at(node, "is no type that can be read")),
            (_, Scope::Header(class) | Scope::Member(class, _)) => {
                Type::Unknown(Unknown::new(format!("a type in `{class}` cannot be read")))
            }
        }
    }

    /// The type that a type node names.
    pub(super) fn stated_type(self, node: Node) -> Type {
        self.resolve(&source::written(node), Scope::Node(node))
    }

    /// The type of `this` in the class.
    pub(super) fn own_type(self, class: &Class) -> Type {
        let variables = class.is_generic().then(|| Variable::all_of(class, None).map(Type::Variable).collect());
        Type::Class(class.clone(), variables.unwrap_or_else(Arc::default))
    }

    /// A class that the language itself refers to, such as `java.lang.String`.
    pub(super) fn built_in(self, name: &str) -> Type {
        self.compiled(&name.into(), None).into()
    }

    pub(super) fn object(self) -> Type {
        self.built_in("java.lang.Object")
    }
}
