//! Java 8 to 17.

pub(crate) mod build;
mod repairs;

use portwright_engine::Pack;

pub fn pack() -> Pack {
    Pack::new("java17", "Java 8 to 17", [crate::yaml_rules("java17"), build::rules(17), repairs::rules()].concat())
}
