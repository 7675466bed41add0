//! The lock files of uv, Poetry, Pipenv and pip-tools: what they fix, and how their own tools keep them true.

use std::collections::BTreeMap;

use portwright_engine::ecosystem::Ecosystem;
use toml::Value;

use super::manifests::{at, list_at, table, text_at};
use crate::files::text_of;
use crate::host::process::quoted;
use crate::workspace::Workspace;

/// Shell functions for the commands below. They need the interpreter in `$runtime`.
pub const TOOLS: &str = include_str!("locks.sh");

/// The lines of a constraints file for each locked package.
pub fn releases(workspace: &Workspace) -> BTreeMap<String, Vec<String>> {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    let mut add = |name: &str, line| all.entry(Ecosystem::Python.normal(name)).or_default().push(line);
    let project = text_of(&workspace.copied_project());
    if let Some(lock) = ["uv.lock", "poetry.lock"].into_iter().find_map(|name| workspace.read(name)) {
        let lock = table(Some(lock));
        let packages = list_at(&lock, "package");
        for (name, package) in packages.iter().filter_map(|package| Some((text_at(package, "name")?, package))) {
            let forks: Vec<_> = packages.iter().filter(|other| text_at(other, "name") == Some(name)).collect();
            constraint(package, &forks, &project).into_iter().for_each(|line| add(name, format!("{name}{line}")));
        }
    } else if let Some(lock) = workspace.read("Pipfile.lock") {
        let lock: serde_json::Value = serde_json::from_str(&lock).unwrap_or_default();
        let develop =
            lock["develop"].as_object().into_iter().flatten().filter(|(name, _)| lock["default"][name].is_null());
        for (name, entry) in lock["default"].as_object().into_iter().flatten().chain(develop) {
            match (entry["git"].as_str().zip(entry["ref"].as_str()), entry["version"].as_str()) {
                (Some((git, commit)), _) => {
                    add(name, format!("{name} @ git+{}@{commit}", git.trim_start_matches("git+")))
                }
                (None, Some(version)) => add(name, format!("{name}{version}")),
                (None, None) => {}
            }
        }
    }
    all
}

/// What follows the name. `forks` are all the entries of that name, each for some Pythons or systems.
fn constraint(package: &Value, forks: &[&Value], project: &str) -> Option<String> {
    let source = |key: &str| text_at(package.get("source")?, key);
    if let Some(path) = ["editable", "virtual", "directory", "path"].into_iter().find_map(source) {
        return (path != ".").then(|| format!(" @ file://{project}/{path}"));
    }
    if let Some((address, commit)) = source("git").and_then(|git| git.split_once('#')) {
        return Some(format!(" @ git+{}@{commit}", address.split('?').next()?));
    }
    match source("type") {
        Some("git") => return Some(format!(" @ git+{}@{}", source("url")?, source("resolved_reference")?)),
        Some("directory" | "file") => return None,
        Some("legacy") => {}
        _ if source("url").is_some() => return Some(format!(" @ {}", source("url")?)),
        _ => {}
    }
    let version = text_at(package, "version")?;
    let markers = list_at(package, "resolution-markers").iter().chain(package.get("markers")).filter_map(Value::as_str);
    let markers = Vec::from_iter(markers.map(|marker| format!("({marker})"))).join(" or ");
    let versions = || forks.iter().filter_map(|fork| text_at(fork, "version"));
    let order = |a: &&str, b: &&str| Ecosystem::Python.compare(a, b);
    Some(match forks {
        [_] => format!("=={version}"),
        _ if !markers.is_empty() && !markers.contains("extra") => format!("=={version} ; {markers}"),
        _ => format!(">={},<={}", versions().min_by(order)?, versions().max_by(order)?),
    })
}

/// The locked packages that have wheels, and none for this minor version of Python 3.
fn without_wheels(lock: &Value, minor: u16) -> Vec<&str> {
    let mut wheels = BTreeMap::<_, Vec<_>>::new();
    for (name, package) in list_at(lock, "package").iter().filter_map(|it| Some((text_at(it, "name")?, it))) {
        let of_old_poetry = at(lock, "metadata.files").and_then(|files| files.get(name)?.as_array());
        let files = list_at(package, "wheels")
            .iter()
            .chain(list_at(package, "files"))
            .chain(of_old_poetry.into_iter().flatten());
        let names = files.filter_map(|file| ["url", "file", "path"].into_iter().find_map(|key| text_at(file, key)));
        wheels.entry(name).or_default().extend(names.filter(|file| file.ends_with(".whl")));
    }
    let tags = [&format!("-cp3{minor}-"), "-abi3-", "py3-none-"];
    let fits = |wheel: &&str| tags.iter().any(|tag| wheel.contains(tag));
    wheels.into_iter().filter(|(_, all)| !all.is_empty() && !all.iter().any(fits)).map(|(name, _)| name).collect()
}

pub struct Lock {
    pub path: String,
    /// The files whose edits can make it untrue.
    pub sources: Vec<String>,
    pub update: String,
    /// It fails if the lock is not true.
    pub check: String,
    /// Whether `update` also moves packages that the new Python has no wheel of.
    pub lacks_wheels: bool,
}

/// The project's lock files. `new_minor` is that of the Python that it moves to, if it does.
pub fn all(workspace: &Workspace, tracked: &[String], new_minor: Option<u16>) -> Vec<Lock> {
    let lock = |path: &String| {
        let made = |source: &str, update: String, check: &str, lacks_wheels| {
            let sources = vec![source.to_owned()];
            Some(Lock { path: path.clone(), sources, update, check: check.to_owned(), lacks_wheels })
        };
        if path == "Pipfile.lock" {
            return made("Pipfile", "update_pipenv".to_owned(), "tool pipenv verify", false);
        }
        if !["uv.lock", "poetry.lock"].contains(&path.as_str()) {
            return compiled(workspace, tracked, path);
        }
        let lock = table(workspace.read(path));
        let old = Vec::from_iter(new_minor.into_iter().flat_map(|minor| without_wheels(&lock, minor)).map(quoted));
        if path == "uv.lock" {
            let upgrades: String = old.iter().map(|name| format!(" --upgrade-package {name}")).collect();
            return made("pyproject.toml", format!("uv_lock{upgrades}"), "uv_lock --check", !old.is_empty());
        }
        // Poetry 2 writes a format of its own.
        let (poetry, keep, check) = match text_at(&lock, "metadata.lock-version") {
            Some("1.0" | "1.1" | "2.0") | None => ("tool 'poetry<2'", " --no-update", "lock --check"),
            Some(_) => ("tool poetry", "", "check --lock"),
        };
        let upgrades =
            if old.is_empty() { String::new() } else { format!(" && {poetry} update --lock {}", old.join(" ")) };
        made("pyproject.toml", format!("{poetry} lock{keep}{upgrades}"), &format!("{poetry} {check}"), !old.is_empty())
    };
    tracked.iter().filter_map(lock).collect()
}

/// A list that pip-tools or uv has compiled, or that has hashes.
fn compiled(workspace: &Workspace, tracked: &[String], path: &str) -> Option<Lock> {
    let source = format!("{}.in", path.strip_suffix(".txt").filter(|_| path.contains("requirements"))?);
    let text = workspace.read(path)?;
    let (has_source, has_hashes) = (tracked.contains(&source), text.contains("--hash="));
    let options = if has_hashes { " --generate-hashes" } else { "" };
    (has_source || has_hashes).then(|| Lock {
        update: match has_source {
            true => format!("compile {} {}{options}", quoted(path), quoted(&source)),
            false => format!("compile {0} {0} --no-annotate{options}", quoted(path)),
        },
        check: if has_hashes { format!("check_hashes {}", quoted(path)) } else { "true".to_owned() },
        path: path.to_owned(),
        sources: vec![source, path.to_owned()],
        lacks_wheels: false,
    })
}
