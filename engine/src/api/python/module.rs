//! Reads the names that one module binds, and those that its `__getattr__` serves or refuses.

use std::sync::LazyLock;

use regex::Regex;

use super::constants::{Constants, children};
use super::definitions::{dotted, fingerprint};
use super::model::{Entry, Kind, Module, Reference, Table};
use crate::api::{last_part, notice, parent, regex};
use crate::language::python::standard;
use crate::syntax::{Node, PYTHON, Tree};

static MAKES_NAMES: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"\bglobals\(\)\s*(?:\[[^\]\n]*\]\s*=[^=]|\.update|\.setdefault|[,)])|=\s*globals\(\)|sys\.modules\[[^\]\n]*\]\s*(?:=[^=]|\.__class__|\.__dict__)|setattr\(\s*sys\.modules|sys\.meta_path|(?m:^\s{0,8}(?:exec\(|(?:locals|vars)\(\)[\[.]|__path__\b))",
    )
});
static ADDS_TO_ALL: LazyLock<Regex> = LazyLock::new(|| regex(r"(?m)^[ \t]+__all__(?:\.append|\.extend| *\+=)"));
/// The name of the table for what `__getattr__` spells out itself.
const SPELLED_OUT: &str = "<expired>";

pub struct Reader<'t> {
    name: &'t str,
    is_package: bool,
    is_stub: bool,
    pub constants: Constants<'t>,
    module: Module,
    /// What is bound only for type checkers.
    typing_only: Vec<String>,
}

/// Where a statement stands.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Top,
    Branch,
    TypeChecking,
}

pub fn read(name: &str, is_package: bool, is_stub: bool, bytes: &[u8]) -> Option<Module> {
    let tree = Tree::parse(PYTHON, String::from_utf8_lossy(bytes)).ok()?;
    let (constants, module, typing_only) = Default::default();
    let mut reader = Reader { name, is_package, is_stub, constants, module, typing_only };
    reader.block(tree.root(), Place::Top);
    let Reader { mut module, typing_only, .. } = reader;
    module.is_dynamic |= tree.root().has_error() || MAKES_NAMES.is_match(tree.text());
    if let Some(all) = module.tables.get_mut("__all__") {
        all.is_whole &= !ADDS_TO_ALL.is_match(tree.text());
    }
    let has_getattr = module.names.contains_key("__getattr__");
    module.is_described = is_stub && !has_getattr && !module.is_dynamic;
    if !has_getattr && !module.is_dynamic {
        typing_only.iter().for_each(|name| drop(module.names.remove(name)));
    }
    for name in module.tables.get("__all__").iter().flat_map(|all| all.rows.keys()) {
        module.names.get_mut(name).into_iter().for_each(|entry| entry.is_incidental = false);
    }
    Some(module)
}

impl<'t> Reader<'t> {
    fn block(&mut self, block: Node<'t>, place: Place) {
        let branch = if place == Place::Top { Place::Branch } else { place };
        for statement in children(block) {
            match statement.kind() {
                "import_statement" | "import_from_statement" => self.import(statement, place),
                "function_definition" | "class_definition" | "decorated_definition" => {
                    let Some((name, entry)) = self.definition(statement, false) else { continue };
                    if name == "__getattr__" {
                        self.getattr(statement.field("definition").unwrap_or(statement));
                    }
                    self.bind(name, entry, place);
                }
                "expression_statement" => children(statement).for_each(|it| self.expression(it, place)),
                "type_alias_statement" => {
                    let name = statement.field("left").and_then(|left| left.text().split('[').next());
                    name.into_iter().for_each(|name| self.bind(name, Entry::default(), place));
                }
                "delete_statement" => statement.descendants().for_each(|it| drop(self.module.names.remove(it.text()))),
                "if_statement" => {
                    let condition = statement.field("condition").map_or("", Node::text);
                    let place = if last_part(condition) == "TYPE_CHECKING" { Place::TypeChecking } else { branch };
                    let body = statement.field("consequence").filter(|_| !condition.starts_with("__name__"));
                    body.into_iter().for_each(|body| self.block(body, place));
                    statement.fields("alternative").for_each(|other| self.block(other, branch));
                }
                "block" | "try_statement" | "with_statement" | "for_statement" | "except_clause" | "else_clause"
                | "finally_clause" => self.block(statement, branch),
                _ => {}
            }
        }
    }

    fn bind(&mut self, name: &str, mut entry: Entry, place: Place) {
        let earlier = self.module.names.get(name).filter(|_| !self.typing_only.iter().any(|it| it == name));
        match (earlier.map(|earlier| &earlier.kind), &entry.kind, place) {
            (Some(_), _, Place::TypeChecking) => return,
            // `f = wrap(f)` keeps what is known of `f`.
            (Some(Kind::Function(_) | Kind::Class(_)), Kind::Value, _) => return,
            (Some(Kind::Alias(earlier)), Kind::Alias(later), _) if earlier == later => {}
            // A compiled module and its fallback in Python offer the same thing, and the fallback can be read.
            (Some(Kind::Alias(Reference::Imported(earlier))), Kind::Alias(Reference::Imported(later)), _)
                if earlier.split('.').next() == later.split('.').next()
                    && [earlier, later].iter().all(|full| full.ends_with(&format!(".{name}")))
                    && earlier.contains("._") => {}
            // Which branch runs is not known.
            (Some(_), Kind::Alias(_), Place::Branch) => entry.kind = Kind::Value,
            _ => {}
        }
        entry.is_incidental |= place == Place::Branch && earlier.is_some_and(|earlier| earlier.is_incidental);
        self.typing_only.retain(|it| it != name);
        self.typing_only.extend((place == Place::TypeChecking).then(|| name.to_owned()));
        self.module.names.insert(name.to_owned(), entry);
    }

    /// The full name of the module that a statement imports from.
    fn source(&self, statement: Node) -> Option<String> {
        let written = statement.field("module_name")?.text();
        let rest = written.trim_start_matches('.');
        if rest == written {
            return Some(written.to_owned());
        }
        let ups = written.len() - rest.len() - usize::from(self.is_package);
        let package = (0..ups).fold(self.name, |name, _| parent(name));
        Some(format!("{package}.{rest}").trim_matches('.').to_owned())
    }

    /// Each name that a statement binds, its full name, and whether it is written `x as x`.
    pub fn imported(&self, statement: Node<'t>) -> Vec<(&'t str, String, bool)> {
        let source = self.source(statement);
        let binding = |item: Node<'t>| {
            let (name, alias) = (item.field("name").unwrap_or(item).text(), item.field("alias").map(Node::text));
            let first = name.split('.').next().unwrap_or(name);
            let full = match &source {
                Some(source) => format!("{source}.{name}"),
                None => alias.map_or(first, |_| name).to_owned(),
            };
            (alias.unwrap_or(first), full, alias == Some(name))
        };
        statement.fields("name").map(binding).collect()
    }

    fn import(&mut self, statement: Node<'t>, place: Place) {
        if statement.child_of_kind("wildcard_import").is_some() {
            self.module.stars.extend(self.source(statement));
        }
        for (name, full, is_explicit) in self.imported(statement) {
            let top = full.split('.').next().unwrap_or_default();
            let is_for_others = self.is_package
                && !self.is_stub
                && full.contains('.')
                && (top == "builtins" || !standard::is_module(top) && top != "typing_extensions");
            let entry = Entry::of(Kind::Alias(Reference::Imported(full)));
            self.bind(name, Entry { is_incidental: !is_explicit && !is_for_others, ..entry }, place);
        }
    }

    fn expression(&mut self, node: Node<'t>, place: Place) {
        match node.kind() {
            "assignment" => self.assignment(node, place),
            "augmented_assignment" => self.extend_table(node.field("left"), node.field("right")),
            "call" if let Some(text) = self.warning(node) => {
                self.module.notice = self.module.notice.take().or((place == Place::Top).then_some(text));
            }
            "call" => {
                let added = node.field("arguments").and_then(|list| children(list).next());
                self.extend_table(node.field("function").and_then(|it| it.field("object")), added);
            }
            _ => {}
        }
    }

    fn extend_table(&mut self, name: Option<Node>, added: Option<Node<'t>>) {
        let Some(table) = name.and_then(|name| self.module.tables.get_mut(name.text())) else { return };
        let added = added.and_then(|added| self.constants.value(added).table()).unwrap_or_default();
        table.is_whole &= added.is_whole;
        table.rows.extend(added.rows);
    }

    fn assignment(&mut self, node: Node<'t>, place: Place) {
        let chain: Vec<_> = std::iter::successors(Some(node), |it| it.field("right"))
            .take_while(|it| it.kind() == "assignment")
            .collect();
        let value = chain.last().and_then(|last| last.field("right"));
        let targets: Vec<_> = chain.iter().filter_map(|it| it.field("left")).collect();
        let mut entry = value.map_or_else(Entry::default, |value| self.assigned(value));
        for target in targets {
            match target.kind() {
                "identifier" => {
                    let name = target.text();
                    let table = value.and_then(|value| self.constants.value(value).table());
                    let is_new = !self.module.tables.contains_key(name);
                    let table = table.or((name == "__all__").then(Table::default));
                    self.module
                        .tables
                        .extend(table.map(|it| (name.to_owned(), Table { is_whole: it.is_whole && is_new, ..it })));
                    self.constants.assigned.extend(value.map(|value| (name, value)));
                    self.module.serves_any |= name == "__getattr__";
                    self.bind(name, entry.clone(), place);
                    // In `a = b = 1`, `b` is another name for `a`.
                    if !matches!(entry.kind, Kind::Alias(_)) {
                        entry = Entry::of(Kind::Alias(Reference::Global(name.to_owned())));
                    }
                }
                "subscript" => self.extend_table(target.field("value"), None),
                "pattern_list" | "tuple_pattern" | "list_pattern" => {
                    self.module.serves_any |= target.text().contains("__getattr__");
                    children(target).for_each(|name| self.bind(name.text(), Entry::default(), place));
                }
                _ => {}
            }
        }
    }

    /// What an assignment binds. `old = deprecate(fresh, "…")` is an alias with a notice.
    pub fn assigned(&mut self, value: Node<'t>) -> Entry {
        let global = |node: Node| Some(Kind::Alias(Reference::Global(dotted(node)?.to_owned())));
        let function = value.field("function").filter(|it| it.text().to_lowercase().contains("deprecat"));
        if let Some((function, arguments)) = function.zip(value.field("arguments")) {
            let wrapped = children(arguments).next().and_then(global).unwrap_or_default();
            let notice = self.notice_in(function).or_else(|| self.notice_in(value));
            return Entry { notice, ..Entry::of(wrapped) };
        }
        let is_incidental = value
            .field("function")
            .is_some_and(|it| ["TypeVar", "ParamSpec", "getLogger"].contains(&last_part(it.text())));
        Entry { body: fingerprint([value], &[], 1), is_incidental, ..Entry::of(global(value).unwrap_or_default()) }
    }

    fn getattr(&mut self, function: Node<'t>) {
        let statements: Vec<_> = function.field("body").into_iter().flat_map(children).collect();
        let parameter =
            function.field("parameters").and_then(|list| list.descendants().find(|it| it.kind() == "identifier"));
        // `return globals()[name]` only gives what the module has anyway.
        let serves = |it: Node| it.kind() == "return_statement" && !it.text().starts_with("return globals()[");
        let returns = |node: Node| node.descendants().any(serves);
        for statement in statements {
            if statement.kind() != "if_statement" {
                self.module.serves_any |= returns(statement);
                continue;
            }
            for branch in std::iter::once(statement).chain(statement.fields("alternative")) {
                match branch.field("condition").zip(branch.field("consequence")) {
                    Some((condition, body)) => {
                        self.branch(condition, body, returns(body), parameter.map_or("", Node::text))
                    }
                    None => self.module.serves_any |= returns(branch),
                }
            }
        }
    }

    /// One `if name == "x":` or `if name in TABLE:` of `__getattr__`.
    fn branch(&mut self, condition: Node<'t>, body: Node<'t>, serves: bool, parameter: &str) {
        let operator = condition.field("operators").map(Node::text);
        let wanted = match children(condition).collect::<Vec<_>>()[..] {
            [left, right] if left.text() == parameter && matches!(operator, Some("==" | "in")) => right,
            _ => return self.module.serves_any |= serves,
        };
        let raises = children(body).last().is_some_and(|last| last.kind() == "raise_statement");
        if wanted.kind() == "identifier" && operator == Some("in") {
            let lists = [(serves, &mut self.module.served), (raises && !serves, &mut self.module.expired)];
            return lists.into_iter().filter(|(is_so, _)| *is_so).for_each(|(_, list)| list.push(wanted.text().into()));
        }
        let value = self.constants.value(wanted);
        let names: Vec<String> = match value.table() {
            Some(table) if table.is_whole => table.rows.into_keys().collect(),
            None if let Some(name) = value.text() => vec![name.to_owned()],
            _ => return self.module.serves_any |= serves,
        };
        if serves {
            let result = children(body).last().and_then(|last| children(last).next());
            let alias = result.filter(|_| names.len() == 1).and_then(|result| self.reference(result, body));
            let notice = body.descendants().find_map(|node| self.warning(node));
            let entry = Entry { notice, ..Entry::of(alias.map(Kind::Alias).unwrap_or_default()) };
            for name in names {
                self.module.names.entry(name).or_insert(entry.clone());
            }
        } else if raises {
            let message =
                body.descendants().find(|it| it.kind().ends_with("string")).and_then(|it| self.constants.text(it));
            let message = notice::plain(&message.unwrap_or_default());
            let table = self.module.tables.entry(SPELLED_OUT.to_owned()).or_default();
            table.rows.extend(names.into_iter().map(|name| (name, message.clone())));
            self.module.expired.push(SPELLED_OUT.to_owned());
        }
    }
}
