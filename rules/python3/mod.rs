//! Python 2 to 3.12.

use portwright_engine::Pack;

pub fn pack() -> Pack {
    Pack::new("python3", "Python 2 to 3.12", crate::yaml_rules("python3"))
}
