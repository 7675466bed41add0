//! Java 8 to 17.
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

pub fn pack() -> Pack {
    let rules = [
        internal::rules(),
        names::rules(),
        runtime::rules(),
        style::rules(),
        crate::yaml_rules("java17"),
        build::rules(17),
        repairs::rules(),
    ];
    Pack::new("java17", "Java 8 to 17", rules.concat())
}
