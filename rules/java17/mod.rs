//! Java 8 to 17.

use portwright_engine::Pack;

pub fn pack() -> Pack {
    Pack::new("java17", "Java 8 to 17", crate::yaml_rules("java17"))
}
