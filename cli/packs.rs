//! Loads the packs that the user names, and shows their warnings.

use std::path::PathBuf;

pub use portwright_agent::packs::{Packs, builtin_names};

use crate::format;

pub fn load(packs: &[String], rules: &[PathBuf], values: &[(String, String)]) -> anyhow::Result<Packs> {
    let loaded = portwright_agent::packs::load(packs, rules, values)?;
    loaded.warnings.iter().for_each(|warning| format::note("warning", warning));
    Ok(loaded)
}
