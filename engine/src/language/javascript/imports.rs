//! Adds and removes `import` and `require` for symbols written `MODULE#NAME`.

use std::collections::{BTreeMap, BTreeSet};

use crate::fix::{Edit, Refusal};
use crate::language::ImportRequest;
use crate::syntax::{Node, Tree};

/// A name that a statement at the top of the file takes from a module.
struct Import<'t> {
    module: &'t str,
    /// `None` for a default or a whole module.
    exported: Option<&'t str>,
    local: Node<'t>,
    /// Its entry in a list in braces, if it is in one.
    entry: Option<Node<'t>>,
    statement: Node<'t>,
}

fn unquoted(string: Node<'_>) -> &str {
    string.named_child(0).map_or("", Node::text)
}

/// The module and the bindings of an `import`, or of a declaration of one `require`.
fn source_and_bindings(statement: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    match statement.kind() {
        "import_statement" if statement.child_of_kind("type").is_none() => {
            Some((statement.field("source")?, statement.child_of_kind("import_clause")?))
        }
        "lexical_declaration" | "variable_declaration" if statement.named_child(1).is_none() => {
            let declarator = statement.named_child(0)?;
            let call = declarator
                .field("value")
                .filter(|call| call.field("function").is_some_and(|f| f.text() == "require"))?;
            Some((
                call.field("arguments")?.named_child(0).filter(|module| module.kind() == "string")?,
                declarator.field("name")?,
            ))
        }
        _ => None,
    }
}

fn imports(tree: &Tree) -> Vec<Import<'_>> {
    let mut found = Vec::new();
    for statement in tree.root().named_children() {
        let Some((source, bindings)) = source_and_bindings(statement) else { continue };
        for node in bindings.descendants() {
            let parent = node.parent().map_or("", Node::kind);
            let (exported, local) = match node.kind() {
                "import_specifier" => (node.field("name"), node.field("alias").or(node.field("name"))),
                "pair_pattern" if node.parent() == Some(bindings) => (node.field("key"), node.field("value")),
                "shorthand_property_identifier_pattern" if node.parent() == Some(bindings) => (Some(node), Some(node)),
                "identifier" if matches!(parent, "import_clause" | "namespace_import" | "variable_declarator") => {
                    (None, Some(node))
                }
                _ => continue,
            };
            if let Some(local) = local.filter(|local| local.is_leaf()) {
                let entry = exported.map(|_| node);
                found.push(Import {
                    module: unquoted(source),
                    exported: exported.map(Node::text),
                    local,
                    entry,
                    statement,
                });
            }
        }
    }
    found
}

fn mentions<'t>(tree: &'t Tree, name: &'t str) -> impl Iterator<Item = Node<'t>> {
    let names = |node: &Node| node.kind().contains("identifier") && node.kind() != "property_identifier";
    tree.root().descendants().filter(move |node| node.is_leaf() && node.text() == name).filter(names)
}

pub(super) fn spell(tree: &Tree, symbol: &str) -> Result<String, Refusal> {
    let Some((module, name)) = symbol.rsplit_once('#') else { return Ok(symbol.to_owned()) };
    let known = imports(tree).into_iter().find(|import| import.module == module && import.exported == Some(name));
    let local = known.as_ref().map_or(name, |import| import.local.text());
    let binds = |mention: Node| {
        let parent = mention.parent().map_or("", Node::kind);
        matches!(mention.field_name(), "name" | "parameter" | "pattern") && !parent.starts_with("jsx")
            || parent == "formal_parameters"
            || parent.ends_with("_pattern")
    };
    // Without scopes, any other binding of the name in the file may be the one that the site sees.
    let clash = mentions(tree, local).any(|mention| match &known {
        Some(import) => !import.statement.contains(mention) && binds(mention),
        None => true,
    });
    if clash {
        return Err(Refusal::new(
            "name-clash",
            format!("`{name}` of {module} is needed, but `{local}` means something else here"),
        ));
    }
    Ok(local.to_owned())
}

pub(super) fn settle(path: &str, tree: &Tree, request: &ImportRequest) -> Vec<Edit> {
    let present = imports(tree);
    let is_unused = |import: &Import| {
        request.released.contains(&import.local.text())
            && mentions(tree, import.local.text()).all(|mention| import.statement.contains(mention))
    };
    let mut edits = Vec::new();
    for together in present.chunk_by(|a, b| a.statement == b.statement) {
        if together.iter().all(is_unused) {
            edits.push(Edit::delete(together[0].statement));
        } else {
            let unused: Vec<_> =
                together.iter().filter(|import| is_unused(import)).filter_map(|import| import.entry).collect();
            edits.extend(Edit::delete_from_list(&unused));
        }
    }
    let mut missing = BTreeMap::<&str, BTreeSet<&str>>::new();
    for (module, name) in request.wanted.iter().filter_map(|(_, symbol)| symbol.rsplit_once('#')) {
        if !present.iter().any(|import| import.module == module && import.exported == Some(name)) {
            missing.entry(module).or_default().insert(name);
        }
    }
    if !missing.is_empty() {
        edits.push(add(path, tree, &missing));
    }
    edits
}

fn add(path: &str, tree: &Tree, missing: &BTreeMap<&str, BTreeSet<&str>>) -> Edit {
    let (root, text) = (tree.root(), tree.text());
    let is_module = match path.rsplit('.').next() {
        Some("cjs") => false,
        Some("js") | None => root.children().any(|node| matches!(node.kind(), "import_statement" | "export_statement")),
        Some(_) => true,
    };
    let is_prologue = |node: &Node| {
        matches!(node.kind(), "hash_bang_line" | "import_statement")
            || source_and_bindings(*node).is_some()
            || (node.kind() == "expression_statement"
                && node.named_child(0).is_some_and(|only| only.kind() == "string"))
    };
    let last = root.named_children().take_while(is_prologue).last();
    let at = last
        .map_or(0, |last| last.next_named_sibling().map_or(text.len(), Node::start).min(text.next_line(last.end())));
    let quote = root.descendants().find(|node| node.kind() == "string").map_or("'", |string| &string.text()[..1]);
    let mut lines = String::new();
    for (module, names) in missing {
        let names = names.iter().copied().collect::<Vec<_>>().join(", ");
        lines += &if is_module {
            format!("import {{ {names} }} from {quote}{module}{quote};")
        } else {
            format!("const {{ {names} }} = require({quote}{module}{quote});")
        };
        lines += text.newline(at);
    }
    Edit::text(tree.file(), at..at, lines)
}
