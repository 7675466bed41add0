//! The built-in packs. Each is a folder: its `.yml` files, at any depth, and the Rust rules that its module lists.
//! Its `pack.yml` declares its upgrade, and is all that a pack without Rust needs.

mod jakarta;
mod java17;
mod java21;
pub mod junit5;
mod node22;
pub mod python3;
mod spring;
mod version_jobs;

use std::collections::BTreeMap;
use std::sync::Arc;

use portwright_engine::{
    Pack, Rule,
    base::version::java_level,
    rule::{
        Declared, Upgrade,
        yaml::{BuiltInFile, Include, Manifest},
    },
};

pub use jakarta::javax_readers;
pub use java17::build::old_versions::gradle_for;

type MakePack = fn(&Source) -> Pack;

/// What a pack is made from.
struct Source {
    manifest: Manifest,
    values: BTreeMap<String, String>,
}

const PACKS: &[(&str, MakePack)] = &[
    ("java17", java17::pack),
    ("java21", java21::pack),
    ("junit5", |_| junit5::pack()),
    ("python3", python3::aimed_pack),
    ("node22", node22::pack),
    ("jakarta", jakarta::pack),
    ("spring-boot3", spring::boot3),
    ("spring-boot4", spring::boot4),
];

const LIBRARIES: &str = "libraries";

static RULE_FILES: &[BuiltInFile] = include!(concat!(env!("OUT_DIR"), "/rule_files.rs"));

/// The name and the manifest of each pack that has one.
fn manifests() -> impl Iterator<Item = (&'static str, &'static str)> {
    static MANIFESTS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/manifests.rs"));
    MANIFESTS.iter().copied()
}

pub fn names() -> impl Iterator<Item = &'static str> {
    let with_rust = || PACKS.iter().map(|(name, _)| *name);
    with_rust().chain(manifests().map(|(name, _)| name).filter(move |name| with_rust().all(|other| other != *name)))
}

fn manifest(name: &str) -> Manifest {
    let text = manifests().find(|(known, _)| *known == name).map_or("", |(_, text)| text);
    let mut manifest =
        Manifest::from_text(name, text).unwrap_or_else(|error| panic!("a built-in pack is broken: {error}"));
    name.clone_into(&mut manifest.name);
    manifest
}

/// What a pack itself declares, without the cost of loading its rules.
pub fn declared(name: &str) -> Declared {
    manifest(name).declared()
}

/// The packs that run before this one.
pub fn includes(name: &str) -> Vec<Include> {
    manifest(name).include
}

pub fn pack(name: &str) -> Option<Pack> {
    let pack = aimed_pack(names().find(|known| *known == name)?, None, BTreeMap::new());
    Some(pack.unwrap_or_else(|error| panic!("the built-in pack {name} is broken: {error}")))
}

/// The written rules for one Python package, if the pack `libraries` has a file of its name.
pub fn of_library(package: &str) -> Option<Pack> {
    let path = format!("{LIBRARIES}/{package}.yml");
    let file = RULE_FILES.iter().find(|(own, _)| *own == path)?;
    let manifest = manifest(LIBRARIES);
    let rules = manifest.load_texts(&[*file], &BTreeMap::new());
    let rules = rules.unwrap_or_else(|error| panic!("a built-in rule is broken: {error}"));
    Some(Pack { is_built_in: true, ..Pack::new(LIBRARIES, &manifest.description, rules) })
}

/// The pack, or with `aim` the base of a pack that extends it to make that upgrade.
pub fn aimed_pack(name: &str, aim: Option<&Upgrade>, values: BTreeMap<String, String>) -> Result<Pack, String> {
    let manifest = aim.map_or_else(|| Ok(manifest(name)), |aim| manifest(name).aimed_at(aim))?;
    if let Some(unknown) = values.keys().find(|name| !manifest.has_parameter(name)) {
        return Err(format!("the pack {name} has no parameter `{unknown}`"));
    }
    let source = Source { manifest, values };
    let own = PACKS
        .iter()
        .find(|(known, _)| *known == name)
        .map_or_else(|| source.pack(Vec::new()), |(_, make)| make(&source));
    let mut pack = Pack { declared: source.manifest.declared(), is_built_in: true, ..own };
    for (base, values) in source.manifest.extends.iter().rev().map(Include::parts) {
        let base = aimed_pack(base, pack.declared.upgrade.as_ref(), values)?;
        pack = pack.extending(base);
    }
    Ok(pack)
}

impl Source {
    /// The rules of the pack's `.yml` files, in the order of their paths.
    fn yaml_rules(&self) -> Vec<Arc<dyn Rule>> {
        let is_own = |(path, _): &BuiltInFile| {
            let rest = path.strip_prefix(&self.manifest.name);
            rest.is_some_and(|rest| rest.starts_with('/'))
        };
        let files: Vec<_> = RULE_FILES.iter().copied().filter(is_own).collect();
        let rules = self.manifest.load_texts(&files, &self.values);
        rules.unwrap_or_else(|error| panic!("a built-in rule is broken: {error}"))
    }

    /// The pack of these rules, and then those in YAML.
    fn pack(&self, in_rust: Vec<Arc<dyn Rule>>) -> Pack {
        Pack::new(&self.manifest.name, &self.manifest.description, [in_rust, self.yaml_rules()].concat())
    }

    /// The release of Java that the running pack goes to.
    fn java_release(&self) -> u32 {
        let release = self.manifest.declared().upgrade.and_then(|upgrade| java_level(&upgrade.to.0));
        release.expect("a pack for Java declares its upgrade")
    }
}

fn yaml_rules(pack: &str) -> Vec<Arc<dyn Rule>> {
    Source { manifest: manifest(pack), values: BTreeMap::new() }.yaml_rules()
}
