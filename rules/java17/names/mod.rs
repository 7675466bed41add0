//! Names that a later Java reserves, or that clash with what its library added.

pub mod additions;
pub mod captured_call;
pub mod method_clash;
mod null_argument;
mod reserved_type;
mod underscore;
pub mod wildcard_clash;
mod yield_call;

use std::sync::Arc;

use portwright_engine::Rule;

pub(super) fn rules() -> Vec<Arc<dyn Rule>> {
    vec![
        underscore::rule(),
        yield_call::rule(),
        wildcard_clash::rule(),
        null_argument::rule(),
        reserved_type::rule(),
        method_clash::rule(),
        captured_call::rule(),
    ]
}
