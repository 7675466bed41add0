//! What was a list and is now lazy, and the iterator protocol.

mod dict_lists;
mod dict_methods;
mod itertools;
mod lazy_builtins;
mod next;
mod range;

use std::sync::Arc;

use portwright_engine::Rule;

pub(super) fn rules() -> Vec<Arc<dyn Rule>> {
    vec![
        dict_methods::rule(),
        dict_lists::rule(),
        range::rule(),
        lazy_builtins::rule(),
        itertools::rule(),
        next::rule(),
    ]
}
