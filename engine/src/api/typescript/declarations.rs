//! Reads what one `.d.ts` file declares, imports and exports.

use std::collections::{BTreeMap, BTreeSet};

use crate::api::notice;
use crate::syntax::{Node, TYPESCRIPT, Tree};

#[derive(Default)]
pub struct File {
    pub declared: BTreeMap<String, Declared>,
    /// By their local names.
    pub imported: BTreeMap<String, Link>,
    pub exported: BTreeMap<String, Link>,
    /// The sources of its `export *`.
    pub stars: Vec<String>,
    /// It has `export =`, or does not parse.
    pub is_open: bool,
    /// What it declares with `declare module "name"`.
    pub modules: BTreeMap<String, File>,
}

#[derive(Default)]
pub struct Declared {
    pub is_value: bool,
    pub shapes: BTreeSet<String>,
    /// Only if each overload has one.
    pub notice: Option<String>,
    /// The other name in `type A = B`, or in `const a: typeof b` with a notice.
    pub alias: Option<String>,
}

pub struct Link {
    /// `None` for a name of the same file.
    pub source: Option<String>,
    pub name: String,
    pub notice: Option<String>,
}

fn notice_before(node: Node) -> Option<String> {
    notice::of_comment(node.previous_sibling().filter(|it| it.is_comment())?.text())
}

fn unquoted(node: Node) -> String {
    node.text().trim_matches(['"', '\'']).to_owned()
}

pub fn read(bytes: &[u8]) -> Option<File> {
    let tree = Tree::parse(TYPESCRIPT, String::from_utf8_lossy(bytes)).ok()?;
    Some(of_block(tree.root()))
}

fn of_block(block: Node) -> File {
    let mut file = File::default();
    for statement in block.named_children() {
        let (source, notice) = (statement.field("source").map(unquoted), notice_before(statement));
        let link = |name: &str, own: Option<String>| Link {
            source: source.clone(),
            name: name.to_owned(),
            notice: own.or(notice.clone()),
        };
        let specifiers = |kind: &'static str| {
            statement.descendants().filter(move |it| it.kind() == kind).filter_map(|it| {
                let name = it.field("name")?;
                Some((unquoted(it.field("alias").unwrap_or(name)), link(&unquoted(name), notice_before(it))))
            })
        };
        match (statement.kind(), statement.field("declaration")) {
            ("import_statement", _) => file.imported.extend(specifiers("import_specifier")),
            ("export_statement", Some(declaration)) => {
                let is_default = statement.child_of_kind("default").is_some();
                for name in file.declare(declaration, &notice) {
                    file.exported.insert(
                        if is_default { "default".to_owned() } else { name.clone() },
                        link(&name, None).local(),
                    );
                }
            }
            ("export_statement", None) => {
                let namespace = statement.child_of_kind("namespace_export").and_then(|it| it.named_child(0));
                file.exported.extend(namespace.map(|name| (unquoted(name), link("*", None))));
                file.exported.extend(statement.field("value").map(|it| ("default".to_owned(), link(it.text(), None))));
                file.exported.extend(specifiers("export_specifier"));
                file.stars.extend(source.clone().filter(|_| statement.child_of_kind("*").is_some()));
                file.is_open |= statement.child_of_kind("=").is_some();
            }
            ("ERROR", _) => file.is_open = true,
            ("ambient_declaration", _)
                if let Some(module) = statement.child_of_kind("module")
                    && let Some((name, body)) = module.child_of_kind("string").zip(module.field("body")) =>
            {
                file.modules.insert(unquoted(name), of_block(body));
            }
            _ => drop(file.declare(statement, &notice)),
        }
    }
    // Without a list of exports, all that such a module declares is exported.
    if block.kind() != "program" && !file.is_open && file.exported.keys().all(|name| file.declared.contains_key(name)) {
        let link = |name: &String| (name.clone(), Link { source: None, name: name.clone(), notice: None });
        file.exported.extend(file.declared.keys().map(link));
    }
    file.is_open |= file.exported.is_empty() && file.stars.is_empty();
    file
}

impl Link {
    /// A declaration keeps its own notice, which holds only if all its overloads have one.
    fn local(self) -> Self {
        Self { notice: None, ..self }
    }
}

impl File {
    /// Gives the names.
    fn declare(&mut self, declaration: Node, notice: &Option<String>) -> Vec<String> {
        let is_wrapper = |node: &Node| ["ambient_declaration", "expression_statement"].contains(&node.kind());
        let inner = std::iter::successors(Some(declaration), |it| is_wrapper(it).then(|| it.named_child(0))?).last();
        let inner = inner.unwrap_or(declaration);
        let variables: Vec<_> = inner.named_children().filter(|it| it.kind() == "variable_declarator").collect();
        let mut names = Vec::new();
        for node in if variables.is_empty() { vec![inner] } else { variables } {
            let Some(name) = node.field("name") else { continue };
            let declared = self.declared.entry(name.text().to_owned()).or_default();
            let is_first = declared.shapes.is_empty();
            declared.notice = notice.clone().filter(|_| is_first || declared.notice.is_some());
            declared.is_value |= !["interface_declaration", "type_alias_declaration"].contains(&node.kind());
            declared.shapes.insert(shape(node, name));
            // Two values of one type are the same value only if a notice points from one to the other.
            let queried = node.field("type").and_then(|it| it.child_of_kind("type_query")?.named_child(0));
            let queried = queried.filter(|it| notice.as_ref().is_some_and(|text| text.contains(it.text())));
            let aliased = node
                .field("value")
                .filter(|it| it.kind() == "type_identifier" && node.field("type_parameters").is_none());
            declared.alias = queried.or(aliased).filter(|_| is_first).map(|it| it.text().to_owned());
            names.push(name.text().to_owned());
        }
        names
    }
}

fn shape(declaration: Node, name: Node) -> String {
    let is_kept =
        |it: &Node| it.is_leaf() && !it.is_comment() && it.text() != name.text() && it.field_name() != "pattern";
    let text: String = declaration.descendants().filter(is_kept).map(Node::text).collect();
    // A long one is known well enough by its start and a hash.
    match text.get(..text.floor_char_boundary(60)).filter(|start| start.len() < text.len()) {
        Some(start) => format!("{start}{:x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes())),
        None => text,
    }
}
