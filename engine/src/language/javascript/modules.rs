//! The files that specifiers name, the packages they are in, and where they export a name.

use serde_json::Value;

use super::scopes::Scopes;
use crate::project::{File, Project};
use crate::syntax::javascript::LANGUAGES;
use crate::syntax::javascript::nodes::{has_module_syntax, key_name, member_of, unwrapped};
use crate::syntax::{JAVASCRIPT, Node};

const EXTENSIONS: &[&str] = &["js", "json", "ts", "tsx", "jsx", "mjs", "cjs", "mts", "cts", "d.ts"];

pub fn is_relative(specifier: &str) -> bool {
    matches!(specifier.split('/').next(), Some("." | ".."))
}

/// The path from the root that a relative specifier spells; `None` if it leaves the project.
pub fn joined(from: &File, specifier: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in from.folder().split('/').chain(specifier.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            part => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// The file that a relative specifier names, as `require`, TypeScript and bundlers find it.
pub fn find_module<'p>(project: &'p Project, from: &File, specifier: &str) -> Option<&'p File> {
    let path = joined(from, specifier).filter(|_| is_relative(specifier))?;
    let inside = |name: &str| if path.is_empty() { name.to_owned() } else { format!("{path}/{name}") };
    let extended = |stem: &str| EXTENSIONS.iter().find_map(|extension| project.find(&format!("{stem}.{extension}")));
    let as_file = || project.find(&path).or_else(|| extended(&path));
    // TypeScript's sources are imported by the names of their outputs.
    let as_source = || {
        let (stem, extension) = path.rsplit_once('.')?;
        let source = Some(extension.replace("js", "ts")).filter(|source| source != extension)?;
        project.find(&format!("{stem}.{source}")).or_else(|| project.find(&format!("{stem}.{source}x")))
    };
    let as_package = || {
        let manifest = project.find(&inside("package.json"))?;
        let main = joined(manifest, parsed(manifest)["main"].as_str()?)?;
        project.find(&main).or_else(|| extended(&main))
    };
    let as_file = if specifier.ends_with(['/', '.']) { None } else { as_file().or_else(as_source) };
    as_file.or_else(as_package).or_else(|| extended(&inside("index")))
}

fn parsed(manifest: &File) -> &Value {
    struct Parsed(Value);
    let parse = || Parsed(manifest.text().ok().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default());
    &manifest.memo(parse).0
}

/// Each `package.json` from the folder of `file` up to the root.
pub fn manifests<'p>(project: &'p Project, file: &'p File) -> impl Iterator<Item = &'p Value> {
    let path = file.path();
    let folders = path.rmatch_indices('/').map(|(at, _)| &path[..=at]).chain([""]);
    folders.filter_map(|folder| project.find(&format!("{folder}package.json"))).map(parsed)
}

/// Whether Node runs the file as an ES module because of its name or its package.
pub fn is_native_module(project: &Project, file: &File) -> bool {
    match file.name().rsplit('.').next() {
        Some("mjs" | "mts") => true,
        Some("cjs" | "cts") => false,
        _ => manifests(project, file).next().is_some_and(|manifest| manifest["type"] == "module"),
    }
}

/// Whether new imports in the file of `root` are written with `import`.
pub(super) fn writes_import(project: &Project, root: Node) -> bool {
    let file = project.file(root.file());
    let requires = || !Scopes::of(project, root).global_uses("require").is_empty();
    has_module_syntax(root)
        || is_native_module(project, file)
        || (!requires() && (file.language() != Some(JAVASCRIPT) || file.name().ends_with(".jsx")))
}

pub(super) fn root_of(file: &File) -> Option<Node<'_>> {
    file.language().filter(|language| LANGUAGES.contains(language))?;
    Some(file.tree().ok()?.root())
}

/// Where a module gets one of its exports from.
pub(super) enum Export<'t> {
    /// An expression, a declaration or a declared name.
    Here(Node<'t>),
    /// A name, or with `None` all, of the module that the string names.
    From { source: Node<'t>, name: Option<&'t str>, at: Node<'t> },
}

/// The `export` statement's entry for `name`.
pub(super) fn declared_export<'t>(root: Node<'t>, scopes: &Scopes, name: &str) -> Option<Export<'t>> {
    root.children().filter(|statement| statement.kind() == "export_statement").find_map(|statement| {
        let source = statement.field("source");
        if statement.child_of_kind("default").is_some() {
            let value = statement.field("value").or(statement.field("declaration"));
            return value.filter(|_| name == "default").map(Export::Here);
        }
        if let Some(declaration) = statement.field("declaration") {
            let variable = scopes.lookup(root, name).map(|variable| root.tree().node(variable.declarations[0]));
            let own = declaration.field("name").filter(|own| own.text() == name);
            return variable.filter(|&variable| declaration.contains(variable)).or(own).map(Export::Here);
        }
        if let Some(all) = statement.child_of_kind("namespace_export") {
            let is_named = all.children().last().and_then(key_name) == Some(name);
            return Some(Export::From { source: source?, name: None, at: all }).filter(|_| is_named);
        }
        let exported = |entry: Node<'t>| entry.field("alias").or(entry.field("name")).and_then(key_name);
        let at = statement.child_of_kind("export_clause")?.named_children().find(|&at| exported(at) == Some(name))?;
        let local = at.field("name")?;
        Some(source.map_or(Export::Here(local), |source| Export::From { source, name: key_name(local), at }))
    })
}

/// The strings of the file's `export * from`.
pub(super) fn star_sources(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let stars = root.children().filter(|node| node.kind() == "export_statement" && node.child_of_kind("*").is_some());
    stars.filter_map(|statement| statement.field("source"))
}

/// The values assigned to `exports.NAME` or, for `None`, to `module.exports` itself.
pub(super) fn assigned_exports<'t>(root: Node<'t>, scopes: &Scopes, name: Option<&str>) -> Vec<Node<'t>> {
    let uses = |global| scopes.global_uses(global).iter().map(|&id| root.tree().node(id));
    let member =
        |object: Node<'t>, name: &str| object.parent().filter(|&outer| member_of(outer) == Some((object, name)));
    let whole = uses("module").filter_map(|module| member(module, "exports"));
    let places: Vec<_> = match name {
        Some(name) => whole.chain(uses("exports")).filter_map(|exports| member(exports, name)).collect(),
        None => whole.collect(),
    };
    let assignments = places.into_iter().filter(|place| place.field_name() == "left").filter_map(Node::parent);
    let values =
        assignments.filter(|node| node.kind() == "assignment_expression").filter_map(|node| node.field("right"));
    // Compilers begin with `exports.a = exports.b = void 0`.
    let values = values.filter(|&value| !unwrapped(value).text().ends_with("void 0"));
    let typescript = root
        .children()
        .filter(|node| name.is_none() && node.kind() == "export_statement" && node.child_of_kind("=").is_some());
    values.chain(typescript.filter_map(|statement| statement.named_child(0))).collect()
}
