//! What changed within Python 3, where a line of the table of names cannot say it.

mod ast_constants;
mod coroutines;
mod event_loop;
mod resources;
mod sample;

use std::sync::Arc;

use portwright_engine::Rule;

use super::library::left_in;

/// From this minor version, `get_event_loop` makes no loop.
const NO_IMPLICIT_LOOP: u32 = 14;

pub(super) fn rules(to: u32) -> Vec<Arc<dyn Rule>> {
    let mut rules = vec![coroutines::rule(), resources::rule(), resources::detector(), sample::rule()];
    rules.extend(left_in("ast.Str").filter(|&minor| minor <= to).map(|_| ast_constants::rule()));
    rules.extend((to >= NO_IMPLICIT_LOOP).then(event_loop::rule));
    rules
}
