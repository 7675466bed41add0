//! The built-in packs. Each is a folder: its `.yml` files, at any depth, and the Rust rules that its module lists.
//! Its `pack.yml` declares its upgrade, and is all that a pack without Rust needs.

pub mod java17;
pub mod java21;
pub mod junit5;
pub mod node22;
pub mod python3;
mod version_jobs;

use std::sync::Arc;

use portwright_engine::{
    Pack, Rule,
    rule::{
        Declared,
        yaml::{self, MANIFEST_FILE, Manifest},
    },
};
use rayon::prelude::*;

type MakePack = fn() -> Pack;

const PACKS: &[(&str, MakePack)] = &[
    ("java17", java17::pack),
    ("java21", java21::pack),
    ("junit5", junit5::pack),
    ("python3", python3::pack),
    ("node22", node22::pack),
];

static RULE_FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/rule_files.rs"));

/// The name and the manifest of each pack that has one.
fn manifests() -> impl Iterator<Item = (&'static str, &'static str)> {
    RULE_FILES.iter().filter_map(|(path, text)| Some((path.strip_suffix(MANIFEST_FILE)?.strip_suffix('/')?, *text)))
}

pub fn names() -> impl Iterator<Item = &'static str> {
    let with_rust = || PACKS.iter().map(|(name, _)| *name);
    with_rust().chain(manifests().map(|(name, _)| name).filter(move |name| with_rust().all(|other| other != *name)))
}

fn manifest(name: &str) -> Option<Manifest> {
    let (_, text) = manifests().find(|(known, _)| *known == name)?;
    Some(Manifest::from_text(name, text).unwrap_or_else(|error| panic!("a built-in pack is broken: {error}")))
}

/// What a pack declares, without the cost of loading its rules.
pub fn declared(name: &str) -> Declared {
    manifest(name).map(|manifest| manifest.declared()).unwrap_or_default()
}

pub fn pack(name: &str) -> Option<Pack> {
    let pack = match PACKS.iter().find(|(known, _)| *known == name) {
        Some((_, make)) => make(),
        None => Pack::new(name, &manifest(name)?.description, yaml_rules(name)),
    };
    Some(Pack { declared: declared(name), is_built_in: true, ..pack })
}

/// The rules of the `.yml` files under `folder`, in the order of their paths.
fn yaml_rules(folder: &str) -> Vec<Arc<dyn Rule>> {
    let files = RULE_FILES.par_iter().filter(|(path, _)| {
        path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/') && rest[1..] != *MANIFEST_FILE)
    });
    files
        .flat_map_iter(|(path, text)| {
            yaml::from_text(path, text).unwrap_or_else(|error| panic!("a built-in rule is broken: {error}"))
        })
        .collect()
}
