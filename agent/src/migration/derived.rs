//! Applies the rules that a library's own releases give, for each one that has moved and that the project uses.

use std::collections::BTreeMap;

use anyhow::Result;

use super::Migration;

impl Migration<'_> {
    pub(super) fn derive_rules(&mut self, _installed: &BTreeMap<String, String>) -> Result<bool> {
        Ok(false)
    }
}
