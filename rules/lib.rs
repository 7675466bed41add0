//! The built-in packs. Each is a folder: its `.yml` files, at any depth, and the Rust rules that its module lists.

pub mod java17;
pub mod junit5;
pub mod python3;

use std::sync::Arc;

use portwright_engine::{Pack, Rule, rule::yaml};
use rayon::prelude::*;

type MakePack = fn() -> Pack;

const PACKS: &[(&str, MakePack)] = &[("java17", java17::pack), ("junit5", junit5::pack), ("python3", python3::pack)];

static RULE_FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/rule_files.rs"));

pub fn names() -> impl Iterator<Item = &'static str> {
    PACKS.iter().map(|(name, _)| *name)
}

pub fn pack(name: &str) -> Option<Pack> {
    PACKS.iter().find(|(known, _)| *known == name).map(|(_, make)| make())
}

/// The rules of the `.yml` files under `folder`, in the order of their paths.
fn yaml_rules(folder: &str) -> Vec<Arc<dyn Rule>> {
    let files =
        RULE_FILES.par_iter().filter(|(path, _)| path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/')));
    files
        .flat_map_iter(|(path, text)| {
            yaml::from_text(path, text).unwrap_or_else(|error| panic!("a built-in rule is broken: {error}"))
        })
        .collect()
}
