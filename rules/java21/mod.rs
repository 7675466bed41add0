//! What Java 18 and later break, beside the rules of `java17`.

mod source;

use portwright_engine::Pack;

use crate::Source;

pub fn pack(source: &Source) -> Pack {
    source.pack(source::rules(source.java_release()))
}
