//! Spells symbols written `MODULE#NAME` or `globalThis.NAME`, and adds and removes the imports for them.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::binding::Binding;
use super::resolver::Resolver;
use super::scopes::{Scopes, Variable};
use super::{modules, names, style};
use crate::base::Refusal;
use crate::edit::Edit;
use crate::language::ImportRequest;
use crate::project::Project;
use crate::syntax::javascript::nodes::{arguments, member_of, string_value, unwrapped};
use crate::syntax::{Node, NodeId, Tree};

pub(super) fn clash(name: &str, what: &str) -> Refusal {
    Refusal::new("name-clash", format!("{what} named `{name}` is needed, but `{name}` means something else here"))
}

/// The text for `symbol` in `scope`, from the variables that have their values by the time `site` runs.
pub(super) fn spell_in(project: &Project, scope: Node, site: Node, symbol: &str) -> Result<String, Refusal> {
    if !symbol.contains('#') && !symbol.starts_with("globalThis.") {
        return Ok(symbol.to_owned());
    }
    let (scopes, full) = (Scopes::of(project, site), names::normal(symbol));
    let (module, member) = symbol.split_once('#').unwrap_or(("", ""));
    let global = names::as_global(&full);
    if let Some(path) = global.filter(|path| scopes.lookup(scope, path.split('.').next().unwrap_or(path)).is_none()) {
        return Ok(path.to_owned());
    }
    let through_variable = || match modules::is_relative(module) {
        true => holder(project, scope, site, symbol).map(str::to_owned),
        false => {
            let ends = std::iter::once(full.len()).chain(full.rmatch_indices('.').map(|(at, _)| at));
            ends.into_iter()
                .find_map(|end| Some(format!("{}{}", holder(project, scope, site, &full[..end])?, &full[end..])))
        }
    };
    if let Some(spelling) = (!module.is_empty()).then(through_variable).flatten() {
        return Ok(spelling);
    }
    if let Some(path) = global {
        return Ok(format!("globalThis.{path}"));
    }
    let name = member.split('.').next().unwrap_or(member);
    let file = project.file(site.file());
    let is_theirs = |&id| file.written_by(site.tree().node(id).start()).is_none();
    let is_taken = scopes.lookup(scope, name).is_some() || scopes.global_uses(name).iter().any(is_theirs);
    if is_taken && !moves(project, scope, site, name) {
        return Err(clash(name, &format!("an import from {module}")));
    }
    Ok(member.to_owned())
}

/// Whether `site` uses a global or an import of this name, which the symbol of that name is then to replace.
fn moves(project: &Project, scope: Node, site: Node, name: &str) -> bool {
    let (tree, scopes) = (site.tree(), Scopes::of(project, site));
    let uses = match scopes.lookup(scope, name) {
        Some(old) if !is_import(&Resolver::new(project), tree.node(old.declarations[0])) => return false,
        Some(old) if scopes.lookup(tree.root(), name).is_none_or(|top| !std::ptr::eq(top, old)) => return false,
        Some(old) => &old.uses,
        None => scopes.global_uses(name),
    };
    uses.get(uses.partition_point(|&id| id < site.id())).is_some_and(|&id| site.contains(tree.node(id)))
}

fn is_type_name(name: Node) -> bool {
    matches!(name.kind(), "type_identifier" | "generic_type" | "nested_type_identifier")
}

/// For each scope and full name, or `./module#member`, the declarations of the constant variables that hold that.
struct Holders(FxHashMap<(NodeId, String), Vec<NodeId>>);

impl Holders {
    fn of(project: &Project, tree: &Tree) -> Self {
        let (resolver, scopes) = (Resolver::new(project), Scopes::of(project, tree.root()));
        let mut holders = FxHashMap::<_, Vec<_>>::default();
        for (scope, variable) in scopes.values().filter(|(_, variable)| variable.writes.is_empty()) {
            let name = tree.node(variable.declarations[0]);
            if name.ancestor(&["import_statement", "variable_declarator"]).is_some() {
                let held = resolver.full_name(name).into_iter().chain(imported_by_name(name));
                held.for_each(|held| holders.entry((scope, held)).or_default().push(name.id()));
            }
        }
        holders.values_mut().for_each(|names| names.sort_unstable());
        Self(holders)
    }
}

/// The first variable that `scope` sees and that holds `wanted` by the time that `site` runs.
fn holder<'t>(project: &Project, scope: Node<'t>, site: Node<'t>, wanted: &str) -> Option<&'t str> {
    let (tree, scopes) = (site.tree(), Scopes::of(project, site));
    let Holders(holders) = tree.memo(|| Holders::of(project, tree));
    let is_type = |node: Option<Node>| node.is_some_and(|node| node.child_of_kind("type").is_some());
    let is_usable = |name: &Node| {
        let is_ready = match name.ancestor(&["import_statement"]) {
            None => name.ancestor(&["variable_declarator"]).is_some_and(|owner| owner.end() <= site.start()),
            import => is_type_name(site) || (!is_type(import) && !is_type(name.parent())),
        };
        is_ready && scopes.lookup(scope, name.text()).is_some_and(|seen| seen.declarations[0] == name.id())
    };
    let lists =
        std::iter::once(scope).chain(scope.ancestors()).filter_map(|it| holders.get(&(it.id(), wanted.to_owned())));
    let firsts = lists.filter_map(|names| names.iter().map(|&id| tree.node(id)).find(is_usable));
    firsts.min_by_key(|name| name.id()).map(Node::text)
}

/// The list in braces of an `import` or of a declaration with a `require`, and the module's string.
fn list_and_source(statement: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    if statement.kind() == "import_statement" {
        let list = statement.child_of_kind("import_clause")?.child_of_kind("named_imports")?;
        return Some((list, statement.field("source")?)).filter(|_| statement.child_of_kind("type").is_none());
    }
    let declarator = statement.named_child(0).filter(|first| first.kind() == "variable_declarator")?;
    let call =
        declarator.field("value").filter(|call| call.field("function").is_some_and(|f| f.text() == "require"))?;
    let list = declarator.field("name").filter(|list| list.kind() == "object_pattern")?;
    Some((list, arguments(call).next()?)).filter(|_| list.child_of_kind("rest_pattern").is_none())
}

/// `module#member`, as both are written, if the declared `name` is an entry of an import's list.
fn imported_by_name(name: Node) -> Option<String> {
    let taken = name.parent().and_then(|entry| entry.field("name").or(entry.field("key"))).unwrap_or(name);
    let (_, source) = name.ancestors().find_map(list_and_source).filter(|(list, _)| list.contains(name))?;
    Some(format!("{}#{}", string_value(source)?, taken.text()))
}

/// Whether evaluating `value` does no more than take something from a module.
fn only_imports(value: Node) -> bool {
    let value = unwrapped(value);
    let loads = |function: Node| matches!(function.text(), "require" | "import");
    match member_of(value) {
        Some((object, _)) => only_imports(object),
        None if value.kind() == "await_expression" => value.named_child(0).is_some_and(only_imports),
        None => value.kind() == "identifier" || value.field("function").is_some_and(loads),
    }
}

/// Whether the declared `name` is something of another module, and is not exported.
fn is_import<'p>(resolver: &Resolver<'p>, name: Node<'p>) -> bool {
    let binding = Binding::of(name);
    let Some(owner) = binding.pattern.parent() else { return false };
    let Some(value) = owner.field("value").filter(|_| owner.kind() == "variable_declarator") else {
        return owner.ancestor(&["import_statement"]).is_some();
    };
    let is_outside = || resolver.full_name(name).is_some_and(|name| !name.starts_with(names::GLOBAL));
    let mut holder = owner.parent().and_then(Node::parent).into_iter();
    holder.all(|holder| matches!(holder.kind(), "program" | "statement_block"))
        && binding.pattern.descendants().all(|part| part.kind() != "rest_pattern")
        && only_imports(value)
        && (value.text().contains('(') || is_outside())
}

/// Where the directives and imports that open the file end, at the start of a line if one follows.
pub(super) fn after_imports<'p>(project: &'p Project, root: Node<'p>) -> usize {
    let resolver = Resolver::new(project);
    let is_opening = |statement: &Node<'p>| match statement.kind() {
        "hash_bang_line" | "import_statement" => true,
        "expression_statement" => statement.named_child(0).is_some_and(|only| only.kind() == "string"),
        "lexical_declaration" | "variable_declaration" => statement.named_children().all(|declarator| {
            let makes_require = |value| resolver.full_name(value).as_deref() == Some("globalThis.require");
            declarator.field("value").is_some_and(|value| only_imports(value) || makes_require(value))
        }),
        _ => false,
    };
    let text = root.tree().text();
    let Some(last) = root.named_children().take_while(is_opening).last() else {
        // A licence or a pragma stays first. A comment that touches the first statement may be about that.
        let comments = root.children().take_while(|node| node.is_comment());
        let is_pragma = |comment: &Node| {
            ["///", "@ts-", "@flow", "@jsx", "eslint"].iter().any(|word| comment.text().contains(word))
        };
        let heads = comments.filter(|comment| text.ends_line(text.next_line(comment.end())) || is_pragma(comment));
        return heads.last().map_or(0, |comment| text.next_line(comment.end()));
    };
    let trailing = std::iter::successors(last.next_sibling(), |node| node.next_sibling());
    let trailing = trailing.take_while(|node| node.is_comment() && node.start() < text.line_end(last.end())).last();
    let end = text.next_line(trailing.unwrap_or(last).end());
    last.next_named_sibling().map_or(end, |next| next.start().min(end))
}

/// The names of the released imports that nothing uses, and of those that only such imports used.
/// `foreign` are names that mean a new import, and so are no uses.
fn unused<'p>(project: &'p Project, tree: &'p Tree, released: &[&str], foreign: &FxHashSet<NodeId>) -> Vec<Node<'p>> {
    let (resolver, scopes) = (Resolver::new(project), Scopes::of(project, tree.root()));
    let released: FxHashSet<_> = released.iter().copied().collect();
    let mut gone = Vec::new();
    loop {
        let removed = outermost(&gone);
        let is_removed = |id: NodeId| {
            let before = &removed[..removed.partition_point(|node| node.id() <= id)];
            before.last().is_some_and(|node| node.contains(tree.node(id)))
        };
        let is_unused = |variable: &&Variable| {
            let name = tree.node(variable.declarations[0]);
            (released.contains(name.text()) || !variable.uses.is_empty())
                && variable.uses.iter().all(|id| foreign.contains(id) || is_removed(*id))
                && variable.declarations.len() == 1
                && !is_removed(name.id())
                && is_import(&resolver, name)
        };
        let more: Vec<_> =
            scopes.variables().iter().filter(is_unused).map(|it| tree.node(it.declarations[0])).collect();
        if more.is_empty() {
            return gone;
        }
        gone.extend(more);
    }
}

/// The largest entries and statements that declare nothing but these names, in source order.
fn outermost<'t>(names: &[Node<'t>]) -> Vec<Node<'t>> {
    // From the end, so that all that is inside a node is settled before it.
    let mut pending: BTreeMap<_, _> = names.iter().map(|&name| (name.id(), name)).collect();
    let mut whole = BTreeMap::new();
    while let Some((id, node)) = pending.pop_last() {
        whole.insert(id, node);
        let outer = node.parent().filter(|outer| match outer.kind() {
            "program" | "statement_block" => false,
            "named_imports" | "import_clause" | "object_pattern" | "lexical_declaration" | "variable_declaration" => {
                outer.named_children().all(|entry| whole.contains_key(&entry.id()))
            }
            _ => true,
        });
        pending.extend(outer.map(|outer| (outer.id(), outer)));
    }
    let mut nodes: Vec<_> = whole.into_values().collect();
    nodes.dedup_by(|inner, outer| outer.contains(*inner));
    nodes
}

/// One name in the braces of a new import.
struct Entry<'t> {
    name: &'t str,
    alias: Option<String>,
    /// Whether it is used only as a type, so that there may be no such value to import.
    is_type: bool,
}

impl Entry<'_> {
    /// For an `import`, or else for a `require`.
    fn text(&self, is_import: bool) -> String {
        let alias = self.alias.as_ref().map(|alias| format!("{} {alias}", if is_import { " as" } else { ":" }));
        [if self.is_type && is_import { "type " } else { "" }, self.name, &alias.unwrap_or_default()].concat()
    }
}

/// Such as `expectFromVitest`.
fn free_alias(text: &str, module: &str, name: &str) -> String {
    let mut words = module.split(|character: char| !character.is_ascii_alphanumeric());
    let word = words.rfind(|word| !word.is_empty()).unwrap_or("module");
    let mut alias = format!("{name}From{}{}", word[..1].to_ascii_uppercase(), &word[1..]);
    while text.contains(&alias) {
        alias.push('_');
    }
    alias
}

pub(super) fn settle(project: &Project, tree: &Tree, request: &ImportRequest) -> Vec<Edit> {
    let (root, scopes) = (tree.root(), Scopes::of(project, tree.root()));
    let mut uses = BTreeMap::<(&str, &str), Vec<Node>>::new();
    for (range, symbol) in &request.wanted {
        let first = tree.covering(range.start..range.start + 1);
        let Some((module, member)) = symbol.split_once('#') else { continue };
        let own = format!("{module}#{}", first.text());
        let own = if modules::is_relative(module) { own } else { names::normal(&own) };
        let is_missing = scopes.variable(first).is_none()
            || (tree.text()[range.clone()] == *member && holder(project, first, first, &own) != Some(first.text()));
        if is_missing && names::as_global(&names::normal(symbol)).is_none() {
            uses.entry((module, first.text())).or_default().push(first);
        }
    }
    let foreign: FxHashSet<_> = uses.values().flatten().map(|name| name.id()).collect();
    let mut gone = unused(project, tree, &request.released, &foreign);
    let mut edits = Vec::new();
    let mut missing = BTreeMap::<&str, Vec<Entry>>::new();
    for ((module, name), sites) in uses {
        // The old owner of the name keeps it for the uses that no rule rewrote.
        let is_theirs = |id: &NodeId| {
            !foreign.contains(id) && project.file(tree.file()).written_by(tree.node(*id).start()).is_none()
        };
        let is_taken = match scopes.lookup(root, name) {
            Some(old) => !gone.contains(&tree.node(old.declarations[0])),
            None => scopes.global_uses(name).iter().any(is_theirs),
        };
        let is_taken = is_taken || missing.values().flatten().any(|other| other.name == name);
        let alias = is_taken.then(|| free_alias(tree.text(), module, name));
        edits.extend(alias.iter().flat_map(|alias| sites.iter().map(|&site| Edit::replace(site, alias.as_str()))));
        let is_type = sites.iter().all(|&site| is_type_name(site));
        missing.entry(module).or_default().push(Entry { name, alias, is_type });
    }
    // A list that takes from the module already gets the new names, in the place of an unused one if it can.
    for (list, source) in root.named_children().filter_map(list_and_source) {
        let is_source = |module: &&str| string_value(source).map(names::of_module) == Some(names::of_module(module));
        let Some((module, last)) = missing.keys().copied().find(is_source).zip(list.named_children().last()) else {
            continue;
        };
        if request.wanted.iter().any(|(range, _)| range.start < list.start()) && list.kind() == "object_pattern" {
            continue;
        }
        let separator = match tree.text().starts_line(last.start()) {
            true => format!(",{}{}", tree.text().newline(last.start()), tree.text().indentation(last.start())),
            false => ", ".to_owned(),
        };
        let entries = missing.remove(module).unwrap_or_default();
        let added = Vec::from_iter(entries.iter().map(|it| it.text(list.kind() == "named_imports"))).join(&separator);
        match list.named_children().filter(|entry| gone.iter().any(|&name| entry.contains(name))).last() {
            Some(entry) => {
                gone.retain(|&name| !entry.contains(name));
                edits.push(Edit::replace(entry, added));
            }
            None => edits.push(Edit::insert_after(last, separator + &added)),
        }
    }
    for together in outermost(&gone).chunk_by(|a, b| a.parent() == b.parent()) {
        match together[0].parent().map_or("", Node::kind) {
            "program" | "statement_block" => edits.extend(delete_statements(together, missing.is_empty())),
            _ => edits.extend(delete_entries(together)),
        }
    }
    if !missing.is_empty() {
        edits.push(add(project, tree, &missing));
    }
    edits
}

/// With `tidies`, statements that were a paragraph take the blank line after them along.
fn delete_statements(statements: &[Node], tidies: bool) -> Vec<Edit> {
    let text = statements[0].tree().text();
    let mut ranges: Vec<std::ops::Range<usize>> = Vec::new();
    for range in statements.iter().map(|&statement| Edit::delete(statement).range) {
        match ranges.last_mut() {
            Some(last) if range.start <= last.end => last.end = range.end,
            _ => ranges.push(range),
        }
    }
    let is_blank = |line: usize| text.line_start(line) == line && text.ends_line(line);
    let delete = |mut range: std::ops::Range<usize>| {
        let before = &text[..range.start];
        let opens_paragraph = before.trim().is_empty() || before[before.trim_end().len()..].matches('\n').count() > 1;
        if tidies && opens_paragraph && is_blank(range.end) {
            range.end = text.next_line(range.end);
        }
        Edit::new(statements[0].file(), range, [])
    };
    ranges.into_iter().map(delete).collect()
}

/// What follows `var` must move up to it, whatever the layout of the list.
fn delete_entries(entries: &[Node]) -> Vec<Edit> {
    let runs = entries.chunk_by(|a, b| a.next_named_sibling() == Some(*b));
    let delete = |run: &[Node]| match (run[0].previous_named_sibling(), run[run.len() - 1].next_named_sibling()) {
        (None, Some(next))
            if run[0].kind() == "variable_declarator"
                && !run[0].tree().text()[run[0].end()..next.start()].contains('/') =>
        {
            vec![Edit::new(next.file(), run[0].start()..next.start(), [])]
        }
        (Some(previous), _)
            if run[0].kind() == "variable_declarator"
                && !previous.tree().text()[previous.end()..run[0].start()].contains('/') =>
        {
            vec![Edit::new(previous.file(), previous.end()..run[run.len() - 1].end(), [])]
        }
        _ => Edit::delete_from_list(run),
    };
    runs.flat_map(delete).collect()
}

fn add(project: &Project, tree: &Tree, missing: &BTreeMap<&str, Vec<Entry>>) -> Edit {
    let at = after_imports(project, tree.root());
    let (quote, semicolon) = (style::quote(tree), style::semicolon(tree));
    let lines = missing.iter().map(|(module, entries)| {
        let is_import = entries.iter().any(|entry| entry.is_type) || modules::writes_import(project, tree.root());
        let names = Vec::from_iter(entries.iter().map(|entry| entry.text(is_import))).join(", ");
        let statement = if entries.iter().all(|entry| entry.is_type) {
            format!("import type {{ {} }} from {quote}{module}{quote}", names["type ".len()..].replace(", type ", ", "))
        } else if is_import {
            format!("import {{ {names} }} from {quote}{module}{quote}")
        } else {
            format!("const {{ {names} }} = require({quote}{module}{quote})")
        };
        let shares_line = !tree.text().starts_line(at);
        [statement.as_str(), if shares_line { ";" } else { semicolon }, tree.text().newline(at)].concat()
    });
    Edit::text(tree.file(), at..at, lines.collect::<String>())
}
