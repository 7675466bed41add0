//! JUnit 3 and 4 to Jupiter.

use portwright_engine::Pack;

pub fn pack() -> Pack {
    Pack::new("junit5", "JUnit 3 and 4 to Jupiter", crate::yaml_rules("junit5"))
}
