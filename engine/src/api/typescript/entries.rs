//! Finds a package's entry points in `package.json`, and follows their exports through its files.

use std::collections::BTreeMap;

use serde_json::Value;

use super::declarations::{File, Link};
use super::{Export, Module, TypeScriptIndex};

/// Of re-exports. A longer chain is a circle.
const LONGEST_CHAIN: usize = 16;

type Files = BTreeMap<String, File>;

pub fn index(package: &str, manifest: &Value, mut files: Vec<(String, File)>) -> TypeScriptIndex {
    // A module that is declared by its name stands beside the files, under that name.
    let declared: Vec<_> = files.iter_mut().flat_map(|(_, file)| std::mem::take(&mut file.modules)).collect();
    let files = &Files::from_iter(files.into_iter().chain(declared));
    let exports = &manifest["exports"];
    let subpaths = exports.as_object().into_iter().flatten().filter(|(key, _)| key.starts_with('.'));
    let mut entries: Vec<_> = subpaths.map(|(key, value)| (&key[1..], targets(value))).collect();
    if entries.is_empty() {
        entries.push(("", targets(exports)));
    }
    let mut index = TypeScriptIndex { has_other_modules: exports.is_null(), ..TypeScriptIndex::default() };
    for (subpath, mut targets) in entries {
        index.has_other_modules |= subpath.contains('*') || subpath.ends_with('/');
        if subpath.is_empty() {
            targets
                .extend(["types", "typings", "main"].iter().filter_map(|key| manifest[key].as_str()).chain(["index"]));
        }
        let name = format!("{package}{subpath}");
        let file = targets.iter().find_map(|target| resolve(files, "", target));
        let file = file
            .filter(|it| !files[*it].exported.is_empty() || !files.contains_key(&name) || !files[*it].stars.is_empty());
        let file = file.or(files.contains_key(&name).then_some(&name));
        let module = file.map_or(Module { is_open: true, ..Module::default() }, |file| module(files, file));
        index.modules.insert(name, module);
    }
    index
}

/// The paths under all conditions, with those of `types` first.
fn targets(value: &Value) -> Vec<&str> {
    match value {
        Value::String(path) => vec![path],
        Value::Array(all) => all.iter().flat_map(targets).collect(),
        Value::Object(conditions) => {
            conditions.get("types").into_iter().chain(conditions.values()).flat_map(targets).collect()
        }
        _ => Vec::new(),
    }
}

/// The declarations for a path as the file `from` writes it.
fn resolve<'f>(files: &'f Files, from: &str, written: &str) -> Option<&'f str> {
    let mut parts: Vec<_> = from.split('/').collect();
    parts.pop();
    for part in written.split('/').filter(|part| !["", "."].contains(part)) {
        if part == ".." {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    let path = parts.join("/");
    let ends = [
        ("", ""),
        (".js", ".d.ts"),
        (".ts", ".d.ts"),
        (".mjs", ".d.mts"),
        (".cjs", ".d.cts"),
        ("", ".d.ts"),
        ("", "/index.d.ts"),
    ];
    let file = |(end, declared): &(&str, &str)| {
        files.get_key_value(format!("{}{declared}", path.strip_suffix(end)?).trim_start_matches('/'))
    };
    ends.iter().find_map(file).map(|(name, _)| name.as_str())
}

fn source<'f>(files: &'f Files, from: &str, written: &str) -> Option<&'f str> {
    written.starts_with('.').then(|| resolve(files, from, written))?
}

/// The file and those that it re-exports whole, and whether any is beyond the package.
fn suppliers<'f>(files: &'f Files, file: &'f str) -> (Vec<&'f str>, bool) {
    let (mut all, mut is_open, mut done) = (vec![file], false, 0);
    while let Some(&next) = all.get(done) {
        for star in &files[next].stars {
            let found = source(files, next, star);
            is_open |= found.is_none();
            all.extend(found.filter(|found| !all.contains(found)));
        }
        done += 1;
    }
    (all, is_open)
}

fn module(files: &Files, entry: &str) -> Module {
    let (suppliers, is_open) = suppliers(files, entry);
    let mut module = Module { is_open: is_open || suppliers.iter().any(|it| files[*it].is_open), ..Module::default() };
    for file in suppliers {
        for (name, link) in files[file].exported.iter().filter(|(name, _)| file == entry || *name != "default") {
            module.exports.entry(name.clone()).or_insert_with(|| follow(files, file, link, 0));
        }
    }
    module
}

fn follow(files: &Files, file: &str, link: &Link, depth: usize) -> Export {
    let Link { source: written, name, notice } = link;
    let followed = match written {
        _ if depth > LONGEST_CHAIN => None,
        Some(written) => source(files, file, written).and_then(|source| {
            let mut suppliers = suppliers(files, source).0.into_iter();
            suppliers.find_map(|it| Some(follow(files, it, files[it].exported.get(name)?, depth + 1)))
        }),
        None if let Some(declared) = files[file].declared.get(name) => {
            let link = |name: &String| Link { source: None, name: name.clone(), notice: None };
            let aliased = declared.alias.as_ref().map(|alias| follow(files, file, &link(alias), depth + 1).identity);
            Some(Export {
                identity: aliased.unwrap_or_else(|| format!("{file}#{name}")),
                is_value: declared.is_value,
                shapes: declared.shapes.clone(),
                notice: declared.notice.clone(),
            })
        }
        None => files[file].imported.get(name).map(|import| follow(files, file, import, depth + 1)),
    };
    let unread = || {
        let identity = format!("{file}>{}#{name}", written.as_deref().unwrap_or_default());
        Export { identity, is_value: true, ..Export::default() }
    };
    let export = followed.unwrap_or_else(unread);
    Export { notice: notice.clone().or(export.notice), ..export }
}
