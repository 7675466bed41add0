//! The requirements of `package.json`, with the releases that npm, pnpm or Yarn has locked.

use serde_json::Value;

use super::{Ecosystem, Requirement, is_own, regex, text_of};
use crate::build::Spot;
use crate::project::{File, Project};
use crate::syntax::Node;

const SECTIONS: [&str; 3] = ["dependencies", "devDependencies", "optionalDependencies"];

pub(super) fn parsed(file: &File) -> Value {
    file.text().ok().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default()
}

/// The project's own, and those of its workspaces.
pub(super) fn manifests(project: &Project) -> impl Iterator<Item = &File> {
    let has_workspaces = project.find("pnpm-workspace.yaml").is_some()
        || project.find("package.json").is_some_and(|root| parsed(root).get("workspaces").is_some());
    let all = project.files().filter(|file| file.name() == "package.json" && is_own(file));
    all.filter(move |file| has_workspaces || file.folder().is_empty())
}

pub(super) fn requirements(project: &Project) -> Vec<Requirement> {
    let lock = ["npm-shrinkwrap.json", "package-lock.json"].iter().find_map(|name| project.find(name)).map(parsed);
    let own: Vec<_> = manifests(project).map(|file| parsed(file)["name"].take()).collect();
    let mut all = Vec::new();
    for file in manifests(project) {
        let top = file.tree().ok().and_then(|tree| tree.root().child_of_kind("object"));
        let sections = top.into_iter().flat_map(pairs).filter(|(name, _)| SECTIONS.contains(name));
        for (name, range) in sections.flat_map(|(_, section)| pairs(section)) {
            if range.kind() != "string" || own.iter().any(|own| own == name) {
                continue;
            }
            let spot =
                Spot { file: file.id(), text: range.tree().text().clone(), range: range.start() + 1..range.end() - 1 };
            let mut requirement = Requirement::new(Ecosystem::Npm, name, spot, true);
            if requirement.version.is_none() {
                let by_npm = lock.as_ref().and_then(|lock| locked_by_npm(lock, file.folder(), name));
                requirement.version = by_npm.or_else(|| locked_by_others(project, name, requirement.spot.content()));
            }
            all.push(requirement);
        }
    }
    all
}

fn pairs(object: Node<'_>) -> impl Iterator<Item = (&str, Node<'_>)> {
    object.named_children().filter_map(|pair| Some((pair.field("key")?.text().trim_matches('"'), pair.field("value")?)))
}

fn locked_by_npm(lock: &Value, folder: &str, name: &str) -> Option<String> {
    let packages = [format!("{folder}/node_modules/{name}"), format!("node_modules/{name}")];
    let entries = packages.iter().map(|path| &lock["packages"][path]).chain([&lock["dependencies"][name]]);
    entries.filter_map(|entry| entry["version"].as_str()).next().map(str::to_owned)
}

fn locked_by_others(project: &Project, name: &str, range: &str) -> Option<String> {
    let (name, range) = (regex::escape(name), regex::escape(range));
    let patterns = [
        ("yarn.lock", format!(r#"(?m)(?:^|, )"?{name}@(?:npm:)?{range}"?(?:,.*)?:\r?\n\s+version:? "?([\w.+-]+)"#)),
        ("pnpm-lock.yaml", format!(r#"(?m)^\s+'?{name}'?:\s+(?:specifier: '?{range}'?\s+version: )?(\d[\w.+-]*)"#)),
    ];
    patterns.iter().find_map(|(lock, pattern)| {
        let text = text_of(project, lock)?;
        Some(regex(pattern).captures(text)?[1].split('_').next()?.to_owned())
    })
}
