//! Java 8 or 11 to 17. Its rules for the build serve the later packs too, and write the release that those go to.
//!
//! Source rules run in phase 0 and style rules in phase 1. The build changes last, when it is known what the
//! code still needs.

pub(crate) mod build;
pub(crate) mod common;
pub(crate) mod internal;
pub(crate) mod names;
mod repairs;
pub(crate) mod runtime;
mod style;

use portwright_engine::Pack;

use crate::Source;

pub fn pack(source: &Source) -> Pack {
    let release = source.java_release();
    let rules = [
        internal::rules(),
        names::rules(),
        runtime::rules(),
        style::rules(),
        source.yaml_rules(),
        build::rules(release),
        repairs::rules(release),
    ];
    Pack::new("java17", &source.manifest.description, rules.concat())
}
