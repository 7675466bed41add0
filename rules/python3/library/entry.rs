//! One name of an import statement, and statements written again with other names.

use portwright_engine::language::python::{
    Binding, BindingKind, Only, Resolver, Scopes, Target, Variable, is_imported_elsewhere, standard,
};
use portwright_engine::{Edit, Node};

use super::table::{Replacement, Table, package_of};
use crate::python3::writing::separator;

#[derive(Clone, Copy)]
pub(in crate::python3) struct Entry<'t> {
    pub statement: Node<'t>,
    pub node: Node<'t>,
    /// The module after `from`.
    pub from: Option<Node<'t>>,
    /// The dotted name after `import`.
    pub name: Node<'t>,
    pub alias: Option<Node<'t>>,
    /// The identifier that it binds.
    pub local: Node<'t>,
}

impl<'t> Entry<'t> {
    pub fn of(node: Node<'t>) -> Option<Self> {
        let (statement, name, alias) = (node.parent()?, node.field("name").unwrap_or(node), node.field("alias"));
        Some(Self {
            statement,
            node,
            from: statement.field("module_name"),
            name,
            alias,
            local: alias.or(name.named_child(0))?,
        })
    }

    pub fn all(statement: Node<'t>) -> impl Iterator<Item = Self> {
        statement.fields("name").filter_map(Self::of)
    }

    /// What the statement loads for it.
    pub fn full_name(self) -> String {
        self.from.map_or_else(|| self.name.text().to_owned(), |from| format!("{}.{}", from.text(), self.name.text()))
    }

    /// What its variable then is.
    pub fn meaning(self) -> String {
        if self.from.or(self.alias).is_some() { self.full_name() } else { self.local.text().to_owned() }
    }

    /// Whether it is of a library package that changed, rather than of the project's own of the same name.
    pub fn is_changed_library(self, resolver: Resolver) -> bool {
        is_changed_library(resolver, self.from.unwrap_or(self.name))
    }

    /// Whether Python 3 gets by without it: it is under a version test, or a `try` has another that works.
    pub fn is_spare(self, resolver: Resolver<'t>) -> bool {
        let table = Table::of(resolver.project());
        let new_package = || match table.get(&self.full_name())?.replacement()? {
            Replacement::Name(name) => Some(package_of(name)),
            _ => None,
        };
        let works = |other: Binding| match other
            .name
            .parent()
            .and_then(Entry::of)
            .filter(|_| other.kind == BindingKind::Import)
        {
            Some(entry) => {
                let name = entry.full_name();
                let package = package_of(&name);
                (standard::is_module(package) || new_package() == Some(package)) && table.find(&name).is_none()
            }
            None => other.value().is_none_or(|value| !matches!(value.kind(), "none" | "false" | "integer")),
        };
        let attempt = self.statement.ancestors().take_while(|outer| outer.kind() != "function_definition");
        let attempt = attempt.filter(|outer| outer.kind() == "try_statement").last();
        let is_rival = |other: &Binding| {
            let in_handler = |node: Node| node.ancestor(&["except_clause"]).map(Node::id);
            attempt.is_some_and(|attempt| attempt.contains(other.name))
                && in_handler(other.name) != in_handler(self.local)
        };
        // A first attempt that succeeds is the one that counts.
        let is_taken = self.local.ancestor(&["except_clause"]).is_none() && table.find(&self.full_name()).is_none();
        let has_rival = || resolver.variable(self.local).is_some_and(|it| it.bindings().filter(is_rival).any(works));
        runs_only_on_2(resolver, self.statement) || (!is_taken && has_rival())
    }
}

pub(super) fn is_changed_library(resolver: Resolver, module: Node) -> bool {
    let is_own_package = || {
        let file = resolver.project().file(module.file());
        portwright_engine::language::python::modules::top_level(resolver.project(), file, package_of(module.text()))
            .is_some()
    };
    module.kind() == "dotted_name"
        && Table::of(resolver.project()).knows_package(module.text())
        && matches!(resolver.module(module), Target::External(_))
        && !is_own_package()
}

pub(in crate::python3) fn runs_only_on_2<'p>(resolver: Resolver<'p>, node: Node<'p>) -> bool {
    matches!(resolver.only_on(node), Some(Only::Python2 | Only::Neither))
}

/// Whether code that the file's scopes do not show may use a variable by its name.
pub(super) fn is_public(resolver: Resolver, scopes: &Scopes, variable: Variable) -> bool {
    let (name, text) = (variable.name(), scopes.tree().text());
    let in_doctest = || text.match_indices(">>> ").any(|(at, _)| text[at..text.line_end(at)].contains(name));
    match variable.scope().node().kind() {
        "module" => {
            scopes.declared_exports().is_some_and(|all| all.contains(&name))
                || in_doctest()
                || is_imported_elsewhere(resolver.project(), resolver.project().file(scopes.tree().file()), name)
        }
        kind => kind == "class_definition",
    }
}

/// An entry that is to be written.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Import {
    pub from: Option<String>,
    /// With its `as`, if it has one.
    pub name: String,
}

impl Import {
    pub fn new(from: Option<&str>, name: &str, alias: Option<&str>) -> Self {
        let name =
            alias.filter(|alias| *alias != name).map_or_else(|| name.to_owned(), |alias| format!("{name} as {alias}"));
        Self { from: from.map(str::to_owned), name }
    }

    pub fn as_written(entry: Entry) -> Self {
        Self { from: entry.from.map(|from| from.text().to_owned()), name: entry.node.text().to_owned() }
    }
}

/// Puts these imports in place of each entry of one statement. What does not fit in it follows it.
pub(super) fn restate(statement: Node, entries: &[(Entry, Vec<Import>)]) -> Vec<Edit> {
    let imports = || entries.iter().flat_map(|(_, imports)| imports);
    let from = statement.field("module_name");
    let written = from.map(|from| from.text().to_owned());
    let other_module = imports().find_map(|import| import.from.clone()).filter(|_| from.is_some());
    let home =
        if imports().any(|import| import.from == written) { written.clone() } else { other_module.or(written.clone()) };
    let (mut edits, mut dropped, mut later) = (Vec::new(), Vec::new(), Vec::<Import>::new());
    for (entry, imports) in entries {
        let (mut staying, leaving): (Vec<_>, Vec<_>) = imports.iter().partition(|import| import.from == home);
        // A statement with one module keeps to one.
        let extra =
            if entries.len() == 1 && from.is_none() { staying.split_off(staying.len().min(1)) } else { Vec::new() };
        for import in extra.into_iter().chain(leaving) {
            match later.iter_mut().find(|other| other.from.is_some() && other.from == import.from) {
                Some(same) => same.name += &format!(", {}", import.name),
                None => later.push(import.clone()),
            }
        }
        match staying.iter().map(|import| &*import.name).collect::<Vec<_>>().join(", ") {
            names if names.is_empty() => dropped.push(entry.node),
            names if names == entry.node.text() => {}
            names => edits.push(Edit::replace(entry.node, names)),
        }
    }
    let lines = later.into_iter().map(|Import { from, name }| {
        from.map_or_else(|| format!("import {name}"), |from| format!("from {from} import {name}"))
    });
    let (lines, separator) = (lines.collect::<Vec<_>>(), separator(statement));
    if dropped.len() == entries.len() {
        let shares_line = statement.next_sibling().is_some_and(|next| next.kind() == ";");
        return vec![match lines.join(&separator) {
            text if !text.is_empty() => Edit::replace(statement, text),
            _ if shares_line => Edit::replace(statement, "pass"),
            _ => Edit::delete(statement),
        }];
    }
    edits.extend(
        from.zip(home).filter(|(from, home)| from.text() != home).map(|(from, home)| Edit::replace(from, home)),
    );
    edits.extend(Edit::delete_from_list(&dropped));
    edits.extend(
        (!lines.is_empty()).then(|| Edit::insert_after(statement, format!("{separator}{}", lines.join(&separator)))),
    );
    edits
}
