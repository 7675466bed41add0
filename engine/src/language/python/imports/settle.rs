//! The edits that give a file the imports that a phase wants, and take away those that it let go.

use std::collections::{BTreeMap, BTreeSet};

use super::{Symbol, existing, imported, is_import_of, is_imported_elsewhere};
use crate::edit::Edit;
use crate::language::ImportRequest;
use crate::language::python::scopes::{BindingKind, ScopeKind, Scopes};
use crate::language::python::standard;
use crate::project::Project;
use crate::syntax::{Node, Tree};

fn is_builtin(text: &str, (range, name): &(std::ops::Range<usize>, &str)) -> bool {
    name.strip_prefix("builtins.").is_some_and(|member| text.get(range.clone()) == Some(member))
}

pub(in crate::language::python) fn may_change(text: &str, request: &ImportRequest) -> bool {
    let names_released = |at: usize| {
        let line = text[at..].lines().next().unwrap_or("");
        let is_continued = line.contains(['(', '\\']);
        let statement = if is_continued { &text[at..] } else { line };
        request.released.iter().any(|name| statement.contains(name))
    };
    !request.wanted.iter().all(|wanted| is_builtin(text, wanted))
        || memchr::memmem::find_iter(text.as_bytes(), "import").any(names_released)
}

pub(in crate::language::python) fn settle(project: &Project, tree: &Tree, request: &ImportRequest) -> Vec<Edit> {
    let file = project.file(tree.file());
    let scopes = Scopes::new(tree, file.is_old_dialect());
    let mut edits = Vec::new();
    let mut wanted = Wanted::default();
    let sites = request.wanted.iter().filter(|wanted| !is_builtin(tree.text(), wanted)).filter_map(|(range, name)| {
        let site = Some(tree.covering(range.clone())).filter(|it| matches!(it.kind(), "identifier" | "attribute"))?;
        let symbol = Symbol::parse(project, site, name);
        Some((range, site, existing(&scopes, site, &symbol), symbol))
    });
    let sites: Vec<_> = sites.collect();
    // A name that has moved to another module is no use of its old import.
    let moved = sites.iter().filter(|(_, site, known, symbol)| {
        site.text() == symbol.member && !symbol.module.is_empty() && known.as_deref() != Some(symbol.member)
    });
    let moved: BTreeSet<_> = moved.map(|(_, site, ..)| site.id()).collect();
    let is_needed = |name: &str| {
        scopes.declared_exports().is_some_and(|all| all.contains(&name))
            || tree.text().match_indices(">>> ").any(|(at, _)| tree.text()[at..tree.text().line_end(at)].contains(name))
            || is_imported_elsewhere(project, file, name)
    };
    let (mut unused, mut freed) = (BTreeMap::<_, Vec<Node>>::new(), Vec::new());
    for variable in scopes.all().flat_map(|scope| request.released.iter().filter_map(move |name| scope.get(name))) {
        let is_idle = variable.uses().all(|name| moved.contains(&name.id()))
            && variable.bindings().all(|binding| binding.kind == BindingKind::Import)
            && match variable.scope().kind() {
                ScopeKind::Module => !is_needed(variable.name()),
                kind => kind != ScopeKind::Class,
            };
        // An import in a `try` may be there to see whether it fails.
        let is_probe = |name: Node| name.ancestors().nth(3).is_some_and(|outer| outer.kind() == "try_statement");
        if is_idle && !variable.bindings().any(|binding| is_probe(binding.name)) {
            freed.push(variable);
            for entry in variable.bindings().filter_map(|binding| binding.name.parent()) {
                unused.entry(entry.parent().map(Node::id)).or_default().push(entry);
            }
        }
    }
    for (range, site, known, symbol) in sites {
        let written = &tree.text()[range.clone()];
        let is_kept = |old| !freed.contains(&old) && !is_import_of(old, &symbol.full());
        let is_taken = moved.contains(&site.id()) && scopes.variable(site).is_some_and(is_kept);
        wanted.first_use = wanted.first_use.min(range.start);
        let spelled =
            known.unwrap_or_else(|| if is_taken { wanted.alias(&symbol) } else { wanted.add(&symbol, written) });
        edits.extend((spelled != written).then(|| Edit::text(tree.file(), range.clone(), spelled)));
    }
    let mut removed = Vec::new();
    for mut entries in unused.into_values() {
        entries.sort_by_key(|entry| entry.start());
        entries.dedup();
        match entries[0].parent() {
            Some(statement) if statement.fields("name").count() == entries.len() => removed.push(statement),
            _ => edits.extend(Edit::delete_from_list(&entries)),
        }
    }
    edits.extend(wanted.write(&scopes, &removed, &edits));
    edits.extend(removed.iter().map(|&statement| remove(statement, &removed)));
    edits
}

fn remove(statement: Node, all: &[Node]) -> Edit {
    let block = statement.parent().filter(|parent| parent.kind() == "block");
    if block.is_some_and(|block| {
        block.named_child(0) == Some(statement) && block.named_children().all(|each| all.contains(&each))
    }) {
        return Edit::replace(statement, "pass");
    }
    let is_semicolon = |sibling: &Node| sibling.kind() == ";";
    match (statement.next_sibling().filter(is_semicolon), statement.next_named_sibling()) {
        (Some(_), Some(next)) if !statement.tree().text().starts_line(next.start()) => {
            Edit::new(statement.file(), statement.start()..next.start(), [])
        }
        (Some(_), _) => Edit::replace(statement, "pass"),
        _ => Edit::delete(statement),
    }
}

struct Wanted<'a> {
    modules: BTreeSet<String>,
    /// The module of each member, which may be followed by `as` and another name.
    members: BTreeMap<String, &'a str>,
    first_use: usize,
}

impl Default for Wanted<'_> {
    fn default() -> Self {
        Self { modules: BTreeSet::new(), members: BTreeMap::new(), first_use: usize::MAX }
    }
}

impl<'a> Wanted<'a> {
    /// Notes the import that `written` needs, and gives the text that then means the symbol.
    fn add(&mut self, symbol: &Symbol<'a>, written: &str) -> String {
        if symbol.module.is_empty() {
            self.modules.insert(symbol.member.to_owned());
        } else if written == symbol.member
            && *self.members.entry(symbol.member.to_owned()).or_insert(symbol.module) == symbol.module
        {
            return written.to_owned();
        } else {
            self.modules.insert(symbol.loaded().unwrap_or_else(|| symbol.module.to_owned()));
        }
        symbol.full()
    }

    /// Imports a symbol whose own name an older import keeps, and gives the name that it then has.
    fn alias(&mut self, symbol: &Symbol<'a>) -> String {
        let alias = symbol.full().replace('.', "_");
        self.members.insert(format!("{} as {alias}", symbol.member), symbol.module);
        alias
    }

    fn write(&self, scopes: &Scopes, removed: &[Node], others: &[Edit]) -> Vec<Edit> {
        let (tree, text) = (scopes.tree(), scopes.tree().text());
        let head = Head::of(tree, self.first_use);
        let mut edits = Vec::new();
        let mut lines: Vec<_> =
            self.modules.iter().map(|module| (false, module.as_str(), format!("import {module}"))).collect();
        for module in self.members.values().copied().collect::<BTreeSet<_>>() {
            let names: Vec<_> =
                self.members.iter().filter(|(_, from)| **from == module).map(|(name, _)| name.as_str()).collect();
            let is_untouched = |statement: &&Node| {
                !removed.contains(statement) && !others.iter().any(|edit| statement.range().contains(&edit.range.start))
            };
            let same = head
                .imports
                .iter()
                .filter(|statement| statement.field("module_name").is_some_and(|name| name.text() == module));
            match same.filter(is_untouched).find_map(|statement| statement.fields("name").last()) {
                Some(last) => edits.push(Edit::insert_after(last, format!(", {}", names.join(", ")))),
                None => lines.push((true, module, format!("from {module} import {}", names.join(", ")))),
            }
        }
        let mut insertions = BTreeMap::<usize, String>::new();
        for (is_from, module, line) in lines {
            let at = head.place(is_from, module);
            let inserted = insertions.entry(at).or_default();
            if inserted.is_empty() && !text.starts_line(at) {
                inserted.push_str(text.newline(at));
            }
            *inserted += &format!("{line}{}", text.newline(at));
        }
        for (at, mut inserted) in insertions {
            if head.imports.is_empty() && !text.ends_line(at) {
                inserted.push_str(text.newline(at));
            }
            edits.push(Edit::text(tree.file(), at..at, inserted));
        }
        edits
    }
}

/// The first run of imports in a module.
struct Head<'t> {
    /// Where a line goes if there are none.
    start: usize,
    imports: Vec<Node<'t>>,
}

impl<'t> Head<'t> {
    fn of(tree: &'t Tree, first_use: usize) -> Self {
        let text = tree.text();
        let is_import = |node: &Node| matches!(node.kind(), "import_statement" | "import_from_statement");
        let is_docstring = |node: Node| {
            node.kind() == "expression_statement" && node.named_children().all(|part| part.kind().ends_with("string"))
        };
        let statements = tree.root().named_children();
        let preamble =
            statements.clone().take_while(|&node| is_docstring(node) || node.kind() == "future_import_statement");
        let start = match (preamble.last(), statements.clone().next()) {
            (Some(last), _) => {
                let after = text.next_line(last.end());
                if text.ends_line(after) { text.next_line(after) } else { after }
            }
            (None, Some(first)) => above_comments(first),
            (None, None) => text.len(),
        };
        let stands_alone = |node: &Node| {
            text.starts_line(node.start())
                && node.next_named_sibling().is_none_or(|next| text.starts_line(next.start()))
                && node.end() < first_use
        };
        let before_code = statements.skip_while(|node| !is_import(node) && !node.kind().ends_with("_definition"));
        Self { start, imports: before_code.take_while(is_import).filter(stands_alone).collect() }
    }

    /// Among the standard library's imports, in order if they are.
    fn place(&self, is_from: bool, module: &str) -> usize {
        let key = |statement: Node<'t>| {
            let from = statement.field("module_name");
            let name = statement.field("name").and_then(|entry| entry.field("alias").or(entry.named_child(0)));
            let loaded =
                name.and_then(|name| imported(crate::language::python::Binding { kind: BindingKind::Import, name }));
            (
                from.is_some(),
                from.map(|from| from.text().to_owned()).or(loaded.map(|(_, loaded)| loaded)).unwrap_or_default(),
            )
        };
        let is_standard = |module: &str| standard::is_module(module.split('.').next().unwrap_or(""));
        let peers = self.imports.iter().filter(|&&each| !is_standard(module) || is_standard(&key(each).1));
        let own = (is_from, module.to_owned());
        let after = |statement: &Node| statement.tree().text().next_line(statement.end());
        match (peers.clone().take_while(|&&each| key(each) <= own).last(), peers.chain(&self.imports).next()) {
            (Some(previous), _) => after(previous),
            (None, Some(first)) => first.tree().text().line_start(first.start()),
            (None, None) => self.start,
        }
    }
}

/// The start of a statement's line, or of the comments that belong to it. Those that open the file do not.
fn above_comments(statement: Node) -> usize {
    let text = statement.tree().text();
    let mut start = text.line_start(statement.start());
    let own = start;
    for comment in std::iter::successors(statement.previous_sibling(), |node| node.previous_sibling()) {
        if text.next_line(comment.end()) != start {
            return start;
        }
        start = text.line_start(comment.start());
    }
    if start == 0 { own } else { start }
}
