//! Moves Python's modules and names, and reports those that are removed.

use super::moves::{Moves, last_part};
use super::python_members::{Fate, Members};
use super::templates::Templates;
use super::written::{MemberName, is_dotted};
use super::{Found, REMOVED, shape};
use crate::base::Answer;
use crate::edit::{Change, Edit};
use crate::language::python::{Resolver, is_imported_elsewhere, modules};
use crate::project::File;
use crate::rule::Context;
use crate::syntax::{Node, PYTHON};

/// Functions whose string is surely a name to import.
const IMPORTERS: [&str; 5] = ["patch", "import_module", "importorskip", "resolve_name", "setattr"];

#[derive(Default)]
pub struct Operations {
    pub moves: Moves,
    pub templates: Templates,
    /// Each with its reason. `templates` find their uses, and this their imports.
    removed: Moves,
    members: Members,
}

/// One name of an import statement.
struct Imported<'t> {
    node: Node<'t>,
    full: String,
    /// What the file calls it; `None` for `import a.b`, which binds `a`.
    bound: Option<&'t str>,
}

fn imported(statement: Node<'_>) -> Vec<Imported<'_>> {
    let module = statement.field("module_name").map_or(String::new(), |module| format!("{}.", module.text()));
    let entry = |node| {
        let node: Node = node;
        let name = node.field("name").unwrap_or(node).text();
        let bound = node.field("alias").map(Node::text).or((!name.contains('.')).then_some(name));
        Imported { node, full: format!("{module}{name}"), bound }
    };
    statement.fields("name").map(entry).collect()
}

/// A statement that binds `bound` to what is now called `full`.
fn import_of(full: &str, bound: &str) -> String {
    let alias = if last_part(full) == bound { String::new() } else { format!(" as {bound}") };
    match full.rsplit_once('.') {
        Some((module, name)) => format!("from {module} import {name}{alias}"),
        None => format!("import {full}{alias}"),
    }
}

/// The uses of an imported name, if it can be called `new` with no clash and with nothing else noticing.
fn renameable_uses<'p>(entry: Node, new: &str, resolver: Resolver<'p>) -> Option<Vec<Node<'p>>> {
    let name = entry.named_child(0).filter(|name| entry.kind() == "dotted_name" && name.text() != new)?;
    let (project, text) = (resolver.project(), name.tree().text());
    let (file, uses) = (project.file(name.file()), Vec::from_iter(resolver.variable(name)?.uses()));
    let count = |word: &str| shape::words(text).filter(|it| *it == word).count();
    // Another operation may rewrite an attribute whole, and a test may patch the name by a string.
    let is_plain =
        count(new) == 0 && count(name.text()) == uses.len() + 1 && uses.iter().all(|it| it.field_name() != "object");
    let patched = format!("{}.{}", modules::short_name(file), name.text());
    let is_patched = || {
        project.files().any(|it| it.language() == Some(PYTHON) && it.text().is_ok_and(|text| text.contains(&patched)))
    };
    (is_plain && !uses.is_empty() && !is_imported_elsewhere(project, file, name.text()) && !is_patched())
        .then_some(uses)
}

impl Operations {
    /// The owner may be written as it is called after the moves so far.
    pub fn add_member(&mut self, member: MemberName, fate: Fate) {
        self.members.add(member, fate, &self.moves);
    }

    /// `name` is a full name, or a keyword's or a method's after a blank.
    pub fn remove(&mut self, name: String, reason: String) -> Result<(), String> {
        if name.contains(' ') {
            let fate = if name.ends_with('=') { Fate::RemovedKeyword(reason) } else { Fate::Removed(reason) };
            return MemberName::parse(name.trim_end_matches('=')).map(|member| self.add_member(member, fate));
        }
        if !is_dotted(&name) {
            return Err(format!("`{name}` is not a full name with dots"));
        }
        self.templates.remove(name.clone(), reason.clone());
        self.removed.add([(name, reason)])
    }

    /// A file that an operation concerns holds one of these.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let modules = self.moves.rows().map(|(from, _)| from.split('.').next().unwrap_or(from));
        modules.chain(self.members.words()).chain(self.templates.words())
    }

    pub fn asks_types(&self) -> bool {
        !self.templates.is_empty() || self.members.words().next().is_some()
    }

    pub fn reads(&self, file: &File) -> bool {
        file.language() == Some(PYTHON) && self.words().next().is_some()
    }

    pub fn check(&self, file: &File, text: &str, context: &Context, found: &mut Found) {
        self.templates.check(file, text, context, found);
        let Ok(tree) = file.tree() else { return };
        let resolver = Resolver::new(context.project());
        for node in tree.root().descendants() {
            match node.kind() {
                "import_statement" | "import_from_statement" => self.check_import(node, resolver, found),
                "attribute" => self.check_attribute(node, resolver, context, found),
                "string" => self.check_string(node, found),
                "identifier" => self.members.check(node, resolver, found),
                _ => {}
            }
        }
    }

    /// The file keeps its own name for what it imports, unless all that can see that name is the file's own code.
    fn check_import(&self, statement: Node, resolver: Resolver, found: &mut Found) {
        let (module, names) = (statement.field("module_name"), imported(statement));
        if module.is_some_and(|module| module.kind() == "relative_import") {
            return;
        }
        for entry in names.iter().filter(|entry| self.moves.find(&entry.full).is_none()) {
            self.removed.find(&entry.full).inspect(|gone| found.leave(entry.node.range(), REMOVED, gone.to));
        }
        if let Some(gone) = module.filter(|_| names.is_empty()).and_then(|module| self.removed.find(module.text())) {
            found.leave(statement.range(), REMOVED, gone.to);
        }
        let new_module = module.and_then(|module| self.moves.apply(module.text()));
        if let Some(module) = module.filter(|_| statement.child_of_kind("wildcard_import").is_some()) {
            let mut lost = self
                .moves
                .rows()
                .filter_map(|(from, to)| Some((from.strip_prefix(module.text())?.strip_prefix('.')?, to)));
            let is_used =
                |name: &str| statement.tree().root().descendants().any(|node| node.is_leaf() && node.text() == name);
            if let Some((name, to)) = lost.find(|(name, _)| is_used(name)) {
                found.leave(statement.range(), "star-import", format!("`{name}` may come from here, and is now {to}"));
            }
        }
        // These go where their module goes, or stay with it.
        let follows = |entry: &Imported| {
            let moved = self.moves.find(&entry.full);
            moved.is_none_or(|moved| module.is_some_and(|module| moved.from.len() <= module.text().len()))
        };
        let (staying, leaving): (Vec<_>, Vec<_>) = names.iter().partition(|entry| follows(entry));
        if let Some((module, new)) = module.zip(new_module).filter(|_| leaving.is_empty() || !staying.is_empty()) {
            found.edit(module.range(), Edit::replace(module, new));
        }
        let Some(first) = leaving.first() else { return };
        let mut renames = Vec::new();
        let statement_for = |entry: &&Imported| {
            let new = self.moves.apply(&entry.full).unwrap_or_default();
            let Some(bound) = entry.bound else { return format!("import {new}") };
            let uses = module.and_then(|_| renameable_uses(entry.node, last_part(&new), resolver));
            renames.extend(uses.iter().flatten().map(|&it| Edit::replace(it, last_part(&new))));
            import_of(&new, if uses.is_some() { last_part(&new) } else { bound })
        };
        let text = statement.tree().text();
        let separator = match text.starts_line(statement.start()) {
            true => format!("{}{}", text.newline(statement.start()), text.indentation(statement.start())),
            false => "; ".to_owned(),
        };
        let mut statements: Vec<String> = Vec::new();
        for new in leaving.iter().map(statement_for) {
            let start = new.find(" import ").map(|at| &new[..at + " import ".len()]);
            match start.and_then(|start| Some((start, statements.iter_mut().find(|old| old.starts_with(start))?))) {
                Some((start, shared)) => *shared += &format!(", {}", &new[start.len()..]),
                None => statements.push(new),
            }
        }
        let new = statements.join(&separator);
        if !staying.is_empty() {
            let removed = Edit::delete_from_list(&leaving.iter().map(|entry| entry.node).collect::<Vec<_>>());
            let change = removed.into_iter().fold(Change::default(), Change::and);
            found.edit(first.node.range(), change.and(Edit::insert_before(statement, new + &separator)));
        } else if statement.descendants().any(|node| node.is_comment() && node.end() < statement.end()) {
            return found.leave(
                statement.range(),
                "comment",
                format!("its comments would be lost; write `{}`", statements.join("; ")),
            );
        } else {
            found.edit(first.node.range(), Edit::replace(statement, new));
        }
        renames.into_iter().for_each(|edit| found.edit(edit.range.clone(), edit));
    }

    fn check_attribute(&self, node: Node, resolver: Resolver, context: &Context, found: &mut Found) {
        let Some(attribute) = node.field("attribute") else { return };
        let names = resolver.targets(node).into_iter().filter_map(|target| resolver.name_of(&target));
        let is_listed = |name: &String| {
            last_part(name) == attribute.text() && self.moves.find(name).is_some_and(|moved| moved.from == name)
        };
        let Some(old) = names.into_iter().find(is_listed) else { return };
        // The longest name that has moved is rewritten whole.
        let outer = node.parent().filter(|_| node.field_name() == "object").and_then(|outer| outer.field("attribute"));
        if outer
            .is_some_and(|outer| self.moves.find(&format!("{old}.{}", outer.text())).is_some_and(|it| it.from != old))
        {
            return;
        }
        match (resolver.resolves(node, &old), self.moves.apply(&old)) {
            (Answer::Unknown(reason), _) => found.leave(node.range(), "unknown-name", reason),
            (Answer::Yes, Some(new)) => {
                let edit = |symbol| Change::from(Edit::replace(node, symbol)).releasing_names_in(node);
                found.add(node.range(), context.symbol(node, &new).map(edit));
            }
            _ => {}
        }
    }

    fn check_string(&self, string: Node, found: &mut Found) {
        let Some(content) = string.child_of_kind("string_content").filter(|_| string.children().count() == 3) else {
            return;
        };
        let Some(moved) = self.moves.find(content.text()).filter(|_| is_dotted(content.text())) else { return };
        let call = string.parent().filter(|list| list.named_child(0) == Some(string)).and_then(Node::parent);
        let function = call.and_then(|call| call.field("function"));
        // "mock.txt" starts with the name of a module too.
        if moved.from.contains('.') || function.is_some_and(|function| IMPORTERS.contains(&last_part(function.text())))
        {
            let range = content.start()..content.start() + moved.from.len();
            found.edit(range.clone(), Edit::text(string.file(), range, moved.to));
        }
    }
}
